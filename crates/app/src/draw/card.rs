//! What the modern layout shows after a game: the score, how it compares, and what to do next.

use super::grid::{At, Grid, Style};
use super::page::PageStyle;
use crate::input::{Action, Bindings, Target, When};
use crate::session::GameResult;

pub(crate) const COLUMNS: i32 = 52;
pub(crate) const ROWS: i32 = 16;
/// How many times its usual size the score is.
const TIMES: u8 = 3;
const RESULT_LINES: usize = 3;
const BUTTONS: [(&str, Option<Action>); 4] = [
    ("Again", None),
    ("Rewind", Some(Action::Rewind)),
    ("Review", Some(Action::Review)),
    ("Send", Some(Action::Send)),
];

pub(crate) struct Card {
    pub(crate) corner: At,
    pub(crate) style: PageStyle,
}

impl Card {
    pub(crate) fn draw(&self, grid: &mut Grid, result: &GameResult<'_>, keys: &Bindings) {
        let Self { corner, style } = *self;

        let at =
            |row: i32, column: i32| At { row: corner.row + row, column: corner.column + column };
        let inside = COLUMNS - 4;
        grid.frame(corner, COLUMNS, ROWS, style.rule);
        grid.print_centred(at(1, 2), inside, &result.title, style.quiet);
        let score = result.score.to_string();
        let indent = (COLUMNS - score.len() as i32 * i32::from(TIMES)) / 2;
        grid.print_large(at(2, indent.max(1)), &score, TIMES, style.accent);
        for (line, row) in result.lines.iter().take(RESULT_LINES).zip(5..) {
            let look = if row == 5 { Style::PLAIN } else { style.quiet };
            grid.print_centred(at(row, 2), inside, line, look);
        }

        let pitch = inside / result.statistics.len().max(1) as i32;
        for (statistic, column) in result.statistics.iter().zip((2..).step_by(pitch as usize)) {
            grid.print_centred(at(9, column), pitch, &statistic.value, Style::PLAIN);
            grid.print_centred(at(10, column), pitch, &statistic.unit, style.quiet);
        }

        let pitch = inside / BUTTONS.len() as i32;
        for ((name, action), column) in BUTTONS.into_iter().zip((2..).step_by(pitch as usize)) {
            let key = action.map_or("Enter".to_owned(), |it| keys.label(it, When::Between));
            let look = if action.is_none() { style.accent } else { Style::PLAIN };
            grid.frame(
                at(11, column),
                pitch,
                3,
                if action.is_none() { style.accent } else { style.rule },
            );
            grid.print_centred(at(12, column), pitch, name, look);
            grid.print_centred(at(14, column), pitch, &key, style.quiet);
            let target = Target::Button(action);
            for row in 11..=14 {
                grid.add_target(at(row, column), pitch, target);
            }
        }
    }
}
