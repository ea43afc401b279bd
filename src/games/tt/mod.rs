//! The program `tt-x`.

mod arguments;
mod art;
mod pages;
mod screen;
mod ttkeys;
mod well_scene;

pub(crate) use arguments::{Arguments, run};

use std::time::Duration;

use xclassics_rules::Game;
use xclassics_rules::tt::{Key, Settings, Tt, Well};
use xclassics_screen::{Identity, Scene, Size};

use crate::model::cabinet::Cabinet;
use crate::model::keys::{ALWAYS, Action, KeyTable, When, spec};
use crate::model::scores::{Stats, TableId};
use crate::shell::{Overlay, Shell};
use crate::ui::font::Font;
use art::Art;
use screen::{COLUMNS, ROWS, Screen};

const PLAYING: &[When] = &[When::Playing];
const PIECES_BETWEEN_SAVES: u32 = 5;

/// What is shown beside the falling piece. Neither changes the rules.
#[derive(Clone, Copy, Debug, Default)]
struct Aids {
    ghost: bool,
    next: bool,
}

pub(crate) struct TtCabinet {
    art: Art,
    aids: Aids,
}

impl Cabinet for TtCabinet {
    type Game = Tt;

    const SIZE: Size = Size::new(COLUMNS * Font::TERMINAL.width, ROWS * Font::TERMINAL.height);
    const KEYS: KeyTable = &[
        spec(Action::Left, "left", PLAYING, "Left comma"),
        spec(Action::Right, "right", PLAYING, "Right slash"),
        spec(Action::Rotate, "rotate", PLAYING, "Up period"),
        spec(Action::Drop, "drop", PLAYING, "Down"),
        spec(Action::Pause, "pause", &[When::Playing, When::Paused, When::Watching], "space s"),
        spec(Action::Quit, "quit", ALWAYS, "q"),
        spec(Action::Cheat, "cheat", PLAYING, ""),
        spec(Action::End, "end", &[When::Paused], "r"),
        spec(Action::Decline, "no", &[When::Between], "n"),
        spec(Action::Scores, "scores", &[When::Between], "s"),
    ];
    const NAME_VARIABLES: &'static [&'static str] = &["TTNAME", "NAME"];
    const SWEEP_ROWS: u32 = Well::DEPTH as u32;
    const PROMPTS_WITH_RESULT: bool = true;

    fn identity() -> Identity {
        Identity {
            name: Tt::NAME,
            class: "Tt-x",
            title: "tt-x: Tetris for Terminals",
            icon: art::icon(),
        }
    }

    fn scene(&self, shell: &Shell<Self>) -> Scene {
        let mut screen = Screen::new(&self.art, shell.setup.look);
        match shell.overlay {
            Overlay::Scores { turns } => pages::scores(&mut screen, shell, turns),
            Overlay::Help | Overlay::None => well_scene::draw(&mut screen, shell, self.aids),
        }
        pages::last_rows(&mut screen, shell);
        screen.into_scene()
    }

    fn game_key(action: Action) -> Option<Key> {
        match action {
            Action::Left => Some(Key::Left),
            Action::Right => Some(Key::Right),
            Action::Rotate => Some(Key::Rotate),
            Action::Drop => Some(Key::Drop),
            Action::Cheat => Some(Key::Cheat),
            _ => None,
        }
    }

    fn takes_repeat(game: &Tt, key: Key) -> bool {
        matches!(key, Key::Left | Key::Right | Key::Rotate) && game.takes_keys()
    }

    fn do_keys_wait_for_step(_game: &Tt) -> bool {
        false
    }

    fn opens_with_prompt(game: &Tt) -> bool {
        game.pieces() > 0 && game.pieces() == game.settings().free_pieces()
    }

    fn can_die(game: &Tt) -> bool {
        !game.is_lost()
    }

    fn catch_up(_settings: &Settings) -> Duration {
        Duration::from_millis(50)
    }

    fn milestone(game: &Tt) -> u64 {
        (game.pieces() / PIECES_BETWEEN_SAVES).into()
    }

    fn table(settings: &Settings) -> TableId {
        TableId::Tt { set: settings.set().number() }
    }

    fn stats(game: &Tt) -> Stats {
        let (level, mode) = (game.settings().level().into(), game.settings().mode());
        Stats { score: game.score(), pieces: game.pieces(), lines: game.lines(), level, mode }
    }

    fn practice_reason(_settings: &Settings, game: &Tt) -> Option<&'static str> {
        game.cheated().then_some("with the cheat")
    }
}
