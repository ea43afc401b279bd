//! Accented letters, put together from a letter and its accents.

use std::ops::RangeInclusive;

use unicode_normalization::char::decompose_canonical;
use xclassics_screen::{Bitmap, Point, Size};

use crate::draw::sheet::Sheet;

/// Only Latin, Greek and Cyrillic letters are put together. Elsewhere Unicode has doubles, such as
/// an ångström sign that is Å.
const ALPHABETS: [RangeInclusive<char>; 4] = ['Ā'..='ɏ', 'Ḁ'..='ỿ', 'Ά'..='ώ', 'Ѐ'..='ӿ'];
const HORN: char = '\u{31b}';
const COMMA: char = '\u{326}';
const CEDILLA: char = '\u{327}';
/// The combining marks in the accents' sheet. Those before the horn go above a letter.
const ACCENTS: &str = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{309}\u{30a}\
    \u{30b}\u{30c}\u{30f}\u{311}\u{31b}\u{323}\u{326}\u{327}\u{328}\u{32d}\u{331}";
/// These letters lose their dot under an accent. The last two are Cyrillic.
const DOTTED: &str = "ijіј";
/// Latvian writes its cedillas as commas.
const LATVIAN: &str = "GKkLlNnRr";

/// A row of pixels, with the leftmost in the lowest bit.
type PixelRow = u16;
const BLANK: PixelRow = 0;

pub(super) struct Accented {
    pub(super) letter: char,
    /// The accent that is nearest to the letter comes first.
    accents: Vec<char>,
}

impl Accented {
    pub(super) fn of(character: char) -> Option<Self> {
        if !ALPHABETS.iter().any(|alphabet| alphabet.contains(&character)) {
            return None;
        }
        let mut parts: Vec<char> = Vec::new();
        decompose_canonical(character, |part| parts.push(part));
        match parts[..] {
            [letter, CEDILLA] if LATVIAN.contains(letter) => {
                Some(Self { letter, accents: vec![COMMA] })
            }
            [letter, _, ..] => Some(Self { letter, accents: parts.split_off(1) }),
            _ => None,
        }
    }

    /// There is no picture if an accent is not in the sheet, or there is no room for it.
    pub(super) fn bitmap(&self, letter: &Bitmap, sheet: &Sheet) -> Option<Bitmap> {
        let mut whole = rows_of(letter);
        let mut above = self.rows_above(sheet)?;
        if !above.is_empty() && DOTTED.contains(self.letter) {
            remove_dot(&mut whole);
        }
        // Two accents rest right on a capital, which would else shrink to a small letter.
        let is_crowded = self.letter.is_uppercase() && above.len() > room_above(&whole);
        if !is_crowded {
            above.push(BLANK);
        }
        while room_above(&whole) < above.len() {
            let row = least_missed_row(&whole)?;
            whole.remove(row);
            whole.insert(0, BLANK);
        }

        let letter_top = room_above(&whole);
        overlay(&mut whole[letter_top - above.len()..], &above);
        for &accent in self.accents.iter().filter(|&&accent| !goes_above(accent)) {
            // A horn hangs on the letter's top. The others are in their places in the sheet.
            let top = if accent == HORN { letter_top - 1 } else { 0 };
            overlay(&mut whole[top..], &rows_of_accent(accent, sheet)?);
        }
        Some(Bitmap::from_fn(letter.size(), |at| (whole[at.y as usize] >> at.x) & 1 == 1))
    }

    /// The accents that go above the letter, stacked with no gap between them.
    fn rows_above(&self, sheet: &Sheet) -> Option<Vec<PixelRow>> {
        let mut above = Vec::new();
        for &accent in self.accents.iter().rev().filter(|&&accent| goes_above(accent)) {
            let rows = rows_of_accent(accent, sheet)?;
            above.extend(rows.into_iter().filter(|&row| row != BLANK));
        }
        Some(above)
    }
}

fn goes_above(accent: char) -> bool {
    accent < HORN
}

fn rows_of_accent(accent: char, sheet: &Sheet) -> Option<Vec<PixelRow>> {
    let column = ACCENTS.chars().position(|known| known == accent)?;
    Some(rows_of(&sheet.cell(column, 0)))
}

fn rows_of(bitmap: &Bitmap) -> Vec<PixelRow> {
    let Size { width, height } = bitmap.size();
    let bit = |x: i32, y: i32| PixelRow::from(bitmap.is_ink(Point { x, y })) << x;
    (0..height).map(|y| (0..width).map(|x| bit(x, y)).sum()).collect()
}

/// How many blank rows there are above a letter.
fn room_above(letter: &[PixelRow]) -> usize {
    letter.iter().take_while(|&&row| row == BLANK).count()
}

/// The dot is all the ink from the letter's top down to the next blank row.
fn remove_dot(letter: &mut [PixelRow]) {
    let top = room_above(letter);
    for row in letter[top..].iter_mut().take_while(|row| **row != BLANK) {
        *row = BLANK;
    }
}

/// The row whose loss shows least, which is the first in the letter's longest run of equal rows.
fn least_missed_row(letter: &[PixelRow]) -> Option<usize> {
    let run_from = |y: usize| letter[y..].iter().take_while(|&&row| row == letter[y]).count();
    let repeated = (0..letter.len()).filter(|&y| letter[y] != BLANK && run_from(y) > 1);
    repeated.max_by_key(|&y| run_from(y))
}

fn overlay(letter: &mut [PixelRow], accent: &[PixelRow]) {
    for (row, accent_row) in letter.iter_mut().zip(accent) {
        *row |= accent_row;
    }
}
