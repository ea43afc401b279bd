//! A page in tt's own look, and the pictures on it.

use xclassics_rules::tt::{Kind, Piece, PieceSet, Rotation, Tt};

use super::guide::POINTS_LESSON;
use super::palette::{self, ACCENT, FRAME, QUIET};
use super::well::{WIDE, WellPainter};
use crate::base::text::count_of;
use crate::base::theme::{Layout, WHITE};
use crate::draw::grid::{At, Grid, Style, Tile};
use crate::draw::page::{PagePainter, TEXT_TOP};
use crate::menu::{Illustration, OpenPage, Page};
use crate::session::ViewState;

const CORNER: At = At { row: 0, column: 4 };
/// Of the lesson's text, above the pieces, and of the room for those.
const POINTS_ROWS: (i32, i32) = (2, 13);
/// The bottom of a well. A digit is a piece's place in the set.
const SAMPLE: [&str; 6] =
    ["    444   ", "     4    ", "1         ", "1       33", "1 00  55 3", "1 00 55  3"];

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, open: &OpenPage) {
    let floor = Page::LINES as i32;
    let columns = grid.columns();
    if state.look.layout == Layout::Modern {
        grid.frame(At { row: 0, column: 1 }, columns - 2, floor + 1, FRAME);
    } else {
        for row in 0..=floor {
            let (side, middle) = if row % floor == 0 { ("++", "=") } else { ("||", " ") };
            grid.print(
                At { row, column: 0 },
                &[side, &middle.repeat((columns - 2 * WIDE) as usize), side].concat(),
                FRAME,
            );
        }
    }
    let width = columns - 2 * CORNER.column;
    let style = palette::for_pages(state.look.layout);
    PagePainter { grid, corner: CORNER, width: width as usize, style }
        .draw(open, state.preferences.player());
    match open.page.illustration {
        Some(Illustration::Lesson(POINTS_LESSON)) => {
            pieces(
                WellPainter { grid, look: state.look, set: state.rules.set(), left: 0, top: 0 },
                width,
            );
        }
        Some(Illustration::Styles) => styles(grid),
        _ => {}
    }
}

/// Every piece of the set, lying flat above its points.
fn pieces(mut painter: WellPainter<'_>, width: i32) {
    let height = |piece: &Piece| {
        let rows = || piece.squares().map(|square| square.row);
        rows().max().unwrap_or(0) - rows().min().unwrap_or(0)
    };
    let count = painter.set.kinds().count() as i32;
    let lines = if count > 8 { 3 } else { 2 };
    let across = (count + lines - 1) / lines;
    let rows = (POINTS_ROWS.1 / lines).min(5);
    for (kind, index) in painter.set.kinds().zip(0..) {
        let upright = kind.piece();
        let pitch = width / across;
        let turned = upright.turned(Rotation::Anticlockwise);
        let piece = if height(&turned) < height(&upright) { turned } else { upright };
        let at = At {
            row: TEXT_TOP + POINTS_ROWS.0 + (index / across + 1) * rows - 1,
            column: CORNER.column + index % across * pitch,
        };
        painter.piece_within(
            piece,
            At { row: at.row - height(&piece) - 1, ..at },
            pitch,
            height(&piece) + 1,
        );
        painter.grid.print_centred(at, pitch, &count_of(kind.points() as usize, "point"), ACCENT);
    }
}

/// The same few rows of a game, as each style shows them.
fn styles(grid: &mut Grid) {
    const WIDTH: i32 = 24;
    let kinds: Vec<&Kind> = PieceSet::Four.kinds().collect();
    let paper = Style::of(WHITE).reversed();
    let [left, right] = [-WIDTH - 2, 2].map(|offset| grid.columns() / 2 + offset);
    let top = TEXT_TOP + 2;
    let floor = top + SAMPLE.len() as i32;
    for (line, row) in SAMPLE.into_iter().zip(top..) {
        let kind = |digit: char| Some(kinds[digit.to_digit(10)? as usize]);
        let glyphs: String = line.chars().map(|it| kind(it).map_or("  ", Kind::glyph)).collect();
        grid.print(At { row, column: left }, &format!("||{glyphs}||"), paper);
        grid.print(
            At { row, column: right },
            &format!(" ▕{}▏ ", " ".repeat(2 * line.len())),
            FRAME,
        );
        for (digit, column) in line.chars().zip((right + WIDE..).step_by(WIDE as usize)) {
            if let Some(kind) = kind(digit) {
                grid.tile(At { row, column }, Tile::Solid, palette::of_piece(PieceSet::Four, kind));
            }
        }
    }
    grid.print(At { row: floor, column: left }, &format!("++{}++", "=".repeat(20)), paper);
    grid.print(At { row: floor, column: right + WIDE }, &"▔".repeat(20), FRAME);
    for (name, column) in [("Original", left), ("Modern", right)] {
        grid.print_centred(At { row: floor + 1, column }, WIDTH, name, QUIET);
    }
}
