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
use crate::paint::fit::Enlargement;
use crate::{Point, Rect, Size};

const ONE_BIT: PixelBits = PixelBits { depth: 1, alpha_mask: 1, alpha_shift: 0, red_shift: 0 };
const TRUE_COLOUR: PixelBits =
    PixelBits { depth: 32, alpha_mask: 0xff, alpha_shift: 24, red_shift: 16 };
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
    /// This format has transparency, whatever the screen has.
    pub(super) true_colour: Format,
    pub(super) window: Format,
}

impl Formats {
    pub(crate) fn among(reply: &QueryPictFormatsReply, screen: &Screen) -> Option<Self> {
        let Screen { root, root_depth, root_visual, .. } = *screen;
        let depths = reply.screens.iter().flat_map(|screen| &screen.depths);
        let mut visuals = depths.flat_map(|depth| &depth.visuals);
        let window = visuals.find(|entry| entry.visual == root_visual)?.format;
        Some(Self {
            one_bit: ONE_BIT.find_in(reply)?,
            true_colour: Format {
                root,
                depth: TRUE_COLOUR.depth,
                pixels: TRUE_COLOUR.find_in(reply)?,
            },
            window: Format { root, depth: root_depth, pixels: window },
        })
    }
}

/// The bits by which a format is known among those of the server.
struct PixelBits {
    depth: u8,
    alpha_mask: u16,
    alpha_shift: u16,
    red_shift: u16,
}

impl PixelBits {
    fn find_in(&self, reply: &QueryPictFormatsReply) -> Option<Pictformat> {
        let found = reply.formats.iter().find(|format| {
            format.type_ == PictType::DIRECT
                && format.depth == self.depth
                && format.direct.alpha_mask == self.alpha_mask
                && format.direct.alpha_shift == self.alpha_shift
                && format.direct.red_shift == self.red_shift
        })?;
        Some(found.id)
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
        let pixmap = conn.generate_id()?;
        let picture = conn.generate_id()?;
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
    let left = from.x as i16;
    let top = from.y as i16;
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
    /// A surface at the whole scale, and that surface seen at the true scale, if the two differ.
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
    let picture = conn.generate_id()?;
    let options = CreatePictureAux::new().repeat(edge);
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
