//! The well, and the pieces in and beside it.

use xclassics_rules::Game;
use xclassics_rules::tt::{Kind, Piece, PieceSet, Square, Tt, Well};

use super::palette::{self, ACCENT, FRAME};
use crate::base::text::{self, fit};
use crate::base::theme::{Look, Theme};
use crate::ui::grid::{At, Grid, Style};

/// The characters of a square, and of a side.
pub(super) const WIDE: i32 = 2;
const FIRST_TEXT_ROW: i32 = 6;

pub(super) struct WellPainter<'a> {
    pub(super) grid: &'a mut Grid,
    pub(super) look: Look,
    pub(super) set: PieceSet,
}

impl WellPainter<'_> {
    /// The columns between the sides.
    pub(super) fn inside(&self) -> i32 {
        WIDE * Well::new(self.set).width()
    }

    pub(super) fn frame(&mut self, message: &str) {
        for row in 0..=Well::DEPTH {
            let side = if row < Well::DEPTH { "||" } else { "++" };
            for column in [0, WIDE + self.inside()] {
                self.grid.print(At { row, column }, side, FRAME);
            }
        }
        self.floor_line(Well::DEPTH, message);
    }

    pub(super) fn floor_line(&mut self, row: i32, message: &str) {
        self.grid.print(At { row, column: WIDE }, &"=".repeat(self.inside() as usize), FRAME);
        if !message.is_empty() {
            let column = WIDE + (self.inside() - message.len() as i32 - 2) / 2;
            self.grid.print(At { row, column }, &format!(" {message} "), ACCENT);
        }
    }

    /// Lines of text, where no squares are on show.
    pub(super) fn text(&mut self, lines: &[String]) {
        for (line, row) in lines.iter().zip(FIRST_TEXT_ROW..) {
            let line = fit(line, self.inside() as usize);
            let column = WIDE + (self.inside() - text::width(&line) as i32) / 2;
            self.grid.print(At { row, column }, &line, Style::PLAIN);
        }
    }

    /// The squares at rest, from the row `top` down.
    pub(super) fn stack(&mut self, well: &Well, top: i32) {
        for row in top..Well::DEPTH {
            for square in (0..well.width()).map(|column| Square { row, column }) {
                if let Some(kind) = well.get(square) {
                    self.square(kind, place(square), false);
                }
            }
        }
    }

    pub(super) fn landing_place(&mut self, game: &Tt) {
        let style = palette::of_piece(self.set, game.piece().kind());
        for square in game.well().landing(game.piece()).squares().filter(|_| !game.is_lost()) {
            self.grid.square(place(square), "..", style);
        }
    }

    pub(super) fn piece(&mut self, game: &Tt) {
        let is_calm = self.look.is_calm;
        for square in game.piece().squares().filter(|_| is_calm || !game.is_blinked_out()) {
            // Standing out in reverse takes the place of blinking.
            self.square(game.piece().kind(), place(square), is_calm && game.is_lost());
        }
    }

    pub(super) fn next(&mut self, piece: Piece, corner: At) {
        let top = piece.squares().map(|square| square.row).min().unwrap_or(0);
        let left = piece.squares().map(|square| square.column).min().unwrap_or(0);
        for Square { row, column } in piece.squares() {
            let at =
                At { row: corner.row + row - top, column: corner.column + WIDE * (column - left) };
            self.square(piece.kind(), at, false);
        }
    }

    fn square(&mut self, kind: &Kind, at: At, stands_out: bool) {
        let is_reversed = (self.look.theme == Theme::Colour) != stands_out;
        self.grid.square(
            at,
            kind.glyph(),
            Style { is_reversed, ..palette::of_piece(self.set, kind) },
        );
    }
}

fn place(Square { row, column }: Square) -> At {
    At { row, column: WIDE + WIDE * column }
}
