//! Finding the rows of mazes among other text, and the cells in a row.

use std::collections::BTreeSet;

use super::maze_draft::{COLUMNS, MOST_ROWS, Notation, ROWS};
use crate::text::{self, Line};

/// The row in which the ghosts start, which tells where a maze is.
const GHOST_ROW: usize = 8;
/// A line whose width is this close may be a row with a slip in it.
const WIDTH_SLACK: usize = 4;
/// No row is nearly so many bytes long, however it was spaced.
const LONGEST_ROW: usize = 1000;
const TAB_STOPS: [usize; 2] = [8, 4];
/// The em and the en dash. Only a row's width tells whether one was typed as `-` or as `--`.
pub(super) const LONG_DASHES: [char; 2] = ['\u{2014}', '\u{2013}'];
const PLAIN_MARKS: &str = "#.oO-gGpP";
/// The letters of the 1990 mazes, walls included.
const LETTERS_OF_1990: &str = "qweasdzxcvoOGPD";
/// So many other letters make words.
const FEWEST_OTHER_LETTERS: usize = 3;

/// The 21 cells of a row, or else how wide it is.
pub(super) fn cells(row: &str) -> Result<Vec<char>, usize> {
    let fitted = |row: &str| {
        let cuts = [row.trim(), row.trim_end(), row, row.trim().trim_matches('`')];
        cuts.into_iter().find(|cut| cut.chars().count() == COLUMNS).map(|it| it.chars().collect())
    };
    let untabbed = || {
        let spaced = TAB_STOPS.iter().find_map(|&stop| fitted(&with_tabs_expanded(row, stop)));
        spaced.or_else(|| spreadsheet_cells(row))
    };
    let with_two_hyphens_for = |dash: char| fitted(&row.replace(dash, "--"));
    let has_tabs = row.len() <= LONGEST_ROW && row.trim().contains('\t');
    has_tabs
        .then(untabbed)
        .flatten()
        .or_else(|| fitted(row))
        .or_else(|| LONG_DASHES.into_iter().find_map(with_two_hyphens_for))
        .ok_or_else(|| row.trim().chars().count())
}

fn with_tabs_expanded(row: &str, stop: usize) -> String {
    let mut expanded: Vec<char> = Vec::new();
    for mark in row.chars() {
        match mark {
            '\t' => expanded.resize((expanded.len() + 1).next_multiple_of(stop), ' '),
            _ => expanded.push(mark),
        }
    }
    expanded.into_iter().collect()
}

fn spreadsheet_cells(row: &str) -> Option<Vec<char>> {
    let cell = |text: &str| if text.is_empty() { Some(' ') } else { text.parse().ok() };
    let cells: Vec<char> = row.trim().split('\t').map(cell).collect::<Option<_>>()?;
    (cells.len() == COLUMNS).then_some(cells)
}

pub(super) fn is_near_the_width(width: usize) -> bool {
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
pub(super) fn unquoted(mut line: Line<'_>) -> Line<'_> {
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
