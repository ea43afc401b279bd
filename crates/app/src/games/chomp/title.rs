//! The title screen.

use xclassics_rules::chomp::Cell;
use xclassics_screen::{Colour, Point, Rect, Size};

use super::art::{SCREEN, SHADOW_DEPTH};
use super::painter::Painter;
use super::palette;
use super::panels::{even, notice_border, notice_lines, panel_size};
use crate::base::problem::Notice;
use crate::base::theme::{BLACK, Theme};
use crate::draw::font::Font;

const CREDIT: &str = "A Game By Jerry J. Shekhel, 1990";
/// With room at the left for the dots.
const POINTS: [&str; 2] = ["       10", "       50"];
const LINE_PITCH: i32 = 16;
/// Around a panel's lines. A single line gets half as much above and below it.
const PADDING: Size = Size::new(12, 8);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Credit,
    Points,
    Invitation,
    Notices,
}

struct Panel {
    kind: Kind,
    lines: Vec<String>,
}

impl Panel {
    fn size(&self) -> Size {
        if self.kind == Kind::Notices {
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
struct Layout {
    panels: Vec<Panel>,
    gap: i32,
}

impl Layout {
    /// The points give way when there is much else to say.
    fn new(letters: Size, invitation: &[String], notices: &[Notice]) -> Self {
        let contents = [
            (Kind::Credit, vec![CREDIT.to_owned()]),
            (Kind::Points, POINTS.map(str::to_owned).into()),
            (Kind::Invitation, invitation.to_vec()),
            (Kind::Notices, notice_lines(notices)),
        ];
        let gap = |panels: &[Panel]| {
            let filled = letters.height + panels.iter().map(|it| it.size().height).sum::<i32>();
            even((SCREEN.height - filled) / (panels.len() as i32 + 2))
        };
        let mut panels = Vec::from(contents.map(|(kind, lines)| Panel { kind, lines }));
        panels.retain(|panel| !panel.lines.is_empty());
        if gap(&panels) < SHADOW_DEPTH {
            panels.retain(|panel| panel.kind != Kind::Points);
        }
        Self { gap: gap(&panels), panels }
    }
}

impl Painter<'_, '_> {
    pub(super) fn title(&mut self, invitation: &[String], notices: &[Notice]) {
        self.marble();
        let letters = self.art.title.face.size();
        let Layout { panels, gap } = Layout::new(letters, invitation, notices);
        self.letters(Point::new((SCREEN.width - letters.width) / 2, gap));
        let mut top = 2 * gap + letters.height;
        for panel in panels {
            let rect = match panel.kind {
                Kind::Notices => self.panel(&panel.lines, top, notice_border(notices)),
                _ => self.roomy_panel(&panel, top),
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
        let (theme, title) = (self.theme(), &self.art.title);
        self.canvas.scene.stamp(title.shadow, at.moved(SHADOW_DEPTH, SHADOW_DEPTH), BLACK);
        self.canvas.scene.stamp(
            title.face,
            at,
            if theme == Theme::Colour { palette::PLAYER } else { theme.paper() },
        );
        self.canvas.scene.stamp(title.outline, at, theme.tint(palette::LETTER_OUTLINE));
    }

    fn roomy_panel(&mut self, panel: &Panel, top: i32) -> Rect {
        let rect = self.blank_panel(panel.size(), top, palette::WALL);
        let first = rect.corner().moved(0, (rect.height - panel.text_height()) / 2);
        for (line, row) in panel.lines.iter().zip(0..) {
            let Size { width, height } = Font::Small.measure(line);
            let down = row * LINE_PITCH + (LINE_PITCH - height) / 2;
            let at = first.moved((rect.width - width) / 2, down);
            self.canvas.write(Font::Small, line, at, self.theme().ink());
        }
        if panel.kind == Kind::Points {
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

    fn layout(lines: usize, notices: usize) -> (Vec<Kind>, i32) {
        let (invitation, notices) =
            (vec!["word".to_owned(); lines], vec![Notice::news("word"); notices]);
        let Layout { panels, gap } = Layout::new(Size::new(256, 48), &invitation, &notices);
        (panels.iter().map(|panel| panel.kind).collect(), gap)
    }

    #[test]
    fn three_lines_leave_wide_gaps_and_six_fit_under_the_points() {
        let all = vec![Kind::Credit, Kind::Points, Kind::Invitation];
        assert_eq!([layout(3, 0), layout(6, 0)], [(all.clone(), 18), (all, 8)]);
    }

    #[test]
    fn notices_never_push_a_panel_onto_a_shadow_or_off_the_screen() {
        for (lines, notices) in (3..=6).flat_map(|lines| (1..9).map(move |it| (lines, it))) {
            let (kinds, gap) = layout(lines, notices);
            assert!(kinds.ends_with(&[Kind::Invitation, Kind::Notices]));
            assert!(gap >= SHADOW_DEPTH, "{lines} lines and {notices} notices");
        }
    }
}
