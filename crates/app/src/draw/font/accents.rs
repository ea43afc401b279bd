//! Accented letters, put together from a letter and its accents.

use std::ops::RangeInclusive;

use unicode_normalization::char::decompose_canonical;
use xclassics_screen::{Bitmap, Point};

use crate::draw::sheet::Sheet;

/// Latin, Greek and Cyrillic. Elsewhere Unicode has doubles, such as an ångström sign that is Å.
const ALPHABETS: [RangeInclusive<char>; 4] = ['Ā'..='ɏ', 'Ḁ'..='ỿ', 'Ά'..='ώ', 'Ѐ'..='ӿ'];
const HORN: char = '\u{31b}';
const COMMA: char = '\u{326}';
const CEDILLA: char = '\u{327}';
/// The combining marks in the accents' sheet. Those before the horn go above a letter.
const ACCENTS: &str = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{309}\u{30a}\
    \u{30b}\u{30c}\u{30f}\u{311}\u{31b}\u{323}\u{326}\u{327}\u{328}\u{32d}\u{331}";
/// These lose their dot under an accent. The last two are Cyrillic.
const DOTTED: &str = "ijіј";
/// Latvian writes its cedillas as commas.
const LATVIAN: &str = "GKkLlNnRr";

/// A row of pixels, with the leftmost in the lowest bit.
type Row = u16;

pub(super) struct Accented {
    pub(super) letter: char,
    /// The one nearest to the letter first.
    accents: Vec<char>,
}

impl Accented {
    pub(super) fn of(character: char) -> Option<Self> {
        ALPHABETS.iter().find(|alphabet| alphabet.contains(&character))?;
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

    /// `None` if an accent is not in the sheet, or there is no room for it.
    pub(super) fn bitmap(&self, letter: &Bitmap, sheet: &Sheet) -> Option<Bitmap> {
        let picture =
            |accent: char| Some(rows(&sheet.cell(ACCENTS.chars().position(|it| it == accent)?, 0)));
        let mut above: Vec<Row> = Vec::new();
        for &accent in self.accents.iter().rev().filter(|&&accent| accent < HORN) {
            above.extend(picture(accent)?.into_iter().filter(|&row| row != 0));
        }

        let mut whole = rows(letter);
        if !above.is_empty() && DOTTED.contains(self.letter) {
            let dot = whole.iter_mut().skip_while(|row| **row == 0).take_while(|row| **row != 0);
            dot.for_each(|row| *row = 0);
        }
        // Two accents rest right on a capital, which would else shrink to a small letter.
        let is_crowded = self.letter.is_uppercase() && above.len() > top(&whole);
        above.extend((!is_crowded).then_some(0));
        while top(&whole) < above.len() {
            stoop(&mut whole)?;
        }

        let top = top(&whole);
        overlay(&mut whole[top - above.len()..], &above);
        for &accent in self.accents.iter().filter(|&&accent| accent >= HORN) {
            overlay(&mut whole[if accent == HORN { top - 1 } else { 0 }..], &picture(accent)?);
        }
        Some(Bitmap::from_fn(letter.size(), |at| whole[at.y as usize] >> at.x & 1 == 1))
    }
}

fn rows(bitmap: &Bitmap) -> Vec<Row> {
    let row = |y: i32| {
        (0..bitmap.size().width).map(|x| Row::from(bitmap.is_ink(Point { x, y })) << x).sum()
    };
    (0..bitmap.size().height).map(row).collect()
}

/// How many blank rows there are above a letter.
fn top(letter: &[Row]) -> usize {
    letter.iter().take_while(|&&row| row == 0).count()
}

/// Makes a letter one row shorter, where it shows least: in its longest run of equal rows.
fn stoop(letter: &mut [Row]) -> Option<()> {
    let run = |&y: &usize| letter[y..].iter().take_while(|&&row| row == letter[y]).count();
    let repeated = (0..letter.len()).filter(|y| letter[*y] != 0 && run(y) > 1).max_by_key(run)?;
    letter[repeated] = 0;
    letter[..=repeated].rotate_right(1);
    Some(())
}

fn overlay(letter: &mut [Row], accent: &[Row]) {
    letter.iter_mut().zip(accent).for_each(|(row, more)| *row |= more);
}
