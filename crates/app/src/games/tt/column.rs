//! A column of text that is filled from the top. What has no room in it is left out.

use super::palette::{ACCENT, QUIET};
use crate::base::text::lines;
use crate::draw::grid::{At, Grid, Style};
use crate::menu::Align;
use crate::session::{GameResult, Labelled};

pub(super) struct TextColumn<'a> {
    pub(super) grid: &'a mut Grid,
    /// Where the next line goes.
    pub(super) at: At,
    pub(super) width: i32,
    /// The first row that is not the column's.
    pub(super) end: i32,
    pub(super) align: Align,
}

impl TextColumn<'_> {
    /// A text that is wider than the column takes several lines.
    pub(super) fn text(&mut self, text: &str, style: Style) {
        for line in lines(text, self.width as usize) {
            if self.at.row < self.end {
                match self.align {
                    Align::Centre => self.grid.print_centred(self.at, self.width, &line, style),
                    Align::Left | Align::Right => self.grid.print(self.at, &line, style),
                }
            }
            self.at.row += 1;
        }
    }

    pub(super) fn gap(&mut self) {
        self.at.row += 1;
    }

    /// Writes a label over its value, and a gap under them.
    pub(super) fn figure(&mut self, label: &str, value: &str) {
        self.text(label, if value.is_empty() { ACCENT } else { QUIET });
        self.text(value, Style::PLAIN);
        self.gap();
    }

    pub(super) fn labelled(&mut self, figure: &Labelled) {
        self.figure(&figure.label, &figure.value);
    }

    pub(super) fn score(&mut self, label: &str, score: u64) {
        self.large_figure(label, &score.to_string(), ACCENT);
    }

    /// Writes a label over a value in large digits.
    pub(super) fn large_figure(&mut self, label: &str, digits: &str, style: Style) {
        const TIMES: u8 = 2;
        self.text(label, QUIET);
        let digits_width = digits.len() as i32 * i32::from(TIMES);
        let column = self.at.column + self.width / 2 - digits_width / 2;
        self.grid.print_large(At { column, ..self.at }, digits, TIMES, style);
        self.at.row += i32::from(TIMES) + 1;
    }

    pub(super) fn result(&mut self, result: &GameResult<'_>) {
        for line in &result.lines {
            self.text(line, ACCENT);
        }
        for statistic in result.statistics {
            self.text(&format!("{} {}", statistic.value, statistic.unit), QUIET);
        }
    }
}
