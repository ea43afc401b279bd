//! Fills rectangles, solidly or through a stencil, and sends only the settings that change.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ChangeGCAux, ConnectionExt, CreateGCAux, Drawable, FillStyle, Gcontext, Pixmap, Rectangle,
};

use super::palette::Pixel;
use crate::Rect;
use crate::connection::Conn;
use crate::error::Outcome;

/// Keeps a request within the 16 KB that every server takes.
const MOST_RECTS_AT_ONCE: usize = 2000;

pub(super) struct Pen {
    context: Gcontext,
    pixel: Pixel,
    style: FillStyle,
}

impl Pen {
    /// One for all pictures of the same depth as this.
    pub(super) fn new(conn: &Conn, like: Drawable) -> Outcome<Self> {
        let context = conn.generate_id()?;
        conn.create_gc(context, like, &CreateGCAux::new())?;
        Ok(Self { context, pixel: 0, style: FillStyle::SOLID })
    }

    pub(super) fn fill(
        &mut self,
        conn: &Conn,
        target: Drawable,
        pixel: Pixel,
        rects: impl IntoIterator<Item = Rect>,
    ) -> Outcome {
        let rects: Vec<Rectangle> =
            rects.into_iter().filter(|it| it.area() > 0).map(Rect::on_wire).collect();
        for batch in rects.chunks(MOST_RECTS_AT_ONCE) {
            let change = self.change_to(pixel, FillStyle::SOLID);
            if change.foreground.is_some() || change.fill_style.is_some() {
                conn.change_gc(self.context, &change)?;
            }
            conn.poly_fill_rectangle(target, self.context, batch)?;
        }
        Ok(())
    }

    /// Inks what the stencil has, which is as large as `rect`.
    pub(super) fn stamp(
        &mut self,
        conn: &Conn,
        target: Drawable,
        pixel: Pixel,
        stencil: Pixmap,
        rect: Rect,
    ) -> Outcome {
        let change = self.change_to(pixel, FillStyle::STIPPLED).stipple(stencil);
        let change = change.tile_stipple_x_origin(rect.x).tile_stipple_y_origin(rect.y);
        conn.change_gc(self.context, &change)?;
        conn.poly_fill_rectangle(target, self.context, &[rect.on_wire()])?;
        Ok(())
    }

    fn change_to(&mut self, pixel: Pixel, style: FillStyle) -> ChangeGCAux {
        ChangeGCAux::new()
            .foreground((std::mem::replace(&mut self.pixel, pixel) != pixel).then_some(pixel))
            .fill_style((std::mem::replace(&mut self.style, style) != style).then_some(style))
    }
}
