//! The lines at the bottom of the title: the notices, and one quiet line about the keys.

use xclassics_rules::chomp::Chomp;
use xclassics_screen::{Colour, Point, Rect};

use super::art::SCREEN;
use super::painter::ChompPainter;
use super::palette;
use crate::base::problem::wrap_notices;
use crate::draw::font::Font;
use crate::session::ViewState;

pub(super) const COLUMNS: usize = 54;
const MOST_NOTICE_LINES: usize = 4;
const PADDING: i32 = 3;

pub(super) struct Footer(Vec<FooterLine>);

struct FooterLine {
    text: String,
    colour: Colour,
}

impl Footer {
    pub(super) fn new(state: &ViewState<'_, Chomp>, quiet_line: String) -> Self {
        let mut lines = Vec::new();
        for (text, notice) in wrap_notices(state.notices, COLUMNS, MOST_NOTICE_LINES) {
            let colour = palette::of_notice(notice);
            lines.push(FooterLine { text, colour });
        }
        lines.push(FooterLine { text: quiet_line, colour: palette::SCARED_OUTLINE });
        Self(lines)
    }

    /// The first row of pixels that it takes.
    pub(super) fn top(&self) -> i32 {
        SCREEN.height - self.0.len() as i32 * Font::Small.cell().height - 2 * PADDING
    }
}

impl ChompPainter<'_, '_> {
    pub(super) fn footer(&mut self, footer: &Footer) {
        let area = Rect::new(0, footer.top(), SCREEN.width, SCREEN.height - footer.top());
        self.canvas.scene.block(area, self.theme().paper());
        for (line, row) in footer.0.iter().zip(0..) {
            self.centred(
                &line.text,
                area.y + PADDING + row * Font::Small.cell().height,
                line.colour,
            );
        }
    }

    pub(super) fn centred(&mut self, text: &str, top: i32, colour: Colour) {
        let at = Point::new((SCREEN.width - Font::Small.measure(text).width) / 2, top);
        self.canvas.write(Font::Small, text, at, self.look.theme.tint(colour));
    }
}
