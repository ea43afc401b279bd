//! Turns each scene into the few requests that make the window show it.
//!
//! Marks are kept on a *backdrop*. Each frame copies the damaged part of that to a *canvas*, adds
//! the figures, and enlarges the damage into the window. Both are at the scene's natural size.

mod atlas;
mod brush;
mod changes;
mod surface;
mod view;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, Window};

use crate::error::Outcome;
use crate::link::{Copier, Link};
use crate::server::Desktop;
use crate::socket::Conn;
use crate::{Figure, Rect, Scene, Size, Sprites};
use atlas::Atlas;
use brush::Brush;
use changes::Changes;
use surface::Surface;
use view::{Layout, View};

pub(crate) struct Painter {
    natural: Size,
    brush: Brush,
    atlas: Atlas,
    backdrop: Surface,
    canvas: Surface,
    copier: Copier,
    view: View,
    /// What the canvas holds.
    shown: Option<Scene>,
    is_exposed: bool,
}

impl Painter {
    pub(crate) fn new(
        conn: &Conn,
        desktop: &Desktop,
        window: Window,
        natural: Size,
        sprites: Sprites,
    ) -> Outcome<Self> {
        let backdrop = Surface::new(conn, desktop, natural)?;
        let canvas = Surface::new(conn, desktop, natural)?;
        let context = conn.generate_id()?;
        conn.create_gc(context, canvas.pixmap, &CreateGCAux::new().graphics_exposures(1))?;
        let layout = Layout::new(natural, natural);
        Ok(Self {
            natural,
            brush: Brush::new(conn, desktop.formats, sprites)?,
            atlas: Atlas::new(conn, desktop)?,
            backdrop,
            canvas,
            copier: Copier { from: backdrop.pixmap, to: canvas.pixmap, context },
            view: View::new(conn, desktop.formats, (canvas.pixmap, window), layout)?,
            shown: None,
            is_exposed: true,
        })
    }

    pub(crate) fn sprites_mut(&mut self) -> &mut Sprites {
        &mut self.brush.sprites
    }

    /// The window has lost its contents or changed its size.
    pub(crate) fn expose(&mut self) {
        self.is_exposed = true;
    }

    pub(crate) fn is_exposed(&self) -> bool {
        self.is_exposed
    }

    /// Trusts nothing that was drawn before.
    pub(crate) fn forget(&mut self) {
        self.shown = None;
        self.atlas.forget();
    }

    /// A fence with no frame.
    pub(crate) fn fence(&self, link: &mut Link) -> Outcome {
        link.copy_as_fence(self.copier, Rect::default())
    }

    pub(crate) fn paint(&mut self, link: &mut Link, scene: Scene, window: Size) -> Outcome {
        if !self.is_exposed && self.shown.as_ref() == Some(&scene) {
            return Ok(());
        }
        let old = self.shown.take().filter(|old| old.paper == scene.paper);
        let damage = self.update_backdrop(&link.conn, old.as_ref(), &scene)?;
        self.update_canvas(link, &scene, &damage)?;
        if std::mem::take(&mut self.is_exposed) || old.is_none() {
            self.view.present_all(&link.conn, Layout::new(self.natural, window), scene.paper)?;
        } else if !damage.is_empty() {
            self.view.present(&link.conn, &damage)?;
        }
        for &figure in &scene.upcoming {
            self.atlas.place(&link.conn, &mut self.brush, figure)?;
        }
        self.shown = Some(scene);
        Ok(())
    }

    /// Returns where the scene differs from the old one, figures included.
    fn update_backdrop(
        &mut self,
        conn: &Conn,
        old: Option<&Scene>,
        new: &Scene,
    ) -> Outcome<Vec<Rect>> {
        let whole = self.natural.at_origin();
        let Changes { erased, drawn, mut damage } = match old {
            Some(old) => Changes::between(&old.marks, &new.marks),
            None => Changes::from_nothing(whole, &new.marks),
        };
        brush::fill(conn, self.backdrop.picture, Some(new.paper), erased)?;
        self.brush.draw(conn, self.backdrop.picture, &drawn)?;

        let before = old.map_or(&[][..], |old| &old.figures);
        for index in 0..before.len().max(new.figures.len()) {
            let pair = [before.get(index), new.figures.get(index)];
            if pair[0] != pair[1] {
                damage.extend(pair.into_iter().flatten().map(|&(_, at)| Figure::SIZE.at(at)));
            }
        }
        Ok(damage.into_iter().map(|rect| rect.overlap(whole)).filter(|it| it.area() > 0).collect())
    }

    fn update_canvas(&mut self, link: &mut Link, scene: &Scene, damage: &[Rect]) -> Outcome {
        let mut disturbed = damage.iter().copied().reduce(Rect::union).unwrap_or_default();
        link.copy_as_fence(self.copier, disturbed)?;
        for &(figure, at) in &scene.figures {
            if Figure::SIZE.at(at).overlaps(disturbed) {
                disturbed = disturbed.union(Figure::SIZE.at(at));
                let place = self.atlas.place(&link.conn, &mut self.brush, figure)?;
                self.atlas.draw(&link.conn, place, self.canvas.picture, at)?;
            }
        }
        Ok(())
    }
}
