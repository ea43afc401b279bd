//! The picture of a game: all but the figures.

use xclassics_rules::chomp::{Cell, Chomp, Fruit, Maze, Phase, Pixel, Symbol};
use xclassics_screen::{Colour, Point, Size};

use super::art::{SCREEN, point};
use super::painter::Painter;
use super::palette;
use crate::draw::font::Font;

pub(super) fn shows_ghosts(phase: Phase) -> bool {
    matches!(phase, Phase::Poised | Phase::Playing | Phase::Feast { .. } | Phase::Caught)
}

impl Painter<'_, '_> {
    /// All that stands still.
    pub(super) fn board(&mut self, game: &Chomp, is_paused: bool) {
        self.canvas.scene.layer(self.maze_layer.of(game, is_paused, self.art, self.look));
        match game.phase() {
            Phase::Ready => self.banner("READY!", palette::PLAYER),
            Phase::GameOver | Phase::Over => self.banner("GAME OVER", palette::PLAYER),
            phase if shows_ghosts(phase) => self.fruit(game),
            _ => {}
        }
    }

    /// A hint's way, from the middle of the player on, with a knob at its end.
    pub(super) fn path(&mut self, points: &[Pixel]) {
        let colour = self.theme().tint(palette::PATH);
        let around = |at: Pixel, reach: i32| {
            Size::new(2 * reach, 2 * reach)
                .at(point(at).moved(Cell::SIZE / 2 - reach, Cell::SIZE / 2 - reach))
        };
        for &at in points {
            self.canvas.scene.block(around(at, 1), colour);
        }
        points.last().into_iter().for_each(|&end| self.canvas.scene.block(around(end, 3), colour));
    }

    /// Beside the player, where the eyes should be.
    pub(super) fn count(&mut self, left: u32, game: &Chomp) {
        let (theme, player) = (self.theme(), point(game.player().position));
        let above = if player.y > Cell::SIZE { -Cell::SIZE } else { Cell::SIZE };
        let badge = Size::new(12, 14)
            .at(Point::new((player.x + 2).clamp(0, SCREEN.width - 12), player.y + above + 1));
        self.canvas.scene.block(badge, theme.tint(palette::PLAYER));
        self.canvas.write(
            Font::Small,
            &left.to_string(),
            badge.corner().moved(3, 1),
            theme.paper(),
        );
    }

    pub(super) fn symbol(&mut self, level: u32, at: Point) {
        for (sprite, colour) in self.art.symbol(self.theme(), Symbol::of_level(level)) {
            self.canvas.scene.stamp(sprite, at, colour);
        }
    }

    fn fruit(&mut self, game: &Chomp) {
        let at = point(Maze::START.corner());
        match (game.fruit(), self.art.value(Symbol::of_level(game.level()).value())) {
            (Some(Fruit::Ripe), _) => self.symbol(game.level(), at),
            (Some(Fruit::Value), Some(value)) => {
                self.canvas.scene.stamp(value, at, self.theme().tint(palette::VALUE))
            }
            _ => {}
        }
    }

    /// Text on the player's row, with the dots of whole cells cleared behind it.
    fn banner(&mut self, text: &str, colour: Colour) {
        let (theme, size) = (self.theme(), Font::Small.measure(text));
        let odd_cells = (size.width / Cell::SIZE + 1) | 1;
        let cleared = Size::new(odd_cells * Cell::SIZE, Cell::SIZE);
        let corner = |Size { width, height }: Size| {
            point(Maze::START.corner()).moved((Cell::SIZE - width) / 2, (Cell::SIZE - height) / 2)
        };
        self.canvas.scene.block(cleared.at(corner(cleared)), theme.paper());
        self.canvas.write(Font::Small, text, corner(size), theme.tint(colour));
    }
}
