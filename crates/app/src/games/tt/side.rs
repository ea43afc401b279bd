//! What stands in the right third, which the original left empty.

use xclassics_rules::tt::Tt;

use super::column::TextColumn;
use super::cramped::{self, WELL_ROWS};
use super::palette::QUIET;
use super::panel::{COLUMNS, KEYS_INDENT, KEYS_ROW, draw_heading};
use crate::draw::grid::{At, Grid, Style};
use crate::menu::Align;
use crate::session::{GameResult, Status, Subject, ViewState};

/// How far the right third is from the panel's first column.
const INDENT: i32 = 34;
const LEAST_WIDTH: i32 = 13;
const RESULT_WIDTH: i32 = 19;
/// With no right third, the notes go in these blank rows of the panel.
const SPARE_ROWS: [i32; 3] = [1, 5, 7];

/// `panel` is the panel's first column.
pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, panel: i32) {
    if is_first_screen(state) {
        return;
    }
    draw_notes(grid, &notes(&state.status), panel);
    if let Some(result) = &state.status.result {
        let column = if has_room_for_result(grid, panel) {
            first_column(panel)
        } else {
            panel + KEYS_INDENT
        };
        draw_result(grid, result, column);
    }
}

/// Whether the result takes the place of the list of keys, as it does beside a wide well.
pub(super) fn hides_keys(grid: &Grid, state: &ViewState<'_, Tt>, panel: i32) -> bool {
    !is_first_screen(state) && state.status.result.is_some() && !has_room_for_result(grid, panel)
}

/// The first screen is that of 1989, with nothing added.
fn is_first_screen(state: &ViewState<'_, Tt>) -> bool {
    matches!(state.subject, Subject::Between { last: None, .. })
}

fn first_column(panel: i32) -> i32 {
    (panel + INDENT).min(COLUMNS - LEAST_WIDTH)
}

fn has_room_for_result(grid: &Grid, panel: i32) -> bool {
    !cramped::is_narrow(grid) && COLUMNS - first_column(panel) >= RESULT_WIDTH
}

fn notes(status: &Status<'_>) -> Vec<String> {
    let mut notes = Vec::new();
    if !status.player.is_empty() {
        notes.push(format!("Player: {}", status.player));
    }
    if status.result.is_none() {
        if let Some(to_beat) = &status.to_beat {
            notes.push(to_beat.in_one_line());
        }
        if !status.kind.is_empty() {
            notes.push(status.kind.join(", "));
        }
    }
    notes
}

fn draw_notes(grid: &mut Grid, notes: &[String], panel: i32) {
    if cramped::is_narrow(grid) {
        for (note, row) in notes.iter().zip(SPARE_ROWS) {
            grid.print(At { row, column: panel }, note, QUIET);
        }
    } else {
        let at = At { row: 0, column: first_column(panel) };
        let width = COLUMNS - at.column;
        let mut side = TextColumn { grid, at, width, end: KEYS_ROW, align: Align::Left };
        for note in notes {
            side.text(note, QUIET);
        }
    }
}

fn draw_result(grid: &mut Grid, result: &GameResult<'_>, column: i32) {
    let row = draw_heading(grid, column, result.ending);
    let at = At { row, column };
    let width = grid.columns() - column;
    let end = if cramped::is_short(grid) { WELL_ROWS - 2 } else { WELL_ROWS };
    let mut side = TextColumn { grid, at, width, end, align: Align::Left };
    side.text(&format!("Your score: {}", result.score), Style::PLAIN);
    side.result(result);
}
