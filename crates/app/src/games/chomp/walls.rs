//! Rounded, outlined walls, worked out for any grid.
//!
//! Each corner of a wall cell looks at its three neighbours, and so knows how deep inside the
//! wall each pixel lies. The outline is the first two pixels of depth, and the filling the rest.

use std::array;
use std::collections::HashMap;
use std::ops::Range;

use xclassics_rules::chomp::{Cell, Maze, Tile};
use xclassics_screen::{Bitmap, Point, Rect, Size, Sprite, Sprites};

/// How far a wall keeps back from open space: at the left and right, and at the top and bottom.
const MARGIN: Size = Size::new(1, 2);
const THICKNESS: i32 = 2;
/// The door's place, from the corner of its cell. It reaches the tubes on either side.
pub(super) const DOOR: Rect = Rect::new(
    -MARGIN.width,
    (Cell::SIZE - THICKNESS) / 2,
    Cell::SIZE + 2 * MARGIN.width,
    THICKNESS,
);
/// The top left, top right, bottom left and bottom right corners, as a column and a row away.
const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum CornerShape {
    /// All three neighbours are walls, so no outline passes.
    Solid,
    /// Only the diagonal neighbour is open.
    Inside,
    /// The wall goes on sideways.
    Level,
    /// The wall goes on upwards or downwards.
    Upright,
    /// The wall ends or bends here.
    Outside { radius: u8 },
}

impl CornerShape {
    const BEND: Self = Self::Outside { radius: 12 };
    const TUBE_END: Self = Self::Outside { radius: 6 };
    const LONE: Self = Self::Outside { radius: 4 };

    /// How deep in the wall a point is, given its distances from the margins of the corner's sides.
    fn depth(self, across: f32, down: f32) -> f32 {
        match self {
            Self::Solid => f32::MAX,
            Self::Inside => across.max(down),
            Self::Level => down,
            Self::Upright => across,
            Self::Outside { radius } => {
                let radius = f32::from(radius);
                let x = (radius - across).max(0.0);
                let y = (radius - down).max(0.0);
                radius - (x * x + y * y).sqrt()
            }
        }
    }
}

/// The shape of a wall cell at each of its [`CORNERS`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct WallShape([CornerShape; 4]);

impl WallShape {
    /// `is_wall` is asked about the cell so many columns and rows away.
    fn among(is_wall: impl Fn(i32, i32) -> bool) -> Self {
        Self(CORNERS.map(|(x, y)| match (is_wall(x, 0), is_wall(0, y)) {
            (true, true) if is_wall(x, y) => CornerShape::Solid,
            (true, true) => CornerShape::Inside,
            (true, false) => CornerShape::Level,
            (false, true) => CornerShape::Upright,
            (false, false) => match (is_wall(-x, 0), is_wall(0, -y)) {
                (true, true) => CornerShape::BEND,
                (false, false) => CornerShape::LONE,
                _ => CornerShape::TUBE_END,
            },
        }))
    }

    /// The depth of a pixel's middle. A bend is wider than half a cell, so every corner has a say.
    fn depth(self, at: Point) -> f32 {
        let from_margin = |along: i32, side: i32, margin: i32| {
            let from_side = if side < 0 { along } else { Cell::SIZE - 1 - along };
            (from_side - margin) as f32 + 0.5
        };
        let depths = self.0.into_iter().zip(CORNERS).map(|(corner, (x, y))| {
            corner.depth(from_margin(at.x, x, MARGIN.width), from_margin(at.y, y, MARGIN.height))
        });
        depths.fold(f32::INFINITY, f32::min)
    }

    fn bitmaps(self) -> WallPiece<Bitmap> {
        const SIDE: usize = Cell::SIZE as usize;
        let depths: [[f32; SIDE]; SIDE] =
            array::from_fn(|y| array::from_fn(|x| self.depth(Point::new(x as i32, y as i32))));
        let band = |range: Range<f32>| {
            let is_ink = |Point { x, y }: Point| range.contains(&depths[y as usize][x as usize]);
            Bitmap::from_fn(Size::new(Cell::SIZE, Cell::SIZE), is_ink)
        };
        let thickness = THICKNESS as f32;
        WallPiece { outline: band(0.0..thickness), filling: band(thickness..f32::INFINITY) }
    }
}

/// The two pictures of a wall cell.
#[derive(Clone, Copy)]
pub(super) struct WallPiece<Picture = Sprite> {
    pub(super) outline: Picture,
    pub(super) filling: Picture,
}

/// Which of a cell and its eight neighbours are walls: three bits for each row, the top one first.
#[derive(Clone, Copy)]
struct Neighbourhood(usize);

impl Neighbourhood {
    const COUNT: usize = 1 << 9;

    fn is_wall(self, x: i32, y: i32) -> bool {
        let bit = (x + 1) + 3 * (y + 1);
        (self.0 >> bit) & 1 == 1
    }
}

/// A bit for each cell of a maze, which is set for a wall. A margin of one cell is left open.
struct WallBits([usize; Maze::ROWS as usize + 2]);

impl WallBits {
    fn of(maze: &Maze) -> Self {
        let mut rows = [0; Maze::ROWS as usize + 2];
        for cell in Maze::cells().filter(|&cell| maze.tile(cell) == Some(Tile::Wall)) {
            rows[cell.row as usize + 1] |= 1 << (cell.column + 1);
        }
        Self(rows)
    }

    fn around(&self, cell: Cell) -> Neighbourhood {
        let three_bits = |row: i32| (self.0[(row + 1) as usize] >> cell.column) & 0b111;
        let above = three_bits(cell.row - 1);
        let beside = three_bits(cell.row);
        let below = three_bits(cell.row + 1);
        Neighbourhood(above | (beside << 3) | (below << 6))
    }
}

/// The piece for each [`Neighbourhood`] that has a wall in its middle.
pub(super) struct WallPieces(Vec<Option<WallPiece>>);

impl WallPieces {
    pub(super) fn new(sprites: &mut Sprites) -> Self {
        let mut known: HashMap<WallShape, WallPiece> = HashMap::new();
        let mut pieces = vec![None; Neighbourhood::COUNT];
        for around in (0..Neighbourhood::COUNT).map(Neighbourhood) {
            if !around.is_wall(0, 0) {
                continue;
            }
            let shape = WallShape::among(|x, y| around.is_wall(x, y));
            let piece = known.entry(shape).or_insert_with(|| {
                let WallPiece { outline, filling } = shape.bitmaps();
                WallPiece { outline: sprites.add(outline), filling: sprites.add(filling) }
            });
            pieces[around.0] = Some(*piece);
        }
        Self(pieces)
    }

    /// The piece for each wall cell. The door and the world outside count as open.
    pub(super) fn of(&self, maze: &Maze) -> Vec<(Cell, WallPiece)> {
        let walls = WallBits::of(maze);
        let mut pieces = Vec::new();
        for cell in Maze::cells() {
            if let Some(piece) = self.0[walls.around(cell).0] {
                pieces.push((cell, piece));
            }
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outlines of cells, side by side. Each is given by the walls around it.
    fn outlines(cells: &[&[(i32, i32)]]) -> Vec<String> {
        let outline = |walls: &&[(i32, i32)]| {
            WallShape::among(|x, y| walls.contains(&(x, y))).bitmaps().outline
        };
        let bitmaps: Vec<Bitmap> = cells.iter().map(outline).collect();
        let row = |bitmap: &Bitmap, y: i32| -> String {
            (0..Cell::SIZE).map(|x| if bitmap.is_ink(Point { x, y }) { '#' } else { '.' }).collect()
        };
        let line =
            |y: i32| bitmaps.iter().map(|bitmap| row(bitmap, y)).collect::<Vec<String>>().join(" ");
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
            [-1, 1].map(|side| WallShape::among(|x, y| (x, y) == (side, 0)).bitmaps().outline);
        assert_eq!(DOOR.height, 2);
        for y in DOOR.y..DOOR.bottom() {
            let before = [DOOR.x - 1, DOOR.x].map(|x| left.is_ink(Point::new(x + Cell::SIZE, y)));
            let after = [DOOR.right() - 1, DOOR.right()]
                .map(|x| right.is_ink(Point::new(x - Cell::SIZE, y)));
            assert_eq!((before, after), ([true, false], [false, true]));
        }
    }
}
