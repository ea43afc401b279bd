//! Draws any page into a grid.

use super::chart::{Chart, ChartColours};
use super::grid::{At, Grid, Style};
use crate::base::text::{self, fit, wrap};
use crate::input::{Move, Target};
use crate::menu::{Align, Illustration, KeyHint, OpenPage, Page, Row, Trend};

/// The line on which a page's text begins.
pub(crate) const TEXT_TOP: i32 = 2;
const GAP: usize = 2;
/// Before a row: its mark, or the space where that would be.
const MARGIN: usize = 2;
/// The arrows around a value that can be changed, with their spaces.
const ARROWS_WIDTH: usize = 4;

const LONGEST_PLAYER: usize = 20;

/// A game's colours for its pages.
#[derive(Clone, Copy)]
pub(crate) struct PageStyle {
    pub(crate) rule: Style,
    pub(crate) accent: Style,
    pub(crate) quiet: Style,
    pub(crate) alert: Style,
    /// What its rules are drawn with.
    pub(crate) stroke: char,
    /// Whether its title lies on the top of a frame, and so needs no rule under it.
    pub(crate) has_top: bool,
}

/// A place of [`Page::LINES`] lines in a grid, and the page for it.
pub(crate) struct PagePainter<'a> {
    pub(crate) grid: &'a mut Grid,
    pub(crate) corner: At,
    /// At least [`Page::TEXT_WIDTH`].
    pub(crate) width: usize,
    pub(crate) style: PageStyle,
}

impl PagePainter<'_> {
    pub(crate) fn draw(&mut self, open: &OpenPage, player: &str) {
        let page = &open.page;
        self.heading(&page.title, player);
        let mut line = TEXT_TOP as usize;
        for text in &page.text {
            self.print(line, 0, text, Style::PLAIN);
            line += 1;
        }
        if let Some(Illustration::Trends(trends)) = &page.illustration {
            for trend in trends {
                self.trend(line, trend, open.cursor);
            }
            line += Page::TREND_LINES;
        }
        if let Some(Illustration::Plot(plot)) = &page.illustration {
            self.chart(line + 1).plot(plot, open.cursor);
            line += Page::PLOT_LINES;
        }
        self.table(line, open);
        self.footing(open);
    }

    fn heading(&mut self, title: &str, player: &str) {
        let player = fit(player, LONGEST_PLAYER);
        let room = self.width - text::width(&player);
        self.print(0, 0, &format!(" {} ", fit(title, room - 4)), self.style.accent.reversed());
        if self.style.has_top {
            self.print(0, room - 2, &format!(" {player} "), self.style.quiet);
        } else {
            self.print(0, room, &player, self.style.quiet);
            self.rule(1);
        }
    }

    fn rule(&mut self, line: usize) {
        self.print(line, 0, &self.style.stroke.to_string().repeat(self.width), self.style.rule);
    }

    /// Only if the row in hand is part of it.
    fn trend(&mut self, top: usize, trend: &Trend, row: usize) {
        let Ok(place) = trend.games.binary_search_by_key(&row, |game| game.row) else { return };
        self.print(top, 0, &trend.text[0], self.style.quiet);
        self.print(top + 1, 0, &trend.text[1], Style::PLAIN);
        self.chart(top + trend.text.len()).trend(trend, place);
    }

    fn chart(&mut self, top: usize) -> Chart<'_> {
        let colours = ChartColours {
            bars: self.style.rule,
            in_hand: self.style.accent,
            text: self.style.quiet,
        };
        Chart { corner: self.at(top, 0), grid: self.grid, width: self.width as i32, colours }
    }

    fn table(&mut self, mut line: usize, open: &OpenPage) {
        let page = &open.page;
        let keys =
            page.rows.iter().filter_map(|row| row.key).map(|key| key.to_string().len() + GAP);
        // A key that only a later row has is named by the hints instead.
        let key_width = keys.max().filter(|_| page.rows[0].key.is_some()).unwrap_or(0);
        let widths = column_widths(page, self.width - MARGIN - key_width - 1);
        // Rows that stand for no record come above the headings.
        let heading = open
            .in_view()
            .find(|&index| !spans(&page.rows[index]))
            .filter(|_| !page.columns.is_empty());
        for index in open.in_view() {
            if heading == Some(index) {
                let headings = page.columns.iter().map(|&(heading, _)| heading.to_owned());
                self.print(line, MARGIN, &in_columns(page, &widths, headings), self.style.quiet);
                line += 1;
            }
            let row = &page.rows[index];
            let is_in_hand = index == open.cursor;
            let style =
                |usual: Style| if is_in_hand { self.style.accent.reversed() } else { usual };
            let plain = style(Style::PLAIN);
            let accent = style(self.style.accent);
            let cells = if spans(row) {
                row.cells.concat()
            } else {
                in_columns(page, &widths, cells_of(row, is_in_hand))
            };
            self.print(line, 0, &" ".repeat(self.width), plain);
            self.print(line, 0, if row.is_marked { "*" } else { "" }, accent);
            if let Some(key) = row.key.filter(|_| key_width > 0) {
                self.print(line, MARGIN, &key.to_string(), accent);
            }
            self.print(
                line,
                MARGIN + key_width,
                &cells,
                if row.is_marked { accent } else { plain },
            );
            self.target(
                line,
                0,
                self.width,
                Target::OnPage { row: Some(index), step: Move::Choose },
            );
            if row.is_adjustable() {
                // The arrow itself is a small thing to hit.
                let value = MARGIN + widths[0];
                let target = |step| Target::OnPage { row: Some(index), step };
                self.target(line, value, GAP + ARROWS_WIDTH / 2, target(Move::Left));
                let rest = value + GAP + ARROWS_WIDTH / 2;
                self.target(line, rest, self.width - rest, target(Move::Right));
            }
            line += 1;
        }
    }

    fn footing(&mut self, open: &OpenPage) {
        let page = &open.page;
        let last = Page::LINES - 1;
        let rule = last - 1 - page.help_lines();
        self.rule(rule);
        let in_view = open.in_view();
        if in_view.len() < page.rows.len() {
            let note = format!(" {} to {} of {} ", in_view.start + 1, in_view.end, page.rows.len());
            let column = self.width - note.len() - GAP;
            self.print(rule, column, &note, self.style.accent);
            let step = if in_view.end < page.rows.len() { Move::PageDown } else { Move::First };
            self.target(rule, column, note.len(), Target::OnPage { row: None, step });
        }

        let help = page.rows.get(open.cursor).map(|row| (row.help.clone(), Style::PLAIN));
        let message = open.message.as_ref().map(|it| {
            (it.brief(), if it.is_fault() { self.style.alert } else { self.style.accent })
        });
        if let Some((text, style)) = message.or(help) {
            // On a page with no room for help, a message lies on the rule.
            let room = page.help_lines().saturating_sub(1).max(1);
            let first = if page.help_lines() == 0 { rule } else { rule + 1 };
            let lines = wrap(&[text], self.width, room).concat();
            for (line, text) in (first..).zip(lines) {
                self.print(line, 0, &text, style);
            }
        }

        let mut column = 0;
        for KeyHint { keys, what, step } in &page.hints {
            let length = text::width(keys) + 1 + what.len();
            if column + length > self.width {
                break;
            }
            self.print(last, column, keys, self.style.accent);
            self.print(last, column + text::width(keys) + 1, what, self.style.quiet);
            self.target(last, column, length, Target::OnPage { row: None, step: *step });
            column += length + GAP;
        }
    }

    fn at(&self, line: usize, column: usize) -> At {
        At { row: self.corner.row + line as i32, column: self.corner.column + column as i32 }
    }

    fn print(&mut self, line: usize, column: usize, text: &str, style: Style) {
        let text = fit(text, self.width.saturating_sub(column));
        self.grid.print(self.at(line, column), &text, style);
    }

    fn target(&mut self, line: usize, column: usize, width: usize, target: Target) {
        self.grid.add_target(self.at(line, column), width as i32, target);
    }
}

/// A row of one cell takes no notice of the columns.
fn spans(row: &Row) -> bool {
    row.cells.len() == 1
}

fn cells_of(row: &Row, is_in_hand: bool) -> impl Iterator<Item = String> {
    row.cells.iter().enumerate().map(move |(index, cell)| match index {
        1 if row.is_adjustable() && is_in_hand => format!("< {cell} >"),
        1 if row.is_adjustable() => format!("  {cell}"),
        _ => cell.clone(),
    })
}

/// As wide as their contents. Where that is too much, the widest gives way.
fn column_widths(page: &Page, room: usize) -> Vec<usize> {
    let mut widths: Vec<usize> = page.columns.iter().map(|(heading, _)| heading.len()).collect();
    for row in page.rows.iter().filter(|row| !spans(row)) {
        widths.resize(widths.len().max(row.cells.len()), 0);
        for (index, cell) in row.cells.iter().enumerate() {
            let arrows = if index == 1 && row.is_adjustable() { ARROWS_WIDTH } else { 0 };
            widths[index] = widths[index].max(text::width(cell) + arrows).min(room);
        }
    }
    while widths.iter().map(|width| width + GAP).sum::<usize>() > room + GAP {
        match widths.iter_mut().max() {
            Some(widest) if *widest > 0 => *widest -= 1,
            _ => break,
        }
    }
    widths
}

fn in_columns(page: &Page, widths: &[usize], cells: impl Iterator<Item = String>) -> String {
    let padded = cells.zip(widths).enumerate().map(|(index, (cell, &width))| {
        let cell = fit(&cell, width);
        let padding = " ".repeat(width - text::width(&cell));
        match page.columns.get(index) {
            Some((_, Align::Right)) => padding + &cell,
            _ => cell + &padding,
        }
    });
    padded.collect::<Vec<String>>().join(&" ".repeat(GAP))
}
