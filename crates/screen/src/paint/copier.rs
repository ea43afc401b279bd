//! Copies between pictures of the window's depth, all through one clip.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ChangeGCAux, ClipOrdering, ConnectionExt, CreateGCAux, Drawable, Gcontext, Rectangle, Window,
};

use crate::Rect;
use crate::error::Outcome;
use crate::link::{Copier, Link};
use crate::socket::Conn;

pub(super) struct ClippedCopier {
    context: Gcontext,
    /// Whether the server answers each copy.
    is_fence: bool,
}

impl ClippedCopier {
    pub(super) fn new(conn: &Conn, window: Window) -> Outcome<Self> {
        let context = conn.generate_id()?;
        conn.create_gc(context, window, &CreateGCAux::new().graphics_exposures(1))?;
        Ok(Self { context, is_fence: true })
    }

    pub(super) fn set_fence(&mut self, conn: &Conn, is_fence: bool) -> Outcome {
        if std::mem::replace(&mut self.is_fence, is_fence) != is_fence {
            let change = ChangeGCAux::new().graphics_exposures(u32::from(is_fence));
            conn.change_gc(self.context, &change)?;
        }
        Ok(())
    }

    pub(super) fn set_clip(&self, conn: &Conn, rects: impl IntoIterator<Item = Rect>) -> Outcome {
        let rects: Vec<Rectangle> = rects.into_iter().map(Rect::on_wire).collect();
        conn.set_clip_rectangles(ClipOrdering::UNSORTED, self.context, 0, 0, &rects)?;
        Ok(())
    }

    pub(super) fn copy(
        &self,
        link: &mut Link,
        from: Drawable,
        to: Drawable,
        area: Rect,
    ) -> Outcome {
        if self.is_fence {
            return link.copy_as_fence(Copier { from, to, context: self.context }, area);
        }
        let Rectangle { x, y, width, height } = area.on_wire();
        link.conn.copy_area(from, to, self.context, x, y, x, y, width, height)?;
        Ok(())
    }
}
