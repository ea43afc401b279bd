//! The points of the left half at which four cells meet.
//!
//! A corner that no wall touches is the middle of an open room, and at one that two walls touch
//! they run together. So all corridors are one cell wide when exactly one wall touches each corner.

use crate::chomp::Cell;

/// The corners on the border are left out, since the border touches them already.
const COLUMNS: i32 = 9;
const ROWS: i32 = 13;

/// A set of corners, with a bit for each, row by row. A corner goes by the cell above and left of it.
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
        self.0.checked_ilog2().map(|_| self.0.trailing_zeros() as usize)
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether some corner is so hemmed in that no wall could touch it and only these corners.
    pub(super) fn has_narrow_gap(self) -> bool {
        let pairs = self.0 & (self.0 >> COLUMNS);
        let squares = pairs & (pairs >> 1) & !LAST_COLUMN;
        // A wall on the middle column has its other two corners in the right half.
        let tops = squares | (squares << 1) | (pairs & LAST_COLUMN);
        self.0 != tops | (tops << COLUMNS)
    }
}

const LAST_COLUMN: u128 = {
    let mut bits = 0;
    let mut row = 1;
    while row <= ROWS {
        bits |= 1 << (row * COLUMNS - 1);
        row += 1;
    }
    bits
};
