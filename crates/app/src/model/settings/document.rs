//! The headings and entries of the settings file, and where each stands.
//!
//! The file is TOML, but each line is read by itself as far as it can be, so that a slip in one
//! leaves the others as they were meant.

use std::ops::Range;

use super::address::{Address, nearest};
use super::cursor::{Cursor, Written};
use super::literal::{self, is_gap, is_line_end};

/// How a line that means nothing begins, in the formats that people know.
const REMARKS: [&str; 7] = ["#", ";", "//", "--", "!", "%", "```"];
/// Headings that people give to the settings of no section.
const TOP_HEADINGS: [&str; 4] = ["general", "common", "settings", "xclassics"];
const DEEPEST_BRACES: usize = 3;

pub(super) enum Item<'a> {
    Heading(Heading),
    Entry(Entry<'a>),
    /// A line that is neither, and where it begins.
    Stray(usize),
}

pub(super) struct Heading {
    pub(super) name: String,
    pub(super) address: Address,
    pub(super) start: usize,
}

pub(super) struct Entry<'a> {
    pub(super) name: String,
    /// That of the heading or the braces that it is under.
    pub(super) section: Address,
    pub(super) address: Address,
    pub(super) written: Written<'a>,
    pub(super) start: usize,
    pub(super) value: Range<usize>,
    pub(super) is_in_braces: bool,
}

/// Shows `visit` each item of a text in turn. `headings` are those that have a meaning.
pub(super) fn scan<'a>(text: &'a str, headings: &[String], visit: impl FnMut(Item<'a>)) {
    let last_brace = text.rfind('}').unwrap_or(0);
    let mut scanner = Scanner { cursor: Cursor::new(text), headings, last_brace, visit };
    let mut section = Address::default();
    while !scanner.cursor.rest().is_empty() {
        scanner.cursor.skip(|mark| is_gap(mark) || is_line_end(mark) || mark == '>');
        if let Some(heading) = scanner.heading() {
            section = heading.address.clone();
            (scanner.visit)(Item::Heading(heading));
            scanner.cursor.skip(is_gap);
        }
        let (rest, start) = (scanner.cursor.rest(), scanner.cursor.at);
        if !literal::is_idle(rest) && !is_remark(rest) && !scanner.entry(&section, 0) {
            (scanner.visit)(Item::Stray(start));
        }
        scanner.cursor.next_line();
    }
}

fn is_remark(line: &str) -> bool {
    REMARKS.iter().any(|mark| line.starts_with(mark))
}

struct Scanner<'a, 'b, Visit> {
    cursor: Cursor<'a>,
    headings: &'b [String],
    last_brace: usize,
    visit: Visit,
}

impl<'a, Visit: FnMut(Item<'a>)> Scanner<'a, '_, Visit> {
    /// Takes whatever is meant as a heading, even with its brackets lost or its name misspelt:
    /// otherwise the entries below it would go to the section above.
    fn heading(&mut self) -> Option<Heading> {
        let (mut ahead, start) = (self.cursor, self.cursor.at);
        if is_remark(ahead.rest()) {
            return None;
        }
        let is_opened = ahead.take("[");
        ahead.skip(|mark| is_gap(mark) || mark == '[');
        let is_quoted = literal::starts_with_quote(ahead.rest());
        let name = ahead.name(&[']']);
        ahead.skip(is_gap);
        let is_closed = ahead.take("]");
        let has_separator = !is_closed && ahead.separator();
        ahead.skip(|mark| is_gap(mark) || mark == ']');
        let is_alone = literal::is_idle(ahead.rest()) || is_remark(ahead.rest());

        let mut address = Address::of(&[&name]);
        let is_near_one = || {
            address.as_str() == "keys" || nearest(&name, self.headings, |it| it.as_str()).is_some()
        };
        let is_heading = if is_opened || is_closed {
            // The rest of a damaged list has brackets too.
            let is_worded = !is_quoted && !address.as_str().is_empty();
            (is_alone || is_opened && !has_separator) && (is_worded || is_near_one())
        } else {
            is_alone && is_near_one()
        };
        if !is_heading {
            return None;
        }
        if TOP_HEADINGS.contains(&address.as_str()) {
            address = Address::default();
        }
        self.cursor = ahead;
        Some(Heading { name, address, start })
    }

    /// Takes an entry, if one is next. `depth` counts the braces around it.
    fn entry(&mut self, section: &Address, depth: usize) -> bool {
        let stops: &[char] = if depth > 0 { &[',', '}'] } else { &[] };
        let (mut ahead, start) = (self.cursor, self.cursor.at);
        let mut name = ahead.name(stops);
        if !ahead.separator() {
            // As in `ghost yes`. More words than two are a sentence.
            let words = ahead.since(start);
            ahead = self.cursor;
            ahead.skip(|mark| mark.is_alphanumeric() || "-_".contains(mark));
            name = ahead.since(start).to_owned();
            let value = words.get(name.len()..).unwrap_or_default();
            let is_one = value.starts_with(is_gap)
                && (literal::starts_with_quote(value.trim()) || !value.trim().contains(is_gap));
            if !is_one || depth > 0 {
                return false;
            }
            ahead.skip(is_gap);
        }
        let address = section.and(&name);
        if !name.contains(char::is_alphanumeric) {
            return false;
        }
        self.cursor = ahead;
        let (written, value) = if depth < DEEPEST_BRACES && self.cursor.take("{") {
            self.braces(&address, depth + 1);
            (Written::Table, ahead.at..self.cursor.at)
        } else {
            self.cursor.value(stops)
        };
        let (section, is_in_braces) = (section.clone(), depth > 0);
        let entry = Entry { name, section, address, written, start, value, is_in_braces };
        (self.visit)(Item::Entry(entry));
        true
    }

    /// Takes the entries after a `{`. With no `}`, they end with their line.
    fn braces(&mut self, section: &Address, depth: usize) {
        let mut may_go_on = true;
        loop {
            let before = self.cursor;
            let is_on_a_new_line = self.cursor.skip_blank_lines();
            let is_still_inside = !is_on_a_new_line
                || may_go_on
                    && self.cursor.at < self.last_brace
                    && !self.cursor.rest().starts_with('[');
            if self.cursor.take("}") {
                return;
            }
            may_go_on = self.cursor.take(",");
            if may_go_on || is_still_inside && self.entry(section, depth) {
                continue;
            }
            let start = self.cursor.at;
            self.cursor.skip(|mark| !is_line_end(mark) && !",}".contains(mark));
            if is_on_a_new_line || self.cursor.at == start {
                self.cursor = before;
                return;
            }
            (self.visit)(Item::Stray(start));
        }
    }
}
