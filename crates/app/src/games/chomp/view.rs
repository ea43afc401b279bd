//! How xchomp is viewed: which pictures each stage has.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Maze, Phase};
use xclassics_screen::{Identity, Size, Sprites};

use super::art::{self, Art, SCREEN};
use super::maze_layer::MazeLayer;
use super::painter::Painter;
use super::status_line::Logo;
use super::{palette, settings, words};
use crate::draw::View;
use crate::draw::canvas::Canvas;
use crate::session::{Motion, Saving, Subject, ViewState};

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
        if let Some(page) = state.page {
            match state.subject {
                Subject::Between { .. } => painter.marble(),
                Subject::Live { game, .. } | Subject::Watching { game, .. } => {
                    painter.status_line(game, Logo::Pause);
                }
            }
            return painter.page(page, state.preferences.player());
        }
        let (game, logo) = match state.subject {
            Subject::Between { .. } => {
                return painter.title(&words::invitation(state), state.notices);
            }
            Subject::Live { game, motion: Motion::Paused } => (game, Logo::Pause),
            Subject::Live { game, .. } => (game, logo_in_play(state, game)),
            Subject::Watching { game, .. } => (game, Logo::Chomp),
        };
        painter.board(game, logo == Logo::Pause);
        painter.status_line(game, logo);
        if let Subject::Watching { progress, seed, .. } = state.subject {
            painter.strip(0, &words::replay(state, seed), palette::WALL);
            painter.progress_line(progress, state.keys);
        } else if logo == Logo::Pause {
            let [top, bottom] = words::pause(state, game);
            painter.strip(
                0,
                &top,
                if state.saving == Saving::Failed { palette::ALERT } else { palette::WALL },
            );
            painter.strip(Maze::ROWS - 1, &bottom, palette::WALL);
        }
        if let Some(race) = state.race {
            if logo != Logo::Pause {
                painter.strip(0, &words::race(game, race), palette::RIVAL);
            }
            painter.rival(game, race, state.glide.as_ref());
        }
        painter.figures(game, state.glide.as_ref());
        // Notices lie over the maze, so they wait until nothing is at stake there.
        if logo == Logo::Pause
            || game.phase() == Phase::Ready
            || matches!(state.subject, Subject::Watching { .. })
        {
            painter.notices(state.notices);
        }
    }
}

fn logo_in_play(state: &ViewState<'_, Chomp>, game: &Chomp) -> Logo {
    match &state.marks.to_beat {
        _ if state.saving == Saving::Failed => Logo::Unsaved,
        _ if state.race.is_some() || state.challenge.is_some() => Logo::Chomp,
        Some(best) if state.preferences.is_on(&settings::SCORE_TO_BEAT) => {
            if game.score() > best.score { Logo::Beaten } else { Logo::ToBeat(best.score) }
        }
        _ => Logo::Chomp,
    }
}
