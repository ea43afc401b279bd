//! Fixed-width Latin-1 fonts.

use xclassics_screen::{Bitmap, Colour, Point, Scene, Size, Sprite, Sprites};

use super::sheet::{Sheet, bitmap};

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
}
