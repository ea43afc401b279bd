//! The points of the left half at which four cells meet.
//!
//! A corner that no wall touches is the middle of an open room, and at one that two walls touch
//! they run together. So all corridors are one cell wide when exactly one wall touches each corner.

use crate::chomp::Cell;

/// The corners on the border are left out, since the border touches them already.
const COLUMNS: i32 = 9;
const ROWS: i32 = 13;
/// The bits of the corners next to the middle column.
const LAST_COLUMN: u128 = {
    let mut bits = 0;
    let mut row = 1;
    while row <= ROWS {
        bits |= 1 << (row * COLUMNS - 1);
        row += 1;
    }
    bits
};

/// A set of corners, with a bit for each in reading order. A corner has the column and the row of
/// the cell above it to the left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Corners(u128);

impl Corners {
    pub(super) const COUNT: usize = (COLUMNS * ROWS) as usize;
    pub(super) const ALL: Self = Self((1 << Self::COUNT) - 1);

    /// The corners that a wall of these cells touches.
    pub(super) fn touched_by(cells: impl Iterator<Item = Cell>) -> Self {
        let mut bits = 0;
        for cell in cells {
            for row in [cell.row - 1, cell.row] {
                for column in [cell.column - 1, cell.column] {
                    if (1..=COLUMNS).contains(&column) && (1..=ROWS).contains(&row) {
                        bits |= 1 << ((row - 1) * COLUMNS + column - 1);
                    }
                }
            }
        }
        Self(bits)
    }

    /// The number of the first corner in reading order, which is below [`Corners::COUNT`].
    pub(super) fn first(self) -> Option<usize> {
        if self.0 == 0 { None } else { Some(self.0.trailing_zeros() as usize) }
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether some corner is so hemmed in that no wall could touch it and only these corners.
    pub(super) fn has_narrow_gap(self) -> bool {
        // A cell has a square of four corners, which is two upright pairs side by side.
        let tops_of_pairs = self.0 & (self.0 >> COLUMNS);
        let top_lefts = tops_of_pairs & (tops_of_pairs >> 1) & !LAST_COLUMN;
        // A cell of the middle column has its second pair in the right half.
        let tops_of_squares = top_lefts | (top_lefts << 1) | (tops_of_pairs & LAST_COLUMN);
        let in_squares = tops_of_squares | (tops_of_squares << COLUMNS);
        in_squares != self.0
    }
}
