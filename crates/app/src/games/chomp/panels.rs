//! Panels, with which xchomp shows notices, pages, the keys of a pause and a replay's progress.

use xclassics_rules::chomp::{Cell, Maze};
use xclassics_screen::{Colour, Point, Rect, Size};

use super::art::{SCREEN, SHADOW_DEPTH};
use super::painter::Painter;
use super::palette;
use crate::base::problem::{Notice, wrap_notices};
use crate::base::text::{self, fit};
use crate::base::theme::BLACK;
use crate::draw::font::Font;
use crate::draw::grid::{At, Grid, RULE, Style};
use crate::draw::page::{PagePainter, PageStyle, TEXT_TOP};
use crate::input::{Action, Bindings, When};
use crate::menu::{Figure, OpenPage, Page};
use crate::session::Progress;

const PADDING: Size = Size::new(8, 4);
/// In characters, for a panel that leaves room for its shadow.
const WIDEST_LINE: usize = 50;
const MOST_NOTICE_LINES: usize = 4;

/// Of a page's grid, inside its frame.
const PAGE_CORNER: Point = Point::new(9, 2);
const PAGE_COLUMNS: usize = 53;
const PAGE_STYLE: PageStyle = PageStyle {
    rule: Style::of(palette::WALL),
    accent: Style::of(palette::PLAYER),
    quiet: Style::of(palette::SCARED_OUTLINE),
    alert: Style::of(palette::ALERT),
    stroke: RULE,
};

/// The shadow's pattern repeats every two pixels.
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

impl Painter<'_, '_> {
    /// Draws a panel in the middle of the screen's width, and returns where.
    pub(super) fn panel(&mut self, lines: &[String], top: i32, border: Colour) -> Rect {
        let size = panel_size(lines);
        let panel = self.blank_panel(size, top, border);
        let (font, ink) = (Font::Small, self.theme().ink());
        for (line, row) in lines.iter().zip(0..) {
            let indent = (size.width - font.measure(line).width) / 2;
            let at = panel.corner().moved(indent, PADDING.height + row * Font::Small.cell().height);
            self.canvas.write(font, line, at, ink);
        }
        panel
    }

    /// The same with nothing on it.
    pub(super) fn blank_panel(&mut self, size: Size, top: i32, border: Colour) -> Rect {
        let panel = size.at(Point::new(even((SCREEN.width - size.width) / 2), top));
        let along = |from: i32, to: i32| {
            (from + SHADOW_DEPTH..to).step_by(SHADOW_DEPTH as usize).chain([to])
        };
        let below = along(panel.x, panel.right()).map(|x| Point::new(x, panel.bottom()));
        for at in below.chain(along(panel.y, panel.bottom()).map(|y| Point::new(panel.right(), y)))
        {
            self.canvas.scene.stamp(self.art.shadow, at, BLACK);
        }
        self.frame(panel, border);
        panel
    }

    fn frame(&mut self, rect: Rect, border: Colour) {
        self.canvas.scene.block(rect, self.theme().tint(border));
        self.canvas.scene.block(rect.grown(-1), self.theme().paper());
    }

    /// Over the top of the maze.
    pub(super) fn notices(&mut self, notices: &[Notice]) {
        if !notices.is_empty() {
            self.panel(&notice_lines(notices), Cell::SIZE, notice_border(notices));
        }
    }

    /// It takes the maze's place, and leaves the status line in view.
    pub(super) fn page(&mut self, open: &OpenPage, player: &str) {
        self.frame(Rect::new(0, 0, SCREEN.width, Maze::ROWS * Cell::SIZE), palette::WALL);
        let mut grid = Grid::new(PAGE_COLUMNS as i32, Page::LINES as i32);
        PagePainter {
            grid: &mut grid,
            corner: At::default(),
            width: PAGE_COLUMNS,
            style: PAGE_STYLE,
        }
        .draw(open, player);
        self.canvas.grid(Font::Small, &grid, PAGE_CORNER);
        if let Some(Figure::Lesson(lesson)) = open.page.figure {
            self.illustrate(lesson, PAGE_CORNER.moved(0, TEXT_TOP * Font::Small.cell().height));
        }
    }

    /// A line of text on a row of the maze's border, where it hides nothing that happens.
    pub(super) fn strip(&mut self, row: i32, text: &str, border: Colour) {
        let text = fit(text, (SCREEN.width / Font::Small.cell().width) as usize - 1);
        let strip = Rect::new(0, row * Cell::SIZE, SCREEN.width, Cell::SIZE);
        self.frame(strip, border);
        let at = strip.corner().moved((strip.width - Font::Small.measure(&text).width) / 2, 2);
        self.canvas.write(Font::Small, &text, at, self.theme().ink());
    }

    /// It lies on the bottom wall, where it hides nothing that happens.
    pub(super) fn progress_line(&mut self, progress: Progress, keys: &Bindings) {
        let strip = Rect::new(0, (Maze::ROWS - 1) * Cell::SIZE, SCREEN.width, Cell::SIZE);
        let (font, theme) = (Font::Small, self.theme());
        let (status, hint) =
            (progress.status(), keys.label(Action::Help, When::Watching) + " keys");
        let text = strip.corner().moved(PADDING.width / 2, 2);
        let hint_left = strip.right() - font.measure(&hint).width - PADDING.width / 2;
        let bar_left = text.x + font.measure(&status).width + PADDING.width;
        let bar = Rect::new(bar_left, strip.y + 5, hint_left - PADDING.width - bar_left, 6);
        self.frame(strip, palette::WALL);
        self.canvas.write(font, &status, text, theme.ink());
        self.canvas.write(font, &hint, Point { x: hint_left, ..text }, theme.ink());
        self.frame(bar, palette::PLAYER);
        self.canvas.scene.block(
            Rect { width: progress.share_of(bar.width), ..bar },
            theme.tint(palette::PLAYER),
        );
    }
}
