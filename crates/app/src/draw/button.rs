//! A button: a label in the middle of a place that is one line high, with half a line above and below.

use super::grid::{At, Grid, Style, UPPER_HALF};
use super::page_style::PageStyle;
use crate::base::text::width;
use crate::input::Target;

pub(super) struct Button<'a> {
    /// The left end of the label's line.
    pub(super) at: At,
    pub(super) columns: i32,
    pub(super) label: &'a str,
    pub(super) look: ButtonLook,
    pub(super) target: Target,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ButtonLook {
    /// Enter would press it.
    Lit,
    Outlined,
    /// Only its label shows.
    Bare,
}

impl Button<'_> {
    pub(super) fn draw(&self, grid: &mut Grid, style: PageStyle) {
        // Only with an even number of spare columns can the label be in the very middle.
        let columns = self.columns - (self.columns - width(self.label) as i32).rem_euclid(2);
        let above = At { row: self.at.row - 1, ..self.at };
        let below = At { row: self.at.row + 1, ..self.at };
        let mut label_style = Style::PLAIN;
        match self.look {
            ButtonLook::Lit => {
                label_style = style.accent.reversed();
                grid.print(self.at, &" ".repeat(columns as usize), label_style);
                if style.is_in_window {
                    let halves = UPPER_HALF.to_string().repeat(columns as usize);
                    grid.print(above, &halves, label_style);
                    grid.print(below, &halves, style.accent);
                }
            }
            ButtonLook::Outlined => grid.frame(above, columns, 3, style.rule),
            ButtonLook::Bare => {}
        }
        grid.print_centred(self.at, columns, self.label, label_style);
        let has_edges = self.look != ButtonLook::Bare;
        let lines = if has_edges { vec![above, self.at, below] } else { vec![self.at] };
        for line in lines {
            grid.add_target(line, columns, self.target);
        }
    }
}
