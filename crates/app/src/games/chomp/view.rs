//! How xchomp is viewed: which pictures each stage has.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Phase};
use xclassics_screen::{Identity, Size, Sprites};

use super::art::{self, Art, SCREEN};
use super::controls::path_ahead;
use super::maze_layer::MazeLayer;
use super::painter::Painter;
use super::words;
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
        let mut painter = Painter { art, maze_layer, look: state.look, canvas };
        let (game, is_still) = match (state.page, &state.subject) {
            (Some(page), _) => return painter.page(page, state.preferences.player()),
            (_, Subject::Between { .. }) if state.look.layout == Layout::Modern => {
                return painter.modern_title(state);
            }
            (_, Subject::Between { .. }) => {
                return painter.title(&words::invitation(state), state.notices);
            }
            (_, &Subject::Live { game, motion }) => (game, !matches!(motion, Motion::Running(_))),
            (_, &Subject::Watching { game, is_playing }) => (game, !is_playing),
        };
        painter.board(game, is_still);
        painter.status_line(state, game);
        if let Some(Advice { hint, then }) = state.advice {
            painter.path(path_ahead(game, hint, then));
        }
        if let Some(race) = state.race {
            painter.rival(game, race, state.glide.as_ref());
        }
        painter.figures(game, state.glide.as_ref());
        if let Subject::Live { motion: Motion::Counting(left, _), .. } = state.subject {
            painter.count(left, game);
        }
        // Notices lie over the maze, so they wait until nothing is at stake there.
        if is_still
            || game.phase() == Phase::Ready
            || matches!(state.subject, Subject::Watching { .. })
        {
            painter.notices(state.notices);
        }
    }
}
