//! Draws a page's rows as buttons: one under the other, or side by side under their pictures.

use super::{PagePainter, TEXT_TOP, choosing, rule_line};
use crate::base::text::{self, fit};
use crate::draw::button::{Button, ButtonLook};
use crate::draw::grid::At;
use crate::input::Move;
use crate::menu::{OpenPage, Page};

/// The line on which the pictures of the styles begin.
pub(crate) const PICTURE_LINE: i32 = TEXT_TOP + 2;
const PICTURE_COLUMNS: usize = 24;
const BETWEEN_PICTURES: usize = 3;
/// A button has a line for its label, and shares the lines above and below with its neighbours.
const PITCH: usize = 2;
const NARROWEST: usize = 30;
/// The columns beside a label, which hold the letter that chooses it.
const PADDING: usize = 5;

/// The first column of each style's picture, on a page of this width.
pub(crate) fn picture_columns(width: usize) -> [usize; 2] {
    let left = (width - 2 * PICTURE_COLUMNS - BETWEEN_PICTURES) / 2;
    [left, left + PICTURE_COLUMNS + BETWEEN_PICTURES]
}

pub(super) fn fit_on(page: &Page) -> bool {
    TEXT_TOP as usize + page.text.len() + PITCH * page.rows.len() <= rule_line(page)
}

impl PagePainter<'_> {
    pub(super) fn buttons(&mut self, top: usize, open: &OpenPage) {
        let page = &open.page;
        let longest = page.rows.iter().map(|row| text::width(&row.cells[0])).max().unwrap_or(0);
        let columns = (longest + 2 * PADDING).max(NARROWEST).min(self.width);
        let left = (self.width - columns) / 2;
        // A few buttons stand a little above the middle of their room.
        let spare_lines = rule_line(page) - top - PITCH * page.rows.len();
        let first = top + 1 + spare_lines / 3;
        for (index, row) in page.rows.iter().enumerate() {
            let line = first + PITCH * index;
            self.button(open, index, self.at(line, left), columns, ButtonLook::Bare);
            if let Some(key @ Move::Letter(_)) = row.key {
                let is_lit = index == open.cursor;
                let style = if is_lit { self.style.accent.reversed() } else { self.style.rule };
                self.print(line, left + 2, &key.to_string(), style);
            }
        }
    }

    pub(super) fn side_by_side(&mut self, top: usize, open: &OpenPage) {
        let labels_line = top + 1;
        for (index, column) in picture_columns(self.width).into_iter().enumerate() {
            let at = self.at(labels_line, column);
            self.button(open, index, at, PICTURE_COLUMNS, ButtonLook::Outlined);
            for line in PICTURE_LINE as usize..labels_line {
                self.target(line, column, PICTURE_COLUMNS, choosing(index));
            }
        }
        if let Some(third) = open.page.rows.get(2) {
            let columns = text::width(&third.cells[0]) + 2 * PADDING;
            let at = self.at(labels_line + 3, (self.width - columns) / 2);
            self.button(open, 2, at, columns, ButtonLook::Outlined);
        }
    }

    fn button(&mut self, open: &OpenPage, index: usize, at: At, columns: usize, look: ButtonLook) {
        let Some(row) = open.page.rows.get(index) else { return };
        let button = Button {
            at,
            columns: columns as i32,
            label: &fit(&row.cells[0], columns),
            look,
            is_lit: index == open.cursor,
            target: choosing(index),
        };
        button.draw(self.grid, self.style);
    }
}
