//! The original's text beside the well.

use xclassics_rules::tt::{Settings, Tt};

use super::cramped;
use super::palette::{ACCENT, FRAME, QUIET};
use crate::base::text::fit;
use crate::draw::grid::{At, Grid, Style};
use crate::game::Scoring;
use crate::input::{Action, When};
use crate::session::{Subject, ViewState};

pub(super) const COLUMNS: i32 = cramped::FULL_WIDTH;
pub(super) const KEYS_ROW: i32 = 12;
pub(super) const KEYS_INDENT: i32 = 2;
const TITLE: &str = "TETRIS FOR TERMINALS";
const CREDIT: [&str; 3] =
    ["Written by Mike Taylor", "Started Fri May 26 1989", "Rewritten for X by xclassics"];
const CREDIT_ROW: i32 = 2;
const RULES_ROW: i32 = 6;
const FIGURES_ROW: i32 = 8;
const VALUE_INDENT: i32 = 15;
/// In a panel narrower than this, the figures move up to their labels to clear the next piece.
const NARROW_PANEL: i32 = 38;
const NARROW_INDENT: i32 = 8;
/// Longer lists of keys would run into what stands at the right.
const KEYS_WIDTH: usize = 18;

const PLAYING_KEYS: [(&str, Action); 7] = [
    ("Move left", Action::Left),
    ("Move right", Action::Right),
    ("Rotate", Action::Rotate),
    ("Drop", Action::Drop),
    ("Pause", Action::Pause),
    ("Quit", Action::Quit),
    ("Refresh", Action::Repaint),
];

const WATCHING_KEYS: [(&str, Action); 7] = [
    ("Pause", Action::Pause),
    ("Faster", Action::Faster),
    ("Slower", Action::Slower),
    ("Back 5 s", Action::Back),
    ("Forward 5 s", Action::Forward),
    ("Take over", Action::TakeOver),
    ("Leave", Action::Quit),
];

/// Draws the title, the credit and the figures, from `column` on.
pub(super) fn draw(grid: &mut Grid, column: i32, rules: &Settings, game: Option<&Tt>) {
    grid.print(At { row: 0, column }, TITLE, ACCENT.reversed());
    for (line, row) in CREDIT.into_iter().zip(CREDIT_ROW..) {
        grid.print(At { row, column }, line, QUIET);
    }
    let options = format!("Game level: {}  Game mode: {}", rules.level(), rules.mode());
    grid.print(At { row: RULES_ROW, column }, &options, Style::PLAIN);

    let indent = if grid.columns() - column < NARROW_PANEL { NARROW_INDENT } else { VALUE_INDENT };
    let stats = game.map(Tt::stats).unwrap_or_default();
    // The original calls its lines levels.
    let figures = [
        ("Score:", stats.score),
        ("Pieces:", stats.pieces.into()),
        ("Levels:", stats.lines.into()),
    ];
    for ((label, value), row) in figures.into_iter().zip(FIGURES_ROW..) {
        grid.print(At { row, column }, label, Style::PLAIN);
        grid.print(At { row, column: column + indent }, &value.to_string(), ACCENT);
    }
}

/// Draws the heading of a list, and returns the list's first row. On a short terminal the list
/// moves up, to leave two rows for the footer.
pub(super) fn draw_heading(grid: &mut Grid, column: i32, text: &str) -> i32 {
    if cramped::is_short(grid) {
        grid.print(At { row: KEYS_ROW - 1, column }, text, Style::PLAIN);
        return KEYS_ROW;
    }
    grid.print(At { row: KEYS_ROW, column }, text, Style::PLAIN);
    grid.print(At { row: KEYS_ROW + 1, column }, "=========", FRAME);
    KEYS_ROW + 2
}

pub(super) fn draw_keys(grid: &mut Grid, state: &ViewState<'_, Tt>, panel: i32) {
    let column = panel + KEYS_INDENT;
    let first = draw_heading(grid, column, "Use keys:");
    let (topics, when) = match state.subject {
        Subject::Watching { .. } => (WATCHING_KEYS, When::Watching),
        Subject::Between { .. } | Subject::Live { .. } | Subject::Trial { .. } => {
            (PLAYING_KEYS, When::Playing)
        }
    };
    for ((what, action), row) in topics.into_iter().zip(first..) {
        grid.print(At { row, column }, &format!("{what}:"), QUIET);
        let keys = fit(&state.keys.labels(action, when), KEYS_WIDTH);
        grid.print(At { row, column: panel + VALUE_INDENT }, &keys, Style::PLAIN);
    }
}
