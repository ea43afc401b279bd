//! What the modern layout shows after a game: the score, how it compares, and what to do next.

use super::button::{Button, ButtonLook};
use super::grid::{At, Grid, Style};
use super::page_style::PageStyle;
use crate::input::{Bindings, CardButton, Target, When};
use crate::session::GameResult;

pub(crate) const COLUMNS: i32 = 52;
pub(crate) const ROWS: i32 = 19;
/// How many times its usual size the score is.
const TIMES: u8 = 3;
const SCORE_ROW: i32 = 2;
const RESULT_ROW: i32 = 6;
const RESULT_LINES: usize = 5;
const STATISTICS_ROW: i32 = 12;
const BUTTONS_ROW: i32 = 16;

pub(crate) struct Card {
    pub(crate) corner: At,
    pub(crate) style: PageStyle,
}

impl Card {
    pub(crate) fn draw(&self, grid: &mut Grid, result: &GameResult<'_>, keys: &Bindings) {
        let style = self.style;
        grid.print_centred(self.at(0, 0), COLUMNS, &result.title, style.quiet);
        let score = result.score.to_string();
        if style.is_in_window {
            let indent = (COLUMNS - score.len() as i32 * i32::from(TIMES)) / 2;
            grid.print_large(self.at(SCORE_ROW, indent.max(0)), &score, TIMES, style.accent);
        } else {
            grid.print_centred(self.at(SCORE_ROW + 1, 0), COLUMNS, &score, style.accent);
        }
        let lines = &result.lines[..result.lines.len().min(RESULT_LINES)];
        let first = RESULT_ROW + (RESULT_LINES - lines.len()) as i32 / 2;
        for (line, row) in lines.iter().zip(first..) {
            let look = if row == first { Style::PLAIN } else { style.quiet };
            grid.print_centred(self.at(row, 0), COLUMNS, line, look);
        }

        let pitch = COLUMNS / result.statistics.len().max(1) as i32;
        for (statistic, place) in result.statistics.iter().zip(0..) {
            let at = self.at(STATISTICS_ROW, place * pitch);
            grid.print_centred(at, pitch, &statistic.value, Style::PLAIN);
            grid.print_centred(At { row: at.row + 1, ..at }, pitch, &statistic.unit, style.quiet);
        }
        self.buttons(grid, result.lit_button, keys);
    }

    fn buttons(&self, grid: &mut Grid, lit: CardButton, keys: &Bindings) {
        let pitch = COLUMNS / CardButton::ALL.len() as i32;
        let columns = pitch - 1;
        for (button, place) in CardButton::ALL.into_iter().zip(0..) {
            let at = self.at(BUTTONS_ROW, place * pitch + 1);
            Button {
                at,
                columns,
                label: button.label(),
                look: ButtonLook::Outlined,
                is_lit: button == lit,
                target: Target::Button(button),
            }
            .draw(grid, self.style);
            let key = match button.action() {
                Some(action) => keys.label(action, When::Between),
                None if button == lit => "Enter".to_owned(),
                None => String::new(),
            };
            grid.print_centred(At { row: at.row + 2, ..at }, columns, &key, self.style.quiet);
        }
    }

    fn at(&self, row: i32, column: i32) -> At {
        At { row: self.corner.row + row, column: self.corner.column + column }
    }
}
