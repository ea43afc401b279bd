//! The well, and the squares that have come to rest in it.

use std::fmt;

use super::{Kind, Piece, PieceSet, Square};

pub(super) const HIDDEN_ROWS: usize = 4;
const USUAL_WIDTH: usize = 10;
pub(super) const WIDEST: usize = 15;

type WellRow = [Option<&'static Kind>; WIDEST];
const EMPTY_ROW: WellRow = [None; WIDEST];

/// The well. `Display` draws it as a trace does, hidden rows included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Well {
    width: usize,
    rows: [WellRow; HIDDEN_ROWS + Well::DEPTH as usize],
}

impl Well {
    /// The rows on show. Four more lie hidden above them.
    pub const DEPTH: i32 = 20;

    /// The empty well of a set.
    pub fn new(set: PieceSet) -> Self {
        let width = if set == PieceSet::Five { WIDEST } else { USUAL_WIDTH };
        Self { width, rows: [EMPTY_ROW; _] }
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width as i32
    }

    /// The kind of piece that fills a square.
    pub fn get(&self, square: Square) -> Option<&'static Kind> {
        let (row, column) = self.slot(square)?;
        self.rows[row][column]
    }

    /// Whether every square of a piece is inside the well and free.
    pub fn fits(&self, piece: Piece) -> bool {
        piece.squares().all(|square| self.slot(square).is_some() && self.get(square).is_none())
    }

    /// Where a piece lands if it is dropped.
    pub fn landing(&self, mut piece: Piece) -> Piece {
        while self.fits(piece.lowered()) {
            piece = piece.lowered();
        }
        piece
    }

    /// Fixes a piece where it is, removes the full rows, and returns their number.
    pub fn lock(&mut self, piece: Piece) -> u32 {
        for square in piece.squares() {
            if let Some((row, column)) = self.slot(square) {
                self.rows[row][column] = Some(piece.kind());
            }
        }
        // The hidden rows are never looked at or moved, so squares there hang in the air.
        let shown = &mut self.rows[HIDDEN_ROWS..];
        let mut removed = 0;
        for row in 0..shown.len() {
            if shown[row][..self.width].iter().all(Option::is_some) {
                shown[..=row].rotate_right(1);
                shown[0] = EMPTY_ROW;
                removed += 1;
            }
        }
        removed
    }

    /// The filled squares of each row as bits, from the highest hidden row. Bit 0 is column 0.
    pub(super) fn filled_rows(&self) -> [u32; HIDDEN_ROWS + Self::DEPTH as usize] {
        self.rows.each_ref().map(filled_bits)
    }

    /// The indices of a square's row and column, if it is inside the well.
    fn slot(&self, square: Square) -> Option<(usize, usize)> {
        let row = HIDDEN_ROWS.checked_add_signed(square.row as isize)?;
        let column = usize::try_from(square.column).ok()?;
        let is_inside = row < self.rows.len() && column < self.width;
        is_inside.then_some((row, column))
    }
}

fn filled_bits(row: &WellRow) -> u32 {
    let mut bits = 0;
    for square in row.iter().rev() {
        bits = (bits << 1) | u32::from(square.is_some());
    }
    bits
}

impl fmt::Display for Well {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.rows {
            let glyphs = row[..self.width].iter().map(|kind| kind.map_or("  ", Kind::glyph));
            writeln!(out, "|{}|", glyphs.collect::<String>())?;
        }
        Ok(())
    }
}
