//! The well, and the pieces in and beside it.

use std::ops::Range;

use xclassics_rules::Game;
use xclassics_rules::tt::{Kind, Piece, PieceSet, Square, Tt, Well};

use super::contents::{Sight, WellContents};
use super::palette::{self, ACCENT, ALERT, FAINT, FRAME, HINT};
use crate::base::text::{self, fit};
use crate::base::theme::{Layout, Look, Theme};
use crate::draw::grid::{At, Grid, LEFT_EDGE, RIGHT_EDGE, Style, TOP_EDGE, Tile};

/// How many columns a square takes, and each side of the well too.
pub(super) const WIDE: i32 = 2;
const FIRST_TEXT_ROW: i32 = 6;

pub(super) struct WellPainter<'a> {
    pub(super) grid: &'a mut Grid,
    pub(super) look: Look,
    pub(super) set: PieceSet,
    /// The column of the well's left side.
    pub(super) left: i32,
    pub(super) top: i32,
}

/// The kind that a digit in a sample stands for: the one with that place in the usual set.
pub(super) fn kind_of_digit(digit: char) -> Option<&'static Kind> {
    PieceSet::Four.kinds().nth(digit.to_digit(10)? as usize)
}

impl<'a> WellPainter<'a> {
    /// A painter of the usual well, with its top left corner at a place.
    pub(super) fn at(grid: &'a mut Grid, look: Look, corner: At) -> Self {
        Self { grid, look, set: PieceSet::Four, left: corner.column, top: corner.row }
    }

    /// Draws a well that is only as deep as its picture, which has a digit for each square.
    pub(super) fn sample(&mut self, picture: &[&str]) {
        self.frame(picture.len() as i32);
        for (line, row) in picture.iter().zip(0..) {
            for (digit, column) in line.chars().zip(0..) {
                if let Some(kind) = kind_of_digit(digit) {
                    self.square(kind, self.place(Square { row, column }), false);
                }
            }
        }
    }
    /// The columns between the sides.
    pub(super) fn inside(&self) -> i32 {
        WIDE * Well::new(self.set).width()
    }

    /// The columns of the whole well, with its sides.
    pub(super) fn width(&self) -> i32 {
        self.inside() + 2 * WIDE
    }

    pub(super) fn show(&mut self, contents: &WellContents<'_>) {
        self.frame(Well::DEPTH);
        self.floor_message(&contents.message);
        if self.look.layout == Layout::Modern && contents.sight != Sight::Nothing {
            self.dots();
        }
        self.text(&contents.text);
        if let Some(game) = contents.visible_game() {
            self.stack(game.well());
            if contents.shows_landing && contents.sight == Sight::Play && !game.is_lost() {
                self.landing_place(game);
            }
            if let Some(hint) = contents.hint {
                for square in visible_squares(hint) {
                    self.grid.tile(self.place(square), Tile::Hint, HINT);
                }
            }
            if let Some(mistake) = contents.mistake {
                for square in visible_squares(mistake) {
                    self.grid.tile(self.place(square), Tile::Mistake, ALERT);
                }
            }
            if contents.sight != Sight::Stack {
                self.falling_piece(
                    game,
                    if contents.is_still { lowered_into_view(game) } else { game.piece() },
                );
            }
        }
        if let Sight::SweptTo(line) = contents.sight {
            for row in 0..line {
                self.across(row, ' ', Style::PLAIN);
            }
            self.across(line, '=', FRAME);
        }
    }

    /// Draws a piece in the middle of a place of so many columns and rows.
    pub(super) fn piece_within(&mut self, piece: Piece, corner: At, columns: i32, rows: i32) {
        let top = piece.squares().map(|square| square.row).min().unwrap_or(0);
        let bottom = piece.squares().map(|square| square.row).max().unwrap_or(0);
        let left = piece.squares().map(|square| square.column).min().unwrap_or(0);
        let right = piece.squares().map(|square| square.column).max().unwrap_or(0);
        let spare_rows = rows - (bottom - top + 1);
        let spare_columns = columns - WIDE * (right - left + 1);
        let origin = At {
            row: corner.row + (spare_rows + 1) / 2 - top,
            column: corner.column + spare_columns / 2 - WIDE * left,
        };
        self.piece_at(piece, origin);
    }

    /// Draws a piece outside the well, with its origin at a place.
    pub(super) fn piece_at(&mut self, piece: Piece, origin: At) {
        for Square { row, column } in piece.squares() {
            let at = At { row: origin.row + row, column: origin.column + WIDE * column };
            self.square(piece.kind(), at, false);
        }
    }

    /// The dots help the eye to find the column.
    fn dots(&mut self) {
        if self.look.theme == Theme::Colour {
            let line = " ·".repeat((self.inside() / WIDE) as usize);
            for row in 0..Well::DEPTH {
                self.grid.print(self.place(Square { row, column: 0 }), &line, FAINT);
            }
        }
    }

    fn frame(&mut self, depth: i32) {
        match self.look.layout {
            Layout::Original => {
                self.sides(0..depth, "||", "||");
                self.sides(depth..depth + 1, "++", "++");
                self.across(depth, '=', FRAME);
            }
            Layout::Modern => {
                self.sides(0..depth, &format!(" {RIGHT_EDGE}"), &format!("{LEFT_EDGE} "));
                self.across(depth, TOP_EDGE, FRAME);
            }
        }
    }

    fn sides(&mut self, rows: Range<i32>, left: &str, right: &str) {
        let right_column = self.left + WIDE + self.inside();
        for row in rows {
            self.grid.print(At { row: self.top + row, column: self.left }, left, FRAME);
            self.grid.print(At { row: self.top + row, column: right_column }, right, FRAME);
        }
    }

    fn floor_message(&mut self, message: &str) {
        if message.is_empty() {
            return;
        }
        let message = fit(message, self.inside() as usize - 2);
        let column = self.left + self.inside() / 2 + 1 - text::width(&message) as i32 / 2;
        let at = At { row: self.top + Well::DEPTH, column };
        self.grid.print(at, &format!(" {message} "), ACCENT);
    }

    fn across(&mut self, row: i32, character: char, style: Style) {
        let line = character.to_string().repeat(self.inside() as usize);
        self.grid.print(self.place(Square { row, column: 0 }), &line, style);
    }

    fn text(&mut self, lines: &[String]) {
        for (line, row) in lines.iter().zip(self.top + FIRST_TEXT_ROW..) {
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
        for square in visible_squares(game.well().landing(game.piece())) {
            match self.look.layout {
                Layout::Original => self.grid.square(self.place(square), "..", style),
                Layout::Modern => self.grid.tile(self.place(square), Tile::Ghost, style),
            }
        }
    }

    fn falling_piece(&mut self, game: &Tt, piece: Piece) {
        let is_calm = self.look.is_calm;
        for square in visible_squares(piece) {
            let at = self.place(square);
            if game.is_blinked_out() && !is_calm {
                self.grid.print(at, "  ", Style::PLAIN);
            } else {
                // Standing out in reverse takes the place of blinking.
                self.square(game.piece().kind(), at, is_calm && game.is_lost());
            }
        }
    }

    fn square(&mut self, kind: &Kind, at: At, stands_out: bool) {
        let style = palette::of_piece(self.set, kind);
        match self.look.layout {
            Layout::Original => {
                let is_usually_reversed = self.look.theme == Theme::Colour;
                let is_reversed =
                    if stands_out { !is_usually_reversed } else { is_usually_reversed };
                self.grid.square(at, kind.glyph(), Style { is_reversed, ..style });
            }
            Layout::Modern => {
                let tile = if stands_out { Tile::StandingOut } else { Tile::Solid };
                self.grid.tile(at, tile, style);
            }
        }
    }

    fn place(&self, Square { row, column }: Square) -> At {
        At { row: self.top + row, column: self.left + WIDE + WIDE * column }
    }
}

/// The squares of a piece that are not above the top of the well.
fn visible_squares(piece: Piece) -> impl Iterator<Item = Square> {
    piece.squares().filter(|square| square.row >= 0)
}

/// A piece that has just come in is above the well. While the game stands, it is shown a little lower.
fn lowered_into_view(game: &Tt) -> Piece {
    let mut piece = game.piece();
    while piece.squares().any(|square| square.row < 0) && game.well().fits(piece.lowered()) {
        piece = piece.lowered();
    }
    piece
}
