//! The letters and signs of one font.

use std::sync::LazyLock;

use xclassics_screen::Bitmap;

use super::Font;
use super::accents::Accented;
use crate::draw::sheet::{Sheet, bitmap};

const COLUMNS: usize = 16;
/// The Latin-1 sheet holds U+20 to U+7F, then U+A0 to U+FF.
const HALF: usize = 96;
/// The characters of the letters' sheet, a line for each row.
const LETTERS: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/bitmaps/letters.txt"));

/// A sheet is read when it is first needed, so other alphabets cost nothing at the start.
pub(super) struct Face {
    latin_1: LazyLock<Sheet>,
    letters: LazyLock<Sheet>,
    accents: LazyLock<Sheet>,
}

pub(super) static TERMINAL: Face = Face {
    latin_1: LazyLock::new(|| Sheet::new(bitmap!("font-8x16"), Font::Terminal.cell())),
    letters: LazyLock::new(|| Sheet::new(bitmap!("letters-8x16"), Font::Terminal.cell())),
    accents: LazyLock::new(|| Sheet::new(bitmap!("accents-8x16"), Font::Terminal.cell())),
};

pub(super) static SMALL: Face = Face {
    latin_1: LazyLock::new(|| Sheet::new(bitmap!("font-6x12"), Font::Small.cell())),
    letters: LazyLock::new(|| Sheet::new(bitmap!("letters-6x12"), Font::Small.cell())),
    accents: LazyLock::new(|| Sheet::new(bitmap!("accents-6x12"), Font::Small.cell())),
};

impl Face {
    pub(super) fn letter(&self, character: char) -> Option<Bitmap> {
        self.drawn(character).or_else(|| {
            let accented = Accented::of(character)?;
            accented.bitmap(&self.drawn(accented.letter)?, &self.accents)
        })
    }

    fn drawn(&self, character: char) -> Option<Bitmap> {
        let latin_1 = |index: usize| Some(self.latin_1.cell(index % COLUMNS, index / COLUMNS));
        // A no-break space gets a box, or a name with one would pass for another.
        match character as usize {
            code @ 0x20..0x7f => latin_1(code - 0x20),
            code @ 0xa1..=0xff => latin_1(code - 0xa0 + HALF),
            _ => LETTERS.lines().enumerate().find_map(|(row, line)| {
                Some(self.letters.cell(line.chars().position(|it| it == character)?, row))
            }),
        }
    }
}
