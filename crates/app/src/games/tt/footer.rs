//! The last rows: a line of advice, the notices, and the timeline of a replay.

use xclassics_rules::MarkKind;
use xclassics_rules::tt::Tt;

use super::cramped::{self, SHORT_CREDIT, WELL_ROWS};
use super::palette::{ACCENT, ALERT, FRAME, QUIET};

use crate::base::problem::wrap_notices;
use crate::base::text;
use crate::base::theme::Layout;
use crate::draw::grid::{At, Grid, RULE, Style};

use crate::session::{Motion, Saving, Subject, Timeline, ViewState};

const CREDIT: &str = "Tetris for Terminals, a game by Mike Taylor";
/// In the original layout, short advice stands under the list of keys. Longer is centred.
const ADVICE_COLUMN: i32 = 28;
const NOTICE_ROWS: i32 = 2;

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, beside_well: i32) {
    if cramped::is_short(grid) && state.page.is_none() {
        return draw_in_corner(grid, state, beside_well);
    }
    let (columns, is_modern) = (grid.columns(), state.look.layout == Layout::Modern);
    let (first, last) =
        (grid.row_count() - NOTICE_ROWS, At { row: grid.row_count() - 1, column: 0 });
    let mut notice_rows = NOTICE_ROWS;
    if state.page.is_none() {
        let (advice, style) = advice(state, columns as usize);

        if !is_modern {
            let column = (columns - text::width(&advice) as i32).clamp(0, 2 * ADVICE_COLUMN) / 2;
            grid.print(At { row: WELL_ROWS, column }, &advice, style);
        } else if state.notices.is_empty() {
            grid.print_centred(At { row: first, column: 0 }, columns, &advice, style);
        }
        if let Some(timeline) = state.status.timeline {
            notice_rows -= 1;
            draw_timeline(grid, last, timeline, state.look.layout);
        } else if is_modern {
            grid.print_centred(last, columns, CREDIT, FRAME);
        }
    }
    // News is about the game, which a page hides.
    let notices = Vec::from_iter(
        state.notices.iter().filter(|it| it.is_fault() || state.page.is_none()).cloned(),
    );
    for ((line, notice), row) in
        wrap_notices(&notices, columns as usize, notice_rows as usize).into_iter().zip(first..)
    {
        let (at, style) = (At { row, column: 0 }, if notice.is_fault() { ALERT } else { ACCENT });
        grid.print(at, &" ".repeat(columns as usize), Style::PLAIN);
        if is_modern {
            grid.print_centred(at, columns, &line, style)
        } else {
            grid.print(at, &line, style)
        }
    }
}

fn draw_in_corner(grid: &mut Grid, state: &ViewState<'_, Tt>, left: i32) {
    if let Some(timeline) = state.status.timeline {
        let last = At { row: grid.row_count() - 1, column: 0 };
        draw_timeline(grid, last, timeline, state.look.layout);
    }
    // The card of the modern layout has no well beside it, and room under it.
    let has_card = state.status.result.is_some() && state.look.layout == Layout::Modern;
    let advice_or_credit = |columns: usize| {
        let (text, style) = advice(state, columns);
        (if text.is_empty() { SHORT_CREDIT.to_owned() } else { text }, style)
    };
    cramped::footer(grid, state, if has_card { 0 } else { left }, advice_or_credit);
}

fn draw_timeline(grid: &mut Grid, at: At, timeline: Timeline<'_>, layout: Layout) {
    let time = format!(" {:>1$} [", timeline.text(), timeline.widest_text());
    let start = text::width(&time) as i32;
    let width = grid.columns() - start - 2;
    let bar = timeline.bar(width);
    let (played, to_come) = match layout {
        Layout::Modern => (RULE, RULE),
        Layout::Original => ('=', ' '),
    };
    let cell = |index: i32| At { column: start + index.min(width - 1), ..at };
    grid.print(at, &time, ACCENT);
    grid.print(At { column: start + width, ..at }, "]", ACCENT);
    for (index, target) in (0..).zip(bar.targets) {
        let (sign, style) = if index < bar.played { (played, ACCENT) } else { (to_come, FRAME) };
        grid.print(cell(index), &sign.to_string(), style);
        grid.add_target(cell(index), 1, target);
    }
    for (index, kind) in bar.marks {
        let sign = match kind {
            MarkKind::Good => "+",
            MarkKind::Bad => "x",
        };
        grid.print(cell(index), sign, Style::PLAIN);
    }
    grid.print(cell(bar.played), "o", ACCENT.reversed());
}

/// The keys that no other part of the screen names, in at most so many columns.
fn advice(state: &ViewState<'_, Tt>, columns: usize) -> (String, Style) {
    let keys = &state.status.next_keys;
    let only_menu = || keys.more.as_ref().map(|key| format!("{key}.")).unwrap_or_default();
    let is_modern = state.look.layout == Layout::Modern;
    if state.status.saving == Some(Saving::Failed) {
        return (Saving::Failed.text().to_owned(), ALERT);
    }
    let text = match state.subject {
        // The card or the well names the others.
        Subject::Between { last: Some(_), .. } if is_modern => only_menu(),
        Subject::Live { motion: Motion::Paused | Motion::Asking(_), .. } => only_menu(),
        Subject::Live { motion: Motion::Running(_), .. } if is_modern && keys.others.is_empty() => {
            String::new()
        }
        Subject::Between { .. } => keys.line_of_others(columns),
        Subject::Live { .. } | Subject::Watching { .. } => keys.line(columns),
    };
    (text, QUIET)
}
