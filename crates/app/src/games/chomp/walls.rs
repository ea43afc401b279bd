//! Rounded, outlined walls, worked out for any grid.
//!
//! Each corner of a wall cell looks at its three neighbours, and so knows how deep inside the
//! wall each pixel lies. The outline is the first two pixels of depth, and the filling the rest.

use std::array;
use std::collections::HashMap;

use xclassics_rules::chomp::{Cell, Maze, Tile};
use xclassics_screen::{Bitmap, Point, Rect, Size, Sprite, Sprites};

/// How far a wall keeps back from open space: at the left and right, and at the top and bottom.
const MARGIN: Size = Size::new(1, 2);
const THICKNESS: i32 = 2;
/// From a door cell's corner. It reaches out to the ends of the tubes on either side.
pub(super) const DOOR: Rect = Rect::new(
    -MARGIN.width,
    (Cell::SIZE - THICKNESS) / 2,
    Cell::SIZE + 2 * MARGIN.width,
    THICKNESS,
);
/// The top left, top right, bottom left and bottom right corners, as a column and a row away.
const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Corner {
    Solid,
    Inside,
    Level,
    Upright,
    Outside { radius: u8 },
}

impl Corner {
    const BEND: Self = Self::Outside { radius: 12 };
    const TUBE_END: Self = Self::Outside { radius: 6 };
    const LONE: Self = Self::Outside { radius: 4 };

    /// `across` and `down` are from the margins of the two sides that meet in the corner.
    fn depth(self, across: f32, down: f32) -> f32 {
        match self {
            Self::Solid => f32::MAX,
            Self::Inside => across.max(down),
            Self::Level => down,
            Self::Upright => across,
            Self::Outside { radius } => {
                let radius = f32::from(radius);
                let [x, y] = [across, down].map(|along| (radius - along).max(0.0));
                radius - (x * x + y * y).sqrt()
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape([Corner; 4]);

impl Shape {
    /// `is_wall` is asked about the cell so many columns and rows away.
    fn among(is_wall: impl Fn(i32, i32) -> bool) -> Self {
        Self(CORNERS.map(|(x, y)| match (is_wall(x, 0), is_wall(0, y)) {
            (true, true) if is_wall(x, y) => Corner::Solid,
            (true, true) => Corner::Inside,
            (true, false) => Corner::Level,
            (false, true) => Corner::Upright,
            (false, false) => match (is_wall(-x, 0), is_wall(0, -y)) {
                (true, true) => Corner::BEND,
                (false, false) => Corner::LONE,
                _ => Corner::TUBE_END,
            },
        }))
    }

    /// That of a pixel's middle. A bend is wider than half a cell, so every corner has a say.
    fn depth(self, at: Point) -> f32 {
        let from_margin = |along: i32, side: i32, margin: i32| {
            (if side < 0 { along } else { Cell::SIZE - 1 - along } - margin) as f32 + 0.5
        };
        let depths = self.0.into_iter().zip(CORNERS).map(|(corner, (x, y))| {
            corner.depth(from_margin(at.x, x, MARGIN.width), from_margin(at.y, y, MARGIN.height))
        });
        depths.fold(f32::INFINITY, f32::min)
    }

    /// The outline and the filling.
    fn bitmaps(self) -> [Bitmap; 2] {
        const SIDE: usize = Cell::SIZE as usize;
        let depths: [[f32; SIDE]; SIDE] =
            array::from_fn(|y| array::from_fn(|x| self.depth(Point::new(x as i32, y as i32))));
        [0.0..THICKNESS as f32, THICKNESS as f32..f32::INFINITY].map(|band| {
            let is_ink = |Point { x, y }: Point| band.contains(&depths[y as usize][x as usize]);
            Bitmap::from_fn(Size::new(Cell::SIZE, Cell::SIZE), is_ink)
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
            *known.entry(shape).or_insert_with(|| {
                let [outline, filling] = shape.bitmaps().map(|bitmap| sprites.add(bitmap));
                WallPiece { outline, filling }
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
        // A bit for each cell, with an open margin of one all round.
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

    /// The outlines of cells, side by side. Each is given by the walls around it.
    fn outlines(cells: &[&[(i32, i32)]]) -> Vec<String> {
        let outline = |walls: &&[(i32, i32)]| {
            Shape::among(|x, y| walls.contains(&(x, y))).bitmaps()[0].clone()
        };
        let bitmaps: Vec<Bitmap> = cells.iter().map(outline).collect();
        let row = |bitmap: &Bitmap, y: i32| -> String {
            (0..Cell::SIZE).map(|x| if bitmap.is_ink(Point { x, y }) { '#' } else { '.' }).collect()
        };
        let line = |y: i32| bitmaps.iter().map(|it| row(it, y)).collect::<Vec<String>>().join(" ");
        (0..Cell::SIZE).map(line).collect()
    }

    #[test]
    fn a_level_tube_is_12_high_an_upright_one_14_wide_and_their_ends_have_a_radius_of_6() {
        let expected = [
            "................ ................",
            "................ ................",
            ".....########### .....######.....",
            "...############# ...##########...",
            "..###........... ..###......###..",
            "..##............ ..##........##..",
            ".##............. .##..........##.",
            ".##............. .##..........##.",
            ".##............. .##..........##.",
            ".##............. .##..........##.",
            "..##............ .##..........##.",
            "..###........... .##..........##.",
            "...############# .##..........##.",
            ".....########### .##..........##.",
            "................ .##..........##.",
            "................ .##..........##.",
        ];
        assert_eq!(outlines(&[&[(1, 0)], &[(0, 1)]]), expected);
    }

    #[test]
    fn a_bend_or_a_block_has_a_radius_of_12_and_a_lone_cell_one_of_4() {
        let expected = [
            "................ ................ ................",
            "................ ................ ................",
            "..........###### ..........###### ...##########...",
            ".......######### .......######### ..############..",
            "......####...... ......####...... .###........###.",
            ".....###........ .....###........ .##..........##.",
            "....##.......... ....##.......... .##..........##.",
            "...##........... ...##........... .##..........##.",
            "..###........... ..###........... .##..........##.",
            "..##............ ..##............ .##..........##.",
            "..##............ ..##............ .##..........##.",
            ".##............. .##............. .###........###.",
            ".##..........### .##............. ..############..",
            ".##..........### .##............. ...##########...",
            ".##..........##. .##............. ................",
            ".##..........##. .##............. ................",
        ];
        assert_eq!(outlines(&[&[(1, 0), (0, 1)], &[(1, 0), (0, 1), (1, 1)], &[]]), expected);
    }

    #[test]
    fn inside_corners_are_square_and_a_thick_block_is_empty() {
        let expected = [
            ".##..........##. ................",
            ".##..........##. ................",
            "###..........### ................",
            "###..........### ................",
            "................ ................",
            "................ ................",
            "................ ................",
            "................ ................",
            "................ ................",
            "................ ................",
            "................ ................",
            "................ ................",
            "###..........### ................",
            "###..........### ................",
            ".##..........##. ................",
            ".##..........##. ................",
        ];
        let cross = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        assert_eq!(outlines(&[&cross, &[cross, CORNERS].concat()]), expected);
    }

    #[test]
    fn the_door_meets_the_tube_ends_on_either_side_without_covering_them() {
        let [left, right] =
            [-1, 1].map(|side| Shape::among(|x, y| (x, y) == (side, 0)).bitmaps()[0].clone());
        assert_eq!(DOOR.height, 2);
        for y in DOOR.y..DOOR.bottom() {
            let before = [DOOR.x - 1, DOOR.x].map(|x| left.is_ink(Point::new(x + Cell::SIZE, y)));
            let after = [DOOR.right() - 1, DOOR.right()]
                .map(|x| right.is_ink(Point::new(x - Cell::SIZE, y)));
            assert_eq!((before, after), ([true, false], [false, true]));
        }
    }
}
