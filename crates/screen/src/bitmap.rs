//! One-bit pictures, and the collection of them that a window draws from.

use std::io::Cursor;

use crate::{Error, Point, Rect, Size};

const WORD_BITS: usize = u32::BITS as usize;

/// A picture in which each pixel is ink or nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    size: Size,
    /// Rows of whole words, with the leftmost pixel in the lowest bit.
    words: Vec<u32>,
}

impl Bitmap {
    /// The longest side. Even a square of this size goes to the server in one request.
    pub const LONGEST_SIDE: i32 = 1024;

    /// The bitmap with ink wherever `is_ink` says, cut to [`Bitmap::LONGEST_SIDE`].
    pub fn from_fn(size: Size, is_ink: impl Fn(Point) -> bool) -> Self {
        let width = size.width.clamp(0, Self::LONGEST_SIDE);
        let height = size.height.clamp(0, Self::LONGEST_SIDE);
        let size = Size { width, height };
        let words = vec![0; (width as usize).div_ceil(WORD_BITS) * height as usize];
        let mut bitmap = Self { size, words };
        for point in size.at_origin().points().filter(|&point| is_ink(point)) {
            let (word, bit) = bitmap.place(point);
            bitmap.words[word] |= bit;
        }
        bitmap
    }

    /// Reads the text of an XBM file.
    pub fn from_xbm(text: &str) -> Result<Self, Error> {
        let bad = |error: xbm::decode::Error| Error::Xbm(error.to_string());
        let decoder = xbm::Decoder::new(Cursor::new(text)).map_err(bad)?;
        let width = decoder.width();
        let height = decoder.height();
        let allowed = 1..=Self::LONGEST_SIDE as u32;
        if !allowed.contains(&width) || !allowed.contains(&height) {
            return Err(Error::Xbm(format!("sides must be from 1 to {}", Self::LONGEST_SIDE)));
        }
        // The decoder panics if there are more bytes than the sides call for.
        let listed = text.split_once('{').map_or("", |(_, rest)| rest);
        let words = listed.split(|character: char| !character.is_alphanumeric());
        let bytes = words.filter(|word| !word.is_empty()).count();
        if bytes != (width.div_ceil(u8::BITS) * height) as usize {
            return Err(Error::Xbm(format!("{bytes} bytes do not fit its sides")));
        }
        let size = Size::new(width as i32, height as i32);
        let pixels = decoder.decode_to_vec().map_err(bad)?;
        Ok(Self::from_fn(size, |at| pixels.get((at.y * size.width + at.x) as usize) == Some(&1)))
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a pixel is ink. Those outside are not.
    pub fn is_ink(&self, point: Point) -> bool {
        let is_inside =
            (0..self.size.width).contains(&point.x) && (0..self.size.height).contains(&point.y);
        if !is_inside {
            return false;
        }
        let (word, bit) = self.place(point);
        self.words[word] & bit != 0
    }

    /// A part of it.
    pub fn cut(&self, part: Rect) -> Self {
        Self::from_fn(part.size(), |point| self.is_ink(point.moved(part.x, part.y)))
    }

    pub(crate) fn words(&self) -> &[u32] {
        &self.words
    }

    /// The index of the word that holds a pixel, and the pixel's bit in that word.
    fn place(&self, point: Point) -> (usize, u32) {
        let x = point.x as usize;
        let y = point.y as usize;
        let words_per_row = (self.size.width as usize).div_ceil(WORD_BITS);
        (y * words_per_row + x / WORD_BITS, 1 << (x % WORD_BITS))
    }
}

/// A handle on one bitmap of a [`Sprites`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub(crate) index: u16,
    size: Size,
}

impl Sprite {
    /// The size of its bitmap.
    pub fn size(self) -> Size {
        self.size
    }
}

/// All the bitmaps that a window's scenes use. Each goes to the server when it is first shown.
#[derive(Clone, Debug, Default)]
pub struct Sprites(Vec<Bitmap>);

impl Sprites {
    /// Adds a bitmap.
    ///
    /// # Panics
    ///
    /// If there are 65,536 already.
    pub fn add(&mut self, bitmap: Bitmap) -> Sprite {
        let index = u16::try_from(self.0.len()).expect("at most 65,536 sprites");
        let size = bitmap.size;
        self.0.push(bitmap);
        Sprite { index, size }
    }

    pub(crate) fn get(&self, sprite: Sprite) -> Option<&Bitmap> {
        self.0.get(usize::from(sprite.index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SLOPE: &str = "#define a_width 9\n#define a_height 2\n\
                         static unsigned char a_bits[] = {\n 0x01, 0x00, 0x02, 0x01 };\n";

    #[test]
    fn an_xbm_has_its_leftmost_pixel_in_the_lowest_bit() {
        let bitmap = Bitmap::from_xbm(SLOPE).unwrap();
        let ink = bitmap.size().at_origin().grown(1).points().filter(|&point| bitmap.is_ink(point));
        assert!(ink.eq([Point::new(0, 0), Point::new(1, 1), Point::new(8, 1)]));
    }

    #[test]
    fn an_xbm_of_absurd_size_is_refused() {
        let error = Bitmap::from_xbm(&SLOPE.replace('9', "4000000000")).unwrap_err();
        assert_eq!(error.to_string(), "bad XBM image: sides must be from 1 to 1024");
    }

    #[test]
    fn an_xbm_with_a_row_too_many_is_refused() {
        let error = Bitmap::from_xbm(&SLOPE.replace("height 2", "height 1")).unwrap_err();
        assert_eq!(error.to_string(), "bad XBM image: 4 bytes do not fit its sides");
        assert!(Bitmap::from_xbm(&SLOPE.replace("0x01 }", "0x01\n0x01 }")).is_err());
    }

    /// The picture that a text plainly spells, whatever its punctuation: two sides, then bytes.
    fn spelt(text: &str) -> Option<Bitmap> {
        let number = |word: &str| match word.strip_prefix("0x") {
            Some(digits) => i32::from_str_radix(digits, 16).ok(),
            None => word.parse().ok(),
        };
        let words = text.split(|mark: char| !mark.is_alphanumeric() && mark != '_');
        let numbers: Vec<i32> = words.filter_map(number).collect();
        let (&[width, height], bytes) = numbers.split_first_chunk()?;
        let row = (width + 7) / 8;
        let is_ink = |Point { x, y }| bytes[(y * row + x / 8) as usize] >> (x % 8) & 1 == 1;
        (bytes.len() as i32 == row * height)
            .then(|| Bitmap::from_fn(Size::new(width, height), is_ink))
    }

    #[test]
    fn an_xbm_with_any_character_changed_is_refused_in_one_line_or_shows_what_it_spells() {
        let mut refused = 0;
        let mut pictures = Vec::new();
        for index in 0..SLOPE.len() {
            for other in ["", " ", "0", "9", "x", ",", "}", "\n", "é"] {
                let text = [&SLOPE[..index], other, &SLOPE[index + 1..]].concat();
                match Bitmap::from_xbm(&text) {
                    Ok(bitmap) => {
                        assert_eq!(Some(&bitmap), spelt(&text).as_ref(), "{text}");
                        if !pictures.contains(&bitmap) {
                            pictures.push(bitmap);
                        }
                    }
                    Err(error) => {
                        assert_eq!(error.to_string().lines().count(), 1, "{text}");
                        refused += 1;
                    }
                }
            }
        }
        assert!(refused > SLOPE.len() && pictures.len() > 4, "{refused}, {pictures:?}");
    }
}
