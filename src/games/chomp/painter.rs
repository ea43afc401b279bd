//! What all of xchomp's drawing shares.

use xclassics_rules::chomp::Cell;
use xclassics_screen::{Colour, Point, Size, Sprite};

use super::art::Art;
use crate::base::theme::{Look, Theme};
use crate::ui::canvas::Canvas;

pub(super) const SCREEN: Size = Size::new(336, 274);

/// Draws one scene.
pub(super) struct Painter<'a, 'canvas> {
    pub(super) art: &'a Art,
    pub(super) look: Look,
    pub(super) canvas: &'a mut Canvas<'canvas>,
}

impl Painter<'_, '_> {
    pub(super) fn theme(&self) -> Theme {
        self.look.theme
    }

    /// Stamps a sprite in the middle of the cell at `corner`.
    pub(super) fn centre_in(&mut self, corner: Point, sprite: Sprite, colour: Colour) {
        let Size { width, height } = sprite.size();
        let at = corner.moved((Cell::SIZE - width) / 2, (Cell::SIZE - height) / 2);
        self.canvas.scene.stamp(sprite, at, colour);
    }
}
