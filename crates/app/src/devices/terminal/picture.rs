//! The grid in the characters and colours that a terminal has.

use unicode_width::UnicodeWidthChar;

use super::colours::{Depth, Layer, Shade};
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
    /// That of a locale's name, such as `de_DE.UTF-8`.
    pub(super) fn of(locale: &str) -> Self {
        let locale = locale.to_ascii_lowercase();
        if locale.contains("utf-8") || locale.contains("utf8") { Self::Utf8 } else { Self::Other }
    }
}

/// A colour that is `None` is the terminal's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pen {
    pub(super) is_reversed: bool,
    pub(super) paper: Option<Shade>,
    pub(super) ink: Option<Shade>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glyph {
    /// `None` in the right half of a wide character.
    pub(super) character: Option<char>,
    /// The accents and the like that combine with it.
    pub(super) marks: [Option<char>; 2],
    pub(super) pen: Pen,
}

impl Glyph {
    fn new(character: Option<char>, pen: Pen) -> Self {
        // A space shows no ink, so two spaces are equal whatever theirs was.
        let ink = pen.ink.filter(|_| character != Some(' '));
        Self { character, marks: [None; 2], pen: Pen { ink, ..pen } }
    }

    pub(super) fn blank(pen: Pen) -> Self {
        Self::new(Some(' '), pen)
    }

    pub(super) fn text(self) -> impl Iterator<Item = char> {
        self.character.into_iter().chain(self.marks.into_iter().flatten())
    }

    /// Whether writing it with a pen would make it.
    pub(super) fn suits(self, pen: Pen) -> bool {
        Self::new(self.character, pen).pen == self.pen
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Picture {
    pub(super) rows: Vec<Vec<Glyph>>,
    /// That of the empty parts.
    pub(super) background: Pen,
}

/// What pictures are made of on one terminal.
#[derive(Clone, Copy)]
pub(super) struct Medium {
    pub(super) depth: Depth,
    pub(super) encoding: Encoding,
    pub(super) can_reverse: bool,
}

impl Medium {
    pub(super) fn picture(self, grid: &Grid, theme: Theme) -> Picture {
        Picture {
            rows: grid.rows().map(|cells| self.row(cells, theme)).collect(),
            background: Glyph::blank(self.pen(Style::PLAIN, theme)).pen,
        }
    }

    fn row(self, cells: &[Cell], theme: Theme) -> Vec<Glyph> {
        let mut glyphs: Vec<Glyph> = Vec::with_capacity(cells.len());
        for run in cells.chunk_by(|one, next| one.style == next.style) {
            let (pen, end) = (self.pen(run[0].style, theme), glyphs.len() + run.len());
            for (cell, column) in run.iter().zip(glyphs.len()..) {
                match cell.content {
                    Content::Square(halves) => {
                        glyphs.extend(halves.map(|half| Glyph::new(Some(half.into()), pen)));
                    }
                    Content::Tile(Tile::Solid) if self.can_reverse => {
                        glyphs.extend([Glyph::blank(self.pen(run[0].style.reversed(), theme)); 2]);
                    }
                    Content::Tile(tile) => {
                        glyphs.extend(tile.glyph().map(|half| Glyph::new(Some(half.into()), pen)))
                    }
                    Content::Large(character, times) => {
                        // A number cannot be larger here, so it stays together in the middle.
                        let count = run.len() / usize::from(times);
                        glyphs.resize(
                            glyphs.len().max(end - run.len() + (run.len() - count) / 2),
                            Glyph::blank(pen),
                        );
                        glyphs.push(Glyph::new(Some(character), pen));
                    }
                    // The grid gives each mark a column, which is made up for after the word.
                    Content::Character(' ') => glyphs.resize(column + 1, Glyph::blank(pen)),
                    Content::Character(character) => self.push(&mut glyphs, character, pen, theme),
                    Content::Rest => {}
                }
            }
            glyphs.resize(end, Glyph::blank(pen));
        }
        if !self.can_reverse {
            let stretches = glyphs.chunk_by_mut(|one, next| one.pen == next.pen);
            stretches.filter(|stretch| stretch[0].pen.is_reversed).for_each(point_at);
        }
        glyphs
    }

    fn push(self, glyphs: &mut Vec<Glyph>, character: char, pen: Pen, theme: Theme) {
        let mut signs = SIGNS.into_iter().chain(BARS.into_iter().zip(ASCII_BARS));
        let sign = signs.find(|&(sign, _)| sign == character).map(|(_, ascii)| ascii);
        let (left, right) = match (sign, self.encoding) {
            (Some(ascii), _) if theme == Theme::Classic => (ascii, None),
            (Some(ascii), Encoding::Other) => (ascii, None),
            (_, Encoding::Utf8) if character.width() == Some(0) => {
                return combine(glyphs, character);
            }
            (_, Encoding::Other) if !character.is_ascii() => ('?', Some('?')),
            _ => (character, None),
        };
        let halves = [Some(left), right].map(|half| Glyph::new(half, pen));
        glyphs.extend(&halves[..columns_of(character)]);
    }

    fn pen(self, style: Style, theme: Theme) -> Pen {
        let depth = if theme == Theme::Classic { Depth::None } else { self.depth };
        let colour = style.colour.map_or(theme.ink(), |colour| theme.tint(colour));
        // Not every terminal can combine reverse video with colours.
        let is_swapped = style.is_reversed && depth != Depth::None;
        let (ink, paper) =
            if is_swapped { (theme.paper(), colour) } else { (colour, theme.paper()) };
        Pen {
            ink: depth.nearest(ink, Layer::Ink),
            paper: depth.nearest(paper, Layer::Paper),
            is_reversed: style.is_reversed && !is_swapped,
        }
    }
}

/// Without reverse video, a menu still has to show which row is in hand.
fn point_at(stretch: &mut [Glyph]) {
    let is_space = |glyph: &&mut Glyph| glyph.character == Some(' ');
    if let Some(first) = stretch.iter_mut().take(2).find(is_space) {
        first.character = Some('>');
        stretch.last_mut().filter(is_space).into_iter().for_each(|it| it.character = Some('<'));
    }
}

fn combine(glyphs: &mut [Glyph], mark: char) {
    // Terminals disagree on what joiners and variation selectors do to a width.
    let changes_width = matches!(mark, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}');
    let base = glyphs.iter_mut().rfind(|glyph| glyph.character.is_some());
    let base = base.filter(|base| base.character != Some(' ') && !changes_width);
    if let Some(free) = base.and_then(|base| base.marks.iter_mut().find(|it| it.is_none())) {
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
