//! The well, and the pieces in and beside it.

use xclassics_rules::Game;
use xclassics_rules::tt::{Kind, Piece, PieceSet, Square, Tt, Well};

use super::contents::{Contents, Sight};
use super::palette::{self, ACCENT, FAINT, FRAME};
use crate::base::text::{self, fit};
use crate::base::theme::{Layout, Look, Theme};
use crate::draw::grid::{At, EDGES, Grid, Style, Tile};

/// The characters of a square, and of a side.
pub(super) const WIDE: i32 = 2;
const FIRST_TEXT_ROW: i32 = 6;

pub(super) struct WellPainter<'a> {
    pub(super) grid: &'a mut Grid,
    pub(super) look: Look,
    pub(super) set: PieceSet,
    /// The column of its left side.
    pub(super) left: i32,
    pub(super) top: i32,
}

impl WellPainter<'_> {
    /// The columns between the sides.
    pub(super) fn inside(&self) -> i32 {
        WIDE * Well::new(self.set).width()
    }

    pub(super) fn show(&mut self, contents: &Contents<'_>) {
        self.frame(&contents.message);
        if self.look.layout == Layout::Modern && contents.sight != Sight::Nothing {
            self.dots();
        }
        self.text(&contents.text);
        if let Some(game) = contents.game.filter(|_| contents.sight != Sight::Nothing) {
            self.stack(game.well());
            if contents.shows_landing && contents.sight == Sight::Play && !game.is_lost() {
                self.landing_place(game);
            }
            for square in
                contents.hint.into_iter().flat_map(Piece::squares).filter(|it| it.row >= 0)
            {
                self.grid.tile(self.place(square), Tile::Hint, Style::PLAIN);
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

    /// A piece in the middle of a place of so many columns and rows.
    pub(super) fn piece_within(&mut self, piece: Piece, corner: At, columns: i32, rows: i32) {
        let span = |of: fn(Square) -> i32| {
            let all = || piece.squares().map(of);
            (all().min().unwrap_or(0), all().max().unwrap_or(0))
        };
        let ((top, bottom), (left, right)) = (span(|it| it.row), span(|it| it.column));
        let row = corner.row + (rows - (bottom - top + 1) + 1) / 2 - top;
        self.piece_at(
            piece,
            At {
                row,
                column: corner.column + (columns - WIDE * (right - left + 1)) / 2 - WIDE * left,
            },
        );
    }

    /// A piece outside the well, with its origin at a place.
    pub(super) fn piece_at(&mut self, piece: Piece, origin: At) {
        for Square { row, column } in piece.squares() {
            let at = At { row: origin.row + row, column: origin.column + WIDE * column };
            self.square(piece.kind(), at, false);
        }
    }

    /// They help the eye to find the column.
    fn dots(&mut self) {
        if self.look.theme == Theme::Colour {
            let line = " ·".repeat((self.inside() / WIDE) as usize);
            (0..Well::DEPTH).for_each(|row| {
                self.grid.print(self.place(Square { row, column: 0 }), &line, FAINT)
            });
        }
    }

    fn frame(&mut self, message: &str) {
        let is_modern = self.look.layout == Layout::Modern;
        for row in 0..=Well::DEPTH {
            let sides = match (is_modern, row < Well::DEPTH) {
                (true, true) => [format!(" {}", EDGES[0]), format!("{} ", EDGES[1])],
                (true, false) => continue,
                (false, is_wall) => [0; 2].map(|_| if is_wall { "||" } else { "++" }.to_owned()),
            };
            for (side, column) in sides.iter().zip([self.left, self.left + WIDE + self.inside()]) {
                self.grid.print(At { row: self.top + row, column }, side, FRAME);
            }
        }
        self.across(Well::DEPTH, &if is_modern { EDGES[2] } else { '=' }.to_string(), FRAME);
        if !message.is_empty() {
            let message = fit(message, self.inside() as usize - 2);
            let column = self.left + self.inside() / 2 + 1 - text::width(&message) as i32 / 2;
            self.grid.print(
                At { row: self.top + Well::DEPTH, column },
                &format!(" {message} "),
                ACCENT,
            );
        }
    }

    fn across(&mut self, row: i32, character: &str, style: Style) {
        let line = character.repeat(self.inside() as usize);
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
        for square in game.well().landing(game.piece()).squares().filter(|it| it.row >= 0) {
            match self.look.layout {
                Layout::Original => self.grid.square(self.place(square), "..", style),
                Layout::Modern => self.grid.tile(self.place(square), Tile::Ghost, style),
            }
        }
    }

    fn falling_piece(&mut self, game: &Tt) {
        let is_calm = self.look.is_calm;
        for at in game
            .piece()
            .squares()
            .filter(|it| it.row >= 0)
            .map(|square| self.place(square))
            .collect::<Vec<At>>()
        {
            if game.is_blinked_out() && !is_calm {
                self.grid.print(at, "  ", Style::PLAIN);
            } else {
                // Standing out in reverse takes the place of blinking.
                self.square(game.piece().kind(), at, is_calm && game.is_lost());
            }
        }
    }

    fn square(&mut self, kind: &Kind, at: At, stands_out: bool) {
        if self.look.layout == Layout::Modern {
            let tile = if stands_out { Tile::Hint } else { Tile::Solid };
            return self.grid.tile(at, tile, palette::of_piece(self.set, kind));
        }
        let is_reversed = (self.look.theme == Theme::Colour) != stands_out;
        self.grid.square(
            at,
            kind.glyph(),
            Style { is_reversed, ..palette::of_piece(self.set, kind) },
        );
    }

    fn place(&self, Square { row, column }: Square) -> At {
        At { row: self.top + row, column: self.left + WIDE + WIDE * column }
    }
}
