//! Enlarges the canvas into the window, in one request, so that no frame is seen half drawn.

use x11rb::connection::Connection;
use x11rb::protocol::render::{ConnectionExt, CreatePictureAux, Fixed, PictOp, Picture, Transform};
use x11rb::protocol::xproto::{Pixmap, Rectangle, Window};

use super::{brush, surface};
use crate::error::Outcome;
use crate::geometry::coalesce;
use crate::server::Formats;
use crate::socket::Conn;
use crate::{Colour, Point, Rect, Scale, Size};

const FIXED_ONE: Fixed = 1 << 16;
/// The clip is this much wider than the damage, so that it serves moving figures for some frames.
const CLIP_MARGIN: i32 = 12;
/// One rectangle fewer on the wire is worth enlarging so many pixels for nothing.
const CLIP_WASTE: i64 = 1024;
/// A clip is reused only while it is not this many times larger than a fresh one.
const CLIP_SLACK: i64 = 2;

/// Where the scene is in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    window: Size,
    scale: Scale,
    scene: Rect,
}

impl Layout {
    pub(super) fn new(natural: Size, window: Size) -> Self {
        let scale = Scale::fitting(natural, window);
        let size = natural.times(scale.factor());
        // In a window that is too small, the top left stays in view.
        let margin = |room: i32, needed: i32| (room - needed).max(0) / 2;
        let corner =
            Point::new(margin(window.width, size.width), margin(window.height, size.height));
        Self { window, scale, scene: size.at(corner) }
    }

    fn enlarged(self, rect: Rect) -> Rect {
        let factor = self.scale.factor();
        let corner = self.scene.corner().moved(rect.x * factor, rect.y * factor);
        rect.size().times(factor).at(corner).overlap(self.scene)
    }

    fn borders(self) -> [Rect; 4] {
        let Self { window, scene, .. } = self;
        [
            Rect::new(0, 0, window.width, scene.y),
            Rect::new(0, scene.y, scene.x, scene.height),
            Rect::new(scene.right(), scene.y, window.width - scene.right(), scene.height),
            Rect::new(0, scene.bottom(), window.width, window.height - scene.bottom()),
        ]
    }
}

pub(super) struct View {
    /// The canvas, seen through a magnifying transform.
    lens: Picture,
    window: Picture,
    layout: Layout,
    /// In the scene's pixels.
    clip: Vec<Rect>,
}

impl View {
    pub(super) fn new(
        conn: &Conn,
        formats: Formats,
        (canvas, window): (Pixmap, Window),
        layout: Layout,
    ) -> Outcome<Self> {
        let view = Self {
            lens: conn.generate_id()?,
            window: conn.generate_id()?,
            layout,
            clip: Vec::new(),
        };
        // A picture's filter starts as "nearest", which keeps pixels sharp.
        let plain = CreatePictureAux::new();
        conn.render_create_picture(view.lens, canvas, formats.true_colour, &plain)?;
        conn.render_create_picture(view.window, window, formats.window, &plain)?;
        Ok(view)
    }

    pub(super) fn present_all(&mut self, conn: &Conn, layout: Layout, paper: Colour) -> Outcome {
        self.layout = layout;
        self.clip.clear();
        let step = lens_step(layout.scale);
        let transform = Transform {
            matrix11: step,
            matrix22: step,
            matrix33: FIXED_ONE,
            ..Transform::default()
        };
        conn.render_set_picture_transform(self.lens, transform)?;
        self.set_clip(conn, [layout.window.at_origin()])?;
        self.enlarge(conn)?;
        brush::fill(conn, self.window, Some(paper), layout.borders())
    }

    pub(super) fn present(&mut self, conn: &Conn, damage: &[Rect]) -> Outcome {
        let fresh = coalesce(damage.iter().map(|rect| rect.grown(CLIP_MARGIN)), CLIP_WASTE);
        let area = |rects: &[Rect]| rects.iter().map(|rect| rect.area()).sum::<i64>();
        let is_covered = |&rect: &Rect| self.clip.iter().any(|clip| clip.contains(rect));
        if !damage.iter().all(is_covered) || area(&self.clip) > CLIP_SLACK * area(&fresh) {
            self.set_clip(conn, fresh.iter().map(|&rect| self.layout.enlarged(rect)))?;
            self.clip = fresh;
        }
        self.enlarge(conn)
    }

    fn set_clip(&self, conn: &Conn, rects: impl IntoIterator<Item = Rect>) -> Outcome {
        let rects: Vec<Rectangle> = rects.into_iter().map(Rect::on_wire).collect();
        conn.render_set_picture_clip_rectangles(self.window, 0, 0, &rects)?;
        Ok(())
    }

    fn enlarge(&self, conn: &Conn) -> Outcome {
        let (source, target) = ((self.lens, Point::default()), (self.window, self.layout.scene));
        surface::composite(conn, PictOp::SRC, source, target)
    }
}

/// How far the lens moves in the canvas for each pixel of the window, rounded.
fn lens_step(scale: Scale) -> Fixed {
    (FIXED_ONE + scale.factor() / 2) / scale.factor()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rounded_lens_picks_the_right_pixel_across_640_at_every_scale() {
        for scale in (1..=Scale::MAX).filter_map(Scale::new) {
            for x in 0..640 * scale.factor() {
                let centre = (2 * x + 1) * lens_step(scale) / 2;
                assert_eq!((centre - 1) / FIXED_ONE, x / scale.factor(), "{scale:?} at {x}");
            }
        }
    }

    #[test]
    fn the_scene_is_centred_at_the_largest_scale_that_fits() {
        let scene = |width, height| Layout::new(Size::new(100, 50), Size::new(width, height)).scene;
        assert_eq!(scene(399, 170), Rect::new(49, 10, 300, 150));
        assert_eq!(scene(1, 1), Rect::new(0, 0, 100, 50));
    }
}
