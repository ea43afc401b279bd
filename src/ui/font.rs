//! Fixed-width Latin-1 fonts.

use std::sync::LazyLock;

use xclassics_screen::{Bitmap, Size};

use super::sheet::{Sheet, bitmap};
use crate::base::text;

const COLUMNS: usize = 16;
/// A sheet holds U+20 to U+7F, then U+A0 to U+FF.
const HALF: usize = 96;
/// The box in the place of U+7F.
const MISSING: usize = HALF - 1;

static TERMINAL: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::new(bitmap!("font-8x16"), Font::Terminal.cell()));
static SMALL: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::new(bitmap!("font-6x12"), Font::Small.cell()));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Font {
    Terminal,
    Small,
}

impl Font {
    pub(crate) const fn cell(self) -> Size {
        match self {
            Self::Terminal => Size::new(8, 16),
            Self::Small => Size::new(6, 12),
        }
    }

    pub(crate) fn bitmap(self, character: char) -> Bitmap {
        let sheet = if self == Self::Terminal { &TERMINAL } else { &SMALL };
        sheet.cell(index(character) % COLUMNS, index(character) / COLUMNS)
    }

    pub(crate) fn measure(self, text: &str) -> Size {
        Size::new(text::width(text) as i32 * self.cell().width, self.cell().height)
    }
}

fn index(character: char) -> usize {
    match character as usize {
        code @ 0x20..0x7f => code - 0x20,
        code @ 0xa0..=0xff => code - 0xa0 + HALF,
        _ => MISSING,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_latin_1_character_has_a_picture_of_its_own() {
        for font in [Font::Terminal, Font::Small] {
            let visible = ('!'..='~').chain('¡'..='ÿ').filter(|&it| it != '\u{ad}');
            let mut seen = vec![font.bitmap(' '), font.bitmap('Ж')];
            for character in visible {
                assert!(!seen.contains(&font.bitmap(character)), "{character}");
                seen.push(font.bitmap(character));
            }
        }
    }
}
