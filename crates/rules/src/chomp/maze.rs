//! The grid of a maze.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Cell, Heading};

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Nobody passes.
    Wall,
    /// Only ghosts pass, into the box and out.
    Door,
    /// The cell is open, and holds nothing.
    Empty,
    /// A dot gives 10 points.
    Dot,
    /// A power dot gives 50 points and begins a fright.
    PowerDot,
}

/// One value for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct MazeGrid<T>([[T; Maze::COLUMNS as usize]; Maze::ROWS as usize]);

impl<T: Copy> MazeGrid<T> {
    pub(super) fn filled(value: T) -> Self {
        Self([[value; _]; _])
    }

    pub(super) fn get(&self, cell: Cell) -> Option<T> {
        self.0.get(cell.row as usize)?.get(cell.column as usize).copied()
    }

    /// `cell` must be in the maze.
    pub(super) fn set(&mut self, cell: Cell, value: T) {
        self.0[cell.row as usize][cell.column as usize] = value;
    }
}

/// A maze with a closed border and the box in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    /// The tiles are shared, so that a view can keep a copy and compare it at every frame for next
    /// to nothing.
    tiles: Arc<MazeGrid<Tile>>,
    dots_left: usize,
}

impl Maze {
    /// The width in cells.
    pub const COLUMNS: i32 = 21;
    /// The height in cells.
    pub const ROWS: i32 = 16;
    /// Where the player starts, and the fruit appears.
    pub const START: Cell = Cell { column: 10, row: 10 };

    pub(super) const DOORSTEP: Cell = Cell { column: 10, row: 5 };
    /// The door of the box.
    pub const DOOR: Cell = Cell { column: 10, row: 6 };
    pub(super) const BELOW_DOOR: Cell = Cell { column: 10, row: 7 };
    pub(super) const BIRTHPLACE: Cell = Cell { column: 10, row: 8 };
    pub(super) const GHOST_STARTS: [Cell; 4] = [
        Cell { column: 8, row: 8 },
        Cell { column: 9, row: 8 },
        Cell { column: 10, row: 8 },
        Cell { column: 11, row: 8 },
    ];

    pub(super) fn new(tiles: MazeGrid<Tile>) -> Self {
        let mut maze = Self { tiles: Arc::new(tiles), dots_left: 0 };
        maze.dots_left = Self::cells().filter(|&cell| maze.has_dot(cell)).count();
        maze
    }

    /// Every cell, row by row.
    pub fn cells() -> impl Iterator<Item = Cell> {
        let cell = |index: i32| Cell { column: index % Self::COLUMNS, row: index / Self::COLUMNS };
        (0..Self::ROWS * Self::COLUMNS).map(cell)
    }

    /// What is in a cell, or `None` outside the maze.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.tiles.get(cell)
    }

    /// Whether a figure can steer into a cell.
    pub fn is_open(&self, cell: Cell) -> bool {
        matches!(self.tile(cell), Some(Tile::Empty | Tile::Dot | Tile::PowerDot))
    }

    /// Whether a cell holds a dot or a power dot.
    pub fn has_dot(&self, cell: Cell) -> bool {
        matches!(self.tile(cell), Some(Tile::Dot | Tile::PowerDot))
    }

    /// How many dots there are, power dots included.
    pub fn dots_left(&self) -> usize {
        self.dots_left
    }

    pub(super) fn take_dot(&mut self, cell: Cell) -> Option<Tile> {
        if !self.has_dot(cell) {
            return None;
        }
        let dot = self.tile(cell)?;
        Arc::make_mut(&mut self.tiles).set(cell, Tile::Empty);
        self.dots_left -= 1;
        Some(dot)
    }

    /// The number of moves to each cell that can be reached.
    pub(super) fn distances_from(&self, start: Cell) -> MazeGrid<Option<u16>> {
        self.distances_from_any([start].into_iter())
    }

    /// The number of moves to each cell from the nearest of `starts`.
    pub(super) fn distances_from_any(
        &self,
        starts: impl Iterator<Item = Cell>,
    ) -> MazeGrid<Option<u16>> {
        let mut distances = MazeGrid::filled(None);
        let mut frontier: VecDeque<(Cell, u16)> = starts.map(|start| (start, 0)).collect();
        for &(start, _) in &frontier {
            distances.set(start, Some(0));
        }
        while let Some((cell, distance)) = frontier.pop_front() {
            for next in Heading::ALL.map(|way| cell.towards(way)) {
                if self.is_open(next) && distances.get(next).flatten().is_none() {
                    distances.set(next, Some(distance + 1));
                    frontier.push_back((next, distance + 1));
                }
            }
        }
        distances
    }
}
