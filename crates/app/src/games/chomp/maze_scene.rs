//! The picture of a game: all but the figures.

use xclassics_rules::chomp::{Cell, Chomp, Fruit, Maze, Phase, Symbol};
use xclassics_screen::{Colour, Point, Size};

use super::art::{SCREEN, centred_in_cell, point};
use super::painter::ChompPainter;
use super::palette;
use crate::draw::font::Font;

pub(super) fn shows_ghosts(phase: Phase) -> bool {
    matches!(phase, Phase::Poised | Phase::Playing | Phase::Feast { .. } | Phase::Caught)
}

impl ChompPainter<'_, '_> {
    /// Draws all that stands still.
    pub(super) fn board(&mut self, game: &Chomp, is_paused: bool) {
        self.canvas.scene.layer(self.maze_layer.of(game, is_paused, self.art, self.look));
        match game.phase() {
            Phase::Ready => self.banner("READY!", palette::PLAYER),
            Phase::GameOver | Phase::Over => self.banner("GAME OVER", palette::PLAYER),
            phase if shows_ghosts(phase) => self.fruit(game),
            _ => {}
        }
    }

    /// Draws the count that is left beside the player, which is where the eyes should be.
    pub(super) fn countdown(&mut self, left: u32, game: &Chomp) {
        const BADGE: Size = Size::new(12, 14);
        let theme = self.theme();
        let player = point(game.player().position);
        let has_room_above = player.y > Cell::SIZE;
        let cell = player.moved(0, if has_room_above { -Cell::SIZE } else { Cell::SIZE });
        let mut corner = centred_in_cell(cell, BADGE);
        corner.x = corner.x.clamp(0, SCREEN.width - BADGE.width);
        self.canvas.scene.block(BADGE.at(corner), theme.tint(palette::PLAYER));
        let digit = corner.moved(3, 1);
        self.canvas.write(Font::Small, &left.to_string(), digit, theme.paper());
    }

    pub(super) fn symbol(&mut self, level: u32, at: Point) {
        for (sprite, colour) in self.art.symbol(self.theme(), Symbol::of_level(level)) {
            self.canvas.scene.stamp(sprite, at, colour);
        }
    }

    fn fruit(&mut self, game: &Chomp) {
        let at = point(Maze::START.corner());
        match game.fruit() {
            Some(Fruit::Ripe) => self.symbol(game.level(), at),
            Some(Fruit::Value) => {
                if let Some(digits) = self.art.value(Symbol::of_level(game.level()).value()) {
                    self.canvas.scene.stamp(digits, at, self.theme().tint(palette::VALUE));
                }
            }
            None => {}
        }
    }

    /// Writes a text on the player's row, with the dots of whole cells cleared behind it.
    fn banner(&mut self, text: &str, colour: Colour) {
        let theme = self.theme();
        let size = Font::Small.measure(text);
        let middle_cell = point(Maze::START.corner());
        // Only an odd number of cells lies evenly around the middle one.
        let cells = (size.width / Cell::SIZE + 1) | 1;
        let cleared = Size::new(cells * Cell::SIZE, Cell::SIZE);
        self.canvas.scene.block(cleared.at(centred_in_cell(middle_cell, cleared)), theme.paper());
        self.canvas.write(
            Font::Small,
            text,
            centred_in_cell(middle_cell, size),
            theme.tint(colour),
        );
    }
}
