//! A picture that lives in the server.

use x11rb::NONE;
use x11rb::connection::Connection;
use x11rb::protocol::render::{ConnectionExt as _, CreatePictureAux, PictOp, Picture};
use x11rb::protocol::xproto::{ConnectionExt as _, Pixmap, Rectangle};

use crate::error::Outcome;
use crate::server::Desktop;
use crate::socket::Conn;
use crate::{Point, Rect, Size};

/// True colour whatever the screen has, so that only the last step depends on its depth.
const DEPTH: u8 = 32;

#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub(super) pixmap: Pixmap,
    pub(super) picture: Picture,
}

impl Surface {
    pub(super) fn new(conn: &Conn, desktop: &Desktop, size: Size) -> Outcome<Self> {
        let (pixmap, picture) = (conn.generate_id()?, conn.generate_id()?);
        conn.create_pixmap(DEPTH, pixmap, desktop.root, size.width as u16, size.height as u16)?;
        let format = desktop.formats.true_colour;
        conn.render_create_picture(picture, pixmap, format, &CreatePictureAux::new())?;
        Ok(Self { pixmap, picture })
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
