//! Two fixed-width fonts, with Latin, Greek and Cyrillic letters and a box for all else.

mod accents;
mod code_box;
mod face;

use xclassics_screen::{Bitmap, Size};

use crate::base::text;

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

    /// A picture is one or two cells wide. No two characters have the same picture.
    pub(crate) fn bitmap(self, character: char) -> Bitmap {
        self.face()
            .letter(character)
            .unwrap_or_else(|| code_box::bitmap(character, self.measure(&character.to_string())))
    }

    pub(crate) fn measure(self, text: &str) -> Size {
        Size::new(text::width(text) as i32 * self.cell().width, self.cell().height)
    }

    fn face(self) -> &'static face::Face {
        match self {
            Self::Terminal => &face::TERMINAL,
            Self::Small => &face::SMALL,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use xclassics_screen::Point;

    use super::*;

    fn rows(bitmap: &Bitmap) -> Vec<String> {
        let Size { width, height } = bitmap.size();
        let pixel = |x: i32, y: i32| if bitmap.is_ink(Point { x, y }) { '#' } else { '.' };
        (0..height).map(|y| (0..width).map(|x| pixel(x, y)).collect()).collect()
    }

    #[test]
    fn no_two_characters_have_the_same_picture() {
        let others = ('\u{1f300}'..'\u{1f700}').chain('\u{10ff00}'..=char::MAX);
        for font in [Font::Terminal, Font::Small] {
            let mut seen: HashMap<Vec<String>, char> = HashMap::new();
            for character in ('\0'..'\u{2800}').chain('山'..'岩').chain(others.clone()) {
                let twin = seen.insert(rows(&font.bitmap(character)), character);
                assert_eq!(twin, None, "{character:?} in {font:?}");
            }
        }
    }

    #[test]
    fn latin_greek_cyrillic_and_the_signs_of_menus_have_letters() {
        let latin = ('!'..='~').chain('¡'..='ſ').chain("ȘșȚțƏəƠơƯưǍǎǸǹẀẁẞ".chars());
        let greek = ('Α'..='Ρ').chain('Σ'..='ώ').chain("ΆΈΉΊΌΎΏΐ".chars());
        let cyrillic = ('Ѐ'..='џ').chain("ҐґӘәҒғҚқҢңӨөҮүҰұҺһ".chars());
        let vietnamese = 'Ạ'..='ỹ';
        let signs = "←→↑↓‹›…▲▼✓•‘’“”".chars();
        for character in latin.chain(vietnamese).chain(greek).chain(cyrillic).chain(signs) {
            for font in [Font::Terminal, Font::Small] {
                let size = font.face().letter(character).map(|letter| letter.size());
                assert_eq!(size, Some(font.cell()), "{character}");
            }
        }
    }

    #[test]
    fn accents_stack_and_a_capital_stoops_under_them() {
        let expected = [
            ".##.#. ...... ......",
            "#..#.. ...... ......",
            "..#... ...... ......",
            ".#.#.. #####. ......",
            "#####. ...... ......",
            "#..... .##... .####.",
            "#..... ..#... #.....",
            "####.. ..#... .###..",
            "#..... ..#... ....#.",
            "#####. .###.. ####..",
            "...... ...... ...#..",
            "...... ...... .##...",
        ];
        let letters = ['Ễ', 'ī', 'ș'].map(|character| rows(&Font::Small.bitmap(character)));
        let row = |y: usize| letters.each_ref().map(|rows| rows[y].as_str()).join(" ");
        assert_eq!((0..12).map(row).collect::<Vec<String>>(), expected);
    }

    #[test]
    fn a_wide_character_shows_its_code() {
        // 山 is U+5C71.
        let expected = [
            "............",
            "#.###..##.#.",
            "#.#...#...#.",
            "#.##..#...#.",
            "#...#.#...#.",
            "#.##...##.#.",
            "#.........#.",
            "#.###..#..#.",
            "#...#.##..#.",
            "#..#...#..#.",
            "#..#...#..#.",
            "#..#..###.#.",
        ];
        assert_eq!(rows(&Font::Small.bitmap('山')), expected);
    }
}
