//! A scene that text and grids can be drawn on.

use std::collections::BTreeMap;

use xclassics_screen::{Bitmap, Colour, Point, Rect, Scene, Size, Sprite, Sprites};

use super::font::Font;
use super::grid::{BARS, CORNERS, Cell, Content, EDGES, Grid, RULE, Tile, UPRIGHT};
use crate::base::text::columns_of;
use crate::base::theme::Theme;
use crate::input::Target;

/// Far more than any player's names need, and far fewer than a window can hold.
const MOST_GLYPHS: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Glyph {
    Character(Font, char),
    /// One sprite for the two characters halves the bytes of a move.
    Square(Font, [u8; 2]),
    /// A square in reverse.
    Reversed(Font, [u8; 2]),
    Tile(Font, Tile),
    Large(Font, char, u8),
}

/// The sprites of the characters that have been drawn so far.
#[derive(Default)]
pub(crate) struct Glyphs(BTreeMap<Glyph, Sprite>);

pub(crate) struct Canvas<'a> {
    pub(crate) scene: Scene,
    /// What the pointer can choose, in the order in which it was drawn.
    pub(crate) targets: Vec<(Rect, Target)>,
    theme: Theme,
    glyphs: &'a mut Glyphs,
    sprites: &'a mut Sprites,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(theme: Theme, glyphs: &'a mut Glyphs, sprites: &'a mut Sprites) -> Self {
        Self { scene: Scene::new(theme.paper()), targets: Vec::new(), theme, glyphs, sprites }
    }

    pub(crate) fn write(&mut self, font: Font, text: &str, mut at: Point, colour: Colour) {
        for character in text.chars() {
            if character != ' ' {
                self.stamp(Glyph::Character(font, character), at, colour);
            }
            at.x += columns_of(character) as i32 * font.cell().width;
        }
    }

    pub(crate) fn grid(&mut self, font: Font, grid: &Grid, corner: Point) {
        let Size { width, height } = font.cell();
        self.targets.extend(grid.targets().iter().map(|span| {
            let at = corner.moved(span.at.column * width, span.at.row * height);
            (Size::new(span.width * width, height).at(at), span.target)
        }));
        for (cells, row) in grid.rows().zip(0..) {
            let mut at = corner.moved(0, row * font.cell().height);
            for run in cells.chunk_by(|one, next| one.style == next.style) {
                self.run(font, run, at);
                at.x += run.len() as i32 * font.cell().width;
            }
        }
    }

    /// Cells of one style.
    fn run(&mut self, font: Font, cells: &[Cell], corner: Point) {
        let (style, Size { width, height }) = (cells[0].style, font.cell());
        let ink = style.colour.map_or(self.theme.ink(), |colour| self.theme.tint(colour));
        let is_on_block = style.is_reversed && !matches!(cells[0].content, Content::Square(_));
        if is_on_block {
            self.scene.block(Size::new(cells.len() as i32 * width, height).at(corner), ink);
        }
        let colour = if is_on_block { self.theme.paper() } else { ink };
        for (cell, column) in cells.iter().zip(0..) {
            let glyph = match cell.content {
                Content::Character(' ') | Content::Rest => continue,
                Content::Character(character) => Glyph::Character(font, character),
                Content::Square(halves) if style.is_reversed => Glyph::Reversed(font, halves),
                Content::Tile(tile) => Glyph::Tile(font, tile),
                Content::Large(character, times) => Glyph::Large(font, character, times),
                Content::Square(halves) => Glyph::Square(font, halves),
            };
            self.stamp(glyph, corner.moved(column * width, 0), colour);
        }
    }

    fn stamp(&mut self, glyph: Glyph, at: Point, colour: Colour) {
        let known = &mut self.glyphs.0;
        if known.len() < MOST_GLYPHS || known.contains_key(&glyph) {
            let sprite = known.entry(glyph).or_insert_with(|| self.sprites.add(glyph.bitmap()));
            self.scene.stamp(*sprite, at, colour);
        }
    }
}

impl Glyph {
    fn bitmap(self) -> Bitmap {
        match self {
            Self::Character(font, character) if let Some(lines) = lines(font.cell(), character) => {
                lines
            }
            Self::Character(font, character) => match BARS.iter().position(|&bar| bar == character)
            {
                Some(index) => bar(font.cell(), index as i32 + 1),
                None => font.bitmap(character),
            },
            Self::Square(font, halves) => side_by_side(font, halves),
            Self::Reversed(font, halves) => {
                reversed(font.cell(), &side_by_side(Font::Small, halves))
            }
            Self::Tile(font, kind) => tile(font.cell(), kind),
            Self::Large(font, character, times) => {
                let (small, Size { width, height }, times) =
                    (font.bitmap(character), font.cell(), i32::from(times));
                Bitmap::from_fn(Size::new(width * times, height * times), |at| {
                    small.is_ink(Point::new(at.x / times, at.y / times))
                })
            }
        }
    }
}

/// With a gap to the next.
fn bar(cell: Size, eighths: i32) -> Bitmap {
    let top = cell.height - cell.height * eighths / BARS.len() as i32;
    Bitmap::from_fn(cell, |at| at.y >= top && at.x < cell.width - 1)
}

fn side_by_side(font: Font, halves: [u8; 2]) -> Bitmap {
    let ([left, right], cell) = (halves.map(|half| font.bitmap(half.into())), font.cell());
    Bitmap::from_fn(Size::new(2 * cell.width, cell.height), |at| {
        left.is_ink(at) || right.is_ink(at.moved(-cell.width, 0))
    })
}

/// A tile with a small glyph cut out of its middle, and a gap to the next.
fn reversed(cell: Size, glyph: &Bitmap) -> Bitmap {
    const GLYPH_CORNER: Point = Point::new(2, 1);
    let size = Size::new(2 * cell.width, cell.height);
    Bitmap::from_fn(size, |at| {
        let is_gap = at.x == size.width - 1 || at.y == size.height - 1;
        !is_gap && !glyph.is_ink(at.moved(-GLYPH_CORNER.x, -GLYPH_CORNER.y))
    })
}

/// A character that joins up with its neighbours.
fn lines(cell: Size, character: char) -> Option<Bitmap> {
    const THICK: i32 = 2;
    let (middle_x, middle_y) = (cell.width / 2, cell.height / 2);
    let is_ink = |Point { x, y }: Point| {
        let (is_level, is_upright) = (y == middle_y, x == middle_x);
        let corner = CORNERS.iter().position(|&it| it == character).map(|index| {
            let (is_left, is_top) = (index % 2 == 0, index < 2);
            is_level && (is_upright || (x > middle_x) == is_left)
                || is_upright && (y > middle_y) == is_top
        });
        let edge = EDGES.iter().position(|&it| it == character).map(|index| {
            [x >= cell.width - THICK - 1 && x < cell.width - 1, x < THICK, y < THICK][index]
        });
        match character {
            RULE => Some(is_level),
            UPRIGHT => Some(is_upright),
            _ => corner.or(edge),
        }
    };
    is_ink(Point::default()).map(|_| Bitmap::from_fn(cell, |at| is_ink(at) == Some(true)))
}

/// With soft corners, and a gap to the next.
fn tile(cell: Size, kind: Tile) -> Bitmap {
    let size = Size::new(2 * cell.width, cell.height);
    Bitmap::from_fn(size, |Point { x, y }| {
        let (inset_x, inset_y) = (x.min(size.width - 2 - x), y.min(size.height - 2 - y));
        let inset = inset_x.min(inset_y);
        inset >= 0
            && inset_x + inset_y > 0
            && match kind {
                Tile::Solid => true,
                Tile::Ghost => inset < 1,
                Tile::Hint => !(2..=5).contains(&inset),
            }
    })
}
