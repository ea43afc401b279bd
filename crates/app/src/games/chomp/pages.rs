//! A page in xchomp's own look, and the pictures on it.

use xclassics_rules::chomp::Chomp;
use xclassics_screen::Point;

use super::art::SCREEN;
use super::painter::ChompPainter;
use super::{palette, preview};
use crate::base::theme::Layout;
use crate::draw::font::Font;
use crate::draw::grid::{At, Grid, RULE, Style};
use crate::draw::page::{PICTURE_LINE, PagePainter, TEXT_TOP, picture_columns};
use crate::draw::page_style::PageStyle;
use crate::menu::{Illustration, OpenPage, Page};
use crate::session::ViewState;

const COLUMNS: usize = 53;
const MARGIN: i32 = 9;
/// The top of a page's first line, inside the original layout's frame.
const ORIGINAL_TOP: i32 = 11;
/// The modern layout has no frame, and a large title that reaches up a line.
const MODERN_TOP: i32 = 18;
const PREVIEW_LINE: i32 = TEXT_TOP + 1;

pub(super) fn style(layout: Layout) -> PageStyle {
    PageStyle {
        rule: Style::of(palette::WALL),
        accent: Style::of(palette::PLAYER),
        quiet: Style::of(palette::SCARED_OUTLINE),
        alert: Style::of(palette::ALERT),
        layout,
        is_in_window: true,
        stroke: RULE,
        has_top: false,
    }
}

impl ChompPainter<'_, '_> {
    pub(super) fn page(&mut self, state: &ViewState<'_, Chomp>, open: &OpenPage) {
        let cell = Font::Small.cell();
        let top = match self.look.layout {
            Layout::Original => {
                self.frame(SCREEN.at(Point::default()).grown(-2), palette::WALL);
                ORIGINAL_TOP
            }
            Layout::Modern => MODERN_TOP,
        };
        let place = |line: i32, column: i32| {
            Point::new(MARGIN + column * cell.width, top + line * cell.height)
        };
        let preview_columns = preview::WIDTH / cell.width;

        let mut grid = Grid::new(COLUMNS as i32, Page::LINES as i32 + 1);
        let mut painter = PagePainter {
            grid: &mut grid,
            corner: At { row: 1, column: 0 },
            width: COLUMNS,
            preview_width: if state.preview.is_some() { preview_columns as usize + 1 } else { 0 },
            style: style(self.look.layout),
        };
        painter.draw(open, state.preferences.player());
        self.canvas.grid(Font::Small, &grid, place(-1, 0));

        if let Some(game) = &state.preview {
            self.preview(game, place(PREVIEW_LINE, COLUMNS as i32 - preview_columns));
        }
        match open.page.illustration {
            Some(Illustration::Lesson(lesson)) => self.illustrate(lesson, place(TEXT_TOP, 0)),
            Some(Illustration::Styles) => {
                self.styles(
                    picture_columns(COLUMNS).map(|column| place(PICTURE_LINE, column as i32)),
                );
            }
            _ => {}
        }
    }
}
