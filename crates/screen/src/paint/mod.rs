//! Turns each scene into the few requests that make the window show it.
//!
//! Marks are drawn on a *sheet* of the scene's natural size, and what changes there is enlarged to
//! a *backdrop*. Each frame copies the damaged part of that to a *canvas*, adds the figures, and
//! copies the result to the window. `docs/drawing.md` tells more.

mod atlas;
mod brush;
mod changes;
mod clip;
mod copier;
mod layout;
mod lens;
mod refresh;
mod surface;
mod view;

pub use layout::Scaling;

use x11rb::connection::Connection;
use x11rb::protocol::render::{ConnectionExt as _, CreatePictureAux, Picture};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Window};

use crate::error::Outcome;
use crate::link::{Copier, Link};
use crate::server::Desktop;
use crate::socket::Conn;
use crate::{Figure, FinePoint, Point, Rect, Scene, Size, Sprites};
use brush::Brush;
use changes::Changes;
use copier::ClippedCopier;
use layout::Layout;
use refresh::Refreshes;
use surface::{Format, Surface};
use view::View;

pub(crate) struct Painter {
    pub(crate) scaling: Scaling,
    pub(crate) refreshes: Refreshes,
    natural: Size,
    window: Window,
    window_format: Format,
    window_picture: Picture,
    brush: Brush,
    sheet: Surface,
    copier: ClippedCopier,
    bare_fence: Copier,
    view: Option<View>,
    /// What the sheet and the view hold.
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
        let sheet = Surface::new(conn, Format::true_colour(desktop), natural)?;
        let (context, window_picture) = (conn.generate_id()?, conn.generate_id()?);
        conn.create_gc(context, sheet.pixmap, &CreateGCAux::new().graphics_exposures(1))?;
        let window_format = Format::of_windows(conn, desktop);
        let plain = CreatePictureAux::new();
        conn.render_create_picture(window_picture, window, window_format.pixels, &plain)?;
        Ok(Self {
            scaling: Scaling::default(),
            refreshes: Refreshes::new(conn, window)?,
            natural,
            window,
            window_format,
            window_picture,
            brush: Brush::new(conn, desktop.formats, sprites)?,
            sheet,
            copier: ClippedCopier::new(conn, window)?,
            bare_fence: Copier { from: sheet.pixmap, to: sheet.pixmap, context },
            view: None,
            shown: None,
            is_exposed: true,
        })
    }

    pub(crate) fn sprites_mut(&mut self) -> &mut Sprites {
        &mut self.brush.sprites
    }

    pub(crate) fn scene_point(&self, point: Point, window: Size) -> Point {
        Layout::new(self.natural, window, self.scaling).scene_point(point)
    }

    /// The window has lost its contents or changed its size.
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

    /// A fence with no frame.
    pub(crate) fn fence(&self, link: &mut Link) -> Outcome {
        link.copy_as_fence(self.bare_fence, Rect::default())
    }

    pub(crate) fn paint(&mut self, link: &mut Link, scene: Scene, window: Size) -> Outcome {
        let layout = Layout::new(self.natural, window, self.scaling);
        let is_new =
            self.shown.is_none() || self.view.as_ref().is_none_or(|it| it.layout != layout);
        let mut view = match self.view.take() {
            Some(view) if !is_new => view,
            stale => {
                stale.map_or(Ok(()), |view| view.free(&link.conn))?;
                View::new(&link.conn, self.sheet, self.window_format, layout)?
            }
        };
        let old = self.shown.take().filter(|old| old.paper == scene.paper);
        let is_exposed = std::mem::take(&mut self.is_exposed) || is_new || old.is_none();

        let whole = self.natural.at_origin();
        let mut damage = self.update_sheet(&link.conn, old.as_ref(), &scene)?;
        view.enlarge(&link.conn, if is_new { std::slice::from_ref(&whole) } else { &damage })?;
        match old.filter(|_| !is_exposed) {
            Some(old) => damage.extend(moves(&old.figures, &scene.figures, layout)),
            None => damage = vec![whole],
        }

        // The answer to a fence would wake us in vain, and the next refresh tells as much.
        self.copier.set_fence(&link.conn, !self.refreshes.are_flowing())?;
        let target = (&self.copier, self.window);
        view.present(link, &mut self.brush, target, &scene.figures, &damage)?;
        if is_exposed {
            brush::fill(&link.conn, self.window_picture, Some(scene.paper), layout.borders())?;
        }
        for &figure in &scene.upcoming {
            view.prepare(&link.conn, &mut self.brush, figure)?;
        }
        (self.view, self.shown) = (Some(view), Some(scene));
        self.refreshes.ask(&link.conn)
    }

    /// Returns where the sheet has changed.
    fn update_sheet(
        &mut self,
        conn: &Conn,
        old: Option<&Scene>,
        new: &Scene,
    ) -> Outcome<Vec<Rect>> {
        let whole = self.natural.at_origin();
        let Changes { erased, drawn, damage } = match old {
            Some(old) if old.has_marks_of(new) => return Ok(Vec::new()),
            Some(old) => Changes::between(&old.marks(), &new.marks()),
            None => Changes::from_nothing(whole, &new.marks()),
        };
        brush::fill(conn, self.sheet.picture, Some(new.paper), erased)?;
        self.brush.draw(conn, self.sheet.picture, &drawn)?;
        Ok(damage.into_iter().map(|rect| rect.overlap(whole)).filter(|it| it.area() > 0).collect())
    }
}

/// Where in the scene figures have come, gone, changed, or moved by a pixel of the window.
fn moves(old: &[(Figure, FinePoint)], new: &[(Figure, FinePoint)], layout: Layout) -> Vec<Rect> {
    let whole = layout.enlargement().from.at_origin();
    let seen = |&(figure, at): &(Figure, FinePoint)| (figure, layout.window_point(at));
    let mut damage = Vec::with_capacity(old.len() + new.len());
    for index in 0..old.len().max(new.len()) {
        let pair = [old.get(index), new.get(index)];
        if pair[0].map(seen) != pair[1].map(seen) {
            match pair.map(|it| it.map(|(_, at)| at.cover(Figure::SIZE).overlap(whole))) {
                [Some(from), Some(to)] if from.overlaps(to) => damage.push(from.union(to)),
                rects => damage.extend(rects.into_iter().flatten().filter(|it| it.area() > 0)),
            }
        }
    }
    damage
}
