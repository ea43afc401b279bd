//! The text beside and below the well, and the listing that takes the whole screen.

use xclassics_rules::Game;
use xclassics_rules::tt::{Settings, Tt};

use super::TtCabinet;
use super::art::{ACCENT, ALERT, FRAME, QUIET};
use super::screen::{At, COLUMNS, Screen};
use crate::base::text::wrap;
use crate::model::keys::{Action, When};
use crate::model::scores::{self, TT_HEAD, TT_RULE, TableId};
use crate::shell::{Shell, Stage};
use crate::ui::help::{self, Topic};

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
    screen: &mut Screen<'_>,
    shell: &Shell<TtCabinet>,
    column: i32,
    settings: &Settings,
    game: Option<&Tt>,
) {
    screen.print_reversed(ACCENT, At { row: 0, column }, TITLE);
    for (line, row) in CREDIT.into_iter().zip(2..) {
        screen.print_in(QUIET, At { row, column }, line);
    }
    let (level, mode) = (settings.level(), settings.mode());
    screen.print(At { row: 6, column }, &format!("Game level: {level}  Game mode: {mode}"));

    let values =
        game.map_or([0; 3], |game| [game.score(), game.pieces().into(), game.lines().into()]);
    for ((label, value), row) in ["Score:", "Pieces:", "Levels:"].into_iter().zip(values).zip(8..) {
        screen.print(At { row, column }, label);
        screen.print_in(ACCENT, At { row, column: column + VALUE_INDENT }, &value.to_string());
    }

    let (keys, column) = (&shell.setup.keys, column + KEYS_INDENT);
    screen.print(At { row: 12, column }, "Use keys:");
    screen.print_in(FRAME, At { row: 13, column }, "=========");
    let is_watching = matches!(shell.stage, Stage::Watching(_));
    let topics: &[Topic] = if is_watching { &help::WATCHING } else { &PANEL_KEYS };
    for (&(what, action, when), row) in topics.iter().zip(14..) {
        screen.print_in(QUIET, At { row, column }, &format!("{what}:"));
        screen.print(
            At { row, column: column + VALUE_INDENT - KEYS_INDENT },
            &keys.labels(action, when),
        );
    }
    if !is_watching {
        let hint = format!("{} shows all the keys.", keys.label(Action::Help, When::Playing));
        screen.print_in(QUIET, At { row: 21, column }, &hint);
    }
}

/// All the keys, in place of the panel.
pub(super) fn help(screen: &mut Screen<'_>, shell: &Shell<TtCabinet>, column: i32) {
    screen.print_reversed(ACCENT, At { row: 0, column }, TITLE);
    for (line, row) in help::lines(shell, &HELP_KEYS).iter().zip(2..) {
        screen.print(At { row, column }, line);
    }
}

pub(super) fn scores(screen: &mut Screen<'_>, shell: &Shell<TtCabinet>, turns: usize) {
    let (entries, marked) = (&shell.standings.entries, shell.standings.marked);
    let pages = entries.len().div_ceil(SCORES_A_PAGE).max(1);
    let page = (marked.unwrap_or(0) / SCORES_A_PAGE + turns) % pages;
    let at = |row: i32| At { row, column: 1 };
    let mut row = 0;
    if entries.is_empty() {
        screen.print(at(row), TableId::EMPTY);
    } else {
        screen.print_in(FRAME, at(0), TT_RULE);
        screen.print_in(QUIET, at(1), TT_HEAD);
        screen.print_in(FRAME, at(2), TT_RULE);
        row = 3;
        for (index, entry) in
            entries.iter().enumerate().skip(page * SCORES_A_PAGE).take(SCORES_A_PAGE)
        {
            let line = scores::tt_row(index + 1, entry);
            if Some(index) == marked {
                screen.print_reversed(ACCENT, at(row), &line);
            } else {
                screen.print(at(row), &line);
            }
            row += 1;
        }
        screen.print_in(FRAME, at(row), TT_RULE);
    }
    let key = |action: Action| shell.setup.keys.label(action, When::Between);
    let more =
        if pages > 1 { format!("{} shows more, ", key(Action::Scores)) } else { String::new() };
    screen.print_in(
        QUIET,
        at(row + 2),
        &format!("{more}{} quits, and any other key goes on.", key(Action::Quit)),
    );
}

/// Notices, and under them the progress line of a replay.
pub(super) fn last_rows(screen: &mut Screen<'_>, shell: &Shell<TtCabinet>) {
    let mut rows = NOTICE_ROWS;
    if let Stage::Watching(viewer) = &shell.stage {
        rows -= 1;
        let status = viewer.status();
        let width = COLUMNS - status.chars().count() as i32 - " []".len() as i32;
        let bar = "=".repeat(viewer.progress(width) as usize);
        let line = format!("{status} [{bar:width$}]", width = width as usize);
        screen.print_in(ACCENT, At { row: FIRST_NOTICE_ROW + 1, column: 0 }, &line);
    }
    for (line, row) in wrap(&shell.notices, COLUMNS as usize, rows).iter().zip(FIRST_NOTICE_ROW..) {
        screen.print_in(ALERT, At { row, column: 0 }, line);
    }
}
