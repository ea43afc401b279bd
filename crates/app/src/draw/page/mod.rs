//! Draws any page into a grid.

mod buttons;
mod table;
mod values;

pub(crate) use buttons::{PICTURE_LINE, picture_columns};

use super::chart::{Chart, ChartColours};
use super::grid::{At, Grid, Style};
use super::page_style::PageStyle;
use crate::base::text::{self, fit, wrap};
use crate::base::theme::Layout;
use crate::input::{Move, Target};
use crate::menu::{Form, Illustration, KeyHint, OpenPage, Page, Trend};

/// The line on which a page's text begins.
pub(crate) const TEXT_TOP: i32 = 2;
const GAP: usize = 2;
const LONGEST_PLAYER: usize = 20;
/// How many times its usual size a large title is.
const TITLE_TIMES: u8 = 2;

/// A place of [`Page::LINES`] lines in a grid, and the page for it.
pub(crate) struct PagePainter<'a> {
    pub(crate) grid: &'a mut Grid,
    pub(crate) corner: At,
    /// At least [`Page::TEXT_WIDTH`].
    pub(crate) width: usize,
    /// So many columns at the right of the rows are left to the game's preview.
    pub(crate) preview_width: usize,
    pub(crate) style: PageStyle,
}

impl PagePainter<'_> {
    pub(crate) fn draw(&mut self, open: &OpenPage, player: &str) {
        let page = &open.page;
        let player = if page.asks_who_plays { "" } else { player };
        let form = self.form_of(page);
        let is_centred = matches!(form, Form::Buttons | Form::SideBySide);
        match self.style.layout {
            Layout::Original => self.original_heading(&page.title, player),
            Layout::Modern => self.modern_heading(&page.title, player, is_centred),
        }
        let mut line = TEXT_TOP as usize;
        for text in &page.text {
            self.print(line, self.indent(text, is_centred), text, Style::PLAIN);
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
        match form {
            Form::Table => self.table(line, open),
            Form::Buttons => self.buttons(line, open),
            Form::SideBySide => self.side_by_side(line, open),
            Form::Values => self.values(line, open),
        }
        self.scroll_note(open);
        self.help(open, is_centred);
        self.hints(&page.hints, is_centred);
    }

    /// Buttons need room, and belong to the modern layout. Elsewhere they are the rows of a table.
    fn form_of(&self, page: &Page) -> Form {
        let has_buttons = self.style.layout == Layout::Modern && buttons::fit_on(page);
        if page.form == Form::Buttons && !has_buttons { Form::Table } else { page.form }
    }

    fn original_heading(&mut self, title: &str, player: &str) {
        let player = fit(player, LONGEST_PLAYER);
        let room = self.width - text::width(&player);
        self.print(0, 0, &format!(" {} ", fit(title, room - 4)), self.style.accent.reversed());
        if !self.style.has_top {
            self.print(0, room, &player, self.style.quiet);
            self.rule(1);
        } else if !player.is_empty() {
            self.print(0, room - 2, &format!(" {player} "), self.style.quiet);
        }
    }

    /// The player's name gives way to a long title.
    fn modern_heading(&mut self, title: &str, player: &str, is_centred: bool) {
        let large_width = usize::from(TITLE_TIMES) * title.len();
        let is_large = self.style.is_in_window && title.is_ascii() && large_width <= self.width;
        let width = if is_large { large_width } else { text::width(title).min(self.width) };
        let column = if is_centred { (self.width - width) / 2 } else { 0 };
        if is_large {
            let at = At { row: self.corner.row - 1, ..self.at(0, column) };
            self.grid.print_large(at, title, TITLE_TIMES, Style::PLAIN);
        } else {
            self.print(0, column, title, self.style.accent);
        }
        let player = fit(player, LONGEST_PLAYER);
        let player_column = self.width - text::width(&player);
        if column + width + GAP <= player_column {
            self.print(0, player_column, &player, self.style.quiet);
        }
    }

    /// The modern layout leaves a blank line in its place.
    fn rule(&mut self, line: usize) {
        if self.style.layout == Layout::Original {
            self.print(line, 0, &self.style.stroke.to_string().repeat(self.width), self.style.rule);
        }
    }

    /// The modern layout keeps its accent for what is in hand.
    fn key_style(&self) -> Style {
        match self.style.layout {
            Layout::Original => self.style.accent,
            Layout::Modern => Style::PLAIN,
        }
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

    /// Draws the rule under the rows, and says on it which of them are in view.
    fn scroll_note(&mut self, open: &OpenPage) {
        let rule = rule_line(&open.page);
        self.rule(rule);
        let in_view = open.in_view();
        let count = open.page.rows.len();
        if in_view.len() < count {
            let note = format!(" {} to {} of {count} ", in_view.start + 1, in_view.end);
            let column = self.width - note.len() - GAP;
            self.print(rule, column, &note, self.style.quiet);
            let step = if in_view.end < count { Move::PageDown } else { Move::First };
            self.target(rule, column, note.len(), Target::OnPage { row: None, step });
        }
    }

    /// Draws the page's message, or else the help of the row in hand.
    fn help(&mut self, open: &OpenPage, is_centred: bool) {
        let page = &open.page;
        let (text, style) = match (&open.message, page.rows.get(open.cursor)) {
            (Some(message), _) if message.is_fault() => (message.brief(), self.style.alert),
            (Some(message), _) => (message.brief(), self.style.accent),
            (None, Some(row)) => (row.help.clone(), self.style.quiet),
            (None, None) => return,
        };
        // On a page with no room for help, a message lies on the rule.
        let room = page.help_lines().saturating_sub(1).max(1);
        let first = if page.help_lines() == 0 { rule_line(page) } else { rule_line(page) + 1 };
        for (line, text) in (first..).zip(wrap(&[text], self.width, room).concat()) {
            self.print(line, self.indent(&text, is_centred), &text, style);
        }
    }

    fn hints(&mut self, hints: &[KeyHint], is_centred: bool) {
        let last = Page::LINES - 1;
        let in_words = |hint: &KeyHint| format!("{} {}", hint.keys, hint.what);
        let all = Vec::from_iter(hints.iter().map(in_words)).join(&" ".repeat(GAP));
        let mut column = self.indent(&all, is_centred);
        for hint in hints {
            let length = text::width(&in_words(hint));
            if column + length > self.width {
                break;
            }
            self.print(last, column, &hint.keys, self.key_style());
            self.print(last, column + text::width(&hint.keys) + 1, hint.what, self.style.quiet);
            self.target(last, column, length, Target::OnPage { row: None, step: hint.step });
            column += length + GAP;
        }
    }

    fn indent(&self, text: &str, is_centred: bool) -> usize {
        if is_centred { self.width.saturating_sub(text::width(text)) / 2 } else { 0 }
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

/// The line between the rows and the help.
fn rule_line(page: &Page) -> usize {
    Page::LINES - 2 - page.help_lines()
}

/// What a click on a row does.
fn choosing(row: usize) -> Target {
    Target::OnPage { row: Some(row), step: Move::Choose }
}
