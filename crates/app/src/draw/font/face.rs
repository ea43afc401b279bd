//! The letters and signs of one font.

use std::sync::LazyLock;

use xclassics_screen::Bitmap;

use super::Font;
use super::accents::Accented;
use crate::draw::sheet::{Sheet, bitmap};

const COLUMNS: usize = 16;
/// The Latin-1 sheet holds U+20 to U+7F, then U+A0 to U+FF.
const UPPER_HALF_START: usize = 96;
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
        if let Some(bitmap) = self.in_sheets(character) {
            return Some(bitmap);
        }
        let accented = Accented::of(character)?;
        let bare_letter = self.in_sheets(accented.letter)?;
        accented.bitmap(&bare_letter, &self.accents)
    }

    fn in_sheets(&self, character: char) -> Option<Bitmap> {
        let latin_1 = |index: usize| Some(self.latin_1.cell(index % COLUMNS, index / COLUMNS));
        // A no-break space gets a box, or a name with one would pass for another.
        match character as usize {
            code @ 0x20..0x7f => latin_1(code - 0x20),
            code @ 0xa1..=0xff => latin_1(code - 0xa0 + UPPER_HALF_START),
            _ => self.in_letters_sheet(character),
        }
    }

    fn in_letters_sheet(&self, character: char) -> Option<Bitmap> {
        for (row, line) in LETTERS.lines().enumerate() {
            if let Some(column) = line.chars().position(|letter| letter == character) {
                return Some(self.letters.cell(column, row));
            }
        }
        None
    }
}
