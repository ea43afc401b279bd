//! Panels, with which xchomp shows notices, the list of keys and a replay's progress.

use xclassics_rules::chomp::{Cell, Chomp, Maze};
use xclassics_screen::{Colour, Point, Rect, Size};

use super::art::SHADOW_DEPTH;
use super::painter::{Painter, SCREEN};
use super::palette;
use crate::base::text::{self, fit, wrap};
use crate::base::theme::BLACK;
use crate::model::keys::{Action, Bindings, When};
use crate::shell::{Progress, Showing};
use crate::ui::font::Font;
use crate::ui::help::{self, Topic};

const PADDING: Size = Size::new(8, 4);
/// In characters, for a panel that leaves room for its shadow.
const WIDEST_LINE: usize = 50;
const MOST_NOTICE_LINES: usize = 4;

const TOPICS: [Topic; 7] = [
    ("Left", Action::Left, When::Playing),
    ("Right", Action::Right, When::Playing),
    ("Up", Action::Up, When::Playing),
    ("Down", Action::Down, When::Playing),
    ("Pause", Action::Pause, When::Playing),
    ("Paused: save and quit", Action::Quit, When::Paused),
    ("Paused: end the game", Action::End, When::Paused),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Centre,
}

/// The shadow's pattern repeats every two pixels.
pub(super) fn even(length: i32) -> i32 {
    length & !1
}

pub(super) fn notice_lines(notices: &[String]) -> Vec<String> {
    wrap(notices, WIDEST_LINE, MOST_NOTICE_LINES)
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
    pub(super) fn panel(
        &mut self,
        lines: &[String],
        top: i32,
        align: Align,
        border: Colour,
    ) -> Rect {
        let size = panel_size(lines);
        let panel = self.blank_panel(size, top, border);
        let (font, ink) = (Font::Small, self.theme().ink());
        for (line, row) in lines.iter().zip(0..) {
            let indent = match align {
                Align::Left => PADDING.width,
                Align::Centre => (size.width - font.measure(line).width) / 2,
            };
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
    pub(super) fn notices(&mut self, notices: &[String]) {
        if !notices.is_empty() {
            self.panel(&notice_lines(notices), Cell::SIZE, Align::Centre, palette::ALERT);
        }
    }

    pub(super) fn help(&mut self, showing: &Showing<'_, Chomp>) {
        let lines: Vec<String> =
            help::lines(showing, &TOPICS).iter().map(|it| fit(it, WIDEST_LINE)).collect();
        let top = even((Maze::ROWS * Cell::SIZE - panel_size(&lines).height) / 2);
        self.panel(&lines, top, Align::Left, palette::PLAYER);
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
