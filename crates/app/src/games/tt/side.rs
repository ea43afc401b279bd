//! A game's result in the original layout. It stands in the right third, which 1989 left empty.

use super::column::TextColumn;
use super::cramped::{self, WELL_ROWS};
use super::panel::{COLUMNS, KEYS_INDENT, draw_heading};
use crate::draw::grid::{At, Grid, Style};
use crate::menu::Align;
use crate::session::GameResult;

/// How far the right third is from the panel's first column.
const INDENT: i32 = 34;
const LEAST_WIDTH: i32 = 13;
const RESULT_WIDTH: i32 = 19;
/// `panel` is the panel's first column.
pub(super) fn draw(grid: &mut Grid, result: &GameResult<'_>, panel: i32) {
    let column = if hides_keys(grid, panel) { panel + KEYS_INDENT } else { first_column(panel) };
    draw_result(grid, result, column);
}

/// Whether the result takes the place of the list of keys, as it does beside a wide well.
pub(super) fn hides_keys(grid: &Grid, panel: i32) -> bool {
    cramped::is_narrow(grid) || COLUMNS - first_column(panel) < RESULT_WIDTH
}

fn first_column(panel: i32) -> i32 {
    (panel + INDENT).min(COLUMNS - LEAST_WIDTH)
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
