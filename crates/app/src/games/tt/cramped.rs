//! What gives way on a terminal that is smaller than 80 columns and 24 rows.

use xclassics_rules::tt::{Tt, Well};

use super::palette::{ACCENT, ALERT, QUIET};
use crate::base::problem::wrap_notices;
use crate::base::text::{self, lines};
use crate::draw::grid::{At, Grid, Style};
use crate::session::{Motion, Subject, ViewState};

pub(super) const FULL_WIDTH: i32 = 80;
/// With its floor.
pub(super) const WELL_ROWS: i32 = Well::DEPTH + 1;
/// It fits beside the widest well.
pub(super) const SHORT_CREDIT: &str = "by Mike Taylor";
/// The least that a panel between two wells needs.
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

/// Without that, a race shows only the rival's score. `well` is the width of one, with its sides.
pub(super) fn has_room_for_rival(grid: &Grid, well: i32) -> bool {
    2 * well + RACE_PANEL <= grid.columns()
}

/// The notices, or else the advice, in the bottom right corner from `left` on.
pub(super) fn footer(
    grid: &mut Grid,
    state: &ViewState<'_, Tt>,
    left: i32,
    advice: impl Fn(usize) -> (String, Style),
) {
    let width = (grid.columns() - left) as usize;
    let has_timeline = matches!(state.subject, Subject::Watching { .. });
    let end = grid.row_count() - i32::from(has_timeline);
    let notices = wrap_notices(state.notices, width, NOTICE_ROWS).into_iter();
    let mut text: Vec<(String, Style)> =
        notices.map(|(line, it)| (line, if it.is_fault() { ALERT } else { ACCENT })).collect();
    // It would cover the rival's stack.
    let is_racing = state.race.is_some()
        && matches!(state.subject, Subject::Live { motion: Motion::Running(_), .. });
    let rows = ADVICE_ROWS - usize::from(end < WELL_ROWS);
    // A line may lose some of its room where it is broken between two words.
    let (advice, style) = advice(rows * width - (rows - 1) * LONGEST_WORD);
    if text.is_empty() && !(is_racing && style == QUIET) {
        text.extend(lines(&advice, width).into_iter().map(|line| (line, style)));
    }

    for (row, (line, style)) in (end - text.len() as i32..).zip(text) {
        let padding = " ".repeat(width.saturating_sub(text::width(&line)));
        grid.print(At { row, column: left }, &(line + &padding), style);
    }
}
