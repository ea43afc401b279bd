//! A place in the text of the settings file, and the names and values that can be taken there.

use std::ops::Range;

use super::literal::{self, is_gap, is_line_end};

/// The longest first. Those of two marks count only before a space, since `=` can be a value.
const SEPARATORS: [&str; 5] = ["== ", ":= ", "=> ", "=", ":"];
const LONGEST_DOTTED_NAME: usize = 100;

/// A value as it stands in the file, quotes and all.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Written<'a> {
    /// Empty, if nothing follows the name.
    One(&'a str),
    List(Vec<&'a str>),
    /// Other entries, in braces.
    Table,
    /// With what the writer should do about it.
    Broken(&'static str),
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub(super) fn rest(self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn since(self, start: usize) -> &'a str {
        &self.text[start..self.at]
    }

    pub(super) fn skip(&mut self, skips: impl Fn(char) -> bool) {
        self.at = self.text.len() - self.rest().trim_start_matches(skips).len();
    }

    /// Steps over `marks`, if they come next.
    pub(super) fn take(&mut self, marks: &str) -> bool {
        let is_next = self.rest().starts_with(marks);
        self.at += if is_next { marks.len() } else { 0 };
        is_next
    }

    pub(super) fn next_line(&mut self) {
        self.skip(|mark| !is_line_end(mark));
        self.take("\r");
        self.take("\n");
    }

    /// Steps over spaces, comments and the ends of lines. Says whether it left the line.
    pub(super) fn skip_blank_lines(&mut self) -> bool {
        let start = self.at;
        self.skip(is_gap);
        while self.rest().starts_with(['#', '\n', '\r']) {
            self.next_line();
            self.skip(is_gap);
        }
        self.since(start).contains(is_line_end)
    }

    /// Takes a name up to a separator, a comment, the end of the line or one of `stops`. Its
    /// quoted parts are worked out.
    pub(super) fn name(&mut self, stops: &[char]) -> String {
        let mut name = String::new();
        let mut may_open_quotes = true;
        let mut end = self.at;
        while let Some(mark) = self.rest().chars().next() {
            if is_line_end(mark) || "=:#".contains(mark) || stops.contains(&mark) {
                break;
            }
            let start = self.at;
            let quoted = may_open_quotes.then(|| literal::quoted_length(self.rest())).flatten();
            self.at += quoted.unwrap_or(mark.len_utf8());
            name.push_str(&literal::text(self.since(start)));
            if !is_gap(mark) {
                // Only the first few parts are tried, or a line of quotes would take for ever.
                may_open_quotes = mark == '.' && name.len() < LONGEST_DOTTED_NAME;
                end = self.at;
            }
        }
        self.at = end;
        name
    }

    /// Takes the `=` after a name, or whatever stands for it, and the space around it.
    pub(super) fn separator(&mut self) -> bool {
        let mut ahead = *self;
        ahead.skip(is_gap);
        let is_there = SEPARATORS.iter().any(|separator| ahead.take(separator));
        if is_there {
            ahead.skip(is_gap);
            *self = ahead;
        }
        is_there
    }

    /// Takes a value that is no table. In braces, `stops` end it.
    pub(super) fn value(&mut self, stops: &[char]) -> (Written<'a>, Range<usize>) {
        let start = self.at;
        let mut written = if self.take("[") { self.list() } else { self.scalars(stops) };
        if stops.is_empty() && !literal::is_idle(self.rest()) {
            self.skip(is_gap);
            self.bare(stops);
            written = Written::Broken("has text after its value: begin a comment with #");
        }
        (written, start..self.at)
    }

    /// One value or, on a line of their own, several in quotes.
    fn scalars(&mut self, stops: &[char]) -> Written<'a> {
        if literal::quoted_length(self.rest()).is_none() {
            let bare = self.bare(stops);
            // Whether a comment follows cannot be told.
            let is_unclosed = literal::starts_with_quote(bare) && self.is_before_a_comment();
            let unclosed = Written::Broken("lacks its closing quote");
            return if is_unclosed { unclosed } else { Written::One(bare) };
        }
        let mut items = Vec::new();
        let mut ahead = *self;
        while let Some(item) = ahead.quoted().filter(|_| items.is_empty() || stops.is_empty()) {
            items.push(item);
            *self = ahead;
            ahead.skip(|mark| is_gap(mark) || mark == ',');
        }
        if let [only] = items[..] { Written::One(only) } else { Written::List(items) }
    }

    fn is_before_a_comment(mut self) -> bool {
        self.skip(is_gap);
        self.take("#")
    }

    fn quoted(&mut self) -> Option<&'a str> {
        let start = self.at;
        self.at += literal::quoted_length(self.rest())?;
        Some(self.since(start))
    }

    fn bare(&mut self, stops: &[char]) -> &'a str {
        let start = self.at;
        self.at += literal::bare_length(self.rest(), stops);
        self.since(start)
    }

    /// The items after a `[`. With no `]`, they end before the first line that is something else.
    fn list(&mut self) -> Written<'a> {
        let mut items = Vec::new();
        let mut ahead = *self;
        loop {
            let is_on_a_new_line = ahead.skip_blank_lines();
            if ahead.take("]") {
                *self = ahead;
                return Written::List(items);
            } else if !ahead.take(",") {
                if literal::starts_with_quote(ahead.rest()) && ahead.clone().quoted().is_none() {
                    ahead.bare(&[]);
                    *self = ahead;
                    return Written::Broken("lacks a closing quote");
                }
                let item = ahead.quoted().unwrap_or_else(|| ahead.bare(&[',', ']']));
                if item.is_empty() || is_on_a_new_line && !ahead.follows_an_item(item) {
                    break;
                }
                items.push(item);
            }
            *self = ahead;
        }
        if items.is_empty() { Written::Broken("lacks its closing ]") } else { Written::List(items) }
    }

    /// Whether what was just taken, at the start of a line, belongs to a list.
    fn follows_an_item(mut self, item: &str) -> bool {
        if literal::starts_with_quote(item) {
            return !self.separator();
        }
        self.skip_blank_lines();
        !item.contains(['[', '=', ':']) && self.rest().starts_with([',', ']'])
    }
}
