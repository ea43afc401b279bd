//! Finds the rows of mazes in C source, such as the 1990 `maze.c`.

use std::iter::Peekable;
use std::str::Chars;

use super::maze_draft::MOST_ROWS;
use super::maze_rows;
use crate::text::{self, Line};

/// A list counts as maze rows if it has this many strings of about the right width. Being lax
/// here lets a maze with a slip in it be reported, rather than skipped as other code.
const FEWEST_ROWS: usize = 8;

/// A string literal, without its quotes and escapes.
pub(super) struct Literal {
    line: usize,
    text: String,
}

impl Literal {
    pub(super) fn as_line(&self) -> Line<'_> {
        Line { number: self.line, text: &self.text }
    }

    fn is_like_a_row(&self) -> bool {
        let cells = maze_rows::cells(&self.text);
        cells.err().is_none_or(|_| maze_rows::is_near_the_width(self.text.chars().count()))
    }
}

#[derive(Default)]
struct Lists {
    ended: Vec<Vec<Literal>>,
    literals_in_ended: usize,
    open: Vec<Literal>,
    rows_in_open: usize,
}

impl Lists {
    fn add(&mut self, line: Line<'_>, text: String) {
        let literal = Literal { line: line.number, text };
        self.rows_in_open += usize::from(literal.is_like_a_row());
        if self.literals_in_ended + self.open.len() < MOST_ROWS {
            self.open.push(literal);
        }
    }

    fn end(&mut self) {
        if std::mem::take(&mut self.rows_in_open) >= FEWEST_ROWS && !self.open.is_empty() {
            self.literals_in_ended += self.open.len();
            self.ended.push(std::mem::take(&mut self.open));
        }
        self.open.clear();
    }
}

/// The lists of string literals that look like mazes.
pub(super) fn row_lists(source: &str) -> Vec<Vec<Literal>> {
    let mut lists = Lists::default();
    let mut in_comment = false;
    for line in text::lines(source).map(maze_rows::unquoted) {
        let mut chars = line.text.chars().peekable();
        while let Some(next) = chars.next() {
            match next {
                '*' if in_comment => in_comment = chars.next_if_eq(&'/').is_none(),
                _ if in_comment => {}
                '/' if chars.next_if_eq(&'*').is_some() => in_comment = true,
                '/' if chars.next_if_eq(&'/').is_some() => break,
                '"' => lists.add(line, quoted(&mut chars, next)),
                '\'' => drop(quoted(&mut chars, next)),
                _ if next == ',' || next.is_whitespace() => {}
                _ => lists.end(),
            }
        }
    }
    lists.end();
    lists.ended
}

fn quoted(chars: &mut Peekable<Chars<'_>>, closer: char) -> String {
    let mut text = String::new();
    while let Some(next) = chars.next().filter(|&next| next != closer) {
        text.extend(if next == '\\' { chars.next() } else { Some(next) });
    }
    text
}
