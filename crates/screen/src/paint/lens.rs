//! Enlarges pictures in the server.
//!
//! A whole scale only repeats pixels. Any other first goes to the next whole scale, and is then
//! shrunk by blending neighbours, which blends only the one pixel that an edge runs through.

use x11rb::connection::Connection;
use x11rb::protocol::render::{
    ConnectionExt, CreatePictureAux, Fixed, PictOp, Picture, Repeat, Transform,
};

use super::layout::Enlargement;
use super::surface::{self, Surface};
use crate::error::Outcome;
use crate::socket::Conn;
use crate::{Point, Rect, Size};

const FIXED_ONE: Fixed = 1 << 16;

pub(super) struct Lens {
    enlargement: Enlargement,
    /// The source, seen at the whole scale.
    sharp: Picture,
    /// If the scale is not whole: a picture at the whole scale, and that seen at the true one.
    soft: Option<(Surface, Picture)>,
}

impl Lens {
    pub(super) fn new(conn: &Conn, source: Surface, enlargement: Enlargement) -> Outcome<Self> {
        let oversize = enlargement.from.times(enlargement.whole_factor());
        // A picture's filter starts as "nearest", which keeps pixels sharp.
        let sharp = resized(conn, source, enlargement.from, oversize, Repeat::NONE)?;
        if enlargement.is_whole() {
            return Ok(Self { enlargement, sharp, soft: None });
        }
        let between = Surface::new(conn, source.format, oversize)?;
        let soft = resized(conn, between, oversize, enlargement.to, Repeat::PAD)?;
        conn.render_set_picture_filter(soft, b"bilinear", &[])?;
        Ok(Self { enlargement, sharp, soft: Some((between, soft)) })
    }

    /// Enlarges a `part` of the picture whose corner is at `from` in the source. The corner of the
    /// large picture is at `to` in the target.
    pub(super) fn enlarge(
        &self,
        conn: &Conn,
        part: Rect,
        from: Point,
        (target, to): (Picture, Point),
    ) -> Outcome {
        let factor = self.enlargement.whole_factor();
        let source = (self.sharp, part.moved(from).times(factor).corner());
        let covered = self.enlargement.cover(part);
        let Some((between, soft)) = self.soft else {
            return surface::composite(conn, PictOp::SRC, source, (target, covered.moved(to)));
        };
        surface::composite(conn, PictOp::SRC, source, (between.picture, part.times(factor)))?;
        surface::composite(conn, PictOp::SRC, (soft, covered.corner()), (target, covered.moved(to)))
    }

    pub(super) fn free(&self, conn: &Conn) -> Outcome {
        conn.render_free_picture(self.sharp)?;
        if let Some((between, soft)) = self.soft {
            conn.render_free_picture(soft)?;
            between.free(conn)?;
        }
        Ok(())
    }
}

/// A surface as a picture in which what has the size `from` has the size `to`.
fn resized(conn: &Conn, surface: Surface, from: Size, to: Size, edge: Repeat) -> Outcome<Picture> {
    let (picture, options) = (conn.generate_id()?, CreatePictureAux::new().repeat(edge));
    conn.render_create_picture(picture, surface.pixmap, surface.format.pixels, &options)?;
    let transform = Transform {
        matrix11: step(from.width, to.width),
        matrix22: step(from.height, to.height),
        matrix33: FIXED_ONE,
        ..Transform::default()
    };
    conn.render_set_picture_transform(picture, transform)?;
    Ok(picture)
}

/// How far the lens moves in its source for each pixel of its target, rounded.
fn step(from: i32, to: i32) -> Fixed {
    (FIXED_ONE * from + to / 2) / to
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scale;

    #[test]
    fn the_rounded_lens_picks_the_right_pixel_across_640_at_every_scale() {
        for factor in 1..=i32::from(Scale::MAX) {
            for x in 0..640 * factor {
                let centre = (2 * x + 1) * step(640, 640 * factor) / 2;
                assert_eq!((centre - 1) / FIXED_ONE, x / factor, "{factor} at {x}");
            }
        }
    }
}
