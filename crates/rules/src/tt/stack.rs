//! The filled squares of a well as bits, and how good such a stack is.
//!
//! The measures are Pierre Dellacherie's: a good piece lands low, removes rows, and leaves few
//! edges, holes and deep gaps.

use super::well::HIDDEN_ROWS;
use super::{ENTRY_ROW, Piece, Square, Well};

/// A stack has the hidden rows, and those on show.
pub(super) const ROWS: usize = HIDDEN_ROWS + Well::DEPTH as usize;

pub(super) const HEIGHT_COST: i32 = 45;
pub(super) const LINE_GAIN: i32 = 34;
pub(super) const ROW_EDGE_COST: i32 = 32;
pub(super) const COLUMN_EDGE_COST: i32 = 93;
pub(super) const HOLE_COST: i32 = 79;
pub(super) const GAP_COST: i32 = 34;

/// The cost of each filled square in the entry, where pieces come in and fall before they take
/// keys.
pub(super) const ENTRY_COST: i32 = 1000;
/// The entry has the hidden rows, and the first three on show.
const ENTRY_ROWS: usize = 7;
/// The entry has so many columns on each side of the middle one.
const ENTRY_REACH: i32 = 2;
/// An empty row has an edge at each wall.
const EDGES_OF_AN_EMPTY_ROW: i32 = 2;

/// One number for each row, from the highest hidden one. Bit 0 is column 0.
pub(super) type Rows = [u32; ROWS];

/// A well without the kinds of its squares, which is quick to copy and to measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stack {
    width: i32,
    rows: Rows,
}

impl Stack {
    pub(super) fn of(well: &Well) -> Self {
        Self { width: well.width(), rows: well.filled_rows() }
    }

    pub(super) fn width(&self) -> i32 {
        self.width
    }

    /// The free squares of a row. A row outside the well has none.
    pub(super) fn free_in(&self, row: i32) -> u32 {
        row_index(row).map_or(0, |index| self.full_row() & !self.rows[index])
    }

    /// Whether a piece that comes in can fall to the first row in which it takes keys.
    pub(super) fn lets_in(&self, piece: Piece) -> bool {
        let column = self.width / 2;
        let is_free = |square: Square| has_column(self.free_in(square.row), square.column);
        (ENTRY_ROW..=0)
            .all(|row| Piece { origin: Square { row, column }, ..piece }.squares().all(is_free))
    }

    /// Does what [`Well::lock`] does, for a piece that fits.
    pub(super) fn lock(&mut self, piece: Piece) -> u32 {
        self.add(piece);
        let full_row = self.full_row();
        let shown = &mut self.rows[HIDDEN_ROWS..];
        let mut removed = 0;
        for row in 0..shown.len() {
            if shown[row] == full_row {
                shown[..=row].rotate_right(1);
                shown[0] = 0;
                removed += 1;
            }
        }
        removed
    }

    fn add(&mut self, piece: Piece) {
        for square in piece.squares() {
            if let Some(index) = row_index(square.row)
                && (0..self.width).contains(&square.column)
            {
                self.rows[index] |= 1 << square.column;
            }
        }
    }

    /// How many rows there are from the floor to the highest filled square.
    pub(super) fn height(&self) -> i32 {
        self.height_of(self.full_row())
    }

    /// The height of each column, from the left.
    pub(super) fn column_heights(&self) -> Vec<i32> {
        (0..self.width).map(|column| self.height_of(1 << column)).collect()
    }

    fn height_of(&self, columns: u32) -> i32 {
        self.rows.iter().skip_while(|&row| row & columns == 0).count() as i32
    }

    /// How many empty squares have a filled one somewhere above them.
    pub(super) fn holes(&self) -> i32 {
        holes_in(self.rows).into_iter().map(count).sum()
    }

    /// How many squares are holes once `piece` has locked, and were none before.
    pub(super) fn holes_made_by(&self, piece: Piece) -> i32 {
        let mut with_piece = *self;
        with_piece.add(piece);
        let before = holes_in(self.rows);
        let mut covered = 0;
        let mut made = 0;
        for (index, row) in with_piece.rows.into_iter().enumerate() {
            let is_removed = index >= HIDDEN_ROWS && row == self.full_row();
            if !is_removed {
                covered |= row;
                made += count(covered & !row & !before[index]);
            }
        }
        made
    }

    /// What makes this stack hard to go on from.
    pub(super) fn flaws(&self) -> Flaws {
        let empty_rows = ROWS - self.height() as usize;
        let entry = first_columns(2 * ENTRY_REACH + 1) << (self.width / 2 - ENTRY_REACH);
        let mut flaws =
            Flaws { row_edges: EDGES_OF_AN_EMPTY_ROW * empty_rows as i32, ..Flaws::default() };
        let mut above = 0;
        let mut covered = 0;
        let mut gaps: Rows = [0; _];
        for index in empty_rows..ROWS {
            let row = self.rows[index];
            // The walls count as filled squares.
            let with_right_wall = row | (1 << self.width);
            let filled_on_left = (row << 1) | 1;
            let filled_on_right = with_right_wall >> 1;
            gaps[index] = !row & filled_on_left & filled_on_right;
            covered |= row;
            flaws.gap_depths += depths_of_last_row(&gaps[..=index]);
            flaws.holes += count(covered & !row);
            flaws.row_edges += count(with_right_wall ^ filled_on_left);
            flaws.column_edges += count(row ^ above);
            if index < ENTRY_ROWS {
                flaws.squares_in_entry += count(row & entry);
            }
            above = row;
        }
        // The floor counts as filled squares too.
        flaws.column_edges += count(self.full_row() ^ above);
        flaws
    }

    fn full_row(&self) -> u32 {
        first_columns(self.width)
    }
}

/// The counts from which the cost of a stack follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Flaws {
    pub(super) holes: i32,
    /// How often a filled square is beside an empty one.
    pub(super) row_edges: i32,
    /// How often a filled square is above or below an empty one.
    pub(super) column_edges: i32,
    /// Each square of a gap that is one column wide counts as much as it is deep.
    pub(super) gap_depths: i32,
    pub(super) squares_in_entry: i32,
}

impl Flaws {
    /// How hard it is to go on. Less is better.
    pub(super) fn cost(self) -> i32 {
        HOLE_COST * self.holes
            + ROW_EDGE_COST * self.row_edges
            + COLUMN_EDGE_COST * self.column_edges
            + GAP_COST * self.gap_depths
            + ENTRY_COST * self.squares_in_entry
    }
}

/// The place of a row of the well in [`Rows`], if it has one.
pub(super) fn row_index(row: i32) -> Option<usize> {
    HIDDEN_ROWS.checked_add_signed(row as isize).filter(|&index| index < ROWS)
}

/// Whether the bit of a column is set. Those of columns outside the well never are.
pub(super) fn has_column(row: u32, column: i32) -> bool {
    (0..u32::BITS as i32).contains(&column) && row & (1 << column) != 0
}

fn holes_in(rows: Rows) -> Rows {
    let mut covered = 0;
    rows.map(|row| {
        covered |= row;
        covered & !row
    })
}

/// The sum of how far each square of the last row is from the top of its gap.
fn depths_of_last_row(gaps: &[u32]) -> i32 {
    let mut columns = u32::MAX;
    let mut depths = 0;
    for gap in gaps.iter().rev() {
        columns &= gap;
        if columns == 0 {
            break;
        }
        depths += count(columns);
    }
    depths
}

fn count(squares: u32) -> i32 {
    squares.count_ones() as i32
}

/// A row in which so many columns are filled from the left.
fn first_columns(count: i32) -> u32 {
    (1 << count) - 1
}
