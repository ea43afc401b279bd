//! The cells of a shape, before it has a place.

use crate::chomp::Cell;

/// The cells are in reading order, and counted from the shape's top left.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Outline(Vec<Cell>);

impl Outline {
    /// Reads rows in which `#` is a cell.
    pub(super) fn read(rows: &[&str]) -> Self {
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

    pub(super) fn width(&self) -> i32 {
        self.0.iter().map(|cell| cell.column + 1).max().unwrap_or(0)
    }

    pub(super) fn height(&self) -> i32 {
        self.0.iter().map(|cell| cell.row + 1).max().unwrap_or(0)
    }

    pub(super) fn upside_down(&self) -> Self {
        let last_row = self.height() - 1;
        self.rearranged(|cell| Cell { row: last_row - cell.row, ..cell })
    }

    pub(super) fn mirrored(&self) -> Self {
        let last_column = self.width() - 1;
        self.rearranged(|cell| Cell { column: last_column - cell.column, ..cell })
    }

    /// The cells of the maze that it covers in a place.
    pub(super) fn at(&self, top_left: Cell) -> Vec<Cell> {
        let place = |cell: &Cell| Cell {
            column: top_left.column + cell.column,
            row: top_left.row + cell.row,
        };
        self.0.iter().map(place).collect()
    }

    fn rearranged(&self, move_cell: impl Fn(Cell) -> Cell) -> Self {
        let mut cells: Vec<Cell> = self.0.iter().copied().map(move_cell).collect();
        cells.sort_by_key(|cell| (cell.row, cell.column));
        Self(cells)
    }
}
