//! A scene painted in memory, with no server.

use crate::scene::SceneMark;
use crate::{Colour, Point, Rect, Scene, Size, Sprites};

/// What a window would show of a scene, at its natural size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    size: Size,
    /// The colour of each pixel, row by row.
    colours: Vec<Colour>,
}

impl Pixels {
    /// Paints a scene. A figure goes to the nearest pixel.
    pub fn of(scene: &Scene, sprites: &Sprites, size: Size) -> Self {
        let colours = vec![scene.paper; size.at_origin().area() as usize];
        let mut pixels = Self { size, colours };
        for mark in scene.marks() {
            pixels.paint(mark, sprites);
        }
        for (figure, at) in &scene.figures {
            for mark in figure.marks(at.nearest()) {
                pixels.paint(mark, sprites);
            }
        }
        pixels
    }

    /// The rectangle of the whole picture.
    pub fn rect(&self) -> Rect {
        self.size.at_origin()
    }

    /// The rows of a part of it, from the top.
    pub fn rows(&self, part: Rect) -> impl Iterator<Item = &[Colour]> {
        let part = part.overlap(self.rect());
        let rows = if part.width > 0 { part.y..part.bottom() } else { 0..0 };
        rows.map(move |y| &self.colours[self.index(part.x, y)..self.index(part.right(), y)])
    }

    /// The least rectangle outside which it equals another of the same size, unless it all does.
    pub fn difference(&self, other: &Self) -> Option<Rect> {
        let rows = self.rows(self.rect()).zip(other.rows(self.rect())).zip(0..);
        let spans = rows.filter_map(|((own, others), y)| {
            let pairs = || own.iter().zip(others);
            let first = pairs().position(|(one, other)| one != other)?;
            let last = pairs().rposition(|(one, other)| one != other)?;
            Some(Rect::new(first as i32, y, (last + 1 - first) as i32, 1))
        });
        spans.reduce(Rect::union)
    }

    fn paint(&mut self, mark: SceneMark, sprites: &Sprites) {
        let SceneMark { rect, colour, sprite } = mark;
        let bitmap = sprite.and_then(|sprite| sprites.get(sprite));
        if sprite.is_some() && bitmap.is_none() {
            // The sprite belongs to another collection.
            return;
        }
        let seen = rect.overlap(self.rect());
        for y in seen.y..seen.bottom() {
            for x in seen.x..seen.right() {
                let inside = Point::new(x - rect.x, y - rect.y);
                if bitmap.is_none_or(|bitmap| bitmap.is_ink(inside)) {
                    let index = self.index(x, y);
                    self.colours[index] = colour;
                }
            }
        }
    }

    fn index(&self, x: i32, y: i32) -> usize {
        (y * self.size.width + x) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bitmap, Figure};

    const SIZE: Size = Size::new(4, 3);

    #[test]
    fn later_marks_cover_earlier_ones_and_all_are_cut_at_the_edges() {
        let mut sprites = Sprites::default();
        let mut scene = Scene::new(Colour(0));
        let slope = sprites.add(Bitmap::from_fn(Size::new(3, 3), |at| at.x == at.y));
        scene.block(Rect::new(-5, 1, 20, 1), Colour(1));
        scene.block(Rect::new(9, 0, 2, 2), Colour(9));
        scene.stamp(slope, Point::new(-1, -1), Colour(2));
        scene.figure(Figure::new(&[(slope, Colour(3))]), Point::new(2, 1));
        let pixels = Pixels::of(&scene, &sprites, SIZE);
        let expected = [[2, 0, 0, 0], [1, 2, 3, 1], [0, 0, 0, 3]].map(|row| row.map(Colour));
        assert_eq!(Vec::from_iter(pixels.rows(pixels.rect())), expected);
    }

    #[test]
    fn the_difference_is_the_least_rectangle_around_what_changed() {
        let dotted = |dots: &[(i32, i32)]| {
            let mut scene = Scene::new(Colour(0));
            for &(x, y) in dots {
                scene.block(Rect::new(x, y, 1, 1), Colour(1));
            }
            Pixels::of(&scene, &Sprites::default(), SIZE)
        };
        let before = dotted(&[(0, 0), (2, 1)]);
        assert_eq!(before.difference(&before), None);
        assert_eq!(dotted(&[(0, 0), (1, 2)]).difference(&before), Some(Rect::new(1, 1, 2, 2)));
    }
}
