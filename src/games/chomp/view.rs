//! How xchomp is viewed: which pictures each stage has.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Phase};
use xclassics_screen::{Identity, Size, Sprites};

use super::art::{self, Art};
use super::invitation::invitation;
use super::maze_layer::MazeLayer;
use super::painter::{Painter, SCREEN};
use crate::shell::{Motion, Overlay, Showing, Subject};
use crate::ui::canvas::Canvas;
use crate::ui::view::View;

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

    fn paint(&mut self, showing: &Showing<'_, Chomp>, canvas: &mut Canvas<'_>) {
        let Self { art, maze_layer } = self;
        let mut painter = Painter { art, maze_layer, look: showing.look, canvas };
        let is_still = match showing.subject {
            Subject::Between { .. } => {
                painter.title(&invitation(showing), showing.notices);
                false
            }
            Subject::Live { game, motion } => {
                painter.board(game, motion == Motion::Paused);
                painter.figures(game, showing.glide.as_ref());
                motion == Motion::Paused || game.phase() == Phase::Ready
            }
            Subject::Watching { game, progress } => {
                painter.board(game, false);
                painter.progress_line(progress, showing.keys);
                painter.figures(game, showing.glide.as_ref());
                game.phase() == Phase::Ready
            }
        };
        // Notices lie over the maze, so they wait until nothing moves there.
        if is_still {
            painter.notices(showing.notices);
        }
        if showing.overlay == Overlay::Help {
            painter.help(showing);
        }
    }
}
