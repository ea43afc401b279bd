//! A picture that lives in the server.

use x11rb::NONE;
use x11rb::connection::Connection;
use x11rb::protocol::render::{ConnectionExt as _, CreatePictureAux, PictOp, Pictformat, Picture};
use x11rb::protocol::xproto::{ConnectionExt as _, Pixmap, Rectangle, Window};

use crate::error::Outcome;
use crate::server::Desktop;
use crate::socket::Conn;
use crate::{Point, Rect, Size};

const TRUE_COLOUR_DEPTH: u8 = 32;

/// What kind of pixels a surface has, and on which screen.
#[derive(Clone, Copy)]
pub(super) struct Format {
    root: Window,
    depth: u8,
    pub(super) pixels: Pictformat,
}

impl Format {
    /// With transparency, whatever the screen has.
    pub(super) fn true_colour(desktop: &Desktop) -> Self {
        Self { root: desktop.root, depth: TRUE_COLOUR_DEPTH, pixels: desktop.formats.true_colour }
    }

    pub(super) fn of_windows(conn: &Conn, desktop: &Desktop) -> Self {
        let screen = conn.setup().roots.iter().find(|screen| screen.root == desktop.root);
        let depth = screen.map_or(TRUE_COLOUR_DEPTH, |screen| screen.root_depth);
        Self { root: desktop.root, depth, pixels: desktop.formats.window }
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
