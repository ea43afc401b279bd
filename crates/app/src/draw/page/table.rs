//! Draws a page's rows one under the other, in columns.

use super::{GAP, PagePainter, choosing};
use crate::base::text::{self, fit};
use crate::draw::grid::Style;

use crate::menu::{Align, OpenPage, Page, Row};

/// Before a row: its mark, or the space where that would be.
const MARGIN: usize = 2;

impl PagePainter<'_> {
    pub(super) fn table(&mut self, mut line: usize, open: &OpenPage) {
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
            let lit = self.style.accent.reversed();
            let style = |usual: Style| if is_in_hand { lit } else { usual };
            let plain = style(Style::PLAIN);
            let accent = style(self.style.accent);
            let cells = if spans(row) {
                row.cells.concat()
            } else {
                in_columns(page, &widths, row.cells.iter().cloned())
            };
            self.print(line, 0, &" ".repeat(self.width), plain);
            self.print(line, 0, if row.is_marked { "*" } else { "" }, accent);
            if let Some(key) = row.key.filter(|_| key_width > 0) {
                self.print(line, MARGIN, &key.to_string(), style(self.key_style()));
            }
            self.print(
                line,
                MARGIN + key_width,
                &cells,
                if row.is_marked { accent } else { plain },
            );
            self.target(line, 0, self.width, choosing(index));
            line += 1;
        }
    }
}

/// A row of one cell takes no notice of the columns.
fn spans(row: &Row) -> bool {
    row.cells.len() == 1
}

/// As wide as their contents. Where that is too much, the widest gives way.
fn column_widths(page: &Page, room: usize) -> Vec<usize> {
    let mut widths: Vec<usize> = page.columns.iter().map(|(heading, _)| heading.len()).collect();
    for row in page.rows.iter().filter(|row| !spans(row)) {
        widths.resize(widths.len().max(row.cells.len()), 0);
        for (index, cell) in row.cells.iter().enumerate() {
            widths[index] = widths[index].max(text::width(cell)).min(room);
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
