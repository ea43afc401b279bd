//! How xchomp is viewed: which pictures each stage has.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Phase};
use xclassics_screen::{Identity, Size, Sprites};

use super::art::{self, Art};
use super::invitation::invitation;
use super::painter::{Painter, SCREEN};
use crate::shell::{Motion, Overlay, Showing, Subject};
use crate::ui::canvas::Canvas;
use crate::ui::view::View;

pub(crate) struct ChompView {
    art: Art,
}

impl View for ChompView {
    type Game = Chomp;

    const SIZE: Size = SCREEN;

    fn identity() -> Identity {
        Identity { name: Chomp::NAME, class: "Xchomp", title: "xchomp", icon: art::icon() }
    }

    fn new(sprites: &mut Sprites) -> Self {
        Self { art: Art::new(sprites) }
    }

    fn paint(&mut self, showing: &Showing<'_, Chomp>, canvas: &mut Canvas<'_>) {
        let mut painter = Painter { art: &self.art, look: showing.look, canvas };
        let is_still = match showing.subject {
            Subject::Between { .. } => {
                painter.title(&invitation(showing), showing.notices);
                false
            }
            Subject::Live { game, motion } => {
                painter.board(game, motion == Motion::Paused);
                painter.figures(game);
                motion == Motion::Paused || game.phase() == Phase::Ready
            }
            Subject::Watching { game, progress } => {
                painter.board(game, false);
                painter.progress_line(progress, showing.keys);
                painter.figures(game);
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
