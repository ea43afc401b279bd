//! Fixed-width Latin-1 fonts.

use xclassics_screen::{Bitmap, Colour, Point, Scene, Size, Sprite, Sprites};

use super::{Sheet, bitmap};

const COLUMNS: usize = 16;
/// A sheet holds U+20 to U+7F, then U+A0 to U+FF.
const HALF: usize = 96;
/// The box in the place of U+7F.
const MISSING: usize = HALF - 1;

pub(crate) struct Font {
    sheet: Sheet,
    glyphs: Vec<Sprite>,
}

impl Font {
    pub(crate) const TERMINAL: Size = Size::new(8, 16);
    pub(crate) const SMALL: Size = Size::new(6, 12);

    pub(crate) fn terminal(sprites: &mut Sprites) -> Self {
        Self::new(Sheet::new(bitmap!("font-8x16"), Self::TERMINAL), sprites)
    }

    pub(crate) fn small(sprites: &mut Sprites) -> Self {
        Self::new(Sheet::new(bitmap!("font-6x12"), Self::SMALL), sprites)
    }

    fn new(sheet: Sheet, sprites: &mut Sprites) -> Self {
        let glyphs =
            (0..2 * HALF).map(|index| sprites.add(sheet.cell(index % COLUMNS, index / COLUMNS)));
        Self { glyphs: glyphs.collect(), sheet }
    }

    pub(crate) fn bitmap(&self, character: char) -> Bitmap {
        self.sheet.cell(index(character) % COLUMNS, index(character) / COLUMNS)
    }

    pub(crate) fn measure(&self, text: &str) -> Size {
        Size::new(text.chars().count() as i32 * self.sheet.cell.width, self.sheet.cell.height)
    }

    pub(crate) fn write(&self, scene: &mut Scene, text: &str, at: Point, colour: Colour) {
        for (character, column) in text.chars().zip(0..).filter(|&(character, _)| character != ' ')
        {
            scene.stamp(
                self.glyphs[index(character)],
                at.moved(column * self.sheet.cell.width, 0),
                colour,
            );
        }
    }
}

fn index(character: char) -> usize {
    match character as usize {
        code @ 0x20..0x7f => code - 0x20,
        code @ 0xa0..=0xff => code - 0xa0 + HALF,
        _ => MISSING,
    }
}

/// Text of at most `width` characters, with dots where it was cut.
pub(crate) fn fit(text: &str, width: usize) -> String {
    const DOTS: &str = "...";
    if text.chars().count() <= width {
        return text.to_owned();
    }
    text.chars().take(width.saturating_sub(DOTS.len())).chain(DOTS.chars()).collect()
}

/// Notices broken into at most `most_lines` lines of `width` characters. When there is not room
/// for all, the longest are cut first, and then the oldest are left out.
pub(crate) fn wrap(notices: &[String], width: usize, most_lines: usize) -> Vec<String> {
    let latest = &notices[notices.len().saturating_sub(most_lines)..];
    let mut paragraphs: Vec<Vec<String>> = latest.iter().map(|text| lines(text, width)).collect();
    while paragraphs.iter().map(Vec::len).sum::<usize>() > most_lines {
        if let Some(longest) = paragraphs.iter_mut().max_by_key(|lines| lines.len()) {
            let rest = longest.split_off(longest.len() - 2).join(" ");
            longest.push(fit(&rest, width));
        }
    }
    paragraphs.concat()
}

fn lines(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(fit(word, width)),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_latin_1_character_has_a_picture_of_its_own() {
        let mut sprites = Sprites::default();
        for font in [Font::terminal(&mut sprites), Font::small(&mut sprites)] {
            let visible = ('!'..='~').chain('¡'..='ÿ').filter(|&it| it != '\u{ad}');
            let mut seen = vec![font.bitmap(' '), font.bitmap('Ж')];
            for character in visible {
                assert!(!seen.contains(&font.bitmap(character)), "{character}");
                seen.push(font.bitmap(character));
            }
        }
    }

    #[test]
    fn notices_share_the_room_that_there_is() {
        let notices = ["the oldest", "one two three four", "five"].map(str::to_owned);
        assert_eq!(wrap(&notices, 10, 4), ["the oldest", "one two", "three four", "five"]);
        assert_eq!(wrap(&notices, 10, 2), ["one two...", "five"]);
    }
}
