//! Points, sizes and rectangles, in pixels.

use x11rb::protocol::xproto;

/// A pixel, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// From the left.
    pub x: i32,
    /// From the top.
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

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// From left to right.
    pub width: i32,
    /// From top to bottom.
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
    /// From left to right.
    pub width: i32,
    /// From top to bottom.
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

    /// The same with a margin all round, or smaller if that is negative.
    pub const fn grown(self, margin: i32) -> Self {
        Self::new(
            self.x - margin,
            self.y - margin,
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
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
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.overlap(other).area() > 0
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.overlap(other) == other
    }

    pub(crate) fn contains_point(self, point: Point) -> bool {
        self.contains(Size::new(1, 1).at(point))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The protocol has 16 bits. No window is larger, and so no part of one.
    pub(crate) fn on_wire(self) -> xproto::Rectangle {
        let (width, height) = (self.width.max(0) as u16, self.height.max(0) as u16);
        xproto::Rectangle { x: self.x as i16, y: self.y as i16, width, height }
    }
}

/// Joins rectangles wherever that takes in at most `waste` pixels that neither had.
pub(crate) fn coalesce(rects: impl IntoIterator<Item = Rect>, waste: i64) -> Vec<Rect> {
    join_where(rects, |one, other| {
        one.union(other).area() + one.overlap(other).area() - one.area() - other.area() <= waste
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
