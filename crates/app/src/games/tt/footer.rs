//! The last rows: a line of advice, the notices, and the timeline of a replay.

use xclassics_rules::MarkKind;
use xclassics_rules::tt::Tt;

use super::cramped::{self, SHORT_CREDIT, WELL_ROWS};
use super::palette::{self, ACCENT, ALERT, FRAME, HINT, QUIET};
use crate::base::problem::{Notice, wrap_notices};
use crate::base::text;
use crate::base::theme::Layout;
use crate::draw::grid::{At, Grid, RULE, Style};
use crate::session::{Motion, Saving, Subject, Timeline, ViewState};

pub(super) const CREDIT: &str = "Tetris for Terminals, by Mike Taylor";
/// In the original layout, short advice stands under the list of keys. Longer advice is centred.
const ADVICE_COLUMN: i32 = 28;
const NOTICE_ROWS: i32 = 2;
const WIDEST_NAME: usize = 20;

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, beside_well: i32) {
    if state.page.is_some() {
        // News is about the game, which a page hides.
        let faults =
            Vec::from_iter(state.notices.iter().filter(|notice| notice.is_fault()).cloned());
        draw_notices(grid, &faults, NOTICE_ROWS, state.look.layout);
    } else if cramped::is_short(grid) {
        draw_in_corner(grid, state, beside_well);
    } else {
        draw_under_well(grid, state);
    }
}

fn draw_under_well(grid: &mut Grid, state: &ViewState<'_, Tt>) {
    let layout = state.look.layout;
    draw_advice(grid, state);
    let mut notice_rows = NOTICE_ROWS;
    if let Some(timeline) = state.status.timeline {
        notice_rows -= 1;
        draw_timeline(grid, timeline, layout);
    } else if layout == Layout::Modern {
        grid.print_centred(last_row(grid), grid.columns(), CREDIT, FRAME);
    }
    match news_with_menu_key(state, grid.columns()) {
        Some(news) => draw_notices(grid, &[news], notice_rows, layout),
        None => draw_notices(grid, state.notices, notice_rows, layout),
    }
}

/// In the modern layout news takes the advice's line, and a first screen must still name the menu.
fn news_with_menu_key(state: &ViewState<'_, Tt>, columns: i32) -> Option<Notice> {
    let is_between = matches!(state.subject, Subject::Between { .. });
    let [Notice::News(news)] = state.notices else { return None };
    let line =
        format!("{}. {}.", news.trim_end_matches('.'), state.status.next_keys.more.as_ref()?);
    let fits = text::width(&line) <= columns as usize;
    (is_between && state.look.layout == Layout::Modern && fits).then_some(Notice::News(line))
}

fn draw_advice(grid: &mut Grid, state: &ViewState<'_, Tt>) {
    let columns = grid.columns();
    let (advice, style) = advice(state, columns as usize);
    match state.look.layout {
        Layout::Original => {
            let centred = (columns - text::width(&advice) as i32) / 2;
            let column = centred.clamp(0, ADVICE_COLUMN);
            grid.print(At { row: WELL_ROWS, column }, &advice, style);
        }
        Layout::Modern => {
            if state.notices.is_empty() {
                grid.print_centred(first_notice_row(grid), columns, &advice, style);
            }
        }
    }
}

fn draw_notices(grid: &mut Grid, notices: &[Notice], rows: i32, layout: Layout) {
    let columns = grid.columns();
    let mut at = first_notice_row(grid);
    for (line, notice) in wrap_notices(notices, columns as usize, rows as usize) {
        let style = palette::of_notice(notice);
        grid.print(at, &" ".repeat(columns as usize), Style::PLAIN);
        match layout {
            Layout::Original => grid.print(at, &line, style),
            Layout::Modern => grid.print_centred(at, columns, &line, style),
        }
        at.row += 1;
    }
}

fn first_notice_row(grid: &Grid) -> At {
    At { row: grid.row_count() - NOTICE_ROWS, column: 0 }
}

fn last_row(grid: &Grid) -> At {
    At { row: grid.row_count() - 1, column: 0 }
}

fn draw_in_corner(grid: &mut Grid, state: &ViewState<'_, Tt>, beside_well: i32) {
    if let Some(timeline) = state.status.timeline {
        draw_timeline(grid, timeline, state.look.layout);
    }
    // The card of the modern layout has no well beside it, and room under it.
    let has_card = state.status.result.is_some() && state.look.layout == Layout::Modern;
    let left = if has_card { 0 } else { beside_well };
    let advice_or_credit = |columns: usize| {
        let (text, style) = advice(state, columns);
        if text.is_empty() { (SHORT_CREDIT.to_owned(), style) } else { (text, style) }
    };
    cramped::footer(grid, state, left, advice_or_credit);
}

fn draw_timeline(grid: &mut Grid, timeline: Timeline<'_>, layout: Layout) {
    let at = last_row(grid);
    let time = format!(" {:>widest$} [", timeline.text(), widest = timeline.widest_text());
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
    if let Some(hint) = &state.status.hint {
        let any_key = keys.any_key.as_ref().map(|key| format!(" {key}.")).unwrap_or_default();
        return (format!("{hint}{any_key}"), HINT);
    }
    let text = match state.subject {
        // The card or the well names the other keys.
        Subject::Between { last: Some(_), .. } if is_modern => only_menu(),
        Subject::Live { motion: Motion::Paused | Motion::Asking(_), .. } => only_menu(),
        Subject::Live { motion: Motion::Running(_), .. } if is_modern && keys.others.is_empty() => {
            String::new()
        }
        Subject::Between { .. } => keys.line_of_others(columns),
        Subject::Live { .. } | Subject::Watching { .. } | Subject::Trial { .. } if is_modern => {
            keys.line(columns)
        }
        Subject::Live { .. } | Subject::Watching { .. } | Subject::Trial { .. } => {
            let about = about_game(state, columns);
            let room = columns.saturating_sub(text::width(&about));
            text::fit((about + &keys.line(room)).trim_end(), columns)
        }
    };
    (text, QUIET)
}

/// What the original layout says of a game that 1989 did not have. Each sentence ends in a space.
fn about_game(state: &ViewState<'_, Tt>, columns: usize) -> String {
    let status = &state.status;
    let mut sentences = Vec::new();
    if status.timeline.is_some() && !status.player.is_empty() {
        sentences.push(format!("{}'s game. ", text::fit(status.player, WIDEST_NAME)));
    }
    if !status.kind.is_empty() {
        sentences.push(format!("{}. ", status.kind.join(", ")));
        if let Some(to_beat) = &status.to_beat {
            let full_stop = if to_beat.value.is_empty() { "" } else { "." };
            sentences.push(format!("{}{full_stop} ", to_beat.in_one_line()));
        }
    }
    while sentences.len() > 1 && text::width(&sentences.concat()) > columns {
        sentences.pop();
    }
    sentences.concat()
}
