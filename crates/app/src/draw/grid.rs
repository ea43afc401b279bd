//! A screen of character cells. A window turns them into sprites, and a test reads them as text.

use std::fmt::{self, Write};

use xclassics_screen::Colour;

use crate::base::text::{columns_of, fit, printable, width};
use crate::input::Target;

/// The bars of a chart, each an eighth of a line taller than the last.
pub(crate) const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// Side by side, these make an unbroken line.
pub(crate) const RULE: char = '─';
/// A box is made of rules, uprights and the four corners.
pub(super) const UPRIGHT: char = '│';
pub(super) const TOP_LEFT: char = '┌';
pub(super) const TOP_RIGHT: char = '┐';
pub(super) const BOTTOM_LEFT: char = '└';
pub(super) const BOTTOM_RIGHT: char = '┘';
/// An edge is a line along one side of a cell, so that it touches what is beside it.
pub(crate) const RIGHT_EDGE: char = '▕';
pub(crate) const LEFT_EDGE: char = '▏';
pub(crate) const TOP_EDGE: char = '▔';
pub(super) const UPPER_HALF: char = '▀';

/// A cell's place, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct At {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    /// The colour counts only in the theme that has colours. With none, the cell is in plain ink.
    pub(crate) colour: Option<Colour>,
    pub(crate) is_reversed: bool,
}

impl Style {
    pub(crate) const PLAIN: Self = Self { colour: None, is_reversed: false };

    pub(crate) const fn of(colour: Colour) -> Self {
        Self { colour: Some(colour), is_reversed: false }
    }

    pub(crate) const fn reversed(self) -> Self {
        Self { is_reversed: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Content {
    /// A character that can be printed, and so never a control character.
    Character(char),
    /// Two ASCII characters that make one picture, as a square of tt does.
    Square([u8; 2]),
    /// A square with no characters in it.
    Tile(Tile),
    /// An ASCII character at so many times its size. In a window it reaches down as many rows.
    Large(char, u8),
    /// The right half of a square or of a wide character.
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tile {
    Solid,
    /// A square of the place where the falling piece would land.
    Ghost,
    /// A square of a good place for the falling piece.
    Hint,
    /// A square of the place where a piece should not have gone.
    Mistake,
    /// A square of the piece that has lost the game, where nothing may blink.
    StandingOut,
}

impl Tile {
    /// What stands for the tile where there are only characters.
    pub(crate) fn glyph(self) -> [u8; 2] {
        match self {
            Self::Solid => *b"[]",
            Self::Ghost => *b"..",
            Self::Hint => *b"::",
            Self::Mistake => *b"><",
            Self::StandingOut => *b"!!",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) content: Content,
    pub(crate) style: Style,
}

impl Cell {
    pub(crate) const BLANK: Self = Self { content: Content::Character(' '), style: Style::PLAIN };
}

/// Rows of cells. Whatever is put outside them is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    columns: i32,
    cells: Vec<Cell>,
    targets: Vec<Span>,
}

/// Cells in a row that the pointer can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) at: At,
    pub(crate) width: i32,
    pub(crate) target: Target,
}

impl Grid {
    pub(crate) fn new(columns: i32, rows: i32) -> Self {
        Self { columns, cells: vec![Cell::BLANK; (columns * rows) as usize], targets: Vec::new() }
    }

    pub(crate) fn add_target(&mut self, at: At, width: i32, target: Target) {
        self.targets.push(Span { at, width, target });
    }

    /// Where two targets overlap, the later one counts.
    pub(crate) fn targets(&self) -> &[Span] {
        &self.targets
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.columns as usize)
    }

    /// Text that runs past the right edge ends in dots there.
    pub(crate) fn print(&mut self, mut at: At, text: &str, style: Style) {
        let room = (self.columns - at.column).max(0) as usize;
        for character in fit(&printable(text), room).chars() {
            let width = columns_of(character) as i32;
            self.put(at, width, Cell { content: Content::Character(character), style });
            at.column += width;
        }
    }

    /// `glyph` is two ASCII characters.
    pub(crate) fn square(&mut self, at: At, glyph: &str, style: Style) {
        if let &[left, right] = glyph.as_bytes() {
            self.put(at, 2, Cell { content: Content::Square([left, right]), style });
        }
    }

    pub(crate) fn tile(&mut self, at: At, tile: Tile, style: Style) {
        self.put(at, 2, Cell { content: Content::Tile(tile), style });
    }

    /// `text` is ASCII.
    pub(crate) fn print_large(&mut self, mut at: At, text: &str, times: u8, style: Style) {
        let width = i32::from(times);
        for character in text.chars() {
            self.put(at, width, Cell { content: Content::Large(character, times), style });
            at.column += width;
        }
    }

    /// Prints a text in the middle of `width` columns from `at`, and cuts it to them.
    pub(crate) fn print_centred(&mut self, at: At, width: i32, text: &str, style: Style) {
        let text = fit(text, width as usize);
        let text_width = self::width(&text) as i32;
        self.print(At { column: at.column + (width - text_width) / 2, ..at }, &text, style);
    }

    /// Draws a box with nothing in it.
    pub(crate) fn frame(&mut self, at: At, columns: i32, rows: i32, style: Style) {
        let line = |left: char, middle: char, right: char| {
            format!("{left}{}{right}", middle.to_string().repeat(columns as usize - 2))
        };
        for row in 0..rows {
            let text = if row == 0 {
                line(TOP_LEFT, RULE, TOP_RIGHT)
            } else if row == rows - 1 {
                line(BOTTOM_LEFT, RULE, BOTTOM_RIGHT)
            } else {
                line(UPRIGHT, ' ', UPRIGHT)
            };
            self.print(At { row: at.row + row, ..at }, &text, style);
        }
    }

    /// Lays another grid over this one, with its top left cell at `corner`.
    pub(crate) fn paste(&mut self, corner: At, other: &Self) {
        for (cells, row) in other.rows().zip(corner.row..) {
            for (&cell, column) in cells.iter().zip(corner.column..) {
                if (0..self.row_count()).contains(&row) && (0..self.columns).contains(&column) {
                    self.cells[(row * self.columns + column) as usize] = cell;
                }
            }
        }
    }

    pub(crate) fn columns(&self) -> i32 {
        self.columns
    }

    pub(crate) fn row_count(&self) -> i32 {
        self.cells.len() as i32 / self.columns
    }

    fn put(&mut self, At { row, column }: At, width: i32, cell: Cell) {
        let Some(line) = self.cells.chunks_mut(self.columns as usize).nth(row as usize) else {
            return;
        };
        if column < 0 || column + width > self.columns {
            return;
        }
        let first = column as usize;
        let end = (column + width) as usize;
        // Half of something wide cannot stay behind.
        if line[first].content == Content::Rest {
            line[first - 1] = Cell::BLANK;
        }
        if let Some(next) = line.get_mut(end)
            && next.content == Content::Rest
        {
            *next = Cell::BLANK;
        }
        line[first..end].fill(Cell { content: Content::Rest, ..cell });
        line[first] = cell;
    }
}

impl fmt::Display for Content {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Character(character) => out.write_char(character),
            Self::Square([left, right]) => {
                out.write_char(left.into())?;
                out.write_char(right.into())
            }
            Self::Tile(tile) => Self::Square(tile.glyph()).fmt(out),
            Self::Large(character, times) => {
                write!(out, "{character:width$}", width = usize::from(times))
            }
            Self::Rest => Ok(()),
        }
    }
}

/// The rows as plain text, without spaces at their ends.
impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            let line: String = row.iter().map(|cell| cell.content.to_string()).collect();
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(column: i32) -> At {
        At { row: 0, column }
    }

    #[test]
    fn text_is_cut_at_the_edge_and_has_no_control_characters() {
        let mut grid = Grid::new(8, 2);
        grid.print(at(1), "a\u{1b}[2Jbcdef", Style::PLAIN);
        grid.print(At { row: -1, column: 0 }, "above", Style::PLAIN);
        grid.print(At { row: 1, column: -2 }, "left", Style::PLAIN);
        assert_eq!(grid.to_string(), " a?[2...\nft\n");
    }

    #[test]
    fn writing_over_half_of_something_wide_removes_all_of_it() {
        let mut grid = Grid::new(7, 1);
        grid.print(at(0), "山田太", Style::PLAIN);
        grid.square(at(1), "[]", Style::PLAIN);
        grid.square(at(6), "[]", Style::PLAIN);
        assert_eq!(grid.to_string(), " [] 太\n");
    }
}
