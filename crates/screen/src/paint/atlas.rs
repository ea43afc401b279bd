//! Figures, put together and enlarged once in the server, so that one request draws each.

use x11rb::protocol::render::{PictOp, Picture};

use super::brush::{self, Brush};
use super::layout::Enlargement;
use super::lens::Lens;
use super::surface::{self, Format, Surface};
use crate::error::Outcome;
use crate::scene::Mark;
use crate::socket::Conn;
use crate::{Figure, Point, Size};

const SLOTS_A_SIDE: i32 = 16;
const SLOTS: usize = (SLOTS_A_SIDE * SLOTS_A_SIDE) as usize;

pub(super) struct Atlas {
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
    pub(super) fn new(conn: &Conn, format: Format, scene: Enlargement) -> Outcome<Self> {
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

    pub(super) fn figure_size(&self) -> Size {
        self.size
    }

    /// Where a figure is, once it has been put there.
    pub(super) fn place(
        &mut self,
        conn: &Conn,
        brush: &mut Brush,
        figure: Figure,
    ) -> Outcome<Point> {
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

    pub(super) fn draw(&self, conn: &Conn, place: Point, target: Picture, at: Point) -> Outcome {
        let source = (self.large.picture, place);
        surface::composite(conn, PictOp::OVER, source, (target, self.size.at(at)))
    }

    pub(super) fn free(&self, conn: &Conn) -> Outcome {
        self.lens.free(conn)?;
        self.small.free(conn)?;
        self.large.free(conn)
    }
}

fn corner(slot: usize, size: Size) -> Point {
    let (column, row) = (slot as i32 % SLOTS_A_SIDE, slot as i32 / SLOTS_A_SIDE);
    Point::new(column * size.width, row * size.height)
}
