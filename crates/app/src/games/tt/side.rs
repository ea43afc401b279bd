//! What stands in the right third, which the original left empty.

use xclassics_rules::tt::Tt;

use super::column::TextColumn;
use super::cramped::{self, WELL_ROWS};
use super::palette::QUIET;
use super::panel::{COLUMNS, KEYS_INDENT, KEYS_ROW, heading};
use crate::draw::grid::{At, Grid, Style};
use crate::menu::Align;
use crate::session::{GameResult, Status, Subject, ViewState};

/// How far the right third is from the panel's first column.
const INDENT: i32 = 34;
const LEAST_WIDTH: i32 = 13;
const RESULT_WIDTH: i32 = 19;
/// With no right third, the notes go in these blank rows of the panel.
const SPARE_ROWS: [i32; 3] = [1, 5, 7];

/// Returns whether the result has taken the place of the list of keys, beside a wide well.
pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, panel: i32) -> bool {
    let column = (panel + INDENT).min(COLUMNS - LEAST_WIDTH);
    let is_narrow = cramped::is_narrow(grid);
    // The first screen is that of 1989.
    if matches!(state.subject, Subject::Between { last: None, .. }) {
        return false;
    }
    let notes = notes(&state.status);
    if is_narrow {
        for (note, row) in notes.iter().zip(SPARE_ROWS) {
            grid.print(At { row, column: panel }, note, QUIET);
        }
    } else {
        let at = At { row: 0, column };
        let mut side =
            TextColumn { grid, at, width: COLUMNS - column, end: KEYS_ROW, align: Align::Left };
        for note in &notes {
            side.text(note, QUIET);
        }
    }

    let Some(result) = &state.status.result else { return false };
    let is_cramped = is_narrow || COLUMNS - column < RESULT_WIDTH;
    draw_result(grid, result, if is_cramped { panel + KEYS_INDENT } else { column });
    is_cramped
}

fn notes(status: &Status<'_>) -> Vec<String> {
    let mut notes =
        Vec::from_iter((!status.player.is_empty()).then(|| format!("Player: {}", status.player)));
    if status.result.is_none() {
        notes.extend(status.to_beat.as_ref().map(|to_beat| to_beat.in_one_line()));
        notes.extend((!status.kind.is_empty()).then(|| status.kind.join(", ")));
    }
    notes
}

fn draw_result(grid: &mut Grid, result: &GameResult<'_>, column: i32) {
    let at = At { row: heading(grid, column, "Game over"), column };
    let width = grid.columns() - column;
    let end = if cramped::is_short(grid) { WELL_ROWS - 2 } else { WELL_ROWS };
    let mut side = TextColumn { grid, at, width, end, align: Align::Left };
    side.text(&format!("Your score: {}", result.score), Style::PLAIN);
    side.result(result);
}
