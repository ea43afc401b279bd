//! Draws marks and figures at one whole scale, from enlarged copies that live in the server.

use std::collections::HashMap;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ChangeGCAux, ConnectionExt, CreateGCAux, Drawable, FillStyle, Gcontext, Pixmap, Rectangle,
    Window,
};

use super::palette::Palette;
use super::pen::CorePen;
use crate::connection::Conn;
use crate::error::Outcome;
use crate::scene::SceneMark;
use crate::{Colour, Figure, Point, Rect, Size, Sprite, Sprites, stencil};

/// With more figures than this, the server is told to forget them all.
const MOST_FIGURES: usize = 256;

pub(super) struct CoreBrush {
    window: Window,
    depth: u8,
    palette: Palette,
    pen: CorePen,
    /// The pen for pictures that are one bit deep.
    mask_pen: CorePen,
    factor: i32,
    stencils: HashMap<Sprite, Pixmap>,
    /// Each context has the figure's colours as its tile, and its shape as its clip.
    figures: HashMap<Figure, Gcontext>,
}

impl CoreBrush {
    pub(super) fn new(conn: &Conn, window: Window, depth: u8, palette: Palette) -> Outcome<Self> {
        let sample = conn.generate_id()?;
        conn.create_pixmap(1, sample, window, 1, 1)?;
        let pen = CorePen::new(conn, window)?;
        let mask_pen = CorePen::new(conn, sample)?;
        conn.free_pixmap(sample)?;
        let stencils = HashMap::new();
        let figures = HashMap::new();
        Ok(Self { window, depth, palette, pen, mask_pen, factor: 1, stencils, figures })
    }

    pub(super) fn set_factor(&mut self, conn: &Conn, factor: i32) -> Outcome {
        if self.factor != factor {
            self.factor = factor;
            for (_, stencil) in self.stencils.drain() {
                conn.free_pixmap(stencil)?;
            }
            self.forget_figures(conn)?;
        }
        Ok(())
    }

    /// A picture with the window's kind of pixels.
    pub(super) fn new_picture(&self, conn: &Conn, size: Size) -> Outcome<Pixmap> {
        self.new_pixmap(conn, self.depth, size)
    }

    /// Fills rectangles that are given in the target's pixels.
    pub(super) fn fill(
        &mut self,
        conn: &Conn,
        target: Drawable,
        colour: Colour,
        rects: impl IntoIterator<Item = Rect>,
    ) -> Outcome {
        self.pen.fill(conn, target, self.palette.pixel(colour), rects)
    }

    /// Draws the marks of a scene that has this place in the target.
    pub(super) fn draw(
        &mut self,
        conn: &Conn,
        sprites: &Sprites,
        target: Drawable,
        scene: Rect,
        marks: &[SceneMark],
    ) -> Outcome {
        for mark in marks {
            let rect = mark.rect.times(self.factor).moved(scene.corner());
            let pixel = self.palette.pixel(mark.colour);
            match mark.sprite {
                None => self.pen.fill(conn, target, pixel, [rect.overlap(scene)])?,
                Some(sprite) if rect.overlaps(scene) => {
                    if let Some(stencil) = self.stencil(conn, sprites, sprite)? {
                        self.pen.stamp(conn, target, pixel, stencil, rect)?;
                    }
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// A figure costs the same two requests however many colours it has.
    pub(super) fn draw_figure(
        &mut self,
        conn: &Conn,
        sprites: &Sprites,
        target: Drawable,
        figure: Figure,
        at: Point,
    ) -> Outcome {
        let context = self.prepare(conn, sprites, figure)?;
        let place = ChangeGCAux::new().tile_stipple_x_origin(at.x).tile_stipple_y_origin(at.y);
        conn.change_gc(context, &place.clip_x_origin(at.x).clip_y_origin(at.y))?;
        let rect = Figure::SIZE.times(self.factor).at(at);
        conn.poly_fill_rectangle(target, context, &[rect.on_wire()])?;
        Ok(())
    }

    /// Puts a figure together in the server, unless it is there.
    pub(super) fn prepare(
        &mut self,
        conn: &Conn,
        sprites: &Sprites,
        figure: Figure,
    ) -> Outcome<Gcontext> {
        if let Some(&context) = self.figures.get(&figure) {
            return Ok(context);
        }
        if self.figures.len() == MOST_FIGURES {
            self.forget_figures(conn)?;
        }
        let size = Figure::SIZE.times(self.factor);
        let tile = self.new_picture(conn, size)?;
        let shape = self.new_pixmap(conn, 1, size)?;
        self.mask_pen.fill(conn, shape, 0, [size.at_origin()])?;
        for SceneMark { rect, colour, sprite } in figure.marks(Point::default()) {
            if let Some(sprite) = sprite
                && let Some(stencil) = self.stencil(conn, sprites, sprite)?
            {
                let rect = rect.times(self.factor);
                self.pen.stamp(conn, tile, self.palette.pixel(colour), stencil, rect)?;
                self.mask_pen.stamp(conn, shape, 1, stencil, rect)?;
            }
        }
        let context = conn.generate_id()?;
        let settings = CreateGCAux::new().fill_style(FillStyle::TILED).tile(tile).clip_mask(shape);
        conn.create_gc(context, self.window, &settings)?;
        // The context holds on to both pixmaps.
        conn.free_pixmap(tile)?;
        conn.free_pixmap(shape)?;
        self.figures.insert(figure, context);
        Ok(context)
    }

    /// A sprite's stencil, or `None` for a sprite with no pixels, which the protocol cannot hold.
    fn stencil(
        &mut self,
        conn: &Conn,
        sprites: &Sprites,
        sprite: Sprite,
    ) -> Outcome<Option<Pixmap>> {
        if !self.stencils.contains_key(&sprite)
            && let Some(bitmap) = sprites.get(sprite)
            && bitmap.size().at_origin().area() > 0
        {
            let stencil = stencil::create(conn, self.window, bitmap, self.factor)?;
            self.stencils.insert(sprite, stencil);
        }
        Ok(self.stencils.get(&sprite).copied())
    }

    fn new_pixmap(&self, conn: &Conn, depth: u8, size: Size) -> Outcome<Pixmap> {
        let pixmap = conn.generate_id()?;
        let Rectangle { width, height, .. } = size.at_origin().on_wire();
        conn.create_pixmap(depth, pixmap, self.window, width, height)?;
        Ok(pixmap)
    }

    fn forget_figures(&mut self, conn: &Conn) -> Outcome {
        for (_, context) in self.figures.drain() {
            conn.free_gc(context)?;
        }
        Ok(())
    }
}
