//! The picture of a game: the maze, the status line and the figures.

use xclassics_rules::Game;
use xclassics_rules::chomp::{
    Cell, Chomp, Fright, Fruit, GhostState, Heading, Maze, Phase, Pixel, Symbol, Tile,
};
use xclassics_screen::{Colour, Figure, Point, Rect, Size};

use super::art::Guise;
use super::painter::{Painter, SCREEN};
use super::palette;
use crate::base::theme::Theme;
use crate::ui::font::Font;

const MAZE: Rect = Rect::new(0, 0, Maze::COLUMNS * Cell::SIZE, Maze::ROWS * Cell::SIZE);
/// From a door cell's corner. It reaches out to the walls on either side.
const DOOR: Rect = Rect::new(-2, 7, Cell::SIZE + 4, 2);
const STATUS_TOP: i32 = MAZE.bottom() + 1;
const SCORE_LEFT: i32 = 6;
const OLDEST_SYMBOL_COLUMN: i32 = 10;
const LOGO_COLUMN: i32 = 12;
const LIFE_PITCH: i32 = 15;
/// Flashing ghosts are solid from this beat on.
const SOLID_BEAT: u8 = 8;

fn point(Pixel { x, y }: Pixel) -> Point {
    Point { x, y }
}

fn is_dying(phase: Phase) -> bool {
    matches!(
        phase,
        Phase::Caught | Phase::Alone | Phase::Folding { .. } | Phase::Folded | Phase::Bare
    )
}

fn shows_ghosts(phase: Phase) -> bool {
    matches!(phase, Phase::Poised | Phase::Playing | Phase::Feast { .. } | Phase::Caught)
}

impl Painter<'_, '_> {
    /// All that stands still.
    pub(super) fn board(&mut self, game: &Chomp, is_paused: bool) {
        match game.phase() {
            Phase::Blank => {}
            Phase::Flash { inversions } => self.flashing_walls(game.maze(), inversions),
            _ => {
                self.usual_walls(game.maze());
                self.dots(game);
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

    fn dots(&mut self, game: &Chomp) {
        let is_blinking = matches!(game.phase(), Phase::Playing | Phase::Feast { .. });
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

    fn symbol(&mut self, level: u32, at: Point) {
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
        let (width, start) = (Font::Terminal.measure(text).width, point(Maze::START.corner()));
        let cells_aside = width / 2 / Cell::SIZE + 1;
        let cleared = Size::new((2 * cells_aside - 1) * Cell::SIZE, Cell::SIZE);
        let (theme, left) =
            (self.theme(), |width: i32| Point::new((MAZE.width - width) / 2, start.y));
        self.canvas.scene.block(cleared.at(left(cleared.width)), theme.paper());
        self.canvas.write(Font::Terminal, text, left(width), theme.tint(colour));
    }

    fn status_line(&mut self, game: &Chomp, is_paused: bool) {
        let (theme, at) = (self.theme(), |x: i32| Point::new(x, STATUS_TOP));
        self.canvas.write(
            Font::Terminal,
            &format!("{:06}", game.score()),
            at(SCORE_LEFT),
            theme.ink(),
        );

        let oldest = game.level().saturating_sub(Symbol::ON_SHOW) + 1;
        let shown =
            if let Phase::Symbols { shown } = game.phase() { shown } else { Symbol::ON_SHOW };
        for (level, place) in (oldest..=game.level()).zip(0..shown as i32) {
            self.symbol(level, at((OLDEST_SYMBOL_COLUMN - place) * Cell::SIZE));
        }

        let (logo, colour) = match is_paused {
            true => (self.art.pause_logo, palette::PLAYER),
            false => (self.art.chomp_logo, palette::WALL),
        };
        self.canvas.scene.stamp(logo, at(LOGO_COLUMN * Cell::SIZE), theme.tint(colour));

        // A lost life is gone from the count at once, but a spare is used only when play goes on.
        let spares = game.lives().saturating_sub(u32::from(!is_dying(game.phase())));
        for spare in 1..=spares as i32 {
            let corner = at(SCREEN.width - 2 - spare * LIFE_PITCH);
            self.centre_in(corner, self.art.life, theme.tint(palette::PLAYER));
        }
    }

    /// All that moves.
    pub(super) fn figures(&mut self, game: &Chomp) {
        let (art, theme, player) = (self.art, self.theme(), game.player());
        let (figure, eaten) = match game.phase() {
            Phase::Feast { ghost, value } => (
                art.value(value).map(|it| Figure::new(&[(it, theme.tint(palette::VALUE))])),
                Some(ghost),
            ),
            Phase::Folding { picture } => (Some(art.folding(theme, player.facing, picture)), None),
            Phase::Folded => (Some(art.folding(theme, player.facing, u8::MAX)), None),
            Phase::Poised | Phase::Playing | Phase::Caught | Phase::Alone | Phase::Cleared => {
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
                let figure =
                    art.ghost(theme, self.guise(game, index, ghost.state()), looking, game.beat());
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
                    self.canvas.scene.prepare(self.art.ghost(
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
