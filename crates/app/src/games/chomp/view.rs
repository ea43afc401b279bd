//! How xchomp is viewed: which pictures each stage has.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Cell, Chomp, Tile};
use xclassics_screen::{Identity, Size, Sprites};

use super::art::{self, Art, SCREEN};
use super::controls::path_ahead;
use super::maze_layer::MazeLayer;
use super::painter::ChompPainter;

use crate::base::theme::Layout;
use crate::draw::View;
use crate::draw::canvas::Canvas;
use crate::session::{Advice, Motion, Subject, ViewState};

pub(crate) struct ChompView {
    art: Art,
    maze_layer: MazeLayer,
}

impl View for ChompView {
    type Game = Chomp;

    const SIZE: Size = SCREEN;

    fn identity() -> Identity {
        Identity { name: Chomp::NAME, class: "Xchomp", title: "xchomp", icon: art::icon() }
    }

    fn new(sprites: &mut Sprites) -> Self {
        Self { art: Art::new(sprites), maze_layer: MazeLayer::default() }
    }

    fn paint(&mut self, state: &ViewState<'_, Chomp>, canvas: &mut Canvas<'_>) {
        let Self { art, maze_layer } = self;
        let mut painter = ChompPainter { art, maze_layer, look: state.look, canvas };
        if let Some(page) = state.page {
            painter.page(state, page);
            return;
        }
        match state.subject {
            Subject::Between { .. } => match state.look.layout {
                Layout::Original => painter.title(state),
                Layout::Modern => painter.modern_title(state),
            },
            Subject::Live { game, motion } | Subject::Trial { game, motion, .. } => {
                let is_still = !matches!(motion, Motion::Running(_));
                painter.game(state, game, is_still);
                if let Motion::Counting(left, _) = motion {
                    painter.countdown(left, game);
                }
            }
            Subject::Watching { game, is_playing } => painter.game(state, game, !is_playing),
        }
    }
}

impl ChompPainter<'_, '_> {
    /// Draws all that a live game and a replay have in common.
    fn game(&mut self, state: &ViewState<'_, Chomp>, game: &Chomp, is_still: bool) {
        self.board(game, is_still);
        self.status_line(state, game);
        if let Some(Advice { hint, then }) = state.advice {
            let is_power_dot = |cell: Cell| game.maze().tile(cell) == Some(Tile::PowerDot);
            self.path(path_ahead(game, hint, then), is_power_dot);
        }
        if let Subject::Trial { mistake: Some(mistake), .. } = state.subject {
            self.cross(mistake.caught_at);
        }
        if let Some(race) = state.race {
            self.rival(game, race, state.glide.as_ref());
        }
        self.figures(game, state.glide.as_ref());
    }
}
