//! Rounded, outlined walls, worked out for any grid.
//!
//! Each quarter of a wall cell looks at its three neighbours, and so knows how deep inside the
//! wall each of its pixels lies. The outline is a band of depths, and the filling all beyond it.

use std::collections::HashMap;
use std::ops::Range;

use xclassics_rules::chomp::{Cell, Maze, Tile};
use xclassics_screen::{Bitmap, Point, Size, Sprite, Sprites};

const HALF: f32 = Cell::SIZE as f32 / 2.0;
const OUTLINE: Range<f32> = 2.0..4.0;
/// The top left, top right, bottom left and bottom right quarters, as a column and a row away.
const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Quarter {
    Solid,
    InnerCorner,
    Level,
    Upright,
    OuterCorner,
}

impl Quarter {
    /// `across` and `down` are from the sides of the cell that the quarter touches.
    fn depth(self, across: f32, down: f32) -> f32 {
        let length = |x: f32, y: f32| (x * x + y * y).sqrt();
        match self {
            Self::Solid => HALF,
            Self::InnerCorner => length(across, down),
            Self::Level => down,
            Self::Upright => across,
            Self::OuterCorner => HALF - length(HALF - across, HALF - down),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape([Quarter; 4]);

impl Shape {
    /// `is_wall` is asked about the cell so many columns and rows away.
    fn among(is_wall: impl Fn(i32, i32) -> bool) -> Self {
        Self(CORNERS.map(|(x, y)| match (is_wall(x, 0), is_wall(0, y)) {
            (true, true) if is_wall(x, y) => Quarter::Solid,
            (true, true) => Quarter::InnerCorner,
            (true, false) => Quarter::Level,
            (false, true) => Quarter::Upright,
            (false, false) => Quarter::OuterCorner,
        }))
    }

    fn bitmap(self, is_ink: impl Fn(f32) -> bool) -> Bitmap {
        Bitmap::from_fn(Size::new(Cell::SIZE, Cell::SIZE), |Point { x, y }| {
            let from_side = |along: i32| along.min(Cell::SIZE - 1 - along) as f32 + 0.5;
            let is_far = |along: i32| usize::from(along >= Cell::SIZE / 2);
            is_ink(self.0[is_far(x) + 2 * is_far(y)].depth(from_side(x), from_side(y)))
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct WallPiece {
    pub(super) outline: Sprite,
    pub(super) filling: Sprite,
}

/// Which of a cell and its eight neighbours are walls: three bits for each row, the top one first.
#[derive(Clone, Copy)]
struct Block(usize);

impl Block {
    const COUNT: usize = 1 << 9;

    fn is_wall(self, x: i32, y: i32) -> bool {
        self.0 >> ((x + 1) + 3 * (y + 1)) & 1 == 1
    }
}

/// The piece for each [`Block`] that has a wall in its middle.
pub(super) struct Walls(Vec<Option<WallPiece>>);

impl Walls {
    pub(super) fn new(sprites: &mut Sprites) -> Self {
        let mut known: HashMap<Shape, WallPiece> = HashMap::new();
        let mut piece = |shape: Shape| {
            *known.entry(shape).or_insert_with(|| WallPiece {
                outline: sprites.add(shape.bitmap(|depth| OUTLINE.contains(&depth))),
                filling: sprites.add(shape.bitmap(|depth| depth >= OUTLINE.end)),
            })
        };
        let blocks = (0..Block::COUNT).map(Block);
        Self(
            blocks
                .map(|it| it.is_wall(0, 0).then(|| piece(Shape::among(|x, y| it.is_wall(x, y)))))
                .collect(),
        )
    }

    /// The piece for each wall cell. The door and the world outside count as open.
    pub(super) fn of(&self, maze: &Maze) -> Vec<(Cell, WallPiece)> {
        // A bit for each cell, with an open margin of one all round. This runs in every frame.
        let mut rows = [0usize; Maze::ROWS as usize + 2];
        for cell in Maze::cells().filter(|&cell| maze.tile(cell) == Some(Tile::Wall)) {
            rows[cell.row as usize + 1] |= 1 << (cell.column + 1);
        }
        let piece = |cell: Cell| {
            let around = rows[cell.row as usize..][..3].iter().rev();
            let block = around.fold(0, |block, row| block << 3 | row >> cell.column & 0b111);
            Some((cell, self.0[block]?))
        };
        Maze::cells().filter_map(piece).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_wall_ends_in_a_round_tube_12_pixels_wide() {
        let end = Shape::among(|x, y| (x, y) == (1, 0)).bitmap(|depth| OUTLINE.contains(&depth));
        let row = |y| (0..16).map(|x| if end.is_ink(Point { x, y }) { '#' } else { '.' }).collect();
        let expected = [
            "................",
            "................",
            "......##########",
            "....############",
            "...###..........",
            "...##...........",
            "..##............",
            "..##............",
        ];
        assert_eq!((0..8).map(row).collect::<Vec<String>>(), expected);
        assert_eq!((8..16).rev().map(row).collect::<Vec<String>>(), expected);
    }
}
