//! The well, and the pieces in and beside it.

use xclassics_rules::Game;
use xclassics_rules::tt::{Kind, Piece, PieceSet, Square, Tt, Well};

use super::contents::{Contents, Sight};
use super::palette::{self, ACCENT, FRAME};
use crate::base::text::{self, fit};
use crate::base::theme::{Look, Theme};
use crate::draw::grid::{At, Grid, Style};

/// The characters of a square, and of a side.
pub(super) const WIDE: i32 = 2;
const FIRST_TEXT_ROW: i32 = 6;

pub(super) struct WellPainter<'a> {
    pub(super) grid: &'a mut Grid,
    pub(super) look: Look,
    pub(super) set: PieceSet,
    /// The column of its left side.
    pub(super) left: i32,
}

impl WellPainter<'_> {
    /// The columns between the sides.
    pub(super) fn inside(&self) -> i32 {
        WIDE * Well::new(self.set).width()
    }

    pub(super) fn show(&mut self, contents: &Contents<'_>, has_ghost: bool) {
        self.frame(&contents.message);
        self.text(&contents.text);
        if let Some(game) = contents.game.filter(|_| contents.sight != Sight::Nothing) {
            self.stack(game.well());
            if has_ghost && contents.sight == Sight::Play && !game.is_lost() {
                self.landing_place(game);
            }
            if contents.sight != Sight::Stack {
                self.falling_piece(game);
            }
        }
        if let Sight::SweptTo(line) = contents.sight {
            (0..line).for_each(|row| self.across(row, " ", Style::PLAIN));
            self.across(line, "=", FRAME);
        }
    }

    /// A piece outside the well, with its origin at a place.
    pub(super) fn piece_at(&mut self, piece: Piece, origin: At) {
        for Square { row, column } in piece.squares() {
            let at = At { row: origin.row + row, column: origin.column + WIDE * column };
            self.square(piece.kind(), at, false);
        }
    }

    fn frame(&mut self, message: &str) {
        for row in 0..=Well::DEPTH {
            let side = if row < Well::DEPTH { "||" } else { "++" };
            for column in [self.left, self.left + WIDE + self.inside()] {
                self.grid.print(At { row, column }, side, FRAME);
            }
        }
        self.across(Well::DEPTH, "=", FRAME);
        if !message.is_empty() {
            let message = fit(message, self.inside() as usize - 2);
            let column = self.left + self.inside() / 2 + 1 - text::width(&message) as i32 / 2;
            self.grid.print(At { row: Well::DEPTH, column }, &format!(" {message} "), ACCENT);
        }
    }

    fn across(&mut self, row: i32, character: &str, style: Style) {
        let line = character.repeat(self.inside() as usize);
        self.grid.print(self.place(Square { row, column: 0 }), &line, style);
    }

    fn text(&mut self, lines: &[String]) {
        for (line, row) in lines.iter().zip(FIRST_TEXT_ROW..) {
            let line = fit(line, self.inside() as usize);
            let column = self.left + WIDE + (self.inside() - text::width(&line) as i32) / 2;
            self.grid.print(At { row, column }, &line, Style::PLAIN);
        }
    }

    fn stack(&mut self, well: &Well) {
        for row in 0..Well::DEPTH {
            for square in (0..well.width()).map(|column| Square { row, column }) {
                if let Some(kind) = well.get(square) {
                    self.square(kind, self.place(square), false);
                }
            }
        }
    }

    fn landing_place(&mut self, game: &Tt) {
        let style = palette::of_piece(self.set, game.piece().kind());
        for square in game.well().landing(game.piece()).squares() {
            self.grid.square(self.place(square), "..", style);
        }
    }

    fn falling_piece(&mut self, game: &Tt) {
        let is_calm = self.look.is_calm;
        for at in game.piece().squares().map(|square| self.place(square)).collect::<Vec<At>>() {
            if game.is_blinked_out() && !is_calm {
                self.grid.print(at, "  ", Style::PLAIN);
            } else {
                // Standing out in reverse takes the place of blinking.
                self.square(game.piece().kind(), at, is_calm && game.is_lost());
            }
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

    fn place(&self, Square { row, column }: Square) -> At {
        At { row, column: self.left + WIDE + WIDE * column }
    }
}
