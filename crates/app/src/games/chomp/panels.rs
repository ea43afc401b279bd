//! Panels, with which xchomp shows notices and pages.

use xclassics_rules::chomp::Cell;
use xclassics_screen::{Colour, Point, Rect, Size};

use super::art::{SCREEN, SHADOW_DEPTH};
use super::painter::ChompPainter;
use super::palette;
use crate::base::problem::{Notice, wrap_notices};
use crate::base::text;
use crate::base::theme::BLACK;
use crate::draw::font::Font;
use crate::draw::grid::{At, Grid, RULE, Style};
use crate::draw::page::{PagePainter, PageStyle, TEXT_TOP};
use crate::menu::{Illustration, OpenPage, Page};

const PADDING: Size = Size::new(8, 4);
/// A panel with so many characters in a line still leaves room for its shadow.
const WIDEST_LINE: usize = 50;
const MOST_NOTICE_LINES: usize = 4;

/// The corner of a page's grid, inside its frame.
const PAGE_CORNER: Point = Point::new(9, 11);
const PAGE_COLUMNS: usize = 53;
pub(super) const PAGE_STYLE: PageStyle = PageStyle {
    rule: Style::of(palette::WALL),
    accent: Style::of(palette::PLAYER),
    quiet: Style::of(palette::SCARED_OUTLINE),
    alert: Style::of(palette::ALERT),
    stroke: RULE,
    has_top: false,
};

/// Rounds down to an even number, since the shadow's pattern repeats every two pixels.
pub(super) fn even(length: i32) -> i32 {
    length & !1
}

pub(super) fn notice_lines(notices: &[Notice]) -> Vec<String> {
    wrap_notices(notices, WIDEST_LINE, MOST_NOTICE_LINES)
        .into_iter()
        .map(|(line, _)| line)
        .collect()
}

/// Red is for faults.
pub(super) fn notice_border(notices: &[Notice]) -> Colour {
    if notices.iter().any(Notice::is_fault) { palette::ALERT } else { palette::WALL }
}

pub(super) fn panel_size(lines: &[String]) -> Size {
    let longest = lines.iter().map(|line| text::width(line)).max().unwrap_or(0) as i32;
    let text = Size::new(
        longest * Font::Small.cell().width,
        lines.len() as i32 * Font::Small.cell().height,
    );
    Size::new(text.width + 2 * PADDING.width, text.height + 2 * PADDING.height)
}

impl ChompPainter<'_, '_> {
    /// Draws a panel in the middle of the screen's width, and returns where.
    pub(super) fn panel(&mut self, lines: &[String], top: i32, border: Colour) -> Rect {
        let size = panel_size(lines);
        let panel = self.blank_panel(size, top, border);
        let font = Font::Small;
        let ink = self.theme().ink();
        for (line, row) in lines.iter().zip(0..) {
            let indent = (size.width - font.measure(line).width) / 2;
            let at = panel.corner().moved(indent, PADDING.height + row * font.cell().height);
            self.canvas.write(font, line, at, ink);
        }
        panel
    }

    /// Draws an empty panel in the middle of the screen's width, and returns where.
    pub(super) fn blank_panel(&mut self, size: Size, top: i32, border: Colour) -> Rect {
        let panel = size.at(Point::new(even((SCREEN.width - size.width) / 2), top));
        self.shadow_of(panel);
        self.frame(panel, border);
        panel
    }

    /// Lays squares of shadow along the bottom of a panel, and then down its right side.
    fn shadow_of(&mut self, panel: Rect) {
        let along = |from: i32, to: i32| {
            (from + SHADOW_DEPTH..to).step_by(SHADOW_DEPTH as usize).chain([to])
        };
        for x in along(panel.x, panel.right()) {
            self.canvas.scene.stamp(self.art.shadow, Point::new(x, panel.bottom()), BLACK);
        }
        for y in along(panel.y, panel.bottom()) {
            self.canvas.scene.stamp(self.art.shadow, Point::new(panel.right(), y), BLACK);
        }
    }

    fn frame(&mut self, rect: Rect, border: Colour) {
        self.canvas.scene.block(rect, self.theme().tint(border));
        self.canvas.scene.block(rect.grown(-1), self.theme().paper());
    }

    /// Draws the notices over the top of the maze.
    pub(super) fn notices(&mut self, notices: &[Notice]) {
        if !notices.is_empty() {
            self.panel(&notice_lines(notices), Cell::SIZE, notice_border(notices));
        }
    }

    pub(super) fn page(&mut self, open: &OpenPage, player: &str) {
        self.frame(SCREEN.at(Point::default()).grown(-2), palette::WALL);
        let mut grid = Grid::new(PAGE_COLUMNS as i32, Page::LINES as i32);
        PagePainter {
            grid: &mut grid,
            corner: At::default(),
            width: PAGE_COLUMNS,
            style: PAGE_STYLE,
        }
        .draw(open, player);
        self.canvas.grid(Font::Small, &grid, PAGE_CORNER);
        let text = PAGE_CORNER.moved(0, TEXT_TOP * Font::Small.cell().height);
        match open.page.illustration {
            Some(Illustration::Lesson(lesson)) => self.illustrate(lesson, text),
            Some(Illustration::Styles) => self.styles(text.y + 2 * Font::Small.cell().height),
            _ => {}
        }
    }
}
