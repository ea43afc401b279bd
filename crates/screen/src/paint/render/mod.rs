//! Draws frames through the RENDER extension.
//!
//! Marks are drawn on a *sheet* of the scene's natural size, and what changes there is enlarged to
//! a *backdrop*. Each frame copies the damaged part of that to a *canvas*, adds the figures, and
//! copies the result to the window.

mod brush;
mod enlarged;
mod surface;

pub(crate) use surface::Formats;

use x11rb::connection::Connection;
use x11rb::protocol::render::{ConnectionExt, CreatePictureAux, Picture};
use x11rb::protocol::xproto::Window;

use super::changes::FrameChanges;
use super::copier::ClippedCopier;
use crate::connection::Conn;
use crate::error::Outcome;
use crate::link::Link;
use crate::{Figure, Size, Sprites};
use brush::GlyphBrush;
use enlarged::EnlargedPictures;
use surface::{Format, Surface};

pub(super) struct ExtensionRenderer {
    window_format: Format,
    window_picture: Picture,
    brush: GlyphBrush,
    sheet: Surface,
    enlarged: Option<EnlargedPictures>,
}

impl ExtensionRenderer {
    pub(super) fn new(
        conn: &Conn,
        formats: Formats,
        window: Window,
        natural: Size,
    ) -> Outcome<Self> {
        let window_picture = conn.generate_id()?;
        let plain = CreatePictureAux::new();
        conn.render_create_picture(window_picture, window, formats.window.pixels, &plain)?;
        Ok(Self {
            window_format: formats.window,
            window_picture,
            brush: GlyphBrush::new(conn, formats.one_bit)?,
            sheet: Surface::new(conn, formats.true_colour, natural)?,
            enlarged: None,
        })
    }

    pub(super) fn draw(
        &mut self,
        link: &mut Link,
        copier: &mut ClippedCopier,
        sprites: &Sprites,
        frame: &FrameChanges<'_>,
    ) -> Outcome {
        let FrameChanges { scene, fit, marks, .. } = frame;
        let conn = &link.conn;
        let figures = scene.figures.iter().map(|&(figure, _)| figure);
        let figures = figures.chain(scene.upcoming.iter().copied());
        let stamped = marks.drawn.iter().filter_map(|mark| mark.sprite);
        self.brush.upload(conn, sprites, stamped.chain(figures.flat_map(Figure::sprites)))?;
        brush::fill(conn, self.sheet.picture, Some(scene.paper), marks.erased.iter().copied())?;
        self.brush.draw(conn, self.sheet.picture, &marks.drawn)?;

        if frame.is_fresh
            && let Some(stale) = self.enlarged.take()
        {
            stale.free(conn)?;
        }
        let enlarged = match &mut self.enlarged {
            Some(enlarged) => enlarged,
            None => self.enlarged.insert(EnlargedPictures::new(
                conn,
                self.sheet,
                self.window_format,
                *fit,
            )?),
        };
        enlarged.enlarge(conn, if frame.is_fresh { &frame.damage } else { &marks.damage })?;
        enlarged.present(link, &mut self.brush, copier, frame)?;
        if frame.is_exposed {
            brush::fill(&link.conn, self.window_picture, Some(scene.paper), fit.borders())?;
        }
        for &figure in &scene.upcoming {
            enlarged.prepare(&link.conn, &mut self.brush, figure)?;
        }
        Ok(())
    }
}
