//! Making a maze from a number.
//!
//! Walls of many shapes are fitted into the left half at random, and mirrored into the right half.
//! That is tried again until a maze passes the checks.
//!
//! A replay holds no more of these mazes than its seed. So no shape, weight, limit or order in this
//! folder may change, and a better generator must be added beside this one, under another name.

mod checks;
mod corners;
mod dice;
mod eyes;
mod layout;
mod outline;
mod shapes;
#[cfg(test)]
mod tests;
mod walls;

use std::ops::RangeInclusive;

use super::maze::MazeGrid;
use super::{Cell, Maze, Tile};
use corners::Corners;
use dice::Dice;
use walls::Wall;

const WHOLE_MAZE: Frame = Frame { columns: 0..=Maze::COLUMNS - 1, rows: 0..=Maze::ROWS - 1 };
const GHOSTS_BOX: Frame = Frame { columns: 7..=13, rows: 6..=9 };
/// The built-in mazes have theirs here too, and no wall comes so near a corner of the border.
const LEFT_POWER_DOTS: [Cell; 2] = [Cell { column: 1, row: 2 }, Cell { column: 1, row: 13 }];

impl Maze {
    /// The maze that has this number, which is the same on every machine and in every release.
    ///
    /// It is the same left and right, and has no dead end, no open room and no wall of one cell.
    /// Eaten ghosts get home from everywhere in it by the 1990 rule.
    pub fn generate(number: u64) -> Self {
        let mut dice = Dice::new(number);
        let cells_of_the_box = Self::cells().filter(|&cell| GHOSTS_BOX.covers(cell));
        let free = Corners::ALL.without(Corners::touched_by(cells_of_the_box));
        let bare = tiles_with_no_walls();
        loop {
            if let Some(walls) = layout::attempt(free, &mut dice) {
                let maze = with_walls(bare.clone(), &walls);
                if checks::is_good(&maze) {
                    return maze;
                }
            }
        }
    }
}

/// A rectangle whose outermost cells are wall.
struct Frame {
    columns: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
}

impl Frame {
    fn covers(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.column) && self.rows.contains(&cell.row)
    }

    fn has_wall_on(&self, cell: Cell) -> bool {
        let is_at_a_side = [self.columns.start(), self.columns.end()].contains(&&cell.column);
        let is_at_top_or_bottom = [self.rows.start(), self.rows.end()].contains(&&cell.row);
        self.covers(cell) && (is_at_a_side || is_at_top_or_bottom)
    }
}

/// The border and the box, with dots everywhere between them.
fn tiles_with_no_walls() -> MazeGrid<Tile> {
    let mut tiles = MazeGrid::filled(Tile::Dot);
    for cell in Maze::cells() {
        if WHOLE_MAZE.has_wall_on(cell) || GHOSTS_BOX.has_wall_on(cell) {
            tiles.set(cell, Tile::Wall);
        } else if GHOSTS_BOX.covers(cell) {
            tiles.set(cell, Tile::Empty);
        }
    }
    tiles.set(Maze::DOOR, Tile::Door);
    tiles.set(Maze::START, Tile::Empty);
    tiles
}

/// The maze with the power dots and these walls added on both sides.
fn with_walls(mut tiles: MazeGrid<Tile>, walls: &[&Wall]) -> Maze {
    let mut set_on_both_sides = |cell: Cell, tile: Tile| {
        tiles.set(cell, tile);
        tiles.set(Cell { column: Maze::COLUMNS - 1 - cell.column, ..cell }, tile);
    };
    for cell in LEFT_POWER_DOTS {
        set_on_both_sides(cell, Tile::PowerDot);
    }
    for &cell in walls.iter().flat_map(|wall| &wall.cells) {
        set_on_both_sides(cell, Tile::Wall);
    }
    Maze::new(tiles)
}
