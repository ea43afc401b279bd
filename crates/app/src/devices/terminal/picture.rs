//! The grid in the characters and colours that a terminal has.

use unicode_width::UnicodeWidthChar;

use super::colours::{Depth, InkOrPaper, Shade};
use crate::base::text::columns_of;
use crate::base::theme::Theme;
use crate::draw::grid::{BARS, Cell, Content, Grid, Style, Tile};

/// The signs that the pages use, each with what stands for it in ASCII.
#[rustfmt::skip]
const SIGNS: [(char, char); 11] = [
    ('×', 'x'), ('─', '-'), ('│', '|'), ('┌', '+'), ('┐', '+'), ('└', '+'), ('┘', '+'),
    ('▕', '|'), ('▏', '|'), ('▔', '-'), ('·', ' '),
];
const ASCII_BARS: [char; BARS.len()] = ['_', '_', '=', '=', '=', '#', '#', '#'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    /// Only ASCII is sent, and what is typed is taken for Latin-1.
    Other,
}

impl Encoding {
    /// The encoding in a locale's name, such as `de_DE.UTF-8`.
    pub(super) fn of(locale: &str) -> Self {
        let locale = locale.to_ascii_lowercase();
        if locale.contains("utf-8") || locale.contains("utf8") { Self::Utf8 } else { Self::Other }
    }
}

/// A colour that is `None` is the terminal's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TerminalPen {
    pub(super) is_reversed: bool,
    pub(super) paper: Option<Shade>,
    pub(super) ink: Option<Shade>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TerminalGlyph {
    /// There is none in the right half of a wide character.
    pub(super) character: Option<char>,
    /// The accents and the like that combine with it.
    pub(super) marks: [Option<char>; 2],
    pub(super) pen: TerminalPen,
}

impl TerminalGlyph {
    fn new(character: Option<char>, pen: TerminalPen) -> Self {
        // A space shows no ink, so two spaces are equal whatever theirs was.
        let ink = if character == Some(' ') { None } else { pen.ink };
        Self { character, marks: [None; 2], pen: TerminalPen { ink, ..pen } }
    }

    pub(super) fn blank(pen: TerminalPen) -> Self {
        Self::new(Some(' '), pen)
    }

    pub(super) fn text(self) -> impl Iterator<Item = char> {
        self.character.into_iter().chain(self.marks.into_iter().flatten())
    }

    fn is_space(self) -> bool {
        self.character == Some(' ')
    }

    /// The one byte that makes this glyph when it is written with a pen, if there is such a byte.
    pub(super) fn as_byte_with(self, pen: TerminalPen) -> Option<u8> {
        let character = self.character?;
        let is_same = self == Self::new(Some(character), pen);
        if is_same && character.is_ascii() { Some(character as u8) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TerminalPicture {
    pub(super) rows: Vec<Vec<TerminalGlyph>>,
    /// The pen of the empty parts.
    pub(super) background: TerminalPen,
}

/// What pictures are made of on one terminal.
#[derive(Clone, Copy)]
pub(super) struct Medium {
    pub(super) depth: Depth,
    pub(super) encoding: Encoding,
    pub(super) can_reverse: bool,
}

impl Medium {
    pub(super) fn picture(self, grid: &Grid, theme: Theme) -> TerminalPicture {
        TerminalPicture {
            rows: grid.rows().map(|cells| self.row(cells, theme)).collect(),
            background: TerminalGlyph::blank(self.pen(Style::PLAIN, theme)).pen,
        }
    }

    fn row(self, cells: &[Cell], theme: Theme) -> Vec<TerminalGlyph> {
        let mut glyphs: Vec<TerminalGlyph> = Vec::with_capacity(cells.len());
        for run in cells.chunk_by(|one, next| one.style == next.style) {
            self.push_run(&mut glyphs, run, theme);
        }
        if !self.can_reverse {
            for stretch in glyphs.chunk_by_mut(|one, next| one.pen == next.pen) {
                if stretch[0].pen.is_reversed {
                    point_at(stretch);
                }
            }
        }
        glyphs
    }

    /// Adds one glyph for each of some cells that have one style.
    fn push_run(self, glyphs: &mut Vec<TerminalGlyph>, run: &[Cell], theme: Theme) {
        let style = run[0].style;
        let pen = self.pen(style, theme);
        let blank = TerminalGlyph::blank(pen);
        let start = glyphs.len();
        for (cell, column) in run.iter().zip(start..) {
            match cell.content {
                Content::Square(halves) => {
                    glyphs.extend(halves.map(|half| TerminalGlyph::new(Some(half.into()), pen)));
                }
                Content::Tile(Tile::Solid) if self.can_reverse => {
                    glyphs.extend([TerminalGlyph::blank(self.pen(style.reversed(), theme)); 2]);
                }
                Content::Tile(tile) => {
                    glyphs.extend(
                        tile.glyph().map(|half| TerminalGlyph::new(Some(half.into()), pen)),
                    );
                }
                Content::Large(character, times) => {
                    // A number cannot be larger here, so it stays together in the middle.
                    let is_large = |cell: &Cell| matches!(cell.content, Content::Large(..));
                    let left_edge = start + run.iter().position(is_large).unwrap_or(0);
                    let digit_count = run.iter().filter(|cell| is_large(cell)).count();
                    let first_column = left_edge + digit_count * (usize::from(times) - 1) / 2;
                    if glyphs.len() < first_column {
                        glyphs.resize(first_column, blank);
                    }
                    glyphs.push(TerminalGlyph::new(Some(character), pen));
                }
                // The grid gives each mark a column, which is made up for after the word.
                Content::Character(' ') => glyphs.resize(column + 1, blank),
                Content::Character(character) => self.push_character(glyphs, character, pen, theme),
                Content::Rest => {}
            }
        }
        glyphs.resize(start + run.len(), blank);
    }

    fn push_character(
        self,
        glyphs: &mut Vec<TerminalGlyph>,
        character: char,
        pen: TerminalPen,
        theme: Theme,
    ) {
        let is_ascii_only = self.encoding == Encoding::Other;
        let halves = if let Some(ascii) = ascii_for_sign(character)
            && (is_ascii_only || theme == Theme::Classic)
        {
            [Some(ascii), None]
        } else if is_ascii_only && !character.is_ascii() {
            [Some('?'), Some('?')]
        } else if !is_ascii_only && character.width() == Some(0) {
            combine(glyphs, character);
            return;
        } else {
            [Some(character), None]
        };
        for &half in &halves[..columns_of(character)] {
            glyphs.push(TerminalGlyph::new(half, pen));
        }
    }

    fn pen(self, style: Style, theme: Theme) -> TerminalPen {
        let depth = if theme == Theme::Classic { Depth::None } else { self.depth };
        let colour = style.colour.map_or(theme.ink(), |colour| theme.tint(colour));
        // Not every terminal can combine reverse video with colours.
        let is_swapped = style.is_reversed && depth != Depth::None;
        let (ink, paper) =
            if is_swapped { (theme.paper(), colour) } else { (colour, theme.paper()) };
        TerminalPen {
            ink: depth.nearest(ink, InkOrPaper::Ink),
            paper: depth.nearest(paper, InkOrPaper::Paper),
            is_reversed: style.is_reversed && !is_swapped,
        }
    }
}

fn ascii_for_sign(character: char) -> Option<char> {
    let mut signs = SIGNS.into_iter().chain(BARS.into_iter().zip(ASCII_BARS));
    signs.find(|&(sign, _)| sign == character).map(|(_, ascii)| ascii)
}

/// Without reverse video, a menu still has to show which row is in hand, so it gets `>` and `<`.
fn point_at(stretch: &mut [TerminalGlyph]) {
    let Some(first) = stretch.iter_mut().take(2).find(|glyph| glyph.is_space()) else { return };
    first.character = Some('>');
    if let Some(last) = stretch.last_mut()
        && last.is_space()
    {
        last.character = Some('<');
    }
}

/// Puts a mark on the last character, if that has room for it.
fn combine(glyphs: &mut [TerminalGlyph], mark: char) {
    // Terminals disagree on what joiners and variation selectors do to a width.
    if matches!(mark, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}') {
        return;
    }
    if let Some(base) = glyphs.iter_mut().rfind(|glyph| glyph.character.is_some())
        && !base.is_space()
        && let Some(free) = base.marks.iter_mut().find(|slot| slot.is_none())
    {
        *free = Some(mark);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::grid::At;

    fn shown(text: &str, encoding: Encoding, theme: Theme) -> String {
        let mut grid = Grid::new(12, 1);
        grid.print(At::default(), text, Style::PLAIN);
        grid.print(At { row: 0, column: 11 }, "|", Style::PLAIN);
        let picture =
            Medium { depth: Depth::None, encoding, can_reverse: true }.picture(&grid, theme);
        picture.rows[0].iter().flat_map(|glyph| glyph.text()).collect()
    }

    #[test]
    fn signs_are_ascii_in_the_classic_theme_and_names_keep_their_letters() {
        assert_eq!(shown("×2 Zoë 山田", Encoding::Utf8, Theme::Classic), "x2 Zoë 山田|");
        assert_eq!(shown("×2 Zoë 山田", Encoding::Utf8, Theme::Colour), "×2 Zoë 山田|");
        assert_eq!(shown("×2 Zoë 山田", Encoding::Other, Theme::Colour), "x2 Zo? ????|");
    }

    #[test]
    fn a_chart_is_ascii_in_the_classic_theme() {
        assert_eq!(shown("▁▂▃▄▅▆▇█", Encoding::Utf8, Theme::Classic), "__===###   |");
    }

    #[test]
    fn an_accent_joins_its_letter_and_what_follows_stays_in_its_column() {
        assert_eq!(shown("Rene\u{301}e 7", Encoding::Utf8, Theme::Classic), "Rene\u{301}e  7   |");
    }
}
