//! The least work that turns the picture of one scene into that of the next.

use super::fit::SceneFit;
use crate::geometry::{coalesce, join_where};
use crate::scene::SceneMark;
use crate::{Figure, FinePoint, Rect, Scene};

/// With more than this, the search for rectangles to join costs more than it saves.
const FEW_RECTS: usize = 16;

/// All that a renderer needs to know of one picture.
pub(super) struct FrameChanges<'a> {
    pub(super) scene: &'a Scene,
    pub(super) fit: SceneFit,
    /// Nothing that was enlarged for an earlier frame can be used.
    pub(super) is_fresh: bool,
    /// The border around the scene needs painting too.
    pub(super) is_exposed: bool,
    pub(super) marks: MarkChanges,
    /// The parts of the scene that must be brought to the window.
    pub(super) damage: Vec<Rect>,
}

impl<'a> FrameChanges<'a> {
    pub(super) fn new(
        shown: Option<(Scene, SceneFit)>,
        scene: &'a Scene,
        fit: SceneFit,
        is_exposed: bool,
    ) -> Self {
        let whole = fit.whole_scene();
        let is_fresh = shown.as_ref().is_none_or(|&(_, old)| old != fit);
        // Nothing that was drawn on another paper can be kept.
        let old = shown.map(|(old, _)| old).filter(|old| old.paper == scene.paper);
        let is_exposed = is_exposed || is_fresh || old.is_none();
        let mut marks = match &old {
            Some(old) if old.has_marks_of(scene) => MarkChanges::default(),
            Some(old) => MarkChanges::between(&old.marks(), &scene.marks()),
            None => MarkChanges::from_nothing(whole, &scene.marks()),
        };
        for rect in &mut marks.damage {
            *rect = rect.overlap(whole);
        }
        marks.damage.retain(|rect| rect.area() > 0);
        let damage = match old {
            Some(old) if !is_exposed => {
                [marks.damage.clone(), moves(&old.figures, &scene.figures, fit)].concat()
            }
            _ => vec![whole],
        };
        Self { scene, fit, is_fresh, is_exposed, marks, damage }
    }
}

/// Where in the scene figures have come, gone, changed, or moved by a pixel of the window.
fn moves(old: &[(Figure, FinePoint)], new: &[(Figure, FinePoint)], fit: SceneFit) -> Vec<Rect> {
    let whole = fit.whole_scene();
    let seen = |&(figure, at): &(Figure, FinePoint)| (figure, fit.window_point(at));
    let covered = |&(_, at): &(Figure, FinePoint)| at.cover(Figure::SIZE).overlap(whole);
    let mut damage = Vec::with_capacity(old.len() + new.len());
    for index in 0..old.len().max(new.len()) {
        let before = old.get(index);
        let after = new.get(index);
        if before.map(seen) == after.map(seen) {
            continue;
        }
        // A figure that is in only one of the scenes covers nothing in the other.
        let from = before.map(covered).unwrap_or_default();
        let to = after.map(covered).unwrap_or_default();
        if from.overlaps(to) {
            damage.push(from.union(to));
        } else {
            damage.extend([from, to].into_iter().filter(|rect| rect.area() > 0));
        }
    }
    damage
}

/// What turns the picture of one list of marks into that of another.
#[derive(Debug, Default)]
pub(super) struct MarkChanges {
    /// These rectangles are filled with paper first.
    pub(super) erased: Vec<Rect>,
    /// These marks are drawn after the erasing, in this order.
    pub(super) drawn: Vec<SceneMark>,
    /// Where the picture may differ afterwards.
    pub(super) damage: Vec<Rect>,
}

impl MarkChanges {
    /// Draws everything, over a picture of which nothing is known.
    fn from_nothing(whole: Rect, marks: &[SceneMark]) -> Self {
        Self { erased: vec![whole], drawn: marks.to_vec(), damage: vec![whole] }
    }

    fn between(old: &[SceneMark], new: &[SceneMark]) -> Self {
        if old == new {
            return Self::default();
        }
        let mut removed: Vec<Rect> = Vec::new();
        let mut rest = old;
        let mut is_added = vec![true; new.len()];
        // Marks that stay must also stay in order, since the later one covers the earlier.
        for (mark, is_added) in new.iter().zip(&mut is_added) {
            if let Some(index) = rest.iter().position(|kept| kept == mark) {
                *is_added = false;
                removed.extend(rest[..index].iter().map(|gone| gone.rect));
                rest = &rest[index + 1..];
            }
        }
        removed.extend(rest.iter().map(|gone| gone.rect));

        let damage = coalesce(removed, 0);
        // Erasing bare paper changes nothing, and each rectangle fewer saves bytes.
        let kept = || new.iter().zip(&is_added).filter(|&(_, &is_added)| !is_added);
        let erased = join_where(damage.iter().copied(), |one, other| {
            damage.len() <= FEW_RECTS
                && !kept().any(|(mark, _)| mark.rect.overlaps(one.union(other)))
        });
        let mut changes = Self { erased, drawn: Vec::new(), damage };
        let mut disturbed = changes.erased.clone();
        for (&mark, is_added) in new.iter().zip(is_added) {
            if is_added {
                changes.damage.push(mark.rect);
            }
            // Drawing a mark again covers those that lay over it, so they follow.
            if is_added || disturbed.iter().any(|rect| rect.overlaps(mark.rect)) {
                disturbed.push(mark.rect);
                changes.drawn.push(mark);
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::{Bitmap, Colour, Point, Size, Sprites};

    const WHOLE: Rect = Rect::new(0, 0, 16, 16);
    type PaintedColours = [[Option<Colour>; 16]; 16];

    /// A sprite inks every other pixel here, so what is under it shows.
    fn paint(mut picture: PaintedColours, changes: &MarkChanges) -> PaintedColours {
        for point in changes.erased.iter().flat_map(|rect| rect.points()) {
            picture[point.y as usize][point.x as usize] = None;
        }
        for mark in &changes.drawn {
            let is_ink = |point: &Point| mark.sprite.is_none() || (point.x - mark.rect.x) % 2 == 0;
            for point in mark.rect.points().filter(is_ink) {
                picture[point.y as usize][point.x as usize] = Some(mark.colour);
            }
        }
        picture
    }

    fn marks() -> impl Strategy<Value = Vec<SceneMark>> {
        let sprite = Sprites::default().add(Bitmap::from_fn(Size::new(5, 5), |_| true));
        let mark =
            (0..4, 0..3, 0..2u32, any::<bool>()).prop_map(move |(x, y, colour, solid)| SceneMark {
                rect: Rect::new(x * 3, y * 3, 5, 5),
                colour: Colour(colour),
                sprite: (!solid).then_some(sprite),
            });
        prop::collection::vec(mark, 0..14)
    }

    #[test]
    fn only_what_changed_is_touched() {
        let dot =
            |x: i32| SceneMark { rect: Rect::new(x, 0, 2, 2), colour: Colour(0), sprite: None };
        let changes = MarkChanges::between(&[dot(0), dot(4), dot(8)], &[dot(0), dot(12), dot(8)]);
        assert_eq!((changes.erased, changes.drawn), (vec![dot(4).rect], vec![dot(12)]));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1989),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_changes_give_the_same_picture_as_a_repaint(old in marks(), new in marks()) {
            let repaint = |marks| paint([[None; 16]; 16], &MarkChanges::from_nothing(WHOLE, marks));
            let before = repaint(&old);
            let changes = MarkChanges::between(&old, &new);
            let after = paint(before, &changes);
            prop_assert_eq!(after, repaint(&new));
            for point in WHOLE.points() {
                let is_damaged = changes.damage.iter().any(|rect| rect.contains_point(point));
                let x = point.x as usize;
                let y = point.y as usize;
                prop_assert!(is_damaged || before[y][x] == after[y][x]);
            }
        }
    }
}
