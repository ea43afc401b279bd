//! The program `xchomp`.

mod arguments;
mod art;
mod maze_scene;
mod palette;
mod panels;
mod walls;

pub(crate) use arguments::{Arguments, run};

use std::time::Duration;

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Heading, Phase, Settings};
use xclassics_screen::{Identity, Scene, Size};

use crate::model::cabinet::Cabinet;
use crate::model::keys::{Action, KeyTable, When, spec};
use crate::model::scores::{Stats, TableId};
use crate::shell::{Motion, Overlay, Prompt, Shell, Stage};
use art::Art;

const IN_GAME: &[When] = &[When::Playing, When::Paused];

pub(crate) struct ChompCabinet {
    art: Art,
}

/// Draws one scene.
struct Painter<'a> {
    art: &'a Art,
    shell: &'a Shell<ChompCabinet>,
    scene: Scene,
}

impl Cabinet for ChompCabinet {
    type Game = Chomp;

    const SIZE: Size = Size::new(336, 274);
    const KEYS: KeyTable = &[
        spec(Action::Left, "left", IN_GAME, "Left a h"),
        spec(Action::Right, "right", IN_GAME, "Right d l"),
        spec(Action::Up, "up", IN_GAME, "Up w k"),
        spec(Action::Down, "down", IN_GAME, "Down s j"),
        spec(Action::Pause, "pause", &[When::Playing, When::Paused, When::Watching], "space"),
        spec(Action::Quit, "quit", &[When::Paused, When::Between, When::Watching], "q"),
        spec(Action::End, "end", &[When::Paused], "r"),
    ];
    const NAME_VARIABLES: &'static [&'static str] = &["NAME"];
    const SWEEP_ROWS: u32 = 0;
    const PROMPTS_WITH_RESULT: bool = false;

    fn identity() -> Identity {
        Identity { name: Chomp::NAME, class: "Xchomp", title: "xchomp", icon: art::icon() }
    }

    fn scene(&self, shell: &Shell<Self>) -> Scene {
        let scene = Scene::new(shell.setup.look.theme.paper());
        let mut painter = Painter { art: &self.art, shell, scene };
        match &shell.stage {
            Stage::Between(prompt) => painter.title(prompt),
            Stage::Sweep { .. } => painter.title(&Prompt::First),
            Stage::Live(live) => {
                let is_paused = live.motion() == Motion::Paused;
                painter.board(live.game(), is_paused);
                painter.figures(live.game());
                painter.notices_unless_in_the_way(live.game(), is_paused);
            }
            Stage::Watching(viewer) => {
                painter.board(viewer.game(), false);
                painter.progress_line(viewer);
                painter.figures(viewer.game());
                painter.notices_unless_in_the_way(viewer.game(), false);
            }
        }
        if shell.overlay == Overlay::Help {
            painter.help();
        }
        painter.scene
    }

    fn game_key(action: Action) -> Option<Heading> {
        match action {
            Action::Left => Some(Heading::Left),
            Action::Right => Some(Heading::Right),
            Action::Up => Some(Heading::Up),
            Action::Down => Some(Heading::Down),
            _ => None,
        }
    }

    fn takes_repeat(_game: &Chomp, _key: Heading) -> bool {
        false
    }

    fn do_keys_wait_for_step(game: &Chomp) -> bool {
        game.phase() == Phase::Playing
    }

    fn opens_with_prompt(_game: &Chomp) -> bool {
        false
    }

    fn can_die(game: &Chomp) -> bool {
        game.phase() == Phase::Playing
    }

    /// The frame that is due and one more.
    fn catch_up(settings: &Settings) -> Duration {
        settings.frame_time() * 3 / 2
    }

    fn milestone(game: &Chomp) -> u64 {
        u64::from(game.level()) << u32::BITS | u64::from(game.lives())
    }

    fn table(_settings: &Settings) -> TableId {
        TableId::Chomp
    }

    fn stats(game: &Chomp) -> Stats {
        Stats { score: game.score(), level: game.level() as i32, ..Stats::default() }
    }

    fn practice_reason(settings: &Settings, _game: &Chomp) -> Option<&'static str> {
        let usual = Settings::default();
        let differences = [
            (settings.mazes() != usual.mazes(), "on other mazes"),
            (settings.frame_time() != usual.frame_time(), "at another speed"),
            (settings.level() != usual.level(), "from another start level"),
        ];
        differences.into_iter().find_map(|(differs, how)| differs.then_some(how))
    }
}
