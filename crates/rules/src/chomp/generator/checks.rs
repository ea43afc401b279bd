//! Whether a maze is good enough to be played.

use std::ops::RangeInclusive;

use super::eyes;
use crate::chomp::{Cell, Heading, Maze};

/// The built-in mazes have 151 to 155 dots.
const DOTS: RangeInclusive<usize> = 148..=157;
/// The built-in mazes have 30 to 34 cells with three or four ways out.
const JUNCTIONS: RangeInclusive<usize> = 28..=36;
/// The built-in mazes have 18 to 24 cells in which a corridor turns.
const BENDS: RangeInclusive<usize> = 14..=32;

/// What the ways out of a cell make it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passage {
    DeadEnd,
    Straight,
    Bend,
    Junction,
}

impl Passage {
    fn at(cell: Cell, maze: &Maze) -> Self {
        let is_open = |way: Heading| maze.is_open(cell.towards(way));
        match Heading::ALL.into_iter().filter(|&way| is_open(way)).count() {
            0 | 1 => Self::DeadEnd,
            2 if is_open(Heading::Left) == is_open(Heading::Right) => Self::Straight,
            2 => Self::Bend,
            _ => Self::Junction,
        }
    }
}

/// Every dot can be reached in a maze that passes, since eyes get from each to the box's door.
pub(super) fn is_good(maze: &Maze) -> bool {
    if !DOTS.contains(&maze.dots_left()) {
        return false;
    }
    let corridors: Vec<Cell> =
        Maze::cells().filter(|&cell| maze.has_dot(cell) || cell == Maze::START).collect();
    let passages: Vec<Passage> = corridors.iter().map(|&cell| Passage::at(cell, maze)).collect();
    let count = |wanted: Passage| passages.iter().filter(|&&passage| passage == wanted).count();
    count(Passage::DeadEnd) == 0
        && JUNCTIONS.contains(&count(Passage::Junction))
        && BENDS.contains(&count(Passage::Bend))
        && eyes::always_get_home(maze, &corridors)
}
