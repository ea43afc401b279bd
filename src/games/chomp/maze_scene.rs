//! The picture of a game: the maze, the status line and the figures.

use xclassics_rules::chomp::{
    Cell, Chomp, Fright, Fruit, GhostState, Heading, Maze, Phase, Pixel, Symbol, Tile,
};
use xclassics_screen::{Colour, Figure, Point, Rect, Size};

use super::ghosts::Guise;
use super::painter::Painter;
use super::palette;
use super::walls::DOOR;
use crate::base::theme::Theme;
use crate::ui::font::Font;

const MAZE: Rect = Rect::new(0, 0, Maze::COLUMNS * Cell::SIZE, Maze::ROWS * Cell::SIZE);
/// Flashing ghosts are solid from this beat on.
const SOLID_BEAT: u8 = 8;

fn point(Pixel { x, y }: Pixel) -> Point {
    Point { x, y }
}

fn shows_ghosts(phase: Phase) -> bool {
    matches!(phase, Phase::Poised | Phase::Playing | Phase::Feast { .. } | Phase::Caught)
}

impl Painter<'_, '_> {
    /// All that stands still.
    pub(super) fn board(&mut self, game: &Chomp, is_paused: bool) {
        match game.phase() {
            Phase::Symbols { .. } | Phase::Blank => {}
            Phase::Flash { inversions } => self.flashing_walls(game.maze(), inversions),
            _ => {
                self.usual_walls(game.maze());
                self.dots(game, is_paused);
            }
        }
        self.status_line(game, is_paused);
        match game.phase() {
            Phase::Ready => self.banner("READY!", palette::PLAYER),
            Phase::GameOver | Phase::Over => self.banner("GAME OVER", palette::ALERT),
            phase if shows_ghosts(phase) => self.fruit(game),
            _ => {}
        }
    }

    fn usual_walls(&mut self, maze: &Maze) {
        let filling = (self.theme() == Theme::Colour).then_some(palette::WALL_FILL);
        self.walls(maze, self.theme().tint(palette::WALL), filling);
    }

    fn flashing_walls(&mut self, maze: &Maze, inversions: u8) {
        let (theme, wall) = (self.theme(), self.theme().tint(palette::WALL));
        if self.look.is_calm {
            self.walls(maze, wall, Some(wall));
        } else if inversions % 2 == 1 {
            self.canvas.scene.block(MAZE, wall);
            self.walls(maze, theme.paper(), None);
        } else {
            self.usual_walls(maze);
        }
    }

    fn walls(&mut self, maze: &Maze, outline: Colour, filling: Option<Colour>) {
        let pieces = self.art.walls.of(maze);
        if let Some(filling) = filling {
            for (cell, piece) in &pieces {
                self.canvas.scene.stamp(piece.filling, point(cell.corner()), filling);
            }
        }
        for (cell, piece) in &pieces {
            self.canvas.scene.stamp(piece.outline, point(cell.corner()), outline);
        }
        let door = if outline == palette::WALL { palette::DOOR } else { outline };
        self.canvas
            .scene
            .block(DOOR.size().at(point(Maze::DOOR.corner()).moved(DOOR.x, DOOR.y)), door);
    }

    fn dots(&mut self, game: &Chomp, is_paused: bool) {
        let is_blinking =
            !is_paused && matches!(game.phase(), Phase::Playing | Phase::Feast { .. });
        let shows_power = game.power_dots_shown() || !is_blinking || self.look.is_calm;
        for cell in Maze::cells() {
            let dot = match game.maze().tile(cell) {
                Some(Tile::Dot) => self.art.dot,
                Some(Tile::PowerDot) if shows_power => self.art.power_dot,
                _ => continue,
            };
            self.centre_in(point(cell.corner()), dot, self.theme().tint(palette::DOT));
        }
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

    /// All that moves.
    pub(super) fn figures(&mut self, game: &Chomp) {
        let (art, theme, player) = (self.art, self.theme(), game.player());
        let (figure, eaten) = match game.phase() {
            Phase::Feast { ghost, value } => (
                art.value(value).map(|it| Figure::new(&[(it, theme.tint(palette::VALUE))])),
                Some(ghost),
            ),
            Phase::Alone => (Some(art.disc(theme)), None),
            Phase::Folding { picture } => (Some(art.folding(theme, player.facing, picture)), None),
            Phase::Folded => (Some(art.folding(theme, player.facing, u8::MAX)), None),
            Phase::Poised | Phase::Playing | Phase::Caught | Phase::Cleared => {
                (Some(art.mouth(theme, player.facing, game.beat())), None)
            }
            _ => (None, None),
        };
        if let Some(figure) = figure {
            self.canvas.scene.figure(figure, point(player.position));
        }
        for (index, ghost) in game.ghosts().iter().enumerate() {
            if shows_ghosts(game.phase()) && Some(index) != eaten {
                let looking = ghost.heading().unwrap_or(Heading::Down);
                let figure = art.ghosts.figure(
                    theme,
                    self.guise(game, index, ghost.state()),
                    looking,
                    game.beat(),
                );
                self.canvas.scene.figure(figure, point(ghost.position()));
            }
        }
        if game.phase() == Phase::Ready {
            self.prepare_figures(game);
        }
    }

    fn guise(&self, game: &Chomp, index: usize, state: GhostState) -> Guise {
        match (state, game.fright()) {
            (GhostState::Eyes, _) => Guise::Eyes,
            _ if !state.is_scared() => Guise::Solid(index),
            (_, Some(Fright::Warning)) if self.look.is_calm => Guise::HalfFull,
            (_, Some(Fright::Warning)) if game.beat() >= SOLID_BEAT => Guise::Solid(index),
            _ => Guise::Hollow,
        }
    }

    /// READY! leaves time to send the usual figures, so that play costs the same in every theme.
    fn prepare_figures(&mut self, game: &Chomp) {
        for heading in Heading::ALL {
            for beat in 0..SOLID_BEAT {
                self.canvas.scene.prepare(self.art.mouth(self.theme(), heading, beat));
                for index in 0..game.ghosts().len() {
                    self.canvas.scene.prepare(self.art.ghosts.figure(
                        self.theme(),
                        Guise::Solid(index),
                        heading,
                        beat,
                    ));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use xclassics_rules::chomp::Settings;
    use xclassics_rules::{Game, Seed};
    use xclassics_screen::{Scene, Sprites};

    use super::super::art::Art;
    use super::*;
    use crate::base::theme::Look;
    use crate::ui::canvas::{Canvas, Glyphs};

    fn scene(paint: impl FnOnce(&mut Painter<'_, '_>)) -> Scene {
        let (mut sprites, mut glyphs, look) =
            (Sprites::default(), Glyphs::default(), Look::default());
        let art = Art::new(&mut sprites);
        let mut canvas = Canvas::new(look.theme, &mut glyphs, &mut sprites);
        paint(&mut Painter { art: &art, look, canvas: &mut canvas });
        canvas.scene
    }

    /// The first moment of its kind in games that nobody steers.
    fn game_where(is_wanted: impl Fn(&Chomp) -> bool) -> Chomp {
        for seed in 1..=9 {
            let mut game = Chomp::new(&Settings::default(), Seed::new(seed).unwrap());
            while game.next_step().is_some() {
                if is_wanted(&game) {
                    return game;
                }
                game.step();
            }
        }
        panic!("no game has such a moment");
    }

    #[test]
    fn a_pause_shows_the_power_dots_that_the_blink_had_hidden() {
        let game = game_where(|game| game.phase() == Phase::Playing && !game.power_dots_shown());
        let unblinking = scene(|painter| {
            painter.look.is_calm = true;
            painter.board(&game, true);
        });
        assert!(scene(|painter| painter.board(&game, true)) == unblinking);
        assert!(scene(|it| it.dots(&game, true)) != scene(|it| it.dots(&game, false)));
    }

    #[test]
    fn a_player_caught_with_an_open_mouth_shuts_it_when_the_ghosts_vanish() {
        let game = game_where(|game| game.phase() == Phase::Alone && (1..7).contains(&game.beat()));
        let closed = scene(|painter| {
            let mouth = painter.art.mouth(painter.theme(), Heading::Left, 0);
            painter.canvas.scene.figure(mouth, point(game.player().position));
        });
        assert!(scene(|painter| painter.figures(&game)) == closed);
    }
}
