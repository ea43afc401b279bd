//! Draws a page of Options: settings with their values between arrows, and links to more.

use super::{GAP, PagePainter, choosing, rule_line};
use crate::base::text;
use crate::draw::grid::Style;
use crate::input::{Move, Target};
use crate::menu::{OpenPage, Row};

/// An arrow, and the space between it and the value.
const ARROW_WIDTH: usize = 2;
const WIDEST_FIELD: usize = 23;

/// The columns of the rows.
#[derive(Clone, Copy)]
struct Columns {
    /// Where the field with a value begins.
    field: usize,
    end: usize,
}

impl PagePainter<'_> {
    pub(super) fn values(&mut self, top: usize, open: &OpenPage) {
        let rows = &open.page.rows;
        let settings = || rows.iter().filter(|row| row.is_adjustable());
        let field = settings().map(|row| text::width(&row.cells[0])).max().unwrap_or(0) + GAP;
        let columns =
            Columns { field, end: (field + WIDEST_FIELD).min(self.width - self.preview_width) };
        // Each setting has a blank line under it, and links stand close together.
        let height = rows.len() + settings().count();
        let mut line = if top + height < rule_line(&open.page) { top + 1 } else { top };
        for (index, row) in rows.iter().enumerate() {
            self.target(line, 0, columns.end, choosing(index));
            if row.is_adjustable() {
                self.setting(line, columns, open, index);
                line += 2;
            } else {
                self.link(line, columns, row, index == open.cursor);
                line += 1;
            }
        }
    }

    fn setting(
        &mut self,
        line: usize,
        Columns { field, end }: Columns,
        open: &OpenPage,
        index: usize,
    ) {
        let cells = &open.page.rows[index].cells;
        let lit = self.style.accent.reversed();
        let [label, arrows, value] = if index == open.cursor {
            [self.style.accent, lit, lit]
        } else {
            [Style::PLAIN, self.style.rule, Style::PLAIN]
        };
        let inside = end - field - 2 * ARROW_WIDTH;
        self.print(line, 0, &cells[0], label);
        self.print(line, field, &format!("< {} >", " ".repeat(inside)), arrows);
        let at = self.at(line, field + ARROW_WIDTH);
        self.grid.print_centred(at, inside as i32, &cells[1], value);

        // An arrow itself is a small thing to hit.
        let target = |step: Move| Target::OnPage { row: Some(index), step };
        self.target(line, field - GAP, GAP + ARROW_WIDTH, target(Move::Left));
        self.target(line, field + ARROW_WIDTH, inside + ARROW_WIDTH, target(Move::Right));
    }

    fn link(&mut self, line: usize, columns: Columns, row: &Row, is_in_hand: bool) {
        let style = if is_in_hand { self.style.accent.reversed() } else { self.style.quiet };
        self.print(line, 0, &text::padded(&format!("{}...", row.cells[0]), columns.end), style);
    }
}
