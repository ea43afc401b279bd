//! Places and directions in the maze.

/// A direction, and so also a key of xchomp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// The direction towards column 0.
    Left,
    /// The direction away from column 0.
    Right,
    /// The direction towards row 0.
    Up,
    /// The direction away from row 0.
    Down,
}

impl Heading {
    /// All four directions.
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The opposite direction.
    pub fn reversed(self) -> Self {
        self.anticlockwise().anticlockwise()
    }

    pub(super) fn anticlockwise(self) -> Self {
        match self {
            Self::Right => Self::Up,
            Self::Up => Self::Left,
            Self::Left => Self::Down,
            Self::Down => Self::Right,
        }
    }

    fn unit(self) -> Pixel {
        match self {
            Self::Left => Pixel { x: -1, y: 0 },
            Self::Right => Pixel { x: 1, y: 0 },
            Self::Up => Pixel { x: 0, y: -1 },
            Self::Down => Pixel { x: 0, y: 1 },
        }
    }
}

/// A square of the maze, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column, counted from the left.
    pub column: i32,
    /// The row, counted from the top.
    pub row: i32,
}

impl Cell {
    /// The width and height of a cell, in pixels.
    pub const SIZE: i32 = 16;

    /// The cell next to this one.
    pub fn towards(self, heading: Heading) -> Self {
        let unit = heading.unit();
        Self { column: self.column + unit.x, row: self.row + unit.y }
    }

    /// Its top-left pixel.
    pub const fn corner(self) -> Pixel {
        Pixel { x: self.column * Self::SIZE, y: self.row * Self::SIZE }
    }
}

/// A point of the maze, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pixel {
    /// The distance from the left.
    pub x: i32,
    /// The distance from the top.
    pub y: i32,
}

impl Pixel {
    /// The cell of a figure that stands here, or `None` if it is between two.
    pub fn aligned(self) -> Option<Cell> {
        let cell = Cell { column: self.x / Cell::SIZE, row: self.y / Cell::SIZE };
        (cell.corner() == self).then_some(cell)
    }

    pub(super) fn moved(self, heading: Heading, distance: i32) -> Self {
        let unit = heading.unit();
        Self { x: self.x + unit.x * distance, y: self.y + unit.y * distance }
    }
}
