//! A page in tt's own look: in a well as wide as the screen.

use xclassics_rules::tt::{Piece, Rotation, Tt};

use super::guide::POINTS_LESSON;
use super::palette::{ACCENT, ALERT, FRAME, QUIET};
use super::well::{WIDE, WellPainter};
use crate::draw::grid::{At, Grid};
use crate::draw::page::{PagePainter, PageStyle, TEXT_TOP};
use crate::menu::{Figure, OpenPage, Page};
use crate::session::ViewState;

const CORNER: At = At { row: 0, column: 4 };
const WIDTH: i32 = 72;
const STYLE: PageStyle =
    PageStyle { rule: FRAME, accent: ACCENT, quiet: QUIET, alert: ALERT, stroke: '-' };

const PIECE_ROWS: i32 = 4;

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, open: &OpenPage) {
    let (floor, right) = (Page::LINES as i32, CORNER.column + WIDTH + WIDE);
    grid.print(At { row: floor, column: 0 }, &"=".repeat((right + WIDE) as usize), FRAME);
    for row in 0..=floor {
        for column in [0, right] {
            grid.print(At { row, column }, if row < floor { "||" } else { "++" }, FRAME);
        }
    }
    PagePainter { grid, corner: CORNER, width: WIDTH as usize, style: STYLE }
        .draw(open, state.preferences.player());
    if open.page.figure == Some(Figure::Lesson(POINTS_LESSON)) {
        pieces(WellPainter { grid, look: state.look, set: state.rules.set(), left: 0 });
    }
}

/// Every piece of the set, lying flat, beside its points.
fn pieces(mut painter: WellPainter<'_>) {
    let rows = |piece: &Piece| piece.squares().map(|square| square.row).collect::<Vec<i32>>();
    let lowest = |piece: &Piece| rows(piece).into_iter().max().unwrap_or(0);
    let height = |piece: &Piece| lowest(piece) - rows(piece).into_iter().min().unwrap_or(0);
    let mut label = At { row: TEXT_TOP + 1 + PIECE_ROWS, column: CORNER.column };
    for kind in painter.set.kinds() {
        let upright = kind.piece();
        let turned = upright.turned(Rotation::Anticlockwise);
        let piece = if height(&turned) < height(&upright) { turned } else { upright };
        let columns = || piece.squares().map(|square| square.column);
        let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        // The points take the room of one square.
        let width = WIDE * (1 + (left..=right).count() as i32);
        if label.column + width > CORNER.column + WIDTH {
            label = At { row: label.row + PIECE_ROWS, column: CORNER.column };
        }
        let origin =
            At { row: label.row - lowest(&piece), column: label.column + WIDE * (1 - left) };
        painter.piece_at(piece, origin);
        painter.grid.print(label, &kind.points().to_string(), ACCENT);
        label.column += width + WIDE;
    }
}
