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
    /// Whether Enter would press it.
    pub(super) is_lit: bool,
    pub(super) target: Target,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ButtonLook {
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
        let label_style = if self.is_lit { style.accent.reversed() } else { Style::PLAIN };
        let is_outlined = self.look == ButtonLook::Outlined;
        let blank = |columns: i32| " ".repeat(columns as usize);
        if self.is_lit && style.is_in_window {
            let halves = UPPER_HALF.to_string().repeat(columns as usize);
            grid.print(above, &halves, label_style);
            grid.print(self.at, &blank(columns), label_style);
            grid.print(below, &halves, style.accent);
        } else if is_outlined {
            grid.frame(above, columns, 3, if self.is_lit { style.accent } else { style.rule });
            let inside = At { column: self.at.column + 1, ..self.at };
            grid.print(inside, &blank(columns - 2), label_style);
        } else {
            grid.print(self.at, &blank(columns), label_style);
        }

        grid.print_centred(self.at, columns, self.label, label_style);
        let has_edges = self.is_lit || is_outlined;
        let lines = if has_edges { vec![above, self.at, below] } else { vec![self.at] };
        for line in lines {
            grid.add_target(line, columns, self.target);
        }
    }
}
