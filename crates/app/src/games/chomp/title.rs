//! The title screen.

use xclassics_rules::chomp::{Cell, Chomp};
use xclassics_screen::{Colour, Point, Rect, Size};

use super::art::{SCREEN, SHADOW_DEPTH};
use super::footer::Footer;
use super::painter::ChompPainter;
use super::panels::even;
use super::{palette, words};
use crate::base::theme::{BLACK, Theme};
use crate::draw::font::Font;
use crate::session::ViewState;

const CREDIT: &str = "A Game By Jerry J. Shekhel, 1990";
/// The spaces leave room at the left for the dots.
const POINTS: [&str; 2] = ["       10", "       50"];
const LINE_PITCH: i32 = 16;
/// The room around a panel's lines. A single line gets half as much above and below it.
const PADDING: Size = Size::new(12, 8);

/// What a panel tells of.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Topic {
    Credit,
    Points,
    /// The game that has just ended.
    Result,
    Invitation,
}

struct TitlePanel {
    topic: Topic,
    lines: Vec<String>,
}

impl TitlePanel {
    fn size(&self) -> Size {
        let widest = self.lines.iter().map(|line| Font::Small.measure(line).width).max();
        let is_tight = self.lines.len() == 1 || self.topic == Topic::Result;
        let margins = if is_tight { PADDING.height } else { 2 * PADDING.height };
        Size::new(widest.unwrap_or(0) + 2 * PADDING.width, self.text_height() + margins)
    }

    fn line_pitch(&self) -> i32 {
        if self.topic == Topic::Result { Font::Small.cell().height } else { LINE_PITCH }
    }

    fn text_height(&self) -> i32 {
        self.lines.len() as i32 * self.line_pitch()
    }
}

/// The letters and the panels under them, spread evenly down the screen.
struct PanelStack {
    panels: Vec<TitlePanel>,
    gap: i32,
}

impl PanelStack {
    /// A result takes the place of the points. With too little `room`, the invitation is the last to stay.
    fn new(room: i32, result: Vec<String>, invitation: Vec<String>) -> Self {
        let middle = if result.is_empty() {
            TitlePanel { topic: Topic::Points, lines: POINTS.map(str::to_owned).into() }
        } else {
            TitlePanel { topic: Topic::Result, lines: result }
        };
        let mut panels = vec![
            TitlePanel { topic: Topic::Credit, lines: vec![CREDIT.to_owned()] },
            middle,
            TitlePanel { topic: Topic::Invitation, lines: invitation },
        ];
        for least_needed in [Topic::Points, Topic::Credit, Topic::Result] {
            if Self::gap_among(room, &panels) < SHADOW_DEPTH {
                panels.retain(|panel| panel.topic != least_needed);
            }
        }
        Self { gap: Self::gap_among(room, &panels), panels }
    }

    /// There is a gap above the letters, above each panel, and under the last panel.
    fn gap_among(room: i32, panels: &[TitlePanel]) -> i32 {
        let height_of_panels: i32 = panels.iter().map(|panel| panel.size().height).sum();
        even((room - height_of_panels) / (panels.len() as i32 + 2))
    }
}

impl ChompPainter<'_, '_> {
    pub(super) fn title(&mut self, state: &ViewState<'_, Chomp>) {
        self.marble();
        let footer = Footer::new(state, words::quiet_line(&state.status));
        let letters = self.art.title.face.size();
        let room = footer.top() - letters.height;
        let PanelStack { panels, gap } =
            PanelStack::new(room, words::result(&state.status), words::invitation(state));
        self.letters(Point::new((SCREEN.width - letters.width) / 2, gap));
        let mut top = 2 * gap + letters.height;
        for panel in panels {
            top = self.panel(&panel, top).bottom() + gap;
        }
        self.footer(&footer);
    }

    pub(super) fn marble(&mut self) {
        let colour = match self.theme() {
            Theme::Classic => BLACK,
            Theme::Dark => Colour(0x707070),
            Theme::Colour => palette::MARBLE,
        };
        for (tile, at) in self.art.marble.tiles() {
            self.canvas.scene.stamp(tile, at, colour);
        }
    }

    fn letters(&mut self, at: Point) {
        let theme = self.theme();
        let title = &self.art.title;
        let face = if theme == Theme::Colour { palette::PLAYER } else { theme.paper() };
        self.canvas.scene.stamp(title.shadow, at.moved(SHADOW_DEPTH, SHADOW_DEPTH), BLACK);
        self.canvas.scene.stamp(title.face, at, face);
        self.canvas.scene.stamp(title.outline, at, theme.tint(palette::LETTER_OUTLINE));
    }

    fn panel(&mut self, panel: &TitlePanel, top: i32) -> Rect {
        let rect = self.blank_panel(panel.size(), top, palette::WALL);
        let first = rect.corner().moved(0, (rect.height - panel.text_height()) / 2);
        for (line, row) in panel.lines.iter().zip(0..) {
            let Size { width, height } = Font::Small.measure(line);
            let down = row * panel.line_pitch() + (panel.line_pitch() - height) / 2;
            let at = first.moved((rect.width - width) / 2, down);
            self.canvas.write(Font::Small, line, at, self.theme().ink());
        }
        if panel.topic == Topic::Points {
            let colour = self.theme().tint(palette::DOT);
            self.centre_in(first.moved(Cell::SIZE / 2, 0), self.art.dot, colour);
            self.centre_in(first.moved(Cell::SIZE / 2, LINE_PITCH), self.art.power_dot, colour);
        }
        rect
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The room under the letters, with so many lines of notices.
    fn room(notices: i32) -> i32 {
        208 - 12 * notices
    }

    fn stack(room: i32, result_lines: usize) -> (Vec<Topic>, i32) {
        let lines = |count: usize| vec!["word".to_owned(); count];
        let PanelStack { panels, gap } = PanelStack::new(room, lines(result_lines), lines(3));
        (panels.iter().map(|panel| panel.topic).collect(), gap)
    }

    #[test]
    fn the_first_screen_has_the_three_panels_of_1990() {
        assert_eq!(stack(room(0), 0).0, [Topic::Credit, Topic::Points, Topic::Invitation]);
        assert_eq!(stack(room(0), 4).0, [Topic::Credit, Topic::Result, Topic::Invitation]);
    }

    #[test]
    fn notices_and_results_never_push_a_panel_onto_a_shadow_or_off_the_screen() {
        for result_lines in 0..=6 {
            for notices in 0..=4 {
                let (topics, gap) = stack(room(notices), result_lines);
                assert!(topics.ends_with(&[Topic::Invitation]));
                assert!(gap >= SHADOW_DEPTH, "{result_lines} lines and {notices} notices");
            }
        }
    }
}
