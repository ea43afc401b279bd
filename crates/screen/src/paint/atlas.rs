//! Figures, put together once in the server, so that one request draws all their colours.

use x11rb::protocol::render::{PictOp, Picture};

use super::brush::{self, Brush};
use super::surface::{self, Surface};
use crate::error::Outcome;
use crate::scene::Mark;
use crate::server::Desktop;
use crate::socket::Conn;
use crate::{Figure, Point};

const SLOTS_A_SIDE: i32 = 16;
const SLOTS: usize = (SLOTS_A_SIDE * SLOTS_A_SIDE) as usize;

pub(super) struct Atlas {
    surface: Surface,
    figures: Vec<Figure>,
}

impl Atlas {
    pub(super) fn new(conn: &Conn, desktop: &Desktop) -> Outcome<Self> {
        let surface = Surface::new(conn, desktop, Figure::SIZE.times(SLOTS_A_SIDE))?;
        Ok(Self { surface, figures: Vec::new() })
    }

    pub(super) fn forget(&mut self) {
        self.figures.clear();
    }

    /// Where a figure is, once it has been put there.
    pub(super) fn place(
        &mut self,
        conn: &Conn,
        brush: &mut Brush,
        figure: Figure,
    ) -> Outcome<Point> {
        if let Some(slot) = self.figures.iter().position(|&known| known == figure) {
            return Ok(corner(slot));
        }
        if self.figures.len() == SLOTS {
            self.forget();
        }
        if self.figures.is_empty() {
            let whole = Figure::SIZE.times(SLOTS_A_SIDE).at_origin();
            brush::fill(conn, self.surface.picture, None, [whole])?;
        }
        let at = corner(self.figures.len());
        self.figures.push(figure);
        brush.draw(conn, self.surface.picture, &figure.marks(at).collect::<Vec<Mark>>())?;
        Ok(at)
    }

    pub(super) fn draw(&self, conn: &Conn, place: Point, target: Picture, at: Point) -> Outcome {
        let source = (self.surface.picture, place);
        surface::composite(conn, PictOp::OVER, source, (target, Figure::SIZE.at(at)))
    }
}

fn corner(slot: usize) -> Point {
    let (column, row) = (slot as i32 % SLOTS_A_SIDE, slot as i32 / SLOTS_A_SIDE);
    Point::new(column * Figure::SIZE.width, row * Figure::SIZE.height)
}
