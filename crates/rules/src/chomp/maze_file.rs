//! Mazes as text, in plain and 1990 notation, and the checks on them.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::c_source::{self, Literal};
use super::maze::Grid;
use super::{Cell, Maze, Tile, level};
use crate::text::{self, Line, ParseError};

pub(super) const ROWS: usize = Maze::ROWS as usize;
const COLUMNS: usize = Maze::COLUMNS as usize;
const MOST_MAZES: usize = 1000;

const BOX: [&[u8; 7]; 4] = [b"###-###", b"#     #", b"#GGGG #", b"#######"];
const BOX_CORNER: Cell = Cell { column: 7, row: 6 };

static BUILT_IN: LazyLock<Mazes> =
    LazyLock::new(|| include_str!("mazes.txt").parse().expect("the built-in mazes are sound"));

/// The mazes of a game: at least one. The default is the six built in.
///
/// [`str::parse`] reads them in plain notation, in 1990 notation, or from C source such as the
/// 1990 `maze.c`, and refuses any that cannot be played and won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mazes(Arc<[Maze]>);

impl Default for Mazes {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Mazes {
    /// All of them, in the order of their file.
    pub fn as_slice(&self) -> &[Maze] {
        &self.0
    }

    /// The maze of a level. Exactly six come in the 1990 order, any other number in rotation.
    pub fn for_level(&self, level: u32) -> &Maze {
        &self.0[level::maze_index(level, self.0.len())]
    }

    /// The mazes that a replay carries. They need only be playable: the game did happen.
    pub(super) fn from_replay<'a>(
        blocks: impl Iterator<Item = (Line<'a>, &'a [Line<'a>])>,
    ) -> Result<Self, ParseError> {
        let drafts = blocks.zip(1..).map(|((first, rows), number)| Draft {
            number,
            line: first.number,
            rows,
            notation: Notation::Plain,
        });
        let mazes = drafts.map(|draft| draft.playable()).collect::<Result<Vec<_>, _>>()?;
        Ok(if mazes.is_empty() { Self::default() } else { Self(mazes.into()) })
    }

    /// Reads groups of rows. Sixteen rows make a maze, however blank lines divide them, but
    /// when that fails the writer's own groups tell best where the slip is.
    fn from_groups(groups: &[Vec<Line<'_>>], notation: Notation) -> Result<Self, ParseError> {
        let rows = groups.concat();
        if rows.is_empty() {
            return Err(ParseError::new(1, "no mazes found"));
        }
        let read = |groups: &mut dyn Iterator<Item = &[Line<'_>]>| {
            let draft = |(rows, number): (&[Line<'_>], usize)| {
                Draft { number, line: rows[0].number, rows, notation }.winnable()
            };
            groups.zip(1..).map(draft).collect::<Result<_, _>>().map(Self)
        };
        let as_grouped = groups.iter().flat_map(|group| {
            let size = if group.len() > ROWS + ROWS / 2 { ROWS } else { group.len() };
            group.chunks(size)
        });
        read(&mut rows.chunks(ROWS)).or_else(|error| {
            if rows.len().is_multiple_of(ROWS) { Err(error) } else { read(&mut { as_grouped }) }
        })
    }
}

impl FromStr for Mazes {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        let lines: Vec<Line<'_>> = text::lines(source).filter(|line| !line.is_comment()).collect();
        let has = |mark: char| lines.iter().any(|line| line.text.contains(mark));
        if has('"') {
            let lists = c_source::row_lists(source);
            let groups: Vec<Vec<Line<'_>>> =
                lists.iter().map(|list| list.iter().map(Literal::as_line).collect()).collect();
            if !groups.is_empty() {
                return Self::from_groups(&groups, Notation::Of1990);
            }
        }
        let groups = lines.split(|line| line.is_blank()).filter(|group| !group.is_empty());
        let groups: Vec<Vec<Line<'_>>> = groups.map(<[Line<'_>]>::to_vec).collect();
        // Each notation is known by what fills its box.
        let is_of_1990 = has('+') && has('D');
        Self::from_groups(&groups, if is_of_1990 { Notation::Of1990 } else { Notation::Plain })
    }
}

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

#[derive(Clone, Copy)]
enum Notation {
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
            (Self::Plain, '\u{a0}') | (Self::Of1990, '+') => Some(' '),
            (Self::Plain, _) => None,
            (Self::Of1990, ' ') => Some('.'),
            (Self::Of1990, 'D') => Some('-'),
            (Self::Of1990, _) => Some('#'),
        }
    }
}

/// The rows of one maze, not yet checked.
struct Draft<'a> {
    number: usize,
    line: usize,
    rows: &'a [Line<'a>],
    notation: Notation,
}

impl Draft<'_> {
    fn error(&self, cell: Cell, cause: impl Display) -> ParseError {
        let row = self.rows.get(cell.row as usize).or(self.rows.last());
        let place = format!("maze {}, row {}, column {}", self.number, cell.row, cell.column);
        ParseError::new(row.map_or(self.line, |row| row.number), format!("{place}: {cause}"))
    }

    fn winnable(&self) -> Result<Maze, ParseError> {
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

    fn playable(&self) -> Result<Maze, ParseError> {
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

    /// The 21 marks of a row, without the spaces that an editor put around them.
    fn marks(&self, row: i32) -> Result<Vec<char>, ParseError> {
        let whole = self.rows[row as usize].text;
        let width = |text: &str| text.chars().count();
        let text =
            [whole.trim(), whole.trim_end(), whole].into_iter().find(|it| width(it) == COLUMNS);
        text.map(|text| text.chars().collect()).ok_or_else(|| {
            let width = width(whole.trim_end());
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
