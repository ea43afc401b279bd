//! What a game adds to its rules to become a program.

use std::time::Duration;

use xclassics_rules::{Game, Origin, Replay};
use xclassics_screen::{Identity, Scene, Size};

use crate::model::keys::{Action, KeyTable};
use crate::model::scores::{Stats, TableId};
use crate::shell::Shell;

pub(crate) type Settings<C> = <<C as Cabinet>::Game as Game>::Settings;
pub(crate) type GameKey<C> = <<C as Cabinet>::Game as Game>::Key;

/// A game's controls and its picture. The value holds its sprites.
pub(crate) trait Cabinet: Sized + 'static {
    type Game: Game;

    /// The size of its scenes.
    const SIZE: Size;
    const KEYS: KeyTable;
    /// The variables that can name the player, the strongest first.
    const NAME_VARIABLES: &'static [&'static str];
    /// How many rows a line sweeps down before each game.
    const SWEEP_ROWS: u32;
    /// Whether the result has a prompt of its own, ahead of the one for another game.
    const PROMPTS_WITH_RESULT: bool;

    fn identity() -> Identity;

    fn scene(&self, shell: &Shell<Self>) -> Scene;

    fn game_key(action: Action) -> Option<GameKey<Self>>;

    /// Whether auto-repeat of a key counts now.
    fn takes_repeat(game: &Self::Game, key: GameKey<Self>) -> bool;

    /// Whether a key pressed now would show nothing until the next step, which is near.
    fn do_keys_wait_for_step(game: &Self::Game) -> bool;

    /// Whether a game that has just begun waits for a key.
    fn opens_with_prompt(game: &Self::Game) -> bool;

    /// Whether the player can come to harm now, and so must be able to see.
    fn can_die(game: &Self::Game) -> bool;

    /// How much lost time is made up after a hitch. The rest is let go.
    fn catch_up(settings: &Settings<Self>) -> Duration;

    /// A number that changes whenever the game should be saved.
    fn milestone(game: &Self::Game) -> u64;

    fn table(settings: &Settings<Self>) -> TableId;

    fn stats(game: &Self::Game) -> Stats;

    /// What sets the game apart from those in the table, if anything, as in "with the cheat".
    fn practice_reason(settings: &Settings<Self>, game: &Self::Game) -> Option<&'static str>;

    /// Why a game is not entered in the table, if it is not.
    fn why_practice(replay: &Replay<Self::Game>, game: &Self::Game) -> Option<&'static str> {
        match replay.origin {
            Origin::Fresh => Self::practice_reason(&replay.settings, game),
            Origin::ChosenSeed => Some("with a chosen seed"),
            _ => Some("taken over from a replay"),
        }
    }
}
