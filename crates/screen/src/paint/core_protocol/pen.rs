//! Fills rectangles, solidly or through a stencil, and sends only the settings that change.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ChangeGCAux, ConnectionExt, CreateGCAux, Drawable, FillStyle, Gcontext, Pixmap, Rectangle,
};

use super::palette::PixelValue;
use crate::Rect;
use crate::connection::Conn;
use crate::error::Outcome;

/// This limit keeps a request within the 16 KB that every server takes.
const MOST_RECTS_AT_ONCE: usize = 2000;

pub(super) struct CorePen {
    context: Gcontext,
    pixel: PixelValue,
    style: FillStyle,
}

impl CorePen {
    /// A pen for all pictures of the same depth as `like`.
    pub(super) fn new(conn: &Conn, like: Drawable) -> Outcome<Self> {
        let context = conn.generate_id()?;
        conn.create_gc(context, like, &CreateGCAux::new())?;
        Ok(Self { context, pixel: 0, style: FillStyle::SOLID })
    }

    pub(super) fn fill(
        &mut self,
        conn: &Conn,
        target: Drawable,
        pixel: PixelValue,
        rects: impl IntoIterator<Item = Rect>,
    ) -> Outcome {
        let rects: Vec<Rectangle> =
            rects.into_iter().filter(|rect| rect.area() > 0).map(Rect::on_wire).collect();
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
        pixel: PixelValue,
        stencil: Pixmap,
        rect: Rect,
    ) -> Outcome {
        let change = self.change_to(pixel, FillStyle::STIPPLED).stipple(stencil);
        let change = change.tile_stipple_x_origin(rect.x).tile_stipple_y_origin(rect.y);
        conn.change_gc(self.context, &change)?;
        conn.poly_fill_rectangle(target, self.context, &[rect.on_wire()])?;
        Ok(())
    }

    fn change_to(&mut self, pixel: PixelValue, style: FillStyle) -> ChangeGCAux {
        let mut change = ChangeGCAux::new();
        if self.pixel != pixel {
            self.pixel = pixel;
            change.foreground = Some(pixel);
        }
        if self.style != style {
            self.style = style;
            change.fill_style = Some(style);
        }
        change
    }
}
