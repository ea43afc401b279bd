//! How xchomp is viewed: which pictures each stage has.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Maze, Phase};
use xclassics_screen::{Identity, Size, Sprites};

use super::art::{self, Art};
use super::maze_layer::MazeLayer;
use super::painter::Painter;
use super::places::SCREEN;
use super::status_line::Logo;
use super::{palette, settings, words};
use crate::shell::{Motion, Showing, Subject};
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
        if let Some(page) = showing.page {
            match showing.subject {
                Subject::Between { .. } => painter.marble(),
                Subject::Live { game, .. } | Subject::Watching { game, .. } => {
                    painter.status_line(game, Logo::Pause);
                }
            }
            return painter.page(page, showing.chosen_player);
        }
        let (game, logo) = match showing.subject {
            Subject::Between { .. } => {
                return painter.title(&words::invitation(showing), showing.notices);
            }
            Subject::Live { game, motion: Motion::Paused } => (game, Logo::Pause),
            Subject::Live { game, .. } => (game, logo_in_play(showing)),
            Subject::Watching { game, .. } => (game, Logo::Chomp),
        };
        painter.board(game, logo == Logo::Pause);
        painter.status_line(game, logo);
        if let Subject::Watching { progress, seed, .. } = showing.subject {
            painter.strip(0, &words::replay(showing, seed), palette::WALL);
            painter.progress_line(progress, showing.keys);
        } else if logo == Logo::Pause {
            let [top, bottom] = words::pause(showing, game);
            painter.strip(0, &top, if showing.is_unsaved { palette::ALERT } else { palette::WALL });
            painter.strip(Maze::ROWS - 1, &bottom, palette::WALL);
        }
        if let Some(race) = showing.race {
            if logo != Logo::Pause {
                painter.strip(0, &words::race(game, race), palette::RIVAL);
            }
            painter.rival(game, race, showing.glide.as_ref());
        }
        painter.figures(game, showing.glide.as_ref());
        // Notices lie over the maze, so they wait until nothing is at stake there.
        if logo == Logo::Pause
            || game.phase() == Phase::Ready
            || matches!(showing.subject, Subject::Watching { .. })
        {
            painter.notices(showing.notices);
        }
    }
}

fn logo_in_play(showing: &Showing<'_, Chomp>) -> Logo {
    match showing.to_beat {
        _ if showing.is_unsaved => Logo::Unsaved,
        _ if showing.race.is_some() || showing.challenge.is_some() => Logo::Chomp,
        Some(best) if showing.preferences.is_on(&settings::SCORE_TO_BEAT) => {
            Logo::ToBeat(best.stats.score)
        }
        _ => Logo::Chomp,
    }
}
