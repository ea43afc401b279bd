//! Finds the rows of mazes in C source, such as the 1990 `maze.c`.

use std::iter::Peekable;
use std::str::Chars;

use super::Maze;
use crate::text::{self, Line};

/// A list counts as maze rows if it has this many strings of about the right width. Being lax
/// here lets a maze with a slip in it be reported, rather than skipped as other code.
const FEWEST_ROWS: usize = 8;
const WIDTH_SLACK: usize = 4;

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
        self.text.chars().count().abs_diff(Maze::COLUMNS as usize) <= WIDTH_SLACK
    }
}

/// The lists of string literals that look like mazes.
pub(super) fn row_lists(source: &str) -> Vec<Vec<Literal>> {
    let mut lists = Vec::new();
    let mut list: Vec<Literal> = Vec::new();
    let mut end_list = |list: &mut Vec<Literal>| {
        if list.iter().filter(|literal| literal.is_like_a_row()).count() >= FEWEST_ROWS {
            lists.push(std::mem::take(list));
        }
        list.clear();
    };
    let mut in_comment = false;
    for line in text::lines(source) {
        let mut chars = line.text.chars().peekable();
        while let Some(next) = chars.next() {
            match next {
                '*' if in_comment => in_comment = chars.next_if_eq(&'/').is_none(),
                _ if in_comment => {}
                '/' if chars.next_if_eq(&'*').is_some() => in_comment = true,
                '/' if chars.next_if_eq(&'/').is_some() => break,
                '"' => list.push(Literal { line: line.number, text: quoted(&mut chars, next) }),
                '\'' => drop(quoted(&mut chars, next)),
                _ if next == ',' || next.is_whitespace() => {}
                _ => end_list(&mut list),
            }
        }
    }
    end_list(&mut list);
    lists
}

fn quoted(chars: &mut Peekable<Chars<'_>>, quote: char) -> String {
    let mut text = String::new();
    while let Some(next) = chars.next().filter(|&next| next != quote) {
        text.extend(if next == '\\' { chars.next() } else { Some(next) });
    }
    text
}
