//! Draws frames with the core protocol alone, at whole scales.
//!
//! The server cannot enlarge anything, so marks are drawn large, straight on the *backdrop*.

mod brush;
mod palette;
mod pen;

pub(super) use palette::{Palette, root_visual};

use x11rb::protocol::xproto::{ConnectionExt, Window};

use super::changes::Frame;
use super::copier::{ClippedCopier, Stage};
use crate::Sprites;
use crate::connection::Conn;
use crate::error::Outcome;
use crate::link::Link;
use brush::Brush;

pub(super) struct Renderer {
    window: Window,
    brush: Brush,
    stage: Option<Stage>,
}

impl Renderer {
    pub(super) fn new(conn: &Conn, window: Window, depth: u8, palette: Palette) -> Outcome<Self> {
        Ok(Self { window, brush: Brush::new(conn, window, depth, palette)?, stage: None })
    }

    pub(super) fn draw(
        &mut self,
        link: &mut Link,
        copier: &mut ClippedCopier,
        sprites: &Sprites,
        frame: &Frame<'_>,
    ) -> Outcome {
        let (Frame { scene, layout, marks, .. }, conn) = (frame, &link.conn);
        let brush = &mut self.brush;
        if let Some(stale) = self.stage.take_if(|_| frame.is_fresh) {
            conn.free_pixmap(stale.backdrop)?;
            conn.free_pixmap(stale.canvas)?;
        }
        let stage = match self.stage {
            Some(stage) => {
                let erased = marks.erased.iter().map(|&rect| layout.cover(rect));
                brush.fill(conn, stage.backdrop, scene.paper, erased)?;
                brush.draw(conn, sprites, (stage.backdrop, layout.scene), &marks.drawn)?;
                stage
            }
            None => {
                brush.set_factor(conn, layout.enlargement().whole_factor())?;
                let picture = || brush.new_picture(conn, layout.reach());
                let (backdrop, canvas) = (picture()?, picture()?);
                brush.fill(conn, backdrop, scene.paper, [layout.scene])?;
                brush.draw(conn, sprites, (backdrop, layout.scene), &scene.marks())?;
                *self.stage.insert(Stage { backdrop, canvas })
            }
        };
        copier.present(link, stage, frame, |conn, figure, at| {
            brush.draw_figure(conn, sprites, stage.canvas, figure, at)
        })?;
        if frame.is_exposed {
            brush.fill(&link.conn, self.window, scene.paper, layout.borders())?;
        }
        for &figure in &scene.upcoming {
            brush.prepare(&link.conn, sprites, figure)?;
        }
        Ok(())
    }
}
