//! Making a maze from a number.
//!
//! Replays hold only the number, so nothing in this folder may ever give another maze for it.

mod checks;
mod corners;
mod dice;
mod eyes;
mod layout;
mod outline;
mod shapes;
mod walls;

use std::ops::RangeInclusive;

use super::maze::MazeGrid;
use super::{Cell, Maze, Tile};
use corners::Corners;
use dice::Dice;
use walls::Wall;

const BOX_COLUMNS: RangeInclusive<i32> = 7..=13;
const BOX_ROWS: RangeInclusive<i32> = 6..=9;
/// No wall can stand on these cells without making a dead end of the maze's corner.
const LEFT_POWER_DOTS: [Cell; 2] = [Cell { column: 1, row: 2 }, Cell { column: 1, row: 13 }];

impl Maze {
    /// The maze that has this number, which is the same on every machine and in every release.
    pub fn generate(number: u64) -> Self {
        let mut dice = Dice::new(number);
        let free = Corners::ALL.without(Corners::touched_by(Self::cells().filter(is_of_the_box)));
        loop {
            if let Some(walls) = layout::fill(free, &mut dice) {
                let maze = with_walls(&walls);
                if checks::is_good(&maze) {
                    return maze;
                }
            }
        }
    }
}

fn is_of_the_box(cell: &Cell) -> bool {
    BOX_COLUMNS.contains(&cell.column) && BOX_ROWS.contains(&cell.row)
}

fn with_walls(walls: &[&Wall]) -> Maze {
    let mut tiles = MazeGrid::filled(Tile::Wall);
    for cell in Maze::cells() {
        tiles.set(cell, tile_with_no_walls(cell));
    }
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

fn tile_with_no_walls(cell: Cell) -> Tile {
    let is_inside = |columns: &RangeInclusive<i32>, rows: &RangeInclusive<i32>| {
        (columns.start() + 1..*columns.end()).contains(&cell.column)
            && (rows.start() + 1..*rows.end()).contains(&cell.row)
    };
    if cell == Maze::DOOR {
        Tile::Door
    } else if cell == Maze::START || is_inside(&BOX_COLUMNS, &BOX_ROWS) {
        Tile::Empty
    } else if is_of_the_box(&cell) || !is_inside(&(0..=Maze::COLUMNS - 1), &(0..=Maze::ROWS - 1)) {
        Tile::Wall
    } else {
        Tile::Dot
    }
}
