//! Brings a frame to the window, by copies that all go through one clip.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    ChangeGCAux, ClipOrdering, ConnectionExt, CreateGCAux, Drawable, Gcontext, Pixmap, Rectangle,
    Window,
};

use super::changes::FrameChanges;
use crate::connection::Conn;
use crate::error::Outcome;
use crate::geometry::coalesce;
use crate::link::{CopyRoute, Link};
use crate::{Figure, Point, Rect};

/// A clip reaches so many pixels beyond the damage.
const MARGIN: i32 = 12;
/// One rectangle fewer on the wire is worth copying so many pixels for nothing.
const WASTE: i64 = 1024;
/// A clip is reused only while it is not this many times larger than a fresh one.
const SLACK: i64 = 2;

/// Two pictures with the window's depth and coordinates, so that one clip serves every copy.
#[derive(Clone, Copy)]
pub(super) struct OffscreenPictures {
    /// The marks, enlarged.
    pub(super) backdrop: Pixmap,
    /// Where figures are put on the backdrop, out of sight.
    pub(super) canvas: Pixmap,
}

pub(super) struct ClippedCopier {
    window: Window,
    context: Gcontext,
    clip: ClipRegion,
    /// Whether the server answers each copy.
    is_fence: bool,
}

impl ClippedCopier {
    pub(super) fn new(conn: &Conn, window: Window) -> Outcome<Self> {
        let context = conn.generate_id()?;
        conn.create_gc(context, window, &CreateGCAux::new().graphics_exposures(1))?;
        Ok(Self { window, context, clip: ClipRegion::default(), is_fence: true })
    }

    pub(super) fn set_fence(&mut self, conn: &Conn, is_fence: bool) -> Outcome {
        if self.is_fence != is_fence {
            self.is_fence = is_fence;
            let change = ChangeGCAux::new().graphics_exposures(u32::from(is_fence));
            conn.change_gc(self.context, &change)?;
        }
        Ok(())
    }

    /// Brings the damage to the window with one request, so that no frame is seen half drawn.
    /// `draw` puts a figure on the canvas.
    pub(super) fn present(
        &mut self,
        link: &mut Link,
        offscreen: OffscreenPictures,
        frame: &FrameChanges<'_>,
        mut draw: impl FnMut(&Conn, Figure, Point) -> Outcome,
    ) -> Outcome {
        let Some(bounds) = frame.damage.iter().copied().reduce(Rect::union) else { return Ok(()) };
        let OffscreenPictures { backdrop, canvas } = offscreen;
        let fit = frame.fit;
        let area = fit.cover(bounds);
        let figure_size = fit.enlargement().of(Figure::SIZE).to;
        self.confine(&link.conn, frame)?;
        // If no figure is in the area, the backdrop goes straight to the window.
        let mut picture = backdrop;
        for &(figure, at) in &frame.scene.figures {
            let at = fit.window_point(at);
            if !figure_size.at(at).overlaps(area) {
                continue;
            }
            if picture != canvas {
                self.copy(link, picture, canvas, area)?;
                picture = canvas;
            }
            draw(&link.conn, figure, at)?;
        }
        self.copy(link, picture, self.window, area)
    }

    /// Confines the copies that follow to little more than the frame's damage.
    fn confine(&mut self, conn: &Conn, frame: &FrameChanges<'_>) -> Outcome {
        if frame.is_fresh {
            self.clip = ClipRegion::default();
        }
        if let Some(rects) = self.clip.adapt_to(&frame.damage) {
            let rects: Vec<Rectangle> =
                rects.iter().map(|&rect| frame.fit.cover(rect).on_wire()).collect();
            conn.set_clip_rectangles(ClipOrdering::UNSORTED, self.context, 0, 0, &rects)?;
        }
        Ok(())
    }

    fn copy(&self, link: &mut Link, from: Drawable, to: Drawable, area: Rect) -> Outcome {
        if self.is_fence {
            return link.copy_as_fence(CopyRoute { from, to, context: self.context }, area);
        }
        let Rectangle { x, y, width, height } = area.on_wire();
        link.conn.copy_area(from, to, self.context, x, y, x, y, width, height)?;
        Ok(())
    }
}

/// A part of the scene. It is wider than the damage, so that it serves for several frames.
#[derive(Default)]
struct ClipRegion(Vec<Rect>);

impl ClipRegion {
    /// Makes it fit the damage. Returns its rectangles, if they had to change.
    fn adapt_to(&mut self, damage: &[Rect]) -> Option<&[Rect]> {
        let grown = || damage.iter().map(|rect| rect.grown(MARGIN));
        let is_covered = |&rect: &Rect| self.0.iter().any(|clip| clip.contains(rect));
        let is_tight = || area(self.0.iter().copied()) <= SLACK * area(grown());
        if damage.iter().all(is_covered) && is_tight() {
            return None;
        }
        self.0 = coalesce(grown(), WASTE);
        Some(&self.0)
    }
}

fn area(rects: impl Iterator<Item = Rect>) -> i64 {
    rects.map(Rect::area).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clip_serves_until_the_damage_leaves_it() {
        let mut clip = ClipRegion::default();
        let changes = (0..30).filter(|&x| clip.adapt_to(&[Rect::new(x, 0, 16, 16)]).is_some());
        assert!(changes.eq([0, 13, 26]));
    }

    #[test]
    fn a_clip_that_is_far_too_large_is_replaced() {
        let mut clip = ClipRegion::default();
        let small = Rect::new(20, 20, 4, 4);
        clip.adapt_to(&[Rect::new(0, 0, 99, 99)]);
        assert_eq!(clip.adapt_to(&[small]), Some(&[small.grown(MARGIN)][..]));
    }
}
