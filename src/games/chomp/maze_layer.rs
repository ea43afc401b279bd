//! The walls and the dots. They are some 400 marks and seldom change, so they are kept as a layer.

use xclassics_rules::chomp::{Cell, Chomp, Maze, Phase, Tile};
use xclassics_screen::{Colour, Layer, Rect, Scene};

use super::art::Art;
use super::maze_scene::point;
use super::painter::centred;
use super::palette;
use super::walls::DOOR;
use crate::base::theme::{Look, Theme};

const MAZE: Rect = Rect::new(0, 0, Maze::COLUMNS * Cell::SIZE, Maze::ROWS * Cell::SIZE);

#[derive(Clone, Copy, PartialEq)]
enum State {
    Dotted {
        shows_power_dots: bool,
    },
    /// A cleared maze is inverted and plain in turn, or filled if nothing may flash.
    Inverted,
    Plain,
    Filled,
    Gone,
}

impl State {
    fn of(game: &Chomp, is_paused: bool, look: Look) -> Self {
        match game.phase() {
            Phase::Symbols { .. } | Phase::Blank => Self::Gone,
            Phase::Flash { .. } if look.is_calm => Self::Filled,
            Phase::Flash { inversions } if inversions % 2 == 1 => Self::Inverted,
            Phase::Flash { .. } => Self::Plain,
            Phase::Playing | Phase::Feast { .. } if !look.is_calm && !is_paused => {
                Self::Dotted { shows_power_dots: game.power_dots_shown() }
            }
            _ => Self::Dotted { shows_power_dots: true },
        }
    }
}

/// All that the layer depends on.
#[derive(PartialEq)]
struct Recipe {
    state: State,
    theme: Theme,
    maze: Maze,
}

#[derive(Default)]
pub(super) struct MazeLayer(Option<(Recipe, Layer)>);

impl MazeLayer {
    pub(super) fn of(&mut self, game: &Chomp, is_paused: bool, art: &Art, look: Look) -> &Layer {
        let recipe = Recipe {
            state: State::of(game, is_paused, look),
            theme: look.theme,
            maze: game.maze().clone(),
        };
        self.0.take_if(|(kept, _)| *kept != recipe);
        let (_, layer) = self.0.get_or_insert_with(|| {
            let layer = recipe.draw(art).into();
            (recipe, layer)
        });
        layer
    }
}

impl Recipe {
    fn draw(&self, art: &Art) -> Scene {
        let (mut scene, wall) = (Scene::new(self.theme.paper()), self.theme.tint(palette::WALL));
        let filling = (self.theme == Theme::Colour).then_some(palette::WALL_FILL);
        match self.state {
            State::Dotted { shows_power_dots } => {
                self.walls(&mut scene, art, wall, filling);
                self.dots(&mut scene, art, shows_power_dots);
            }
            State::Inverted => {
                scene.block(MAZE, wall);
                self.walls(&mut scene, art, self.theme.paper(), None);
            }
            State::Plain => self.walls(&mut scene, art, wall, filling),
            State::Filled => self.walls(&mut scene, art, wall, Some(wall)),
            State::Gone => {}
        }
        scene
    }

    fn walls(&self, scene: &mut Scene, art: &Art, outline: Colour, filling: Option<Colour>) {
        let pieces = art.walls.of(&self.maze);
        if let Some(filling) = filling {
            for (cell, piece) in &pieces {
                scene.stamp(piece.filling, point(cell.corner()), filling);
            }
        }
        for (cell, piece) in &pieces {
            scene.stamp(piece.outline, point(cell.corner()), outline);
        }
        let door = if outline == palette::WALL { palette::DOOR } else { outline };
        scene.block(DOOR.size().at(point(Maze::DOOR.corner()).moved(DOOR.x, DOOR.y)), door);
    }

    fn dots(&self, scene: &mut Scene, art: &Art, shows_power_dots: bool) {
        for cell in Maze::cells() {
            let dot = match self.maze.tile(cell) {
                Some(Tile::Dot) => art.dot,
                Some(Tile::PowerDot) if shows_power_dots => art.power_dot,
                _ => continue,
            };
            scene.stamp(dot, centred(point(cell.corner()), dot), self.theme.tint(palette::DOT));
        }
    }
}
