//! The panels of the original title: frames with a stippled shadow.

use xclassics_screen::{Colour, Point, Rect, Size};

use super::art::{SCREEN, SHADOW_DEPTH};
use super::painter::ChompPainter;
use crate::base::theme::BLACK;

/// Rounds down to an even number, since the shadow's pattern repeats every two pixels.
pub(super) fn even(length: i32) -> i32 {
    length & !1
}

impl ChompPainter<'_, '_> {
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

    pub(super) fn frame(&mut self, rect: Rect, border: Colour) {
        self.canvas.scene.block(rect, self.theme().tint(border));
        self.canvas.scene.block(rect.grown(-1), self.theme().paper());
    }
}
