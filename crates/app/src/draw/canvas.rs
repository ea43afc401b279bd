//! A scene that text and grids can be drawn on.

use std::collections::BTreeMap;

use xclassics_screen::{Colour, Point, Rect, Scene, Size, Sprite, Sprites};

use super::font::Font;
use super::glyph::GlyphId;
use super::grid::{Cell, Content, Grid};
use crate::base::text::columns_of;
use crate::base::theme::Theme;
use crate::input::Target;

/// This is far more than any player's names need, and far fewer than a window can hold.
const MOST_GLYPHS: usize = 20_000;

/// The sprites of the characters that have been drawn so far.
#[derive(Default)]
pub(crate) struct Glyphs(BTreeMap<GlyphId, Sprite>);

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
                self.stamp(GlyphId::Character(font, character), at, colour);
            }
            at.x += columns_of(character) as i32 * font.cell().width;
        }
    }

    pub(crate) fn grid(&mut self, font: Font, grid: &Grid, corner: Point) {
        let Size { width, height } = font.cell();
        for span in grid.targets() {
            let at = corner.moved(span.at.column * width, span.at.row * height);
            self.targets.push((Size::new(span.width * width, height).at(at), span.target));
        }
        for (cells, row) in grid.rows().zip(0..) {
            let mut at = corner.moved(0, row * height);
            for run in cells.chunk_by(|one, next| one.style == next.style) {
                self.cells_of_one_style(font, run, at);
                at.x += run.len() as i32 * width;
            }
        }
    }

    fn cells_of_one_style(&mut self, font: Font, cells: &[Cell], corner: Point) {
        let style = cells[0].style;
        let Size { width, height } = font.cell();
        let ink = style.colour.map_or(self.theme.ink(), |colour| self.theme.tint(colour));
        // A reversed square has a sprite of its own, and so needs no block behind it.
        let is_on_block = style.is_reversed && !matches!(cells[0].content, Content::Square(_));
        if is_on_block {
            self.scene.block(Size::new(cells.len() as i32 * width, height).at(corner), ink);
        }
        let colour = if is_on_block { self.theme.paper() } else { ink };
        for (cell, column) in cells.iter().zip(0..) {
            let glyph = match cell.content {
                Content::Character(' ') | Content::Rest => continue,
                Content::Character(character) => GlyphId::Character(font, character),
                Content::Square(halves) if style.is_reversed => {
                    GlyphId::ReversedSquare(font, halves)
                }
                Content::Square(halves) => GlyphId::Square(font, halves),
                Content::Tile(tile) => GlyphId::Tile(font, tile),
                Content::Large(character, times) => GlyphId::Large(font, character, times),
            };
            self.stamp(glyph, corner.moved(column * width, 0), colour);
        }
    }

    fn stamp(&mut self, glyph: GlyphId, at: Point, colour: Colour) {
        let known = &mut self.glyphs.0;
        if known.len() < MOST_GLYPHS || known.contains_key(&glyph) {
            let sprite = known.entry(glyph).or_insert_with(|| self.sprites.add(glyph.bitmap()));
            self.scene.stamp(*sprite, at, colour);
        }
    }
}
