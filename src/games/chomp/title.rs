//! The title screen.

use xclassics_rules::chomp::Cell;
use xclassics_screen::{Colour, Point, Rect};

use super::art::SHADOW_DEPTH;
use super::painter::{Painter, SCREEN};
use super::palette;
use super::panels::{Align, PADDING, even, notice_lines, panel_size};
use crate::base::theme::{BLACK, Theme};
use crate::ui::font::Font;

const CREDIT: &str = "A Game By Jerry J. Shekhel, 1990";
/// With room at the left for the dots.
const POINTS: [&str; 2] = ["       10", "       50"];

#[derive(Clone, Copy, PartialEq)]
enum Panel {
    Credit,
    Points,
    Invitation,
    Notices,
}

impl Painter<'_, '_> {
    pub(super) fn title(&mut self, invitation: &[String], notices: &[String]) {
        self.marble();
        let mut panels = vec![
            (Panel::Credit, vec![CREDIT.to_owned()]),
            (Panel::Points, POINTS.map(str::to_owned).into()),
            (Panel::Invitation, invitation.to_vec()),
            (Panel::Notices, notice_lines(notices)),
        ];
        panels.retain(|(_, lines)| !lines.is_empty());

        let letters = self.art.title.face.size();
        let filled =
            letters.height + panels.iter().map(|(_, lines)| panel_size(lines).height).sum::<i32>();
        let gap = even((SCREEN.height - filled) / (panels.len() as i32 + 2));
        self.letters(Point::new((SCREEN.width - letters.width) / 2, gap));
        let mut top = 2 * gap + letters.height;
        for (panel, lines) in panels {
            let colour = if panel == Panel::Notices { palette::ALERT } else { palette::WALL };
            let rect = self.panel(&lines, top, Align::Centre, colour);
            if panel == Panel::Points {
                self.dots_on(rect);
            }
            top = rect.bottom() + gap;
        }
    }

    fn marble(&mut self) {
        let tile = self.art.marble.size();
        let colour = match self.theme() {
            Theme::Classic => BLACK,
            Theme::Dark => Colour(0x707070),
            Theme::Colour => palette::MARBLE,
        };
        for y in (0..SCREEN.height).step_by(tile.height as usize) {
            for x in (0..SCREEN.width).step_by(tile.width as usize) {
                self.canvas.scene.stamp(self.art.marble, Point { x, y }, colour);
            }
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

    fn dots_on(&mut self, panel: Rect) {
        let first = panel
            .corner()
            .moved(PADDING.width, PADDING.height + (Font::Small.cell().height - Cell::SIZE) / 2);
        let colour = self.theme().tint(palette::DOT);
        self.centre_in(first, self.art.dot, colour);
        self.centre_in(first.moved(0, Font::Small.cell().height), self.art.power_dot, colour);
    }
}
