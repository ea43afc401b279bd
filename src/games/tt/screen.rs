//! A terminal of 80 columns and 24 rows, drawn into a scene.

use xclassics_screen::{Colour, Point, Scene, Sprite};

use super::Art;
use crate::base::text::fit;
use crate::base::theme::Look;
use crate::ui::font::Font;

pub(super) const COLUMNS: i32 = 80;
pub(super) const ROWS: i32 = 24;

/// A character's place.
#[derive(Clone, Copy)]
pub(super) struct At {
    pub(super) row: i32,
    pub(super) column: i32,
}

impl At {
    fn corner(self) -> Point {
        Point::new(self.column * Font::TERMINAL.width, self.row * Font::TERMINAL.height)
    }
}

pub(super) struct Screen<'a> {
    pub(super) art: &'a Art,
    pub(super) look: Look,
    scene: Scene,
}

impl<'a> Screen<'a> {
    pub(super) fn new(art: &'a Art, look: Look) -> Self {
        Self { art, look, scene: Scene::new(look.theme.paper()) }
    }

    pub(super) fn into_scene(self) -> Scene {
        self.scene
    }

    pub(super) fn print(&mut self, at: At, text: &str) {
        self.print_in(self.look.theme.ink(), at, text);
    }

    /// The colour counts only in the theme that has colours.
    pub(super) fn print_in(&mut self, colour: Colour, at: At, text: &str) {
        let text = fit(text, (COLUMNS - at.column) as usize);
        self.art.font.write(&mut self.scene, &text, at.corner(), self.look.theme.tint(colour));
    }

    pub(super) fn print_reversed(&mut self, colour: Colour, at: At, text: &str) {
        self.scene.block(self.art.font.measure(text).at(at.corner()), self.look.theme.tint(colour));
        self.art.font.write(&mut self.scene, text, at.corner(), self.look.theme.paper());
    }

    pub(super) fn stamp(&mut self, sprite: Sprite, at: At, colour: Colour) {
        self.scene.stamp(sprite, at.corner(), colour);
    }
}
