//! What gives way on a terminal that is smaller than 80 columns and 24 rows.

use xclassics_rules::tt::{Tt, Well};

use super::palette::{self, QUIET};
use crate::base::problem::wrap_notices;
use crate::base::text::{self, lines};
use crate::draw::grid::{At, Grid, Style};
use crate::session::{Motion, Subject, ViewState};

pub(super) const FULL_WIDTH: i32 = 80;
/// The rows of the well, with its floor.
pub(super) const WELL_ROWS: i32 = Well::DEPTH + 1;
/// This credit fits beside the widest well.
pub(super) const SHORT_CREDIT: &str = "by Mike Taylor";
/// The fewest columns that a panel between two wells needs.
const RACE_PANEL: i32 = 12;
const ADVICE_ROWS: usize = 2;
const LONGEST_WORD: usize = 9;
const NOTICE_ROWS: usize = 8;

pub(super) fn is_narrow(grid: &Grid) -> bool {
    grid.columns() < FULL_WIDTH
}

/// Whether the footer has no room under the well.
pub(super) fn is_short(grid: &Grid) -> bool {
    grid.row_count() < WELL_ROWS + 2
}

/// Where there is no room for the rival's well, a race shows only the rival's score.
pub(super) fn has_room_for_rival(grid: &Grid, well_width: i32) -> bool {
    2 * well_width + RACE_PANEL <= grid.columns()
}

/// Draws the notices, or else the advice, in the bottom right corner from `left` on.
pub(super) fn footer(
    grid: &mut Grid,
    state: &ViewState<'_, Tt>,
    left: i32,
    advice: impl Fn(usize) -> (String, Style),
) {
    let width = (grid.columns() - left) as usize;
    let has_timeline = matches!(state.subject, Subject::Watching { .. });
    let end = if has_timeline { grid.row_count() - 1 } else { grid.row_count() };
    let mut text: Vec<(String, Style)> = Vec::new();
    for (line, notice) in wrap_notices(state.notices, width, NOTICE_ROWS) {
        text.push((line, palette::of_notice(notice)));
    }

    let advice_rows = if end < WELL_ROWS { ADVICE_ROWS - 1 } else { ADVICE_ROWS };
    // A line may lose some of its room where it is broken between two words.
    let (advice, style) = advice(advice_rows * width - (advice_rows - 1) * LONGEST_WORD);
    let is_racing = state.race.is_some()
        && matches!(state.subject, Subject::Live { motion: Motion::Running(_), .. });
    // Advice would cover the rival's stack, so only an alert is shown while a race runs.
    let is_held_back = is_racing && style == QUIET;
    if text.is_empty() && !is_held_back {
        for line in lines(&advice, width) {
            text.push((line, style));
        }
    }

    let top = end - text.len() as i32;
    for (row, (line, style)) in (top..).zip(text) {
        let padding = " ".repeat(width.saturating_sub(text::width(&line)));
        grid.print(At { row, column: left }, &(line + &padding), style);
    }
}
