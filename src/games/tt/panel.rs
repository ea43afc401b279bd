//! The text beside and below the well, and the listing that takes the whole screen.

use xclassics_rules::Game;
use xclassics_rules::tt::{Settings, Tt};

use super::palette::{ACCENT, ALERT, FRAME, QUIET};
use crate::base::text::wrap;
use crate::model::keys::{Action, When};
use crate::model::scores::Listing;
use crate::model::scoring::Scoring;
use crate::shell::{Showing, Subject};
use crate::ui::grid::{At, Grid, Style};
use crate::ui::help::{self, Topic};

pub(super) const COLUMNS: i32 = 80;
const TITLE: &str = "TETRIS FOR TERMINALS";
const CREDIT: [&str; 3] =
    ["A game by Mike Taylor,", "who began it on 26 May 1989.", "Rewritten for X by xclassics."];
const VALUE_INDENT: i32 = 15;
const KEYS_INDENT: i32 = 2;
const FIRST_NOTICE_ROW: i32 = 22;
const NOTICE_ROWS: usize = 2;
const SCORES_A_PAGE: usize = 16;

const PANEL_KEYS: [Topic; 7] = [
    ("Move left", Action::Left, When::Playing),
    ("Move right", Action::Right, When::Playing),
    ("Rotate", Action::Rotate, When::Playing),
    ("Drop", Action::Drop, When::Playing),
    ("Pause", Action::Pause, When::Playing),
    ("Quit", Action::Quit, When::Playing),
    ("Refresh", Action::Repaint, When::Playing),
];

const HELP_KEYS: [Topic; 10] = [
    PANEL_KEYS[0],
    PANEL_KEYS[1],
    PANEL_KEYS[2],
    PANEL_KEYS[3],
    PANEL_KEYS[4],
    ("End the game", Action::Quit, When::Playing),
    ("Paused: save and quit", Action::Quit, When::Paused),
    ("Paused: end the game", Action::End, When::Paused),
    ("Between games: scores", Action::Scores, When::Between),
    ("Between games: quit", Action::Decline, When::Between),
];

/// The original's panel, from `column` on.
pub(super) fn panel(
    grid: &mut Grid,
    showing: &Showing<'_, Tt>,
    column: i32,
    settings: &Settings,
    game: Option<&Tt>,
) {
    grid.print(At { row: 0, column }, TITLE, ACCENT.reversed());
    for (line, row) in CREDIT.into_iter().zip(2..) {
        grid.print(At { row, column }, line, QUIET);
    }
    let (level, mode) = (settings.level(), settings.mode());
    grid.print(
        At { row: 6, column },
        &format!("Game level: {level}  Game mode: {mode}"),
        Style::PLAIN,
    );

    let values =
        game.map_or([0; 3], |game| [game.score(), game.pieces().into(), game.lines().into()]);
    for ((label, value), row) in ["Score:", "Pieces:", "Levels:"].into_iter().zip(values).zip(8..) {
        grid.print(At { row, column }, label, Style::PLAIN);
        grid.print(At { row, column: column + VALUE_INDENT }, &value.to_string(), ACCENT);
    }

    let (keys, column) = (showing.keys, column + KEYS_INDENT);
    grid.print(At { row: 12, column }, "Use keys:", Style::PLAIN);
    grid.print(At { row: 13, column }, "=========", FRAME);
    let is_watching = matches!(showing.subject, Subject::Watching { .. });
    let topics: &[Topic] = if is_watching { &help::WATCHING } else { &PANEL_KEYS };
    for (&(what, action, when), row) in topics.iter().zip(14..) {
        grid.print(At { row, column }, &format!("{what}:"), QUIET);
        grid.print(
            At { row, column: column + VALUE_INDENT - KEYS_INDENT },
            &keys.labels(action, when),
            Style::PLAIN,
        );
    }
    if !is_watching {
        let hint = format!("{} shows all the keys.", keys.label(Action::Help, When::Playing));
        grid.print(At { row: 21, column }, &hint, QUIET);
    }
}

/// All the keys, in place of the panel.
pub(super) fn help(grid: &mut Grid, showing: &Showing<'_, Tt>, column: i32) {
    grid.print(At { row: 0, column }, TITLE, ACCENT.reversed());
    for (line, row) in help::lines(showing, &HELP_KEYS).iter().zip(2..) {
        grid.print(At { row, column }, line, Style::PLAIN);
    }
}

pub(super) fn scores(grid: &mut Grid, showing: &Showing<'_, Tt>, turns: usize) {
    let (entries, marked) = (&showing.standings.entries, showing.standings.marked);
    let pages = entries.len().div_ceil(SCORES_A_PAGE).max(1);
    let page = (marked.unwrap_or(0) / SCORES_A_PAGE + turns) % pages;
    let at = |row: i32| At { row, column: 1 };
    let mut row = 0;
    if entries.is_empty() {
        grid.print(at(row), Listing::EMPTY, Style::PLAIN);
    } else {
        grid.print(at(0), Tt::LISTING.rule, FRAME);
        grid.print(at(1), Tt::LISTING.head, QUIET);
        grid.print(at(2), Tt::LISTING.rule, FRAME);
        row = 3;
        for (index, entry) in
            entries.iter().enumerate().skip(page * SCORES_A_PAGE).take(SCORES_A_PAGE)
        {
            let line = (Tt::LISTING.row)(index + 1, entry);
            if Some(index) == marked {
                grid.print(at(row), &line, ACCENT.reversed());
            } else {
                grid.print(at(row), &line, Style::PLAIN);
            }
            row += 1;
        }
        grid.print(at(row), Tt::LISTING.rule, FRAME);
    }
    let key = |action: Action| showing.keys.label(action, When::Between);
    let more =
        if pages > 1 { format!("{} shows more, ", key(Action::Scores)) } else { String::new() };
    grid.print(
        at(row + 2),
        &format!("{more}{} quits, and any other key goes on.", key(Action::Quit)),
        QUIET,
    );
}

/// Notices, and under them the progress line of a replay.
pub(super) fn last_rows(grid: &mut Grid, showing: &Showing<'_, Tt>) {
    let mut rows = NOTICE_ROWS;
    if let Subject::Watching { progress, .. } = showing.subject {
        rows -= 1;
        let status = progress.status();
        let width = COLUMNS - status.chars().count() as i32 - " []".len() as i32;
        let bar = "=".repeat(progress.share_of(width) as usize);
        let line = format!("{status} [{bar:width$}]", width = width as usize);
        grid.print(At { row: FIRST_NOTICE_ROW + 1, column: 0 }, &line, ACCENT);
    }
    for (line, row) in wrap(showing.notices, COLUMNS as usize, rows).iter().zip(FIRST_NOTICE_ROW..)
    {
        grid.print(At { row, column: 0 }, line, ALERT);
    }
}
