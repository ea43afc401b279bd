//! Draws marks. Sprites live in the server as RENDER glyphs, and are drawn by number.

use x11rb::NONE;
use x11rb::connection::Connection;
use x11rb::protocol::render::{
    self, ConnectionExt, Glyphinfo, Glyphset, PictOp, Pictformat, Picture,
};
use x11rb::protocol::xproto::{ImageOrder, Rectangle};

use crate::connection::Conn;
use crate::error::Outcome;
use crate::scene::SceneMark;
use crate::{Colour, Point, Rect, Sprite, Sprites};

/// A count of 255 would mean a change of glyph set.
const LONGEST_RUN: usize = 254;
/// This limit keeps a request far below the protocol's limit.
const MOST_MARKS_AT_ONCE: usize = 4096;

pub(super) struct GlyphBrush {
    glyphs: Glyphset,
    is_uploaded: Vec<bool>,
    inks: Vec<(Colour, Picture)>,
}

impl GlyphBrush {
    pub(super) fn new(conn: &Conn, one_bit: Pictformat) -> Outcome<Self> {
        let glyphs = conn.generate_id()?;
        conn.render_create_glyph_set(glyphs, one_bit)?;
        Ok(Self { glyphs, is_uploaded: Vec::new(), inks: Vec::new() })
    }

    /// Sends those of the `needed` sprites that the server lacks. Only then can they be drawn.
    pub(super) fn upload(
        &mut self,
        conn: &Conn,
        sprites: &Sprites,
        needed: impl Iterator<Item = Sprite>,
    ) -> Outcome {
        for sprite in needed {
            self.upload_one(conn, sprites, sprite)?;
        }
        Ok(())
    }

    pub(super) fn draw(&mut self, conn: &Conn, target: Picture, marks: &[SceneMark]) -> Outcome {
        let alike = |one: &SceneMark, next: &SceneMark| {
            one.colour == next.colour && one.sprite.is_some() == next.sprite.is_some()
        };
        for batch in marks.chunk_by(alike).flat_map(|batch| batch.chunks(MOST_MARKS_AT_ONCE)) {
            let SceneMark { colour, sprite, .. } = batch[0];
            if sprite.is_some() {
                self.stamp(conn, target, colour, batch)?;
            } else {
                fill(conn, target, Some(colour), batch.iter().map(|mark| mark.rect))?;
            }
        }
        Ok(())
    }

    fn stamp(
        &mut self,
        conn: &Conn,
        target: Picture,
        colour: Colour,
        marks: &[SceneMark],
    ) -> Outcome {
        let ink = self.ink(conn, colour)?;
        let runs = glyph_runs(marks);
        conn.render_composite_glyphs16(PictOp::OVER, ink, target, NONE, self.glyphs, 0, 0, &runs)?;
        Ok(())
    }

    fn upload_one(&mut self, conn: &Conn, sprites: &Sprites, sprite: Sprite) -> Outcome {
        let index = usize::from(sprite.index);
        if self.is_uploaded.len() <= index {
            self.is_uploaded.resize(index + 1, false);
        }
        if self.is_uploaded[index] {
            return Ok(());
        }
        let Some(bitmap) = sprites.get(sprite) else { return Ok(()) };
        self.is_uploaded[index] = true;
        let setup = conn.setup();
        let in_server_order = |&word: &u32| {
            let is_reversed = setup.bitmap_format_bit_order == ImageOrder::MSB_FIRST;
            let word = if is_reversed { word.reverse_bits() } else { word };
            let is_big_endian = setup.image_byte_order == ImageOrder::MSB_FIRST;
            if is_big_endian { word.to_be_bytes() } else { word.to_le_bytes() }
        };
        let bytes: Vec<u8> = bitmap.words().iter().flat_map(in_server_order).collect();
        let Rectangle { width, height, .. } = bitmap.size().at_origin().on_wire();
        let info = Glyphinfo { width, height, x: 0, y: 0, x_off: width as i16, y_off: 0 };
        conn.render_add_glyphs(self.glyphs, &[sprite.index.into()], &[info], &bytes)?;
        Ok(())
    }

    fn ink(&mut self, conn: &Conn, colour: Colour) -> Outcome<Picture> {
        if let Some(&(_, ink)) = self.inks.iter().find(|(known, _)| *known == colour) {
            return Ok(ink);
        }
        let ink = conn.generate_id()?;
        conn.render_create_solid_fill(ink, on_wire(colour))?;
        self.inks.push((colour, ink));
        Ok(ink)
    }
}

/// Fills rectangles with a colour, or with nothing at all.
pub(super) fn fill(
    conn: &Conn,
    target: Picture,
    colour: Option<Colour>,
    rects: impl IntoIterator<Item = Rect>,
) -> Outcome {
    let rects: Vec<Rectangle> =
        rects.into_iter().filter(|rect| rect.area() > 0).map(Rect::on_wire).collect();
    for batch in rects.chunks(MOST_MARKS_AT_ONCE) {
        conn.render_fill_rectangles(
            PictOp::SRC,
            target,
            colour.map(on_wire).unwrap_or_default(),
            batch,
        )?;
    }
    Ok(())
}

fn on_wire(colour: Colour) -> render::Color {
    let [red, green, blue] = colour.wide_parts();
    render::Color { red, green, blue, alpha: u16::MAX }
}

/// Each run is a count, a move of the pen, and the numbers of glyphs that stand side by side.
fn glyph_runs(marks: &[SceneMark]) -> Vec<u8> {
    let end = |mark: &SceneMark| Point::new(mark.rect.right(), mark.rect.y);
    let runs = marks.chunk_by(|one, next| end(one) == next.rect.corner());
    let mut bytes = Vec::new();
    let mut pen = Point::default();
    for run in runs.flat_map(|run| run.chunks(LONGEST_RUN)) {
        bytes.extend([run.len() as u8, 0, 0, 0]);
        let start = run[0].rect.corner();
        bytes.extend(((start.x - pen.x) as i16).to_ne_bytes());
        bytes.extend(((start.y - pen.y) as i16).to_ne_bytes());
        for sprite in run.iter().filter_map(|mark| mark.sprite) {
            bytes.extend(sprite.index.to_ne_bytes());
        }
        // The protocol pads each run to a whole word.
        bytes.resize(bytes.len().next_multiple_of(size_of::<u32>()), 0);
        pen = end(&run[run.len() - 1]);
    }
    bytes
}
