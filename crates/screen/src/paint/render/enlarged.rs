//! The pictures that have the window's own pixels. They last until the scene is fitted anew.

use x11rb::protocol::render::{PictOp, Picture};

use super::brush::{self, GlyphBrush};
use super::surface::{self, Format, Lens, Surface};
use crate::connection::Conn;
use crate::error::Outcome;
use crate::geometry::coalesce;
use crate::link::Link;
use crate::paint::changes::FrameChanges;
use crate::paint::copier::{ClippedCopier, OffscreenPictures};
use crate::paint::fit::{Enlargement, SceneFit};
use crate::scene::SceneMark;
use crate::{Figure, Point, Rect, Size};

/// One request fewer is worth enlarging this part of the scene for nothing.
const WASTED_PART: i64 = 8;
const SLOTS_A_SIDE: i32 = 16;
const SLOTS: usize = (SLOTS_A_SIDE * SLOTS_A_SIDE) as usize;

pub(super) struct EnlargedPictures {
    fit: SceneFit,
    lens: Lens,
    backdrop: Surface,
    canvas: Surface,
    atlas: Atlas,
}

impl EnlargedPictures {
    pub(super) fn new(conn: &Conn, sheet: Surface, format: Format, fit: SceneFit) -> Outcome<Self> {
        let size = fit.reach();
        Ok(Self {
            fit,
            lens: Lens::new(conn, sheet, fit.enlargement())?,
            backdrop: Surface::new(conn, format, size)?,
            canvas: Surface::new(conn, format, size)?,
            atlas: Atlas::new(conn, sheet.format, fit.enlargement())?,
        })
    }

    /// Brings the backdrop up to date with these parts of the sheet.
    pub(super) fn enlarge(&self, conn: &Conn, damage: &[Rect]) -> Outcome {
        let whole = self.fit.whole_scene();
        let target = (self.backdrop.picture, self.fit.scene.corner());
        for part in coalesce(damage.iter().copied(), whole.area() / WASTED_PART) {
            self.lens.enlarge(conn, part, Point::default(), target)?;
        }
        Ok(())
    }

    pub(super) fn prepare(
        &mut self,
        conn: &Conn,
        brush: &mut GlyphBrush,
        figure: Figure,
    ) -> Outcome {
        self.atlas.place(conn, brush, figure)?;
        Ok(())
    }

    pub(super) fn present(
        &mut self,
        link: &mut Link,
        brush: &mut GlyphBrush,
        copier: &mut ClippedCopier,
        frame: &FrameChanges<'_>,
    ) -> Outcome {
        let offscreen =
            OffscreenPictures { backdrop: self.backdrop.pixmap, canvas: self.canvas.pixmap };
        copier.present(link, offscreen, frame, |conn, figure, at| {
            let place = self.atlas.place(conn, brush, figure)?;
            self.atlas.draw(conn, place, self.canvas.picture, at)
        })
    }

    pub(super) fn free(&self, conn: &Conn) -> Outcome {
        self.lens.free(conn)?;
        self.backdrop.free(conn)?;
        self.canvas.free(conn)?;
        self.atlas.free(conn)
    }
}

/// Figures, put together and enlarged once in the server, so that one request draws each.
struct Atlas {
    small: Surface,
    lens: Lens,
    large: Surface,
    /// The size of a figure in the window.
    size: Size,
    /// Each figure with its slot. The latest to be drawn is last, where the search begins.
    figures: Vec<(Figure, usize)>,
}

impl Atlas {
    /// An atlas for a scene that is enlarged like this.
    fn new(conn: &Conn, format: Format, scene: Enlargement) -> Outcome<Self> {
        let enlargement = scene.of(Figure::SIZE);
        let small = Surface::new(conn, format, Figure::SIZE.times(SLOTS_A_SIDE))?;
        Ok(Self {
            small,
            lens: Lens::new(conn, small, enlargement)?,
            large: Surface::new(conn, format, enlargement.to.times(SLOTS_A_SIDE))?,
            size: enlargement.to,
            figures: Vec::new(),
        })
    }

    /// Where a figure is, once it has been put there.
    fn place(&mut self, conn: &Conn, brush: &mut GlyphBrush, figure: Figure) -> Outcome<Point> {
        if let Some(index) = self.figures.iter().rposition(|&(known, _)| known == figure) {
            let (_, slot) = self.figures.remove(index);
            self.figures.push((figure, slot));
            return Ok(corner(slot, self.size));
        }
        if self.figures.len() == SLOTS {
            self.figures.clear();
        }
        if self.figures.is_empty() {
            let whole = Figure::SIZE.times(SLOTS_A_SIDE).at_origin();
            brush::fill(conn, self.small.picture, None, [whole])?;
        }
        let slot = self.figures.len();
        let small = corner(slot, Figure::SIZE);
        let large = corner(slot, self.size);
        self.figures.push((figure, slot));
        brush.draw(conn, self.small.picture, &figure.marks(small).collect::<Vec<SceneMark>>())?;
        self.lens.enlarge(conn, Figure::SIZE.at_origin(), small, (self.large.picture, large))?;
        Ok(large)
    }

    fn draw(&self, conn: &Conn, place: Point, target: Picture, at: Point) -> Outcome {
        let source = (self.large.picture, place);
        surface::composite(conn, PictOp::OVER, source, (target, self.size.at(at)))
    }

    fn free(&self, conn: &Conn) -> Outcome {
        self.lens.free(conn)?;
        self.small.free(conn)?;
        self.large.free(conn)
    }
}

fn corner(slot: usize, size: Size) -> Point {
    let column = slot as i32 % SLOTS_A_SIDE;
    let row = slot as i32 / SLOTS_A_SIDE;
    Point::new(column * size.width, row * size.height)
}
