//! The well, and what shows in it at each stage.

use xclassics_rules::Game;
use xclassics_rules::tt::{Kind, Piece, PieceSet, Square, Tt, Well};

use super::art::{self, ACCENT, FRAME};
use super::screen::{At, Screen};
use super::{Aids, TtCabinet, pages};
use crate::base::text::fit;
use crate::base::theme::Theme;
use crate::model::keys::{Action, When};
use crate::shell::{Motion, Overlay, Prompt, Shell, Stage};
use crate::store::Verdict;

/// The characters of a square, and of a side.
const WIDE: i32 = 2;
/// From the panel's first column to "Next:".
const NEXT_INDENT: i32 = 22;
const NEXT_ROW: i32 = 8;
const FIRST_TEXT_ROW: i32 = 6;

/// How much of a game may be seen.
#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Nothing,
    /// The squares at rest, from this row down.
    Stack(i32),
    Everything,
}

/// What a stage puts in the well and on its floor.
struct Contents<'a> {
    game: Option<&'a Tt>,
    sight: Sight,
    message: String,
    text: Vec<String>,
}

impl<'a> Contents<'a> {
    fn new(game: Option<&'a Tt>, sight: Sight, message: &str) -> Self {
        Self { game, sight, message: message.to_owned(), text: Vec::new() }
    }

    fn in_play(game: &'a Tt) -> Self {
        Self::new(Some(game), Sight::Everything, if game.cheated() { "CHEAT!" } else { "" })
    }

    fn of(shell: &'a Shell<TtCabinet>) -> Self {
        let key = |action: Action| shell.setup.keys.label(action, When::Paused);
        match &shell.stage {
            Stage::Between(Prompt::First) => Self::new(None, Sight::Nothing, "Press a key:"),
            Stage::Between(Prompt::Offer(save)) => Self {
                text: ["There is", "a saved game.", "", "Any key resumes it."]
                    .map(str::to_owned)
                    .into(),
                ..Self::new(Some(save.game()), Sight::Nothing, "Press a key:")
            },
            Stage::Between(Prompt::Result(game)) => {
                Self::new(Some(game), Sight::Stack(0), &result(shell.verdict))
            }
            Stage::Between(Prompt::Again(game)) => Self::new(Some(game), Sight::Stack(0), "Again?"),
            Stage::Sweep { last, .. } => {
                Self::new(last.as_ref(), Sight::Stack(shell.rows_swept() as i32 + 1), "")
            }
            Stage::Live(live) => match live.motion() {
                Motion::Running(_) => Self::in_play(live.game()),
                Motion::Prompting => Self::new(Some(live.game()), Sight::Stack(0), "Continue"),
                Motion::Paused => Self {
                    text: vec![
                        "Any key resumes".to_owned(),
                        String::new(),
                        format!("{} saves and quits", key(Action::Quit)),
                        format!("{} ends the game", key(Action::End)),
                    ],
                    ..Self::new(Some(live.game()), Sight::Nothing, "Paused")
                },
            },
            Stage::Watching(viewer) => Self::in_play(viewer.game()),
        }
    }
}

fn result(verdict: Option<Verdict>) -> String {
    match verdict {
        Some(Verdict::Ranks(rank)) => format!("Score ranks #{rank}"),
        Some(Verdict::TooLow) => "Score ranks > 100".to_owned(),
        Some(Verdict::NotEntered) => "Score not entered".to_owned(),
        Some(Verdict::Failed) => "Save-score failed!".to_owned(),
        None => "Game over".to_owned(),
    }
}

pub(super) fn draw(screen: &mut Screen<'_>, shell: &Shell<TtCabinet>, aids: Aids) {
    let contents = Contents::of(shell);
    let settings = contents.game.map_or(&shell.setup.settings, Tt::settings);
    let inside = WIDE * Well::new(settings.set()).width();
    let panel = inside + 3 * WIDE;
    let mut well = WellPainter { screen, set: settings.set(), inside };
    well.frame(&contents.message);
    if let Stage::Sweep { .. } = shell.stage {
        well.floor_line(shell.rows_swept() as i32, "");
    }
    for (line, row) in contents.text.iter().zip(FIRST_TEXT_ROW..) {
        let line = fit(line, inside as usize);
        well.screen
            .print(At { row, column: WIDE + (inside - line.chars().count() as i32) / 2 }, &line);
    }
    if let Some(game) = contents.game {
        well.game(game, contents.sight, aids);
    }

    if shell.overlay == Overlay::Help {
        return pages::help(screen, shell, panel);
    }
    if aids.next {
        let at = At { row: NEXT_ROW, column: panel + NEXT_INDENT };
        well.screen.print(at, "Next:");
        if let Some(game) = contents.game.filter(|_| contents.sight == Sight::Everything) {
            well.next(game.next_piece(), At { row: at.row + 1, ..at });
        }
    }
    pages::panel(screen, shell, panel, settings, contents.game);
}

struct WellPainter<'a, 'art> {
    screen: &'a mut Screen<'art>,
    set: PieceSet,
    /// The columns between the sides.
    inside: i32,
}

impl WellPainter<'_, '_> {
    fn frame(&mut self, message: &str) {
        for row in 0..=Well::DEPTH {
            for column in [0, WIDE + self.inside] {
                self.screen.print_in(
                    FRAME,
                    At { row, column },
                    if row < Well::DEPTH { "||" } else { "++" },
                );
            }
        }
        self.floor_line(Well::DEPTH, message);
    }

    fn floor_line(&mut self, row: i32, message: &str) {
        let gap = if message.is_empty() { 0 } else { message.len() + 2 };
        let line = format!("{:=^width$}", " ".repeat(gap), width = self.inside as usize);
        self.screen.print_in(FRAME, At { row, column: WIDE }, &line);
        let column = WIDE + (self.inside - gap as i32) / 2 + 1;
        self.screen.print_in(ACCENT, At { row, column }, message);
    }

    fn game(&mut self, game: &Tt, sight: Sight, aids: Aids) {
        let top = match sight {
            Sight::Nothing => return,
            Sight::Stack(top) => top,
            Sight::Everything => 0,
        };
        let is_calm = self.screen.look.is_calm;
        let shows_piece = sight == Sight::Everything && (is_calm || !game.is_blinked_out());
        let piece: Vec<Square> =
            game.piece().squares().filter(|it| shows_piece && it.row >= 0).collect();
        for row in top..Well::DEPTH {
            for square in (0..game.well().width()).map(|column| Square { row, column }) {
                if let Some(kind) = game.well().get(square).filter(|_| !piece.contains(&square)) {
                    self.square(kind, place(square), false);
                }
            }
        }
        let kind = game.piece().kind();
        if aids.ghost && shows_piece && !game.is_lost() {
            let colour = art::piece_colour(self.screen.look.theme, self.set, kind);
            let landing = game.well().landing(game.piece()).squares();
            for square in in_reading_order(landing.filter(|it| it.row >= 0 && !piece.contains(it)))
            {
                self.screen.stamp(self.screen.art.ghost, place(square), colour);
            }
        }
        for square in in_reading_order(piece.into_iter()) {
            // Standing out in reverse takes the place of blinking.
            self.square(kind, place(square), is_calm && game.is_lost());
        }
    }

    fn next(&mut self, piece: Piece, corner: At) {
        let top = piece.squares().map(|square| square.row).min().unwrap_or(0);
        let left = piece.squares().map(|square| square.column).min().unwrap_or(0);
        for Square { row, column } in piece.squares() {
            let at =
                At { row: corner.row + row - top, column: corner.column + WIDE * (column - left) };
            self.square(piece.kind(), at, false);
        }
    }

    fn square(&mut self, kind: &Kind, at: At, stands_out: bool) {
        let theme = self.screen.look.theme;
        let sprite = self.screen.art.square(kind, (theme == Theme::Colour) != stands_out);
        self.screen.stamp(sprite, at, art::piece_colour(theme, self.set, kind));
    }
}

fn place(Square { row, column }: Square) -> At {
    At { row, column: WIDE + WIDE * column }
}

/// In one order from move to move, so that a square that stays put is not drawn again.
fn in_reading_order(squares: impl Iterator<Item = Square>) -> Vec<Square> {
    let mut squares: Vec<Square> = squares.collect();
    squares.sort_by_key(|square| (square.row, square.column));
    squares
}
