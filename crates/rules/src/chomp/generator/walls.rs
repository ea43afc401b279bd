//! Every wall that a maze can have: each shape, each way round, in each place.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::corners::Corners;
use super::shapes::{SHAPES, Shape, Site};
use crate::chomp::{Cell, Maze};

pub(super) const MIDDLE_COLUMN: i32 = Maze::COLUMNS / 2;
const LAST_ROW: i32 = Maze::ROWS - 2;

static BY_FIRST_CORNER: LazyLock<Vec<Vec<Wall>>> = LazyLock::new(by_first_corner);

/// One wall of the left half, in its place.
pub(super) struct Wall {
    pub(super) cells: Vec<Cell>,
    pub(super) corners: Corners,
    pub(super) weight: u32,
}

/// The walls whose first corner has this number.
pub(super) fn beginning_at(corner: usize) -> &'static [Wall] {
    &BY_FIRST_CORNER[corner]
}

fn by_first_corner() -> Vec<Vec<Wall>> {
    let mut lists: Vec<Vec<Wall>> = (0..Corners::COUNT).map(|_| Vec::new()).collect();
    for shape in SHAPES {
        for wall in walls_of(shape) {
            if let Some(first) = wall.corners.first() {
                lists[first].push(wall);
            }
        }
    }
    lists
}

fn walls_of(shape: &Shape) -> Vec<Wall> {
    let drawn = Outline::read(shape.rows);
    let mut walls = Vec::new();
    let mut add = |outline: &Outline, rows: RangeInclusive<i32>| {
        for row in rows {
            for column in columns_for(shape.site, outline.width()) {
                let cells = outline.at(Cell { column, row });
                let corners = Corners::touched_by(cells.iter().copied());
                walls.push(Wall { cells, corners, weight: shape.weight });
            }
        }
    };
    match shape.site {
        Site::Island | Site::Middle | Site::Side => {
            for outline in drawn.ways_round(shape.site) {
                add(&outline, 2..=LAST_ROW - outline.height());
            }
        }
        Site::TopOrBottom | Site::MiddleOfTopOrBottom => {
            let lowest = LAST_ROW + 1 - drawn.height();
            add(&drawn, 1..=1);
            add(&drawn.upside_down(), lowest..=lowest);
        }
    }
    walls
}

/// The columns in which a wall of this width can begin.
fn columns_for(site: Site, width: i32) -> RangeInclusive<i32> {
    let on_the_middle = MIDDLE_COLUMN + 1 - width;
    match site {
        Site::Island | Site::TopOrBottom => 2..=MIDDLE_COLUMN - width,
        Site::Middle | Site::MiddleOfTopOrBottom => on_the_middle..=on_the_middle,
        Site::Side => 1..=1,
    }
}

/// The cells of a shape in reading order, counted from its top left.
#[derive(Clone, PartialEq, Eq)]
struct Outline(Vec<Cell>);

impl Outline {
    fn read(rows: &[&str]) -> Self {
        let mut cells = Vec::new();
        for (text, row) in rows.iter().zip(0..) {
            for (mark, column) in text.chars().zip(0..) {
                if mark == '#' {
                    cells.push(Cell { column, row });
                }
            }
        }
        Self(cells)
    }

    fn width(&self) -> i32 {
        self.0.iter().map(|cell| cell.column + 1).max().unwrap_or(0)
    }

    fn height(&self) -> i32 {
        self.0.iter().map(|cell| cell.row + 1).max().unwrap_or(0)
    }

    fn rearranged(&self, move_cell: impl Fn(Cell) -> Cell) -> Self {
        let mut cells: Vec<Cell> = self.0.iter().copied().map(move_cell).collect();
        cells.sort_by_key(|cell| (cell.row, cell.column));
        Self(cells)
    }

    fn upside_down(&self) -> Self {
        let last_row = self.height() - 1;
        self.rearranged(|cell| Cell { row: last_row - cell.row, ..cell })
    }

    fn quarter_turned(&self) -> Self {
        let last_row = self.height() - 1;
        self.rearranged(|cell| Cell { column: last_row - cell.row, row: cell.column })
    }

    /// The different ways in which it can stand on a site.
    fn ways_round(&self, site: Site) -> Vec<Self> {
        let turns = if site == Site::Island { 4 } else { 1 };
        let mut ways = Vec::new();
        for mut way in [self.clone(), self.upside_down()] {
            for _ in 0..turns {
                if !ways.contains(&way) {
                    ways.push(way.clone());
                }
                way = way.quarter_turned();
            }
        }
        ways
    }

    fn at(&self, top_left: Cell) -> Vec<Cell> {
        let place = |cell: &Cell| Cell {
            column: top_left.column + cell.column,
            row: top_left.row + cell.row,
        };
        self.0.iter().map(place).collect()
    }
}
