//! Finding the rows of mazes among other text, or in C source such as the 1990 `maze.c`.

use std::collections::BTreeSet;
use std::iter::Peekable;
use std::str::Chars;

use super::maze_text::{COLUMNS, LONG_DASHES, MOST_MAZES, MazeNotation, ROWS, cells};
use crate::text::{self, TextLine};

/// So many rows are enough to find the maze that is one too many. Readers gather no more.
const MOST_ROWS: usize = (MOST_MAZES + 1) * ROWS;
/// The row in which the ghosts start, which tells where a maze is.
const GHOST_ROW: usize = 8;
/// A line whose width is this close may be a row with a slip in it.
const WIDTH_SLACK: usize = 4;
const PLAIN_MARKS: &str = "#.oO-gGpP";
/// The letters of the 1990 mazes, walls included.
const LETTERS_OF_1990: &str = "qweasdzxcvoOGPD";
/// A line with so many different letters that no 1990 maze has is words, and not a row.
const FEWEST_OTHER_LETTERS: usize = 3;
/// A list counts as maze rows if it has this many strings of about the right width. Being lax
/// here lets a maze with a slip in it be reported, rather than skipped as other code.
const FEWEST_ROWS: usize = 8;

fn is_near_the_width(width: usize) -> bool {
    width.abs_diff(COLUMNS) <= WIDTH_SLACK
}

/// The notation of a text, which is known by what fills the box.
pub(super) fn notation(source: &str) -> MazeNotation {
    let has = |marks: &str| {
        let mut lines = text::lines(source).filter(|line| !line.is_comment());
        lines.any(|line| line.text.contains(marks))
    };
    let is_of_1990 = has("GGGG+") || (!has("GGGG #") && has("++") && has("D"));
    if is_of_1990 { MazeNotation::Of1990 } else { MazeNotation::Plain }
}

/// The rows in a text, in the groups that blank lines and other text make of them.
pub(super) fn groups(source: &str, notation: MazeNotation) -> Vec<Vec<TextLine<'_>>> {
    // In 1990 notation, the mark of quoted mail can also be a wall.
    let is_quoted = notation == MazeNotation::Plain || text::lines(source).any(is_quoted_ghost_row);
    let lines = text::lines(source).map(|line| if is_quoted { unquoted(line) } else { line });
    let mut lines = lines.filter(|line| !line.is_comment());

    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut rows = 0;
    while rows < MOST_ROWS
        && let Some(line) = lines.next()
    {
        let is_within_a_maze = rows % ROWS != 0;
        let is_row = match LineKind::of(line, notation) {
            LineKind::Row => true,
            LineKind::AsWideAsARow => {
                let mut following = lines.clone().filter(|line| !line.is_blank());
                is_within_a_maze || following.nth(GHOST_ROW - 1).is_some_and(has_ghosts)
            }
            LineKind::Text if is_within_a_maze && !group.is_empty() => lines
                .clone()
                .next()
                .is_some_and(|next| LineKind::of(next, notation) == LineKind::Row),
            LineKind::Text | LineKind::Blank => false,
        };
        if is_row {
            group.push(line);
            rows += 1;
        } else if !group.is_empty() {
            groups.push(std::mem::take(&mut group));
        }
    }
    if !group.is_empty() {
        groups.push(group);
    }
    groups
}

/// Whether a line is the ghosts' row behind a `>` that cannot be a wall, since the width is wrong.
fn is_quoted_ghost_row(line: TextLine<'_>) -> bool {
    let has_quote_mark = unquoted(line).text != line.text;
    has_quote_mark && has_ghosts(line) && cells(line.text).is_err()
}

/// A line without the `>` that quotes it. Only this reader can tell that mark from a wall.
fn unquoted(mut line: TextLine<'_>) -> TextLine<'_> {
    while let Some(rest) = line.text.trim_start().strip_prefix('>') {
        line.text = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

fn has_ghosts(line: TextLine<'_>) -> bool {
    line.text.to_ascii_uppercase().contains("GGGG")
}

/// What a line is, as far as can be told without its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Blank,
    /// A row, sound or damaged.
    Row,
    /// Words, or a row of unusual walls.
    AsWideAsARow,
    Text,
}

impl LineKind {
    fn of(line: TextLine<'_>, notation: MazeNotation) -> Self {
        if line.is_blank() {
            return Self::Blank;
        }
        let width = match cells(line.text) {
            Ok(_) => COLUMNS,
            Err(wrong_width) => wrong_width,
        };
        let marks = line.text.replace(LONG_DASHES, "-");
        let marks = marks.trim();
        let is_row = is_like_a_plain_row(marks, width)
            || (notation == MazeNotation::Of1990 && is_like_a_1990_row(marks, width))
            || (is_near_the_width(width) && has_ghosts(line));
        if is_row {
            Self::Row
        } else if width == COLUMNS {
            Self::AsWideAsARow
        } else {
            Self::Text
        }
    }
}

fn is_like_a_plain_row(text: &str, width: usize) -> bool {
    let inked = || text.chars().filter(|mark| !mark.is_whitespace());
    let strange = inked().filter(|&mark| !PLAIN_MARKS.contains(mark)).count();
    let is_mostly_marks = 2 * strange < inked().count() && text.contains(['#', '.']);
    let is_all_marks = strange == 0 && text.contains('#');
    is_all_marks || (is_near_the_width(width) && is_mostly_marks)
}

fn is_like_a_1990_row(text: &str, width: usize) -> bool {
    let is_other = |&mark: &char| mark.is_alphanumeric() && !LETTERS_OF_1990.contains(mark);
    if is_near_the_width(width) {
        let other_letters: BTreeSet<char> = text.chars().filter(is_other).collect();
        other_letters.len() < FEWEST_OTHER_LETTERS
    } else {
        let is_walled = text.starts_with(['q', 'a', 'z', '|']) && text.contains(['-', '|']);
        is_walled && !text.chars().any(|mark| is_other(&mark))
    }
}

/// A string literal, without its quotes and escapes.
pub(super) struct Literal {
    line: usize,
    text: String,
}

impl Literal {
    pub(super) fn as_line(&self) -> TextLine<'_> {
        TextLine { number: self.line, text: &self.text }
    }

    fn is_like_a_row(&self) -> bool {
        cells(&self.text).is_ok() || is_near_the_width(self.text.chars().count())
    }
}

/// The lists of string literals that have been read so far, and the one that is still open.
#[derive(Default)]
struct Lists {
    ended: Vec<Vec<Literal>>,
    literals_in_ended: usize,
    open: Vec<Literal>,
    rows_in_open: usize,
}

impl Lists {
    fn add(&mut self, line: TextLine<'_>, text: String) {
        let literal = Literal { line: line.number, text };
        if literal.is_like_a_row() {
            self.rows_in_open += 1;
        }
        if self.literals_in_ended + self.open.len() < MOST_ROWS {
            self.open.push(literal);
        }
    }

    /// Ends the open list, and keeps it if it looks like mazes.
    fn end(&mut self) {
        if self.rows_in_open >= FEWEST_ROWS && !self.open.is_empty() {
            self.literals_in_ended += self.open.len();
            self.ended.push(std::mem::take(&mut self.open));
        }
        self.open.clear();
        self.rows_in_open = 0;
    }
}

/// The lists of string literals that look like mazes.
pub(super) fn lists_in_c(source: &str) -> Vec<Vec<Literal>> {
    let mut lists = Lists::default();
    let mut in_comment = false;
    for line in text::lines(source).map(unquoted) {
        let mut chars = line.text.chars().peekable();
        while let Some(next) = chars.next() {
            if in_comment {
                if next == '*' && chars.next_if_eq(&'/').is_some() {
                    in_comment = false;
                }
            } else if next == '/' && chars.next_if_eq(&'*').is_some() {
                in_comment = true;
            } else if next == '/' && chars.next_if_eq(&'/').is_some() {
                break;
            } else if next == '"' {
                lists.add(line, read_quoted(&mut chars, next));
            } else if next == '\'' {
                // A character literal is skipped, since it may hold a double quote.
                read_quoted(&mut chars, next);
            } else if next != ',' && !next.is_whitespace() {
                lists.end();
            }
        }
    }
    lists.end();
    lists.ended
}

/// Reads as far as `closer`, and returns what came before it, without the escaping backslashes.
fn read_quoted(chars: &mut Peekable<Chars<'_>>, closer: char) -> String {
    let mut text = String::new();
    while let Some(next) = chars.next()
        && next != closer
    {
        if next != '\\' {
            text.push(next);
        } else if let Some(escaped) = chars.next() {
            text.push(escaped);
        }
    }
    text
}
