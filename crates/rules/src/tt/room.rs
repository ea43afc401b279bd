//! Where one kind of piece fits in a stack.

use super::kinds::ORIENTATIONS;
use super::stack::{self, Rows, Stack};
use super::well::HIDDEN_ROWS;
use super::{Kind, Piece};

/// For each orientation, the squares on which the origin of a piece can be.
///
/// Every shape has a square in the column of its origin, so no origin is beyond a wall.
pub(super) struct Room([Rows; ORIENTATIONS]);

impl Room {
    pub(super) fn new(stack: &Stack, kind: &Kind) -> Self {
        let mut origins: [Rows; ORIENTATIONS] = [[u32::MAX; _]; _];
        for (rows, shape) in origins.iter_mut().zip(kind.shapes) {
            for &(down, right) in shape {
                for (columns, row) in rows.iter_mut().zip(-(HIDDEN_ROWS as i32)..) {
                    let free = stack.free_in(row + i32::from(down));
                    *columns &= if right < 0 { free << -right } else { free >> right };
                }
            }
        }
        Self(origins)
    }

    /// Does what [`Well::fits`](super::Well::fits) does, for a piece of this room's kind.
    pub(super) fn fits(&self, piece: Piece) -> bool {
        stack::row_index(piece.origin.row).is_some_and(|index| {
            stack::has_column(self.0[piece.orientation][index], piece.origin.column)
        })
    }

    /// Where a piece lands if it is dropped.
    pub(super) fn landing(&self, mut piece: Piece) -> Piece {
        while self.fits(piece.lowered()) {
            piece = piece.lowered();
        }
        piece
    }
}
