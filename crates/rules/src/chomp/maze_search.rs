//! Finding the rows of mazes among other text, or in C source such as the 1990 `maze.c`.

use std::collections::BTreeSet;
use std::iter::Peekable;
use std::str::Chars;

use super::maze_text::{COLUMNS, LONG_DASHES, MOST_MAZES, Notation, ROWS, cells};
use crate::text::{self, Line};

/// Enough to find the maze that is one too many. Readers gather no more.
const MOST_ROWS: usize = (MOST_MAZES + 1) * ROWS;
/// The row in which the ghosts start, which tells where a maze is.
const GHOST_ROW: usize = 8;
/// A line whose width is this close may be a row with a slip in it.
const WIDTH_SLACK: usize = 4;
const PLAIN_MARKS: &str = "#.oO-gGpP";
/// The letters of the 1990 mazes, walls included.
const LETTERS_OF_1990: &str = "qweasdzxcvoOGPD";
/// So many other letters make words.
const FEWEST_OTHER_LETTERS: usize = 3;
/// A list counts as maze rows if it has this many strings of about the right width. Being lax
/// here lets a maze with a slip in it be reported, rather than skipped as other code.
const FEWEST_ROWS: usize = 8;

fn is_near_the_width(width: usize) -> bool {
    width.abs_diff(COLUMNS) <= WIDTH_SLACK
}

/// The notation of a text, which is known by what fills the box.
pub(super) fn notation(source: &str) -> Notation {
    let has = |marks: &str| {
        let mut lines = text::lines(source).filter(|line| !line.is_comment());
        lines.any(|line| line.text.contains(marks))
    };
    let is_of_1990 = has("GGGG+") || !has("GGGG #") && has("++") && has("D");
    if is_of_1990 { Notation::Of1990 } else { Notation::Plain }
}

/// The rows in a text, in the groups that blank lines and other text make of them.
pub(super) fn groups(source: &str, notation: Notation) -> Vec<Vec<Line<'_>>> {
    // In 1990 notation, the mark of quoted mail can also be a wall.
    let is_quoted = notation == Notation::Plain
        || text::lines(source).any(|line| {
            unquoted(line).text != line.text && has_ghosts(line) && cells(line.text).is_err()
        });
    let lines = text::lines(source).map(|line| if is_quoted { unquoted(line) } else { line });
    let mut lines = lines.filter(|line| !line.is_comment());

    let (mut groups, mut group, mut rows) = (Vec::new(), Vec::new(), 0);
    while let Some(line) = lines.next().filter(|_| rows < MOST_ROWS) {
        let is_within_a_maze = rows % ROWS != 0;
        let is_row = match Look::of(line, notation) {
            Look::Row => true,
            Look::AsWideAsARow => {
                let mut following = lines.clone().filter(|line| !line.is_blank());
                is_within_a_maze || following.nth(GHOST_ROW - 1).is_some_and(has_ghosts)
            }
            Look::Text if is_within_a_maze && !group.is_empty() => {
                lines.clone().next().is_some_and(|next| Look::of(next, notation) == Look::Row)
            }
            Look::Text | Look::Blank => false,
        };
        if is_row {
            group.push(line);
            rows += 1;
        } else if !group.is_empty() {
            groups.push(std::mem::take(&mut group));
        }
    }
    groups.extend((!group.is_empty()).then_some(group));
    groups
}

/// Without the `>` of a quoted line. Only this reader can tell that from a wall.
fn unquoted(mut line: Line<'_>) -> Line<'_> {
    while let Some(rest) = line.text.trim_start().strip_prefix('>') {
        line.text = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

fn has_ghosts(line: Line<'_>) -> bool {
    line.text.to_ascii_uppercase().contains("GGGG")
}

/// What a line is, as far as can be told without its neighbours.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Blank,
    /// A row, sound or damaged.
    Row,
    /// Words, or a row of unusual walls.
    AsWideAsARow,
    Text,
}

impl Look {
    fn of(line: Line<'_>, notation: Notation) -> Self {
        if line.is_blank() {
            return Self::Blank;
        }
        let width = cells(line.text).map_or_else(|width| width, |_| COLUMNS);
        let marks = line.text.replace(LONG_DASHES, "-");
        let marks = marks.trim();
        let is_row = is_like_a_plain_row(marks, width)
            || notation == Notation::Of1990 && is_like_a_1990_row(marks, width)
            || is_near_the_width(width) && has_ghosts(line);
        match (is_row, width) {
            (true, _) => Self::Row,
            (false, COLUMNS) => Self::AsWideAsARow,
            (false, _) => Self::Text,
        }
    }
}

fn is_like_a_plain_row(text: &str, width: usize) -> bool {
    let inked = || text.chars().filter(|mark| !mark.is_whitespace());
    let strange = inked().filter(|&mark| !PLAIN_MARKS.contains(mark)).count();
    let is_mostly_marks = 2 * strange < inked().count() && text.contains(['#', '.']);
    strange == 0 && text.contains('#') || is_near_the_width(width) && is_mostly_marks
}

fn is_like_a_1990_row(text: &str, width: usize) -> bool {
    let is_other = |&mark: &char| mark.is_alphanumeric() && !LETTERS_OF_1990.contains(mark);
    if is_near_the_width(width) {
        text.chars().filter(is_other).collect::<BTreeSet<char>>().len() < FEWEST_OTHER_LETTERS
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
    pub(super) fn as_line(&self) -> Line<'_> {
        Line { number: self.line, text: &self.text }
    }

    fn is_like_a_row(&self) -> bool {
        cells(&self.text).is_ok() || is_near_the_width(self.text.chars().count())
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
pub(super) fn lists_in_c(source: &str) -> Vec<Vec<Literal>> {
    let mut lists = Lists::default();
    let mut in_comment = false;
    for line in text::lines(source).map(unquoted) {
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
