//! Bar charts: a player's games one after another, and the course of one game.

use super::grid::{At, BARS, Grid, Style};
use crate::input::Thousandths;
use crate::menu::{Plot, Trend};

/// The bars are so many lines tall. A title stands above them, and a line of signs below.
const BAR_LINES: i32 = 3;
const WIDEST_PITCH: usize = 2;
const BETWEEN_CHARTS: i32 = 3;

/// A place for one chart.
pub(super) struct Chart<'a> {
    pub(super) grid: &'a mut Grid,
    pub(super) corner: At,
    pub(super) width: i32,
    pub(super) colours: ChartColours,
}

#[derive(Clone, Copy)]
pub(super) struct ChartColours {
    pub(super) bars: Style,
    pub(super) in_hand: Style,
    pub(super) text: Style,
}

impl Chart<'_> {
    /// Draws the scores, and beside them the accuracies if there are any. `place` is that of the
    /// game in hand.
    pub(super) fn trend(mut self, trend: &Trend, place: usize) {
        let scores = Vec::from_iter(trend.games.iter().map(|game| Some(game.score)));
        let accuracies =
            Vec::from_iter(trend.games.iter().map(|game| game.accuracy.map(u64::from)));
        let best = scores.iter().flatten().copied().max().unwrap_or(0);
        if accuracies.iter().all(Option::is_none) {
            return self.games("Score", &scores, best, place);
        }
        self.width = (self.width - BETWEEN_CHARTS) / 2;
        self.games("Score", &scores, best, place);
        self.corner.column += self.width + BETWEEN_CHARTS;
        let title = match accuracies[place] {
            Some(percent) => format!("Accuracy: {percent}%"),
            None => "Accuracy".to_owned(),
        };
        self.games(&title, &accuracies, 100, place);
    }

    /// The latest game is at the right, unless the one in hand would then be out of sight.
    fn games(&mut self, title: &str, values: &[Option<u64>], most: u64, in_hand: usize) {
        let left = self.title_and_axis(title, most);
        let room = (self.width - left) as usize;
        let pitch = (room / values.len().max(1)).clamp(1, WIDEST_PITCH);
        let in_view = room / pitch;
        let newest = in_hand / in_view * in_view;
        let shown = (newest..values.len().min(newest + in_view)).rev();
        for (column, index) in (left..).step_by(pitch).zip(shown) {
            let style = if index == in_hand { self.colours.in_hand } else { self.colours.bars };
            if let Some(value) = values[index] {
                self.bar(column, value, most, style);
            }
            if index == in_hand {
                self.print(BAR_LINES + 1, column, "^", style);
            }
        }
    }

    pub(super) fn plot(mut self, plot: &Plot, row_in_hand: usize) {
        let most = plot.values.iter().copied().max().unwrap_or(0);
        let left = self.title_and_axis(plot.title, most);
        self.print(0, self.width - plot.end.len() as i32, &plot.end, self.colours.text);
        let columns = self.width - left;
        let column_of = |Thousandths(place): Thousandths| {
            (i32::from(place) * columns / i32::from(Thousandths::WHOLE)).min(columns - 1)
        };
        let in_hand = plot.marks.iter().find(|mark| mark.row == Some(row_in_hand));

        for column in 0..columns {
            // Each bar is as tall as the highest value in its stretch of the game.
            let first = plot.values.len() * column as usize / columns as usize;
            let end = plot.values.len() * (column as usize + 1) / columns as usize;
            let value = plot.values[first..end].iter().copied().max().unwrap_or(0);
            let is_in_hand = in_hand.is_some_and(|mark| column_of(mark.place) == column);
            let style = if is_in_hand { self.colours.in_hand } else { self.colours.bars };
            self.bar(left + column, value, most, style);
        }
        for mark in &plot.marks {
            self.print(
                BAR_LINES + 1,
                left + column_of(mark.place),
                &mark.sign.to_string(),
                self.colours.text,
            );
        }
        if let Some(mark) = in_hand {
            self.print(
                BAR_LINES + 1,
                left + column_of(mark.place),
                &mark.sign.to_string(),
                self.colours.in_hand,
            );
        }
    }

    /// Returns the first column of the bars.
    fn title_and_axis(&mut self, title: &str, most: u64) -> i32 {
        let highest = most.max(1).to_string();
        let left = highest.len() as i32 + 1;
        self.print(0, left, title, self.colours.text);
        self.print(1, 0, &highest, self.colours.text);
        self.print(BAR_LINES, left - 2, "0", self.colours.text);
        left
    }

    /// Even a value of zero has a sliver, so that it is seen to be there.
    fn bar(&mut self, column: i32, value: u64, most: u64, style: Style) {
        let tallest = (BAR_LINES as usize * BARS.len() - 1) as u128;
        let eighths = (u128::from(value) * tallest / u128::from(most.max(1))) as usize;
        for line in 0..=eighths / BARS.len() {
            let bar = BARS[(eighths - line * BARS.len()).min(BARS.len() - 1)];
            self.print(BAR_LINES - line as i32, column, &bar.to_string(), style);
        }
    }

    fn print(&mut self, line: i32, column: i32, text: &str, style: Style) {
        let at = At { row: self.corner.row + line, column: self.corner.column + column };
        self.grid.print(at, text, style);
    }
}
