//! The picture of each thing that a cell of a grid can hold.

use xclassics_screen::{Bitmap, Point, Size};

use super::font::Font;
use super::grid::{
    BARS, BOTTOM_LEFT, BOTTOM_RIGHT, LEFT_EDGE, RIGHT_EDGE, RULE, TOP_EDGE, TOP_LEFT, TOP_RIGHT,
    Tile, UPPER_HALF, UPRIGHT,
};

/// All that the picture of a glyph depends on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GlyphId {
    Character(Font, char),
    /// One sprite for the two characters halves the bytes of a move.
    Square(Font, [u8; 2]),
    ReversedSquare(Font, [u8; 2]),
    Tile(Font, Tile),
    /// A character at so many times its size.
    Large(Font, char, u8),
}

impl GlyphId {
    pub(super) fn bitmap(self) -> Bitmap {
        match self {
            Self::Character(font, character) => line_drawing(font.cell(), character)
                .or_else(|| chart_bar(font.cell(), character))
                .unwrap_or_else(|| font.bitmap(character)),
            Self::Square(font, halves) => side_by_side(font, halves),
            Self::ReversedSquare(font, halves) => {
                reversed_square(font.cell(), &side_by_side(Font::Small, halves))
            }
            Self::Tile(font, kind) => tile(font.cell(), kind),
            Self::Large(font, character, times) => enlarged(font, character, times.into()),
        }
    }
}

/// The picture of a character that joins up with its neighbours, or `None` for any other.
fn line_drawing(cell: Size, character: char) -> Option<Bitmap> {
    const EDGE_THICKNESS: i32 = 2;
    // Each arm runs from the middle of the cell to one of its sides.
    let middle = Point::new(cell.width / 2, cell.height / 2);
    let left_arm = |at: Point| at.y == middle.y && at.x <= middle.x;
    let right_arm = |at: Point| at.y == middle.y && at.x >= middle.x;
    let upper_arm = |at: Point| at.x == middle.x && at.y <= middle.y;
    let lower_arm = |at: Point| at.x == middle.x && at.y >= middle.y;
    let right_edge = cell.width - 1 - EDGE_THICKNESS..cell.width - 1;
    let bitmap = match character {
        RULE => Bitmap::from_fn(cell, |at| left_arm(at) || right_arm(at)),
        UPRIGHT => Bitmap::from_fn(cell, |at| upper_arm(at) || lower_arm(at)),
        TOP_LEFT => Bitmap::from_fn(cell, |at| right_arm(at) || lower_arm(at)),
        TOP_RIGHT => Bitmap::from_fn(cell, |at| left_arm(at) || lower_arm(at)),
        BOTTOM_LEFT => Bitmap::from_fn(cell, |at| right_arm(at) || upper_arm(at)),
        BOTTOM_RIGHT => Bitmap::from_fn(cell, |at| left_arm(at) || upper_arm(at)),
        RIGHT_EDGE => Bitmap::from_fn(cell, |at| right_edge.contains(&at.x)),
        LEFT_EDGE => Bitmap::from_fn(cell, |at| at.x < EDGE_THICKNESS),
        TOP_EDGE => Bitmap::from_fn(cell, |at| at.y < EDGE_THICKNESS),
        UPPER_HALF => Bitmap::from_fn(cell, |at| at.y < middle.y),
        _ => return None,
    };
    Some(bitmap)
}

/// The picture of one of the [`BARS`], with a gap to the next, or `None` for any other character.
fn chart_bar(cell: Size, character: char) -> Option<Bitmap> {
    let eighths = BARS.iter().position(|&bar| bar == character)? as i32 + 1;
    let top = cell.height - cell.height * eighths / BARS.len() as i32;
    Some(Bitmap::from_fn(cell, |at| at.y >= top && at.x < cell.width - 1))
}

fn side_by_side(font: Font, [left, right]: [u8; 2]) -> Bitmap {
    let left = font.bitmap(left.into());
    let right = font.bitmap(right.into());
    let cell = font.cell();
    Bitmap::from_fn(Size::new(2 * cell.width, cell.height), |at| {
        left.is_ink(at) || right.is_ink(at.moved(-cell.width, 0))
    })
}

/// A solid square with a small glyph cut out of its middle, and a gap to the next square.
fn reversed_square(cell: Size, glyph: &Bitmap) -> Bitmap {
    const GLYPH_CORNER: Point = Point::new(2, 1);
    let size = Size::new(2 * cell.width, cell.height);
    Bitmap::from_fn(size, |at| {
        let is_gap = at.x == size.width - 1 || at.y == size.height - 1;
        !is_gap && !glyph.is_ink(at.moved(-GLYPH_CORNER.x, -GLYPH_CORNER.y))
    })
}

/// A square with soft corners, and a gap to the next square.
fn tile(cell: Size, kind: Tile) -> Bitmap {
    let size = Size::new(2 * cell.width, cell.height);
    Bitmap::from_fn(size, |Point { x, y }| {
        // An inset is the distance from the nearest side. The last column and row are the gap.
        let inset_x = x.min(size.width - 2 - x);
        let inset_y = y.min(size.height - 2 - y);
        let inset = inset_x.min(inset_y);
        let is_gap = inset < 0;
        let is_corner = inset_x == 0 && inset_y == 0;
        if is_gap || is_corner {
            return false;
        }
        match kind {
            Tile::Solid => true,
            Tile::Ghost => inset == 0,
            // A hint is a diamond, and a mistake a cross.
            Tile::Hint => inset_x + inset_y >= (size.height - 2) / 2,
            Tile::Mistake => inset >= 2 && (inset_x - inset_y).abs() <= 1,
            // This is a thick outline around a dot.
            Tile::StandingOut => !(2..=5).contains(&inset),
        }
    })
}

fn enlarged(font: Font, character: char, times: i32) -> Bitmap {
    let small = font.bitmap(character);
    let Size { width, height } = font.cell();
    Bitmap::from_fn(Size::new(width * times, height * times), |at| {
        small.is_ink(Point::new(at.x / times, at.y / times))
    })
}
