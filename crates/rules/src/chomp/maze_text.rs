//! One maze as text, in plain or 1990 notation, and the checks on it.

use std::fmt::{self, Display};

use super::maze::Grid;
use super::{Cell, Maze, Tile};
use crate::text::{Line, ParseError};

pub(super) const ROWS: usize = Maze::ROWS as usize;
pub(super) const COLUMNS: usize = Maze::COLUMNS as usize;
/// No row is nearly so many bytes long, however it was spaced.
const LONGEST_ROW: usize = 1000;
const TAB_STOPS: [usize; 2] = [8, 4];
/// The em and the en dash. Only a row's width tells whether one was typed as `-` or as `--`.
pub(super) const LONG_DASHES: [char; 2] = ['\u{2014}', '\u{2013}'];
pub(super) const MOST_MAZES: usize = 1000;

const BOX: [&[u8; 7]; 4] = [b"###-###", b"#     #", b"#GGGG #", b"#######"];
const BOX_CORNER: Cell = Cell { column: 7, row: 6 };

/// Writes the 16 rows in plain notation.
impl Display for Maze {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in Self::cells() {
            let mark = fixed_mark(cell).unwrap_or(match self.tile(cell) {
                Some(Tile::Dot) => '.',
                Some(Tile::PowerDot) => 'o',
                Some(Tile::Empty) => ' ',
                _ => '#',
            });
            write!(out, "{mark}{}", if cell.column == Self::COLUMNS - 1 { "\n" } else { "" })?;
        }
        Ok(())
    }
}

/// The plain mark that every maze has in this cell of the box or the start.
fn fixed_mark(cell: Cell) -> Option<char> {
    if cell == Maze::START {
        return Some('P');
    }
    let row = BOX.get((cell.row - BOX_CORNER.row) as usize)?;
    row.get((cell.column - BOX_CORNER.column) as usize).copied().map(char::from)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Plain,
    Of1990,
}

impl Notation {
    /// The same cell in plain notation, if it is one.
    fn to_plain(self, mark: char) -> Option<char> {
        match (self, mark) {
            (Self::Plain, '#' | '.' | ' ' | '-') | (Self::Of1990, 'G' | 'P') => Some(mark),
            (Self::Plain, 'g' | 'G' | 'p' | 'P') => Some(mark.to_ascii_uppercase()),
            (Self::Plain, 'o' | 'O') | (Self::Of1990, 'O') => Some('o'),
            (Self::Of1990, '+') => Some(' '),
            (Self::Plain, _) => LONG_DASHES.contains(&mark).then_some('-'),
            (Self::Of1990, '\t') => None,
            (Self::Of1990, ' ') => Some('.'),
            (Self::Of1990, 'D') => Some('-'),
            (Self::Of1990, _) => Some('#'),
        }
    }
}

/// The rows of one maze, not yet checked.
pub(super) struct Draft<'a> {
    pub(super) number: usize,
    pub(super) line: usize,
    pub(super) rows: &'a [Line<'a>],
    pub(super) notation: Notation,
}

impl Draft<'_> {
    fn error(&self, cell: Cell, cause: impl Display) -> ParseError {
        let row = self.rows.get(cell.row as usize).or(self.rows.last());
        let place = format!("maze {}, row {}, column {}", self.number, cell.row, cell.column);
        ParseError::new(row.map_or(self.line, |row| row.number), format!("{place}: {cause}"))
    }

    pub(super) fn winnable(&self) -> Result<Maze, ParseError> {
        let maze = self.playable()?;
        if maze.dots_left() == 0 {
            return Err(self.error(Cell { column: 0, row: 0 }, "no dots in the whole maze"));
        }
        let distances = maze.distances_from(Maze::START);
        match Maze::cells().find(|&cell| maze.has_dot(cell) && distances.get(cell) == Some(None)) {
            Some(cell) => Err(self.error(cell, "unreachable dot")),
            None => Ok(maze),
        }
    }

    pub(super) fn playable(&self) -> Result<Maze, ParseError> {
        if self.number > MOST_MAZES {
            return Err(ParseError::new(self.line, format!("more than {MOST_MAZES} mazes")));
        }
        if self.rows.len() != ROWS {
            let cell = Cell { column: 0, row: self.rows.len().min(ROWS) as i32 };
            return Err(
                self.error(cell, format!("wrong size: {} rows, not {ROWS}", self.rows.len()))
            );
        }
        let rows = (0..Maze::ROWS).map(|row| self.marks(row)).collect::<Result<Vec<_>, _>>()?;
        let mut tiles = Grid::filled(Tile::Wall);
        for (cell, &mark) in Maze::cells().zip(rows.iter().flatten()) {
            tiles.set(cell, self.tile(cell, mark)?);
        }
        Ok(Maze::new(tiles))
    }

    fn marks(&self, row: i32) -> Result<Vec<char>, ParseError> {
        cells(self.rows[row as usize].text).map_err(|width| {
            let cell = Cell { column: width.min(COLUMNS) as i32, row };
            self.error(cell, format!("wrong size: {width} columns, not {COLUMNS}"))
        })
    }

    fn tile(&self, cell: Cell, written: char) -> Result<Tile, ParseError> {
        let Some(mark) = self.notation.to_plain(written) else {
            return Err(self.error(cell, format!("unknown character {written:?}")));
        };
        let on_border = [0, Maze::ROWS - 1].contains(&cell.row)
            || [0, Maze::COLUMNS - 1].contains(&cell.column);
        let fault = match (fixed_mark(cell), mark) {
            (Some(fixed), _) if fixed == mark => None,
            (Some('P'), _) | (None, 'P') => Some("misplaced start: P belongs in row 10, column 10"),
            (Some(_), _) | (None, 'G' | '-') => {
                Some("misplaced box: it must fill rows 6 to 9, columns 7 to 13, as in every maze")
            }
            (None, '#') if cell == Maze::DOORSTEP => Some("misplaced box: a wall blocks its door"),
            (None, _) if on_border && mark != '#' => Some("open border"),
            (None, _) => None,
        };
        match (fault, mark) {
            (Some(cause), _) => Err(self.error(cell, cause)),
            (None, '#') => Ok(Tile::Wall),
            (None, '-') => Ok(Tile::Door),
            (None, '.') => Ok(Tile::Dot),
            (None, 'o') => Ok(Tile::PowerDot),
            (None, _) => Ok(Tile::Empty),
        }
    }
}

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
