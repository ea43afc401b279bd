//! Draws frames through the RENDER extension.
//!
//! Marks are drawn on a *sheet* of the scene's natural size, and what changes there is enlarged to
//! a *backdrop*. Each frame copies the damaged part of that to a *canvas*, adds the figures, and
//! copies the result to the window.

mod brush;
mod surface;
mod view;

pub(crate) use surface::Formats;

use x11rb::connection::Connection;
use x11rb::protocol::render::{ConnectionExt, CreatePictureAux, Picture};
use x11rb::protocol::xproto::Window;

use super::changes::Frame;
use super::copier::ClippedCopier;
use crate::connection::Conn;
use crate::error::Outcome;
use crate::link::Link;
use crate::{Figure, Size, Sprites};
use brush::Brush;
use surface::{Format, Surface};
use view::View;

pub(super) struct Renderer {
    window_format: Format,
    window_picture: Picture,
    brush: Brush,
    sheet: Surface,
    view: Option<View>,
}

impl Renderer {
    pub(super) fn new(
        conn: &Conn,
        formats: Formats,
        window: Window,
        natural: Size,
    ) -> Outcome<Self> {
        let (window_picture, plain) = (conn.generate_id()?, CreatePictureAux::new());
        conn.render_create_picture(window_picture, window, formats.window.pixels, &plain)?;
        Ok(Self {
            window_format: formats.window,
            window_picture,
            brush: Brush::new(conn, formats.one_bit)?,
            sheet: Surface::new(conn, formats.true_colour, natural)?,
            view: None,
        })
    }

    pub(super) fn draw(
        &mut self,
        link: &mut Link,
        copier: &mut ClippedCopier,
        sprites: &Sprites,
        frame: &Frame<'_>,
    ) -> Outcome {
        let (Frame { scene, layout, marks, .. }, conn) = (frame, &link.conn);
        let figures = scene.figures.iter().map(|&(figure, _)| figure);
        let figures = figures.chain(scene.upcoming.iter().copied());
        let stamped = marks.drawn.iter().filter_map(|mark| mark.sprite);
        self.brush.upload(conn, sprites, stamped.chain(figures.flat_map(Figure::sprites)))?;
        brush::fill(conn, self.sheet.picture, Some(scene.paper), marks.erased.iter().copied())?;
        self.brush.draw(conn, self.sheet.picture, &marks.drawn)?;

        if let Some(stale) = self.view.take_if(|_| frame.is_fresh) {
            stale.free(conn)?;
        }
        let view = match &mut self.view {
            Some(view) => view,
            none => none.insert(View::new(conn, self.sheet, self.window_format, *layout)?),
        };
        view.enlarge(conn, if frame.is_fresh { &frame.damage } else { &marks.damage })?;
        view.present(link, &mut self.brush, copier, frame)?;
        if frame.is_exposed {
            brush::fill(&link.conn, self.window_picture, Some(scene.paper), layout.borders())?;
        }
        for &figure in &scene.upcoming {
            view.prepare(&link.conn, &mut self.brush, figure)?;
        }
        Ok(())
    }
}
