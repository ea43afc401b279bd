//! The last rows: a line of advice, the notices, and the timeline of a replay.

use xclassics_rules::tt::Tt;
use xclassics_rules::{Mark, MarkKind};

use super::cramped::{self, SHORT_CREDIT, WELL_ROWS};
use super::palette::{ACCENT, ALERT, FRAME, QUIET};
use super::prompt::TtPrompt;
use crate::base::problem::wrap_notices;
use crate::base::text;
use crate::base::theme::Layout;
use crate::draw::grid::{At, Grid, RULE, Style};
use crate::input::{Action, Move, Target, When};
use crate::session::{Motion, Progress, Saving, Subject, ViewState};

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
        let (advice, style) = advice(state);
        let fits = |it: &str| !cramped::is_narrow(grid) || text::width(it) as i32 <= columns;
        let advice = cramped::shorten(&advice, fits).to_owned();
        if !is_modern {
            let column = (columns - text::width(&advice) as i32).clamp(0, 2 * ADVICE_COLUMN) / 2;
            grid.print(At { row: WELL_ROWS, column }, &advice, style);
        } else if state.notices.is_empty() {
            grid.print_centred(At { row: first, column: 0 }, columns, &advice, style);
        }
        if let Subject::Watching { progress, marks, .. } = state.subject {
            notice_rows -= 1;
            timeline(grid, last, progress, marks, state.look.layout);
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
    let (advice, style) = advice(state);
    if let Subject::Watching { progress, marks, .. } = state.subject {
        let last = At { row: grid.row_count() - 1, column: 0 };
        timeline(grid, last, progress, marks, state.look.layout);
    }
    // The card of the modern layout has no well beside it, and room under it.
    let has_card = matches!(state.subject, Subject::Between { last: Some(_), .. });
    let left = if has_card && state.look.layout == Layout::Modern { 0 } else { left };
    cramped::footer(
        grid,
        state,
        left,
        (if advice.is_empty() { SHORT_CREDIT } else { &advice }, style),
    );
}

fn timeline(grid: &mut Grid, at: At, progress: Progress, marks: &[Mark], layout: Layout) {
    let status = format!(" {} [", progress.status());
    let start = text::width(&status) as i32;
    let width = grid.columns() - start - 2;
    let (done, to_come) = if layout == Layout::Modern { (RULE, RULE) } else { ('=', ' ') };
    let cell = |index: i32| At { column: start + index.min(width - 1), ..at };
    grid.print(at, &status, ACCENT);
    grid.print(At { column: start + width, ..at }, "]", ACCENT);
    for index in 0..width {
        let (sign, style) =
            if index < progress.share_of(width) { (done, ACCENT) } else { (to_come, FRAME) };
        grid.print(cell(index), &sign.to_string(), style);
        grid.add_target(
            cell(index),
            1,
            Target { row: None, step: Move::Seek((1000 * index / (width - 1)) as u16) },
        );
    }
    for Mark { clock, kind } in marks {
        let sign = if *kind == MarkKind::Good { '+' } else { 'x' };
        grid.print(cell(progress.part_of(*clock, width)), &sign.to_string(), Style::PLAIN);
    }
    grid.print(cell(progress.share_of(width)), "o", ACCENT.reversed());
}

fn advice(state: &ViewState<'_, Tt>) -> (String, Style) {
    let key = |action: Action| state.keys.label(action, When::Between);
    let menu = format!("{} opens the menu.", key(Action::Menu));
    let hint = format!("{} shows a good move.", state.keys.label(Action::Hint, When::Paused));
    let is_modern = state.look.layout == Layout::Modern;
    let text = match state.subject {
        Subject::Live { .. } if state.saving == Saving::Failed => {
            return ("THIS GAME IS NOT SAVED".to_owned(), ALERT);
        }
        Subject::Watching { progress, .. }
            if progress.is_under_way() && state.look.layout == Layout::Modern =>
        {
            String::new()
        }
        Subject::Watching { .. } => {
            let [race, export, help] = [Action::Race, Action::Export, Action::Help]
                .map(|it| state.keys.label(it, When::Watching));
            format!(
                "{race} races this game.  {export} writes a copy to send.  {help} lists all the keys."
            )
        }
        Subject::Live { motion: Motion::Poised, .. } => {
            format!("Any key goes on.  {} goes back.  {hint}", key(Action::Rewind))
        }
        Subject::Live { motion: Motion::Paused, .. } if state.takes_hints => {
            format!("{hint}  {menu}")
        }
        Subject::Between { last: Some(_), prompt, .. } if !is_modern => {
            let next = if *prompt == TtPrompt::Result { "goes on" } else { "plays again" };
            let [rewind, watch, send] = [Action::Rewind, Action::Watch, Action::Send].map(key);
            format!(
                "Any key {next}.  {rewind} rewinds.  {watch} watches.  {send} sends.  {}: menu.",
                key(Action::Menu)
            )
        }
        Subject::Between { .. } if state.offers_welcome => {
            format!("New here? Tab chooses a style.  {menu}")
        }
        Subject::Live { motion: Motion::Running(_), .. } if is_modern => String::new(),
        _ => menu,
    };
    (text, QUIET)
}
