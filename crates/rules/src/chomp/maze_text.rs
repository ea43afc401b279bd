//! One maze as text, in plain or 1990 notation, and the checks on it.

use std::fmt::{self, Display};

use super::maze::MazeGrid;
use super::{Cell, Maze, Tile};
use crate::text::{ParseError, TextLine};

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
            let tile_mark = match self.tile(cell) {
                Some(Tile::Dot) => '.',
                Some(Tile::PowerDot) => 'o',
                Some(Tile::Empty) => ' ',
                Some(Tile::Wall | Tile::Door) | None => '#',
            };
            write!(out, "{}", fixed_mark(cell).unwrap_or(tile_mark))?;
            if cell.column == Self::COLUMNS - 1 {
                writeln!(out)?;
            }
        }
        Ok(())
    }
}

/// The plain mark that every maze has in this cell of the box or the start.
fn fixed_mark(cell: Cell) -> Option<char> {
    if cell == Maze::START {
        return Some('P');
    }
    let row = usize::try_from(cell.row - BOX_CORNER.row).ok()?;
    let column = usize::try_from(cell.column - BOX_CORNER.column).ok()?;
    let mark = *BOX.get(row)?.get(column)?;
    Some(char::from(mark))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MazeNotation {
    Plain,
    Of1990,
}

impl MazeNotation {
    /// The same cell in plain notation, if it is one.
    fn to_plain(self, mark: char) -> Option<char> {
        match self {
            Self::Plain => match mark {
                '#' | '.' | ' ' | '-' => Some(mark),
                'g' | 'G' => Some('G'),
                'p' | 'P' => Some('P'),
                'o' | 'O' => Some('o'),
                other => LONG_DASHES.contains(&other).then_some('-'),
            },
            Self::Of1990 => match mark {
                'G' | 'P' => Some(mark),
                'O' => Some('o'),
                '+' => Some(' '),
                ' ' => Some('.'),
                'D' => Some('-'),
                '\t' => None,
                _ => Some('#'),
            },
        }
    }
}

/// The rows of one maze, not yet checked.
pub(super) struct UncheckedMaze<'a> {
    pub(super) number: usize,
    pub(super) line: usize,
    pub(super) rows: &'a [TextLine<'a>],
    pub(super) notation: MazeNotation,
}

impl UncheckedMaze<'_> {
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
        let is_unreachable = |cell: Cell| distances.get(cell).flatten().is_none();
        match Maze::cells().find(|&cell| maze.has_dot(cell) && is_unreachable(cell)) {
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
            let cause = format!("wrong size: {} rows, not {ROWS}", self.rows.len());
            return Err(self.error(cell, cause));
        }
        let rows = (0..Maze::ROWS).map(|row| self.marks(row)).collect::<Result<Vec<_>, _>>()?;
        let mut tiles = MazeGrid::filled(Tile::Wall);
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
        if let Some(cause) = fault(cell, mark) {
            return Err(self.error(cell, cause));
        }
        Ok(match mark {
            '#' => Tile::Wall,
            '-' => Tile::Door,
            '.' => Tile::Dot,
            'o' => Tile::PowerDot,
            _ => Tile::Empty,
        })
    }
}

/// Why a plain mark cannot stand in a cell, if it cannot.
fn fault(cell: Cell, mark: char) -> Option<&'static str> {
    const MISPLACED_START: &str = "misplaced start: P belongs in row 10, column 10";
    const MISPLACED_BOX: &str =
        "misplaced box: it must fill rows 6 to 9, columns 7 to 13, as in every maze";

    let on_border =
        [0, Maze::ROWS - 1].contains(&cell.row) || [0, Maze::COLUMNS - 1].contains(&cell.column);
    match fixed_mark(cell) {
        Some(fixed) if fixed == mark => None,
        Some('P') => Some(MISPLACED_START),
        Some(_) => Some(MISPLACED_BOX),
        None => match mark {
            'P' => Some(MISPLACED_START),
            'G' | '-' => Some(MISPLACED_BOX),
            '#' => (cell == Maze::DOORSTEP).then_some("misplaced box: a wall blocks its door"),
            _ => on_border.then_some("open border"),
        },
    }
}

/// The 21 cells of a row, or else how wide it is.
pub(super) fn cells(row: &str) -> Result<Vec<char>, usize> {
    let has_tabs = row.len() <= LONGEST_ROW && row.trim().contains('\t');
    if has_tabs && let Some(cells) = tabbed_cells(row) {
        return Ok(cells);
    }
    if let Some(cells) = trimmed_to_width(row) {
        return Ok(cells);
    }
    for dash in LONG_DASHES {
        if let Some(cells) = trimmed_to_width(&row.replace(dash, "--")) {
            return Ok(cells);
        }
    }
    Err(row.trim().chars().count())
}

/// The cells of a row, if some way of trimming it leaves the right number.
fn trimmed_to_width(row: &str) -> Option<Vec<char>> {
    let cuts = [row.trim(), row.trim_end(), row, row.trim().trim_matches('`')];
    let fitting = cuts.into_iter().find(|cut| cut.chars().count() == COLUMNS)?;
    Some(fitting.chars().collect())
}

/// The cells of a row in which tabs stand for spaces, or else divide the cells.
fn tabbed_cells(row: &str) -> Option<Vec<char>> {
    for stop in TAB_STOPS {
        if let Some(cells) = trimmed_to_width(&with_tabs_expanded(row, stop)) {
            return Some(cells);
        }
    }
    spreadsheet_cells(row)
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
