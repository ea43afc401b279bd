//! Points, sizes and rectangles, in pixels.

use x11rb::protocol::xproto;

/// A pixel, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The distance from the left.
    pub x: i32,
    /// The distance from the top.
    pub y: i32,
}

impl Point {
    /// The point at these coordinates.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point so far right and down from this one.
    pub const fn moved(self, right: i32, down: i32) -> Self {
        Self::new(self.x + right, self.y + down)
    }
}

/// A point that may lie between pixels. In a window that is enlarged, it is a pixel of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FinePoint {
    x: i64,
    y: i64,
}

impl FinePoint {
    const STEPS_A_PIXEL: i64 = 256;
    /// This is further out than any window, and near enough that no sum overflows.
    const FURTHEST: i64 = 1 << 24;

    /// The point that is a `share` of the way, which is kept from 0 to 1.
    pub fn between(from: Point, to: Point, share: f32) -> Self {
        let steps = (share.clamp(0.0, 1.0) * Self::STEPS_A_PIXEL as f32 + 0.5) as i64;
        let along = |from: i32, to: i32| {
            i64::from(from) * (Self::STEPS_A_PIXEL - steps) + i64::from(to) * steps
        };
        Self { x: along(from.x, to.x), y: along(from.y, to.y) }
    }

    pub(crate) fn nearest(self) -> Point {
        self.scaled(Size::new(1, 1), Size::new(1, 1))
    }

    /// The nearest pixel, once a picture of the size `from` has been given the size `to`.
    pub(crate) fn scaled(self, from: Size, to: Size) -> Point {
        let along = |steps: i64, from: i32, to: i32| {
            let divisor = i64::from(from) * Self::STEPS_A_PIXEL;
            Self::pixel((steps * i64::from(to) + divisor / 2).div_euclid(divisor))
        };
        Point::new(along(self.x, from.width, to.width), along(self.y, from.height, to.height))
    }

    /// The pixels that are touched by something of this size with its corner here.
    pub(crate) fn cover(self, size: Size) -> Rect {
        let first = |steps: i64| Self::pixel(steps.div_euclid(Self::STEPS_A_PIXEL));
        let extra = |steps: i64| i32::from(steps % Self::STEPS_A_PIXEL != 0);
        let size = Size::new(size.width + extra(self.x), size.height + extra(self.y));
        size.at(Point::new(first(self.x), first(self.y)))
    }

    fn pixel(coordinate: i64) -> i32 {
        coordinate.clamp(-Self::FURTHEST, Self::FURTHEST) as i32
    }
}

impl From<Point> for FinePoint {
    fn from(point: Point) -> Self {
        Self::between(point, point, 0.0)
    }
}

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// The length from left to right.
    pub width: i32,
    /// The length from top to bottom.
    pub height: i32,
}

impl Size {
    /// The size with these sides.
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// The rectangle of this size whose top-left corner is `corner`.
    pub const fn at(self, corner: Point) -> Rect {
        Rect::new(corner.x, corner.y, self.width, self.height)
    }

    pub(crate) const fn at_origin(self) -> Rect {
        self.at(Point::new(0, 0))
    }

    pub(crate) fn times(self, factor: i32) -> Self {
        Self::new(self.width * factor, self.height * factor)
    }
}

/// A rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// The length from left to right.
    pub width: i32,
    /// The length from top to bottom.
    pub height: i32,
}

impl Rect {
    /// The rectangle with this corner and these sides.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// Its top-left corner.
    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Its size.
    pub const fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The first column beyond it.
    pub const fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row below it.
    pub const fn bottom(self) -> i32 {
        self.y + self.height
    }

    /// The same rectangle with a margin all round, or smaller if that is negative.
    pub const fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        self.size().at(self.corner().moved(by.x, by.y))
    }

    pub(crate) fn times(self, factor: i32) -> Self {
        self.size().times(factor).at(Point::new(self.x * factor, self.y * factor))
    }

    /// Its points, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point { x, y }))
    }

    pub(crate) fn area(self) -> i64 {
        i64::from(self.width.max(0)) * i64::from(self.height.max(0))
    }

    pub(crate) fn overlap(self, other: Self) -> Self {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.x.max(other.x) < self.right().min(other.right())
            && self.y.max(other.y) < self.bottom().min(other.bottom())
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.overlap(other) == other
    }

    pub(crate) fn contains_point(self, point: Point) -> bool {
        self.contains(Size::new(1, 1).at(point))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The protocol has 16 bits. No window is larger, and so no part of one.
    pub(crate) fn on_wire(self) -> xproto::Rectangle {
        let width = self.width.max(0) as u16;
        let height = self.height.max(0) as u16;
        xproto::Rectangle { x: self.x as i16, y: self.y as i16, width, height }
    }
}

/// Joins rectangles wherever that takes in at most `waste` pixels that neither had.
pub(crate) fn coalesce(rects: impl IntoIterator<Item = Rect>, waste: i64) -> Vec<Rect> {
    join_where(rects, |one, other| {
        let covered = one.area() + other.area() - one.overlap(other).area();
        one.union(other).area() - covered <= waste
    })
}

/// Replaces two rectangles by their union, for as long as `joins` allows any.
pub(crate) fn join_where(
    rects: impl IntoIterator<Item = Rect>,
    joins: impl Fn(Rect, Rect) -> bool,
) -> Vec<Rect> {
    let mut joined: Vec<Rect> = Vec::new();
    for mut rect in rects.into_iter().filter(|rect| rect.area() > 0) {
        while let Some(index) = joined.iter().position(|&other| joins(rect, other)) {
            rect = rect.union(joined.swap_remove(index));
        }
        joined.push(rect);
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_join_only_within_the_allowed_waste() {
        let squares = [(0, 0), (4, 0), (0, 4)].map(|(x, y)| Rect::new(x, y, 4, 4));
        assert_eq!(coalesce(squares, 15), [Rect::new(0, 0, 8, 4), squares[2]]);
        assert_eq!(coalesce(squares, 16), [Rect::new(0, 0, 8, 8)]);
    }
}
