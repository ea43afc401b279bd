//! Pictures that live in the server, and enlarging them there.

use x11rb::NONE;
use x11rb::connection::Connection;
use x11rb::protocol::render::{
    ConnectionExt as _, CreatePictureAux, Fixed, PictOp, PictType, Pictformat, Picture,
    QueryPictFormatsReply, Repeat, Transform,
};
use x11rb::protocol::xproto::{ConnectionExt as _, Pixmap, Rectangle, Screen, Window};

use crate::connection::Conn;
use crate::error::Outcome;
use crate::paint::layout::Enlargement;
use crate::{Point, Rect, Size};

const TRUE_COLOUR_DEPTH: u8 = 32;
const FIXED_ONE: Fixed = 1 << 16;

/// What kind of pixels a surface has, and on which screen.
#[derive(Clone, Copy)]
pub(super) struct Format {
    root: Window,
    depth: u8,
    pub(super) pixels: Pictformat,
}

/// The formats that drawing needs.
#[derive(Clone, Copy)]
pub(crate) struct Formats {
    pub(super) one_bit: Pictformat,
    /// With transparency, whatever the screen has.
    pub(super) true_colour: Format,
    pub(super) window: Format,
}

impl Formats {
    pub(crate) fn among(reply: &QueryPictFormatsReply, screen: &Screen) -> Option<Self> {
        let direct = |depth: u8, alpha_mask: u16, [alpha_shift, red_shift]: [u16; 2]| {
            let found = reply.formats.iter().find(|format| {
                (format.type_, format.depth) == (PictType::DIRECT, depth)
                    && format.direct.alpha_mask == alpha_mask
                    && [format.direct.alpha_shift, format.direct.red_shift]
                        == [alpha_shift, red_shift]
            });
            found.map(|format| format.id)
        };
        let Screen { root, root_depth, root_visual: visual, .. } = *screen;
        let depths = reply.screens.iter().flat_map(|screen| &screen.depths);
        let window = depths.flat_map(|depth| &depth.visuals).find(|it| it.visual == visual)?.format;
        Some(Self {
            one_bit: direct(1, 1, [0, 0])?,
            true_colour: Format {
                root,
                depth: TRUE_COLOUR_DEPTH,
                pixels: direct(TRUE_COLOUR_DEPTH, 0xff, [24, 16])?,
            },
            window: Format { root, depth: root_depth, pixels: window },
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub(super) pixmap: Pixmap,
    pub(super) picture: Picture,
    pub(super) format: Format,
}

impl Surface {
    pub(super) fn new(conn: &Conn, format: Format, size: Size) -> Outcome<Self> {
        let (pixmap, picture) = (conn.generate_id()?, conn.generate_id()?);
        let Rectangle { width, height, .. } = size.at_origin().on_wire();
        conn.create_pixmap(format.depth, pixmap, format.root, width, height)?;
        conn.render_create_picture(picture, pixmap, format.pixels, &CreatePictureAux::new())?;
        Ok(Self { pixmap, picture, format })
    }

    pub(super) fn free(self, conn: &Conn) -> Outcome {
        conn.render_free_picture(self.picture)?;
        conn.free_pixmap(self.pixmap)?;
        Ok(())
    }
}

/// Fills `area` of `target` with what `source` has from `from` on.
pub(super) fn composite(
    conn: &Conn,
    operation: PictOp,
    (source, from): (Picture, Point),
    (target, area): (Picture, Rect),
) -> Outcome {
    let Rectangle { x, y, width, height } = area.on_wire();
    let (left, top) = (from.x as i16, from.y as i16);
    conn.render_composite(operation, source, NONE, target, left, top, 0, 0, x, y, width, height)?;
    Ok(())
}

/// Enlarges a surface.
///
/// A whole scale only repeats pixels. Any other first goes to the next whole scale, and is then
/// shrunk by blending neighbours, which blends only the one pixel that an edge runs through.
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
            return composite(conn, PictOp::SRC, source, (target, covered.moved(to)));
        };
        composite(conn, PictOp::SRC, source, (between.picture, part.times(factor)))?;
        composite(conn, PictOp::SRC, (soft, covered.corner()), (target, covered.moved(to)))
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
