//! The walls and the dots. They are some 400 marks and seldom change, so they are kept as a layer.

use xclassics_rules::chomp::{Cell, Chomp, Maze, Phase, Tile};
use xclassics_screen::{Colour, Layer, Rect, Scene};

use super::art::{Art, centred_in_cell, point};
use super::palette;
use super::walls::DOOR;
use crate::base::theme::{Look, Theme};

const MAZE: Rect = Rect::new(0, 0, Maze::COLUMNS * Cell::SIZE, Maze::ROWS * Cell::SIZE);

/// A cleared maze is inverted and plain in turn, or filled if nothing may flash.
#[derive(Clone, Copy, PartialEq)]
enum WallStyle {
    Plain,
    Inverted,
    Filled,
    Gone,
}

#[derive(Clone, Copy, PartialEq)]
enum DotsShown {
    All,
    /// The power dots have blinked off.
    Small,
    None,
}

/// All that the layer depends on.
#[derive(PartialEq)]
struct Recipe {
    walls: WallStyle,
    dots: DotsShown,
    theme: Theme,
    maze: Maze,
}

struct KeptLayers {
    recipe: Recipe,
    /// The walls outlast many changes of the dots.
    walls: Layer,
    whole: Layer,
}

#[derive(Default)]
pub(super) struct MazeLayer(Option<KeptLayers>);

impl MazeLayer {
    pub(super) fn of(&mut self, game: &Chomp, is_paused: bool, art: &Art, look: Look) -> &Layer {
        let recipe = Recipe::of(game, is_paused, look);
        let stale = self.0.take_if(|kept| kept.recipe != recipe);
        let kept = self.0.get_or_insert_with(|| {
            let walls = match stale {
                Some(stale) if stale.recipe.has_walls_of(&recipe) => stale.walls,
                Some(_) | None => recipe.bare_maze(art),
            };
            KeptLayers { whole: recipe.with_dots(&walls, art), walls, recipe }
        });
        &kept.whole
    }
}

impl Recipe {
    fn of(game: &Chomp, is_paused: bool, look: Look) -> Self {
        let is_blinked_off = !game.power_dots_shown() && !look.is_calm && !is_paused;
        let (walls, dots) = match game.phase() {
            // A rewind can stop here, and must show the board.
            Phase::Symbols { .. } if is_paused => (WallStyle::Plain, DotsShown::All),
            Phase::Symbols { .. } | Phase::Blank => (WallStyle::Gone, DotsShown::None),
            Phase::Flash { .. } if look.is_calm => (WallStyle::Filled, DotsShown::None),
            Phase::Flash { inversions } if inversions % 2 == 1 => {
                (WallStyle::Inverted, DotsShown::None)
            }
            Phase::Flash { .. } => (WallStyle::Plain, DotsShown::None),
            Phase::Playing | Phase::Feast { .. } if is_blinked_off => {
                (WallStyle::Plain, DotsShown::Small)
            }
            _ => (WallStyle::Plain, DotsShown::All),
        };
        Self { walls, dots, theme: look.theme, maze: game.maze().clone() }
    }

    fn has_walls_of(&self, other: &Self) -> bool {
        let is_wall = |maze: &Maze, cell: Cell| maze.tile(cell) == Some(Tile::Wall);
        let is_alike = |cell: Cell| is_wall(&self.maze, cell) == is_wall(&other.maze, cell);
        self.walls == other.walls && self.theme == other.theme && Maze::cells().all(is_alike)
    }

    fn bare_maze(&self, art: &Art) -> Layer {
        let mut scene = Scene::new(self.theme.paper());
        let wall = self.theme.tint(palette::WALL);
        let filling = (self.theme == Theme::Colour).then_some(palette::WALL_FILL);
        match self.walls {
            WallStyle::Plain => self.draw_walls(&mut scene, art, wall, filling),
            WallStyle::Inverted => {
                scene.block(MAZE, wall);
                self.draw_walls(&mut scene, art, self.theme.paper(), None);
            }
            WallStyle::Filled => self.draw_walls(&mut scene, art, wall, Some(wall)),
            WallStyle::Gone => {}
        }
        scene.into()
    }

    fn draw_walls(&self, scene: &mut Scene, art: &Art, outline: Colour, filling: Option<Colour>) {
        let pieces = art.walls.of(&self.maze);
        if let Some(filling) = filling {
            for (cell, piece) in &pieces {
                scene.stamp(piece.filling, point(cell.corner()), filling);
            }
        }
        for (cell, piece) in &pieces {
            scene.stamp(piece.outline, point(cell.corner()), outline);
        }
        // The door has a colour of its own only where the walls have theirs.
        let door = if outline == palette::WALL { palette::DOOR } else { outline };
        scene.block(DOOR.size().at(point(Maze::DOOR.corner()).moved(DOOR.x, DOOR.y)), door);
    }

    fn with_dots(&self, walls: &Layer, art: &Art) -> Layer {
        let mut scene = Scene::new(self.theme.paper());
        let colour = self.theme.tint(palette::DOT);
        scene.layer(walls);
        for cell in Maze::cells() {
            let dot = match (self.maze.tile(cell), self.dots) {
                (Some(Tile::Dot), DotsShown::All | DotsShown::Small) => art.dot,
                (Some(Tile::PowerDot), DotsShown::All) => art.power_dot,
                _ => continue,
            };
            scene.stamp(dot, centred_in_cell(point(cell.corner()), dot.size()), colour);
        }
        scene.into()
    }
}
