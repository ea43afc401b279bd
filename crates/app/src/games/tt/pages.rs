//! A page in tt's own look, and the pictures on it.

use xclassics_rules::tt::{Kind, Piece, Rotation, Tt};

use super::guide::{POINTS_LESSON, RULES_LESSON};
use super::palette::{self, ACCENT, FRAME, QUIET};
use super::well::{WIDE, WellPainter, kind_of_digit};
use super::{cramped, preview};
use crate::base::text::count_of;
use crate::base::theme::{Layout, Look, Theme, WHITE};
use crate::draw::grid::{At, Grid, Style};
use crate::draw::page::{PICTURE_LINE, PagePainter, TEXT_TOP, picture_columns};
use crate::menu::{Illustration, OpenPage, Page};
use crate::session::ViewState;

const MARGIN: i32 = 4;
const MODERN_TOP: i32 = 2;
/// The points lesson has so many lines of text above the pieces.
const POINTS_TEXT_ROWS: i32 = 2;
const POINTS_PICTURE_ROWS: i32 = 13;
/// The bottom of a well. A digit is a piece's place in the set.
const STYLE_SAMPLE: [&str; 6] =
    ["    444   ", "     4    ", "1         ", "1       33", "1 00  55 3", "1 00 55  3"];
/// The last row is full.
const FULL_LINE_SAMPLE: [&str; 3] = ["6      2  ", "600 5522 3", "6005551233"];
/// The line of the rules lesson on which its picture begins.
const FULL_LINE_TOP: i32 = 4;

pub(super) fn draw(grid: &mut Grid, state: &ViewState<'_, Tt>, open: &OpenPage) {
    // The modern layout has room for a large title, and for space above it.
    let spare_rows = grid.row_count() - Page::LINES as i32;
    let top = match state.look.layout {
        Layout::Original => 0,
        Layout::Modern => (spare_rows - 1).clamp(0, MODERN_TOP),
    };
    let corner = At { row: top, column: MARGIN };
    if state.look.layout == Layout::Original {
        frame(grid);
    }
    let width = grid.columns() - 2 * MARGIN;
    let preview = state.preview.as_ref().filter(|_| !cramped::is_narrow(grid));
    let preview_width = preview.map_or(0, |game| preview::width(game) + WIDE) as usize;
    let style = palette::for_pages(state);
    PagePainter { grid, corner, width: width as usize, preview_width, style }
        .draw(open, state.preferences.player());

    let text = At { row: corner.row + TEXT_TOP, ..corner };
    if let Some(game) = preview {
        preview::draw(
            grid,
            state,
            game,
            At { column: MARGIN + width - preview::width(game), ..text },
        );
    }
    match open.page.illustration {
        Some(Illustration::Lesson(RULES_LESSON)) => {
            full_line(
                grid,
                state.look,
                At { row: text.row + FULL_LINE_TOP, column: MARGIN + WIDE },
            );
        }
        Some(Illustration::Lesson(POINTS_LESSON)) => {
            let set = state.rules.set();
            pieces(WellPainter { grid, look: state.look, set, left: 0, top: 0 }, text, width);
        }
        Some(Illustration::Styles) => {
            let row = corner.row + PICTURE_LINE;
            let [left, right] =
                picture_columns(width as usize).map(|it| At { row, column: MARGIN + it as i32 });
            original_sample(grid, left);
            let look = Look { theme: Theme::Colour, layout: Layout::Modern, ..state.look };
            WellPainter::at(grid, look, right).sample(&STYLE_SAMPLE);
        }
        _ => {}
    }
}

fn frame(grid: &mut Grid) {
    let floor = Page::LINES as i32;
    let inside = (grid.columns() - 2 * WIDE) as usize;
    for row in 0..=floor {
        let (side, middle) = if row % floor == 0 { ("++", "=") } else { ("||", " ") };
        grid.print(At { row, column: 0 }, &[side, &middle.repeat(inside), side].concat(), FRAME);
    }
}

fn full_line(grid: &mut Grid, look: Look, corner: At) {
    let mut painter = WellPainter::at(grid, look, corner);
    painter.sample(&FULL_LINE_SAMPLE);
    let last_row = corner.row + FULL_LINE_SAMPLE.len() as i32 - 1;
    let beside = At { row: last_row, column: corner.column + painter.width() + 1 };
    grid.print(beside, "<- this line goes", QUIET);
}

/// Every piece of the set, lying flat above its points.
fn pieces(mut painter: WellPainter<'_>, text: At, width: i32) {
    let height = |piece: &Piece| {
        let rows = || piece.squares().map(|square| square.row);
        rows().max().unwrap_or(0) - rows().min().unwrap_or(0)
    };
    let count = painter.set.kinds().count() as i32;
    let lines = if count > 8 { 3 } else { 2 };
    let across = (count + lines - 1) / lines;
    let rows = (POINTS_PICTURE_ROWS / lines).min(5);
    for (kind, index) in painter.set.kinds().zip(0..) {
        let upright = kind.piece();
        let pitch = width / across;
        let turned = upright.turned(Rotation::Anticlockwise);
        let piece = if height(&turned) < height(&upright) { turned } else { upright };
        let at = At {
            row: text.row + POINTS_TEXT_ROWS + (index / across + 1) * rows - 1,
            column: text.column + index % across * pitch,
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

/// The page is in colour, so the original's black on white is drawn in reverse.
fn original_sample(grid: &mut Grid, corner: At) {
    let paper = Style::of(WHITE).reversed();
    for (line, row) in STYLE_SAMPLE.into_iter().zip(corner.row..) {
        let glyphs: String =
            line.chars().map(|it| kind_of_digit(it).map_or("  ", Kind::glyph)).collect();
        grid.print(At { row, ..corner }, &format!("||{glyphs}||"), paper);
    }
    let floor = At { row: corner.row + STYLE_SAMPLE.len() as i32, ..corner };
    grid.print(floor, &format!("++{}++", "==".repeat(STYLE_SAMPLE[0].len())), paper);
}
