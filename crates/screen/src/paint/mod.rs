//! Turns each scene into the few requests that make the window show it.
//!
//! The [`ScenePainter`] works out what has changed, and hands a [`FrameChanges`] to the
//! [`Renderer`]. That draws through RENDER, or else by the core protocol. `docs/drawing.md` tells
//! more.

mod changes;
mod copier;
mod core_protocol;
mod fit;
mod refresh;
mod render;
mod renderer;

pub use fit::{Scale, Scaling};
pub(crate) use renderer::{RenderQuestions, Technique};

use x11rb::protocol::xproto::Window;

use crate::connection::Conn;
use crate::error::Outcome;
use crate::link::Link;
use crate::{Point, Scene, Size, Sprites};
use changes::FrameChanges;
use copier::ClippedCopier;
use fit::SceneFit;
use refresh::Refreshes;
use renderer::Renderer;

pub(crate) struct ScenePainter {
    scaling: Scaling,
    pub(crate) refreshes: Refreshes,
    pub(crate) sprites: Sprites,
    natural: Size,
    renderer: Renderer,
    copier: ClippedCopier,
    /// What the renderer's pictures hold.
    shown: Option<(Scene, SceneFit)>,
    is_exposed: bool,
}

impl ScenePainter {
    pub(crate) fn new(
        conn: &Conn,
        technique: Technique,
        window: Window,
        natural: Size,
        sprites: Sprites,
    ) -> Outcome<Self> {
        Ok(Self {
            scaling: Scaling::Whole,
            refreshes: Refreshes::new(conn, window)?,
            sprites,
            natural,
            renderer: Renderer::new(conn, technique, window, natural)?,
            copier: ClippedCopier::new(conn, window)?,
            shown: None,
            is_exposed: true,
        })
    }

    pub(crate) fn set_scaling(&mut self, wanted: Scaling) {
        self.scaling = self.renderer.scaling(wanted);
    }

    pub(crate) fn scene_point(&self, point: Point, window: Size) -> Point {
        SceneFit::new(self.natural, window, self.scaling).scene_point(point)
    }

    /// Notes that the window has lost its contents or changed its size.
    pub(crate) fn expose(&mut self) {
        self.is_exposed = true;
    }

    /// Whether the window wants painting although the game may not have changed.
    pub(crate) fn is_exposed(&self) -> bool {
        self.is_exposed || self.refreshes.has_come()
    }

    /// Trusts nothing that was drawn before.
    pub(crate) fn forget(&mut self) {
        self.shown = None;
    }

    pub(crate) fn paint(&mut self, link: &mut Link, scene: Scene, window: Size) -> Outcome {
        let fit = SceneFit::new(self.natural, window, self.scaling);
        let is_exposed = std::mem::take(&mut self.is_exposed);
        let frame = FrameChanges::new(self.shown.take(), &scene, fit, is_exposed);
        // The answer to a fence would wake us in vain, and the next refresh tells as much.
        self.copier.set_fence(&link.conn, !self.refreshes.are_flowing())?;
        self.renderer.draw(link, &mut self.copier, &self.sprites, &frame)?;
        self.shown = Some((scene, fit));
        self.refreshes.ask(&link.conn)
    }
}
