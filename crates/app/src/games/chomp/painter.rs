//! What all of xchomp's drawing shares.

use xclassics_screen::{Colour, Point, Sprite};

use super::art::{Art, centred_in_cell};
use super::maze_layer::MazeLayer;
use crate::base::theme::{Look, Theme};
use crate::draw::canvas::Canvas;

/// Draws one scene.
pub(super) struct ChompPainter<'a, 'canvas> {
    pub(super) art: &'a Art,
    pub(super) maze_layer: &'a mut MazeLayer,
    pub(super) look: Look,
    pub(super) canvas: &'a mut Canvas<'canvas>,
}

impl ChompPainter<'_, '_> {
    pub(super) fn theme(&self) -> Theme {
        self.look.theme
    }

    /// Stamps a sprite in the middle of the cell at `corner`.
    pub(super) fn centre_in(&mut self, corner: Point, sprite: Sprite, colour: Colour) {
        self.canvas.scene.stamp(sprite, centred_in_cell(corner, sprite.size()), colour);
    }
}
