//! The pictures that have the window's own pixels. They last until the layout changes.

use x11rb::protocol::xproto::{Pixmap, Window};

use super::atlas::Atlas;
use super::brush::Brush;
use super::clip::Clip;
use super::copier::ClippedCopier;
use super::layout::Layout;
use super::lens::Lens;
use super::surface::{Format, Surface};
use crate::error::Outcome;
use crate::geometry::coalesce;
use crate::link::Link;
use crate::socket::Conn;
use crate::{Figure, FinePoint, Point, Rect, Size};

/// One request fewer is worth enlarging this part of the scene for nothing.
const WASTED_PART: i64 = 8;

pub(super) struct View {
    pub(super) layout: Layout,
    lens: Lens,
    /// The marks, enlarged.
    backdrop: Surface,
    /// Where figures are put on the backdrop, out of sight.
    canvas: Surface,
    atlas: Atlas,
    clip: Clip,
}

impl View {
    pub(super) fn new(
        conn: &Conn,
        sheet: Surface,
        format: Format,
        layout: Layout,
    ) -> Outcome<Self> {
        // With the window's own coordinates, one clip serves every copy.
        let size = Size::new(layout.scene.right(), layout.scene.bottom());
        Ok(Self {
            layout,
            lens: Lens::new(conn, sheet, layout.enlargement())?,
            backdrop: Surface::new(conn, format, size)?,
            canvas: Surface::new(conn, format, size)?,
            atlas: Atlas::new(conn, sheet.format, layout.enlargement())?,
            clip: Clip::default(),
        })
    }

    /// Brings the backdrop up to date with these parts of the sheet.
    pub(super) fn enlarge(&self, conn: &Conn, damage: &[Rect]) -> Outcome {
        let whole = self.layout.enlargement().from.at_origin();
        let target = (self.backdrop.picture, self.layout.scene.corner());
        for part in coalesce(damage.iter().copied(), whole.area() / WASTED_PART) {
            self.lens.enlarge(conn, part, Point::default(), target)?;
        }
        Ok(())
    }

    pub(super) fn prepare(&mut self, conn: &Conn, brush: &mut Brush, figure: Figure) -> Outcome {
        self.atlas.place(conn, brush, figure).map(drop)
    }

    /// Brings these parts of the scene to the window with one request, so that no frame is seen
    /// half drawn.
    pub(super) fn present(
        &mut self,
        link: &mut Link,
        brush: &mut Brush,
        (copier, window): (&ClippedCopier, Window),
        figures: &[(Figure, FinePoint)],
        damage: &[Rect],
    ) -> Outcome {
        let Some(bounds) = damage.iter().copied().reduce(Rect::union) else { return Ok(()) };
        let (layout, area) = (self.layout, self.layout.cover(bounds));
        if let Some(rects) = self.clip.fit(damage) {
            copier.set_clip(&link.conn, rects.iter().map(|&rect| layout.cover(rect)))?;
        }
        let mut picture: Pixmap = self.backdrop.pixmap;
        for &(figure, at) in figures {
            let at = layout.window_point(at);
            if !self.atlas.figure_size().at(at).overlaps(area) {
                continue;
            }
            if picture != self.canvas.pixmap {
                copier.copy(link, picture, self.canvas.pixmap, area)?;
                picture = self.canvas.pixmap;
            }
            let place = self.atlas.place(&link.conn, brush, figure)?;
            self.atlas.draw(&link.conn, place, self.canvas.picture, at)?;
        }
        copier.copy(link, picture, window, area)
    }

    pub(super) fn free(&self, conn: &Conn) -> Outcome {
        self.lens.free(conn)?;
        self.backdrop.free(conn)?;
        self.canvas.free(conn)?;
        self.atlas.free(conn)
    }
}
