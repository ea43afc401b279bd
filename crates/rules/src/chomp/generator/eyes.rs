//! Whether eaten ghosts find the box by the 1990 rule alone.

use crate::chomp::maze::MazeGrid;
use crate::chomp::{Cell, Heading, Maze, steering};

/// For each way of entering a cell, the number of the first walk that did so.
type Footprints = MazeGrid<[Option<u16>; Heading::ALL.len()]>;

/// Whether eyes get home from every one of the corridors' cells, whichever way they face.
pub(super) fn always_get_home(maze: &Maze, corridors: &[Cell]) -> bool {
    let mut footprints: Footprints = MazeGrid::filled([None; _]);
    let mut walk: u16 = 0;
    for &cell in corridors {
        for heading in Heading::ALL {
            walk += 1;
            if !gets_home(maze, cell, heading, walk, &mut footprints) {
                return false;
            }
        }
    }
    true
}

/// Every earlier walk got home, so this one does too if it joins one. If it joins itself, it goes
/// round for ever.
fn gets_home(
    maze: &Maze,
    mut cell: Cell,
    mut heading: Heading,
    walk: u16,
    footprints: &mut Footprints,
) -> bool {
    while cell != Maze::DOORSTEP {
        let mut here = footprints.get(cell).unwrap_or_default();
        if let Some(earlier) = here[heading as usize] {
            return earlier != walk;
        }
        here[heading as usize] = Some(walk);
        footprints.set(cell, here);
        let Some(way) = steering::home_by_bearing(maze, cell, Some(heading)) else { return false };
        heading = way;
        cell = cell.towards(way);
    }
    true
}
