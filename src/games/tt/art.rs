//! tt-x's sprites and colours. All its pictures are made from the fonts.

use xclassics_rules::tt::{Kind, PieceSet};
use xclassics_screen::{Bitmap, Colour, Point, Size, Sprite, Sprites};

use crate::base::theme::Theme;
use crate::ui::font::Font;
use crate::ui::sheet::{self, bitmap};

pub(super) const FRAME: Colour = Colour(0x5f74c8);
pub(super) const ACCENT: Colour = Colour(0xffd24a);
pub(super) const QUIET: Colour = Colour(0x9aa5d2);
pub(super) const ALERT: Colour = Colour(0xff8f8f);

/// By a kind's place in its set. Neighbours in the list are far apart in hue.
#[rustfmt::skip]
const PIECE_COLOURS: [u32; 18] = [
    0xffd24a, 0x40d8f0, 0xc184ff, 0x5fe07a, 0xff6b6b, 0x6c9cff, 0xffa030, 0xff94d6, 0xb4e84c,
    0x3cc8a8, 0xe8e8f0, 0xd8a878, 0x9f9fff, 0xf060c0, 0xa8e8ff, 0xfff0a0, 0xff9878, 0x98b890,
];

const SQUARE: Size = Size::new(2 * Font::TERMINAL.width, Font::TERMINAL.height);

/// A square is one sprite, not two characters, which halves the bytes of a move.
struct SquareArt {
    glyph: &'static str,
    plain: Sprite,
    reversed: Sprite,
}

pub(super) struct Art {
    pub(super) font: Font,
    pub(super) ghost: Sprite,
    squares: Vec<SquareArt>,
}

impl Art {
    pub(super) fn new(sprites: &mut Sprites) -> Self {
        let (font, small_font) = (Font::terminal(sprites), Font::small(sprites));
        let mut squares: Vec<SquareArt> = Vec::new();
        for glyph in PieceSet::ALL.into_iter().flat_map(PieceSet::kinds).map(Kind::glyph) {
            if squares.iter().all(|known| known.glyph != glyph) {
                let plain = sprites.add(side_by_side(&font, glyph));
                let reversed = sprites.add(tile(&side_by_side(&small_font, glyph)));
                squares.push(SquareArt { glyph, plain, reversed });
            }
        }
        Self { ghost: sprites.add(side_by_side(&font, "..")), font, squares }
    }

    pub(super) fn square(&self, kind: &Kind, is_reversed: bool) -> Sprite {
        let art = self.squares.iter().find(|art| art.glyph == kind.glyph());
        art.map_or(self.ghost, |art| if is_reversed { art.reversed } else { art.plain })
    }
}

pub(super) fn piece_colour(theme: Theme, set: PieceSet, kind: &Kind) -> Colour {
    let place = set.kinds().position(|known| known.glyph() == kind.glyph()).unwrap_or(0);
    theme.tint(Colour(PIECE_COLOURS[place % PIECE_COLOURS.len()]))
}

fn side_by_side(font: &Font, glyph: &str) -> Bitmap {
    let halves: Vec<Bitmap> = glyph.chars().map(|character| font.bitmap(character)).collect();
    Bitmap::from_fn(font.measure(glyph), |at| {
        let mut placed = halves.iter().zip(0..);
        placed.any(|(half, place)| half.is_ink(at.moved(-place * half.size().width, 0)))
    })
}

/// A tile with a small glyph cut out of its middle, and a gap to the next.
fn tile(glyph: &Bitmap) -> Bitmap {
    const GLYPH_CORNER: Point = Point::new(2, 1);
    Bitmap::from_fn(SQUARE, |at| {
        let is_gap = at.x == SQUARE.width - 1 || at.y == SQUARE.height - 1;
        !is_gap && !glyph.is_ink(at.moved(-GLYPH_CORNER.x, -GLYPH_CORNER.y))
    })
}

pub(super) fn icon() -> Vec<(Bitmap, Colour)> {
    sheet::icon(bitmap!("icon-tt-x"), [Colour(0x40d8f0), Colour(0xffa030)])
}
