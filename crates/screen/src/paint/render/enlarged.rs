//! The pictures that have the window's own pixels. They last until the layout changes.

use x11rb::protocol::render::{PictOp, Picture};

use super::brush::{self, Brush};
use super::surface::{self, Format, Lens, Surface};
use crate::connection::Conn;
use crate::error::Outcome;
use crate::geometry::coalesce;
use crate::link::Link;
use crate::paint::changes::Frame;
use crate::paint::copier::{ClippedCopier, Stage};
use crate::paint::layout::{Enlargement, Layout};
use crate::scene::Mark;
use crate::{Figure, Point, Rect, Size};

/// One request fewer is worth enlarging this part of the scene for nothing.
const WASTED_PART: i64 = 8;
const SLOTS_A_SIDE: i32 = 16;
const SLOTS: usize = (SLOTS_A_SIDE * SLOTS_A_SIDE) as usize;

pub(super) struct View {
    layout: Layout,
    lens: Lens,
    backdrop: Surface,
    canvas: Surface,
    atlas: Atlas,
}

impl View {
    pub(super) fn new(
        conn: &Conn,
        sheet: Surface,
        format: Format,
        layout: Layout,
    ) -> Outcome<Self> {
        let size = layout.reach();
        Ok(Self {
            layout,
            lens: Lens::new(conn, sheet, layout.enlargement())?,
            backdrop: Surface::new(conn, format, size)?,
            canvas: Surface::new(conn, format, size)?,
            atlas: Atlas::new(conn, sheet.format, layout.enlargement())?,
        })
    }

    /// Brings the backdrop up to date with these parts of the sheet.
    pub(super) fn enlarge(&self, conn: &Conn, damage: &[Rect]) -> Outcome {
        let whole = self.layout.whole_scene();
        let target = (self.backdrop.picture, self.layout.scene.corner());
        for part in coalesce(damage.iter().copied(), whole.area() / WASTED_PART) {
            self.lens.enlarge(conn, part, Point::default(), target)?;
        }
        Ok(())
    }

    pub(super) fn prepare(&mut self, conn: &Conn, brush: &mut Brush, figure: Figure) -> Outcome {
        self.atlas.place(conn, brush, figure).map(drop)
    }

    pub(super) fn present(
        &mut self,
        link: &mut Link,
        brush: &mut Brush,
        copier: &mut ClippedCopier,
        frame: &Frame<'_>,
    ) -> Outcome {
        let stage = Stage { backdrop: self.backdrop.pixmap, canvas: self.canvas.pixmap };
        copier.present(link, stage, frame, |conn, figure, at| {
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
    /// That of a figure in the window.
    size: Size,
    /// With their slots. The latest to be drawn is last, where the search begins.
    figures: Vec<(Figure, usize)>,
}

impl Atlas {
    /// One for a scene that is enlarged like this.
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
    fn place(&mut self, conn: &Conn, brush: &mut Brush, figure: Figure) -> Outcome<Point> {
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
        let [small, large] = [Figure::SIZE, self.size].map(|size| corner(slot, size));
        self.figures.push((figure, slot));
        brush.draw(conn, self.small.picture, &figure.marks(small).collect::<Vec<Mark>>())?;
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
    let (column, row) = (slot as i32 % SLOTS_A_SIDE, slot as i32 / SLOTS_A_SIDE);
    Point::new(column * size.width, row * size.height)
}
