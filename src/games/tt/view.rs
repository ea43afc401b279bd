//! How tt is viewed: what each stage puts on a terminal of 80 columns and 24 rows.

use xclassics_rules::Game;
use xclassics_rules::tt::Tt;
use xclassics_screen::{Identity, Point, Size, Sprites};

use super::prompt::TtPrompt;
use super::settings::{GHOST, NEXT};
use super::well::{WIDE, WellPainter};
use super::{palette, panel};
use crate::model::keys::{Action, When};
use crate::model::storage::{Best, Placing, Verdict};
use crate::shell::{Motion, Overlay, Showing, Subject};
use crate::ui::canvas::Canvas;
use crate::ui::font::Font;
use crate::ui::grid::{At, Grid, Style};
use crate::ui::sheet::{self, bitmap};
use crate::ui::view::View;

const ROWS: i32 = 24;
/// From the panel's first column to "Next:".
const NEXT_INDENT: i32 = 22;
const NEXT_ROW: i32 = 8;

pub(crate) struct TtView;

impl View for TtView {
    type Game = Tt;

    const SIZE: Size = Size::new(
        panel::COLUMNS * Font::Terminal.cell().width,
        ROWS * Font::Terminal.cell().height,
    );

    fn identity() -> Identity {
        Identity {
            name: Tt::NAME,
            class: "Tt-x",
            title: "tt-x: Tetris for Terminals",
            icon: sheet::icon(bitmap!("icon-tt-x"), palette::ICON),
        }
    }

    fn new(_sprites: &mut Sprites) -> Self {
        Self
    }

    fn paint(&mut self, showing: &Showing<'_, Tt>, canvas: &mut Canvas<'_>) {
        canvas.grid(Font::Terminal, &grid(showing), Point::default());
    }
}

/// The whole screen.
pub(crate) fn grid(showing: &Showing<'_, Tt>) -> Grid {
    let mut grid = Grid::new(panel::COLUMNS, ROWS);
    match showing.overlay {
        Overlay::Scores { turns } => panel::scores(&mut grid, showing, turns),
        Overlay::Help | Overlay::None => well_and_panel(&mut grid, showing),
    }
    panel::last_rows(&mut grid, showing);
    grid
}

fn well_and_panel(grid: &mut Grid, showing: &Showing<'_, Tt>) {
    let contents = Contents::of(showing);
    let rules = contents.game.map_or(showing.rules, Tt::settings);
    let mut well = WellPainter { grid, look: showing.look, set: rules.set() };
    let column = well.inside() + 3 * WIDE;
    well.frame(&contents.message);
    well.text(&contents.text);
    match (contents.game, contents.sight) {
        (Some(game), Sight::Stack) => well.stack(game.well(), 0),
        (Some(game), Sight::Everything) => {
            well.stack(game.well(), 0);
            if showing.preferences.is_on(&GHOST) {
                well.landing_place(game);
            }
            well.piece(game);
        }
        (game, Sight::SweptTo(row)) => {
            well.floor_line(row, "");
            game.iter().for_each(|game| well.stack(game.well(), row + 1));
        }
        _ => {}
    }

    if showing.overlay == Overlay::Help {
        return panel::help(grid, showing, column);
    }
    if showing.preferences.is_on(&NEXT) {
        let at = At { row: NEXT_ROW, column: column + NEXT_INDENT };
        well.grid.print(at, "Next:", Style::PLAIN);
        if let Some(game) = contents.game.filter(|_| contents.sight == Sight::Everything) {
            well.next(game.next_piece(), At { row: at.row + 1, ..at });
        }
    }
    panel::panel(grid, showing, column, rules, contents.game);
}

/// How much of a game may be seen.
#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Nothing,
    /// The squares at rest.
    Stack,
    /// Those below this row, which a floor line has come down to.
    SweptTo(i32),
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

    fn of(showing: &Showing<'a, Tt>) -> Self {
        let key = |action: Action| showing.keys.label(action, When::Paused);
        match showing.subject {
            Subject::Between { offer: Some(save), .. } => Self {
                text: ["There is", "a saved game.", "", "Any key resumes it."]
                    .map(str::to_owned)
                    .into(),
                ..Self::new(Some(save), Sight::Nothing, "Press a key:")
            },
            Subject::Between { prompt, ref last, .. } => {
                let game = last.as_ref().map(|last| last.game);
                let verdict = last.as_ref().and_then(|last| last.verdict);
                match *prompt {
                    TtPrompt::First => Self::new(None, Sight::Nothing, "Press a key:"),
                    TtPrompt::Result => Self::new(game, Sight::Stack, &result(verdict)),
                    TtPrompt::Again => Self::new(game, Sight::Stack, "Again?"),
                    TtPrompt::Sweep { row, .. } => Self::new(game, Sight::SweptTo(row), ""),
                }
            }
            Subject::Live { game, motion: Motion::Waiting } => {
                Self::new(Some(game), Sight::Stack, "Continue")
            }
            Subject::Live { game, motion: Motion::Paused } => Self {
                text: vec![
                    "Any key resumes".to_owned(),
                    String::new(),
                    format!("{} saves and quits", key(Action::Quit)),
                    format!("{} ends the game", key(Action::End)),
                ],
                ..Self::new(Some(game), Sight::Nothing, "Paused")
            },
            Subject::Live { game, .. } | Subject::Watching { game, .. } => {
                Self::new(Some(game), Sight::Everything, if game.cheated() { "CHEAT!" } else { "" })
            }
        }
    }
}

fn result(verdict: Option<Verdict>) -> String {
    let Some(Verdict { placing, best }) = verdict else { return "Game over".to_owned() };
    match (placing, best) {
        (Placing::Ranks(rank), _) => format!("Score ranks #{rank}"),
        (Placing::Beaten, Best::Stands(score)) => format!("Your best: {score}"),
        (Placing::TooLow, _) => "Score ranks > 100".to_owned(),
        (Placing::Failed, _) => "Save-score failed!".to_owned(),
        _ => "Score not entered".to_owned(),
    }
}
