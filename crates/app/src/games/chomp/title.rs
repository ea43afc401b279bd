//! The title screen.

use xclassics_rules::chomp::Cell;
use xclassics_screen::{Colour, Point, Rect, Size};

use super::art::{SCREEN, SHADOW_DEPTH};
use super::painter::ChompPainter;
use super::palette;
use super::panels::{even, notice_border, notice_lines, panel_size};
use crate::base::problem::Notice;
use crate::base::theme::{BLACK, Theme};
use crate::draw::font::Font;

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
    Invitation,
    Notices,
}

struct TitlePanel {
    topic: Topic,
    lines: Vec<String>,
}

impl TitlePanel {
    fn size(&self) -> Size {
        if self.topic == Topic::Notices {
            return panel_size(&self.lines);
        }
        let widest = self.lines.iter().map(|line| Font::Small.measure(line).width).max();
        let margins = if self.lines.len() == 1 { PADDING.height } else { 2 * PADDING.height };
        Size::new(widest.unwrap_or(0) + 2 * PADDING.width, self.text_height() + margins)
    }

    fn text_height(&self) -> i32 {
        self.lines.len() as i32 * LINE_PITCH
    }
}

/// The letters and the panels under them, spread evenly down the screen.
struct PanelStack {
    panels: Vec<TitlePanel>,
    gap: i32,
}

impl PanelStack {
    /// The points give way when there is much else to say.
    fn new(letters: Size, invitation: &[String], notices: &[Notice]) -> Self {
        let mut panels = vec![
            TitlePanel { topic: Topic::Credit, lines: vec![CREDIT.to_owned()] },
            TitlePanel { topic: Topic::Points, lines: POINTS.map(str::to_owned).into() },
            TitlePanel { topic: Topic::Invitation, lines: invitation.to_vec() },
            TitlePanel { topic: Topic::Notices, lines: notice_lines(notices) },
        ];
        panels.retain(|panel| !panel.lines.is_empty());
        if Self::gap_among(letters, &panels) < SHADOW_DEPTH {
            panels.retain(|panel| panel.topic != Topic::Points);
        }
        Self { gap: Self::gap_among(letters, &panels), panels }
    }

    /// There is a gap above the letters, above each panel, and under the last panel.
    fn gap_among(letters: Size, panels: &[TitlePanel]) -> i32 {
        let height_of_panels: i32 = panels.iter().map(|panel| panel.size().height).sum();
        let gaps = panels.len() as i32 + 2;
        even((SCREEN.height - letters.height - height_of_panels) / gaps)
    }
}

impl ChompPainter<'_, '_> {
    pub(super) fn title(&mut self, invitation: &[String], notices: &[Notice]) {
        self.marble();
        let letters = self.art.title.face.size();
        let PanelStack { panels, gap } = PanelStack::new(letters, invitation, notices);
        self.letters(Point::new((SCREEN.width - letters.width) / 2, gap));
        let mut top = 2 * gap + letters.height;
        for panel in panels {
            let rect = match panel.topic {
                Topic::Notices => self.panel(&panel.lines, top, notice_border(notices)),
                Topic::Credit | Topic::Points | Topic::Invitation => self.roomy_panel(&panel, top),
            };
            top = rect.bottom() + gap;
        }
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

    fn roomy_panel(&mut self, panel: &TitlePanel, top: i32) -> Rect {
        let rect = self.blank_panel(panel.size(), top, palette::WALL);
        let first = rect.corner().moved(0, (rect.height - panel.text_height()) / 2);
        for (line, row) in panel.lines.iter().zip(0..) {
            let Size { width, height } = Font::Small.measure(line);
            let down = row * LINE_PITCH + (LINE_PITCH - height) / 2;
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

    fn stack(lines: usize, notices: usize) -> (Vec<Topic>, i32) {
        let invitation = vec!["word".to_owned(); lines];
        let notices = vec![Notice::news("word"); notices];
        let PanelStack { panels, gap } = PanelStack::new(Size::new(256, 48), &invitation, &notices);
        (panels.iter().map(|panel| panel.topic).collect(), gap)
    }

    #[test]
    fn three_lines_leave_wide_gaps_and_six_fit_under_the_points() {
        let all = vec![Topic::Credit, Topic::Points, Topic::Invitation];
        assert_eq!([stack(3, 0), stack(6, 0)], [(all.clone(), 18), (all, 8)]);
    }

    #[test]
    fn notices_never_push_a_panel_onto_a_shadow_or_off_the_screen() {
        for lines in 3..=6 {
            for notices in 1..9 {
                let (topics, gap) = stack(lines, notices);
                assert!(topics.ends_with(&[Topic::Invitation, Topic::Notices]));
                assert!(gap >= SHADOW_DEPTH, "{lines} lines and {notices} notices");
            }
        }
    }
}
