//! Draws frames with the core protocol alone, at whole scales.
//!
//! The server cannot enlarge anything, so marks are drawn large, straight on the *backdrop*.

mod brush;
mod palette;
mod pen;

pub(super) use palette::{Palette, root_visual};

use x11rb::protocol::xproto::{ConnectionExt, Window};

use super::changes::FrameChanges;
use super::copier::{ClippedCopier, OffscreenPictures};
use crate::Sprites;
use crate::connection::Conn;
use crate::error::Outcome;
use crate::link::Link;
use brush::CoreBrush;

pub(super) struct CoreRenderer {
    window: Window,
    brush: CoreBrush,
    offscreen: Option<OffscreenPictures>,
}

impl CoreRenderer {
    pub(super) fn new(conn: &Conn, window: Window, depth: u8, palette: Palette) -> Outcome<Self> {
        Ok(Self { window, brush: CoreBrush::new(conn, window, depth, palette)?, offscreen: None })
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
        let brush = &mut self.brush;
        if frame.is_fresh
            && let Some(stale) = self.offscreen.take()
        {
            conn.free_pixmap(stale.backdrop)?;
            conn.free_pixmap(stale.canvas)?;
        }
        let offscreen = match self.offscreen {
            Some(offscreen) => {
                let erased = marks.erased.iter().map(|&rect| fit.cover(rect));
                brush.fill(conn, offscreen.backdrop, scene.paper, erased)?;
                brush.draw(conn, sprites, offscreen.backdrop, fit.scene, &marks.drawn)?;
                offscreen
            }
            None => {
                brush.set_factor(conn, fit.enlargement().whole_factor())?;
                let backdrop = brush.new_picture(conn, fit.reach())?;
                let canvas = brush.new_picture(conn, fit.reach())?;
                brush.fill(conn, backdrop, scene.paper, [fit.scene])?;
                brush.draw(conn, sprites, backdrop, fit.scene, &scene.marks())?;
                *self.offscreen.insert(OffscreenPictures { backdrop, canvas })
            }
        };
        copier.present(link, offscreen, frame, |conn, figure, at| {
            brush.draw_figure(conn, sprites, offscreen.canvas, figure, at)
        })?;
        if frame.is_exposed {
            brush.fill(&link.conn, self.window, scene.paper, fit.borders())?;
        }
        for &figure in &scene.upcoming {
            brush.prepare(&link.conn, sprites, figure)?;
        }
        Ok(())
    }
}
