//! The part of the scene that a frame is confined to.
//!
//! It is wider than the damage, so that one clip serves moving figures for several frames.

use crate::Rect;
use crate::geometry::coalesce;

const MARGIN: i32 = 12;
/// One rectangle fewer on the wire is worth copying so many pixels for nothing.
const WASTE: i64 = 1024;
/// A clip is reused only while it is not this many times larger than a fresh one.
const SLACK: i64 = 2;

#[derive(Default)]
pub(super) struct Clip(Vec<Rect>);

impl Clip {
    /// Makes it fit the damage. Returns its rectangles, if they had to change.
    pub(super) fn fit(&mut self, damage: &[Rect]) -> Option<&[Rect]> {
        let grown = || damage.iter().map(|rect| rect.grown(MARGIN));
        let is_covered = |&rect: &Rect| self.0.iter().any(|clip| clip.contains(rect));
        let is_tight = || area(self.0.iter().copied()) <= SLACK * area(grown());
        if damage.iter().all(is_covered) && is_tight() {
            return None;
        }
        self.0 = coalesce(grown(), WASTE);
        Some(&self.0)
    }
}

fn area(rects: impl Iterator<Item = Rect>) -> i64 {
    rects.map(Rect::area).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_serves_until_the_damage_leaves_it() {
        let mut clip = Clip::default();
        let changes = (0..30).filter(|&x| clip.fit(&[Rect::new(x, 0, 16, 16)]).is_some());
        assert!(changes.eq([0, 13, 26]));
    }

    #[test]
    fn a_clip_that_is_far_too_large_is_replaced() {
        let (mut clip, small) = (Clip::default(), Rect::new(20, 20, 4, 4));
        clip.fit(&[Rect::new(0, 0, 99, 99)]);
        assert_eq!(clip.fit(&[small]), Some(&[small.grown(MARGIN)][..]));
    }
}
