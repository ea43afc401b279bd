//! What a session starts from.

use xclassics_rules::{Coach, Game, Replay};

use super::next_game::{NextGame, Seeds};
use super::viewer::Viewer;
use crate::base::problem::Outcome;
use crate::game::{OpenGame, Plan, Playable, SaveFilter, SeedChoice};
use crate::settings::Preferences;

/// All that the arguments and the settings file have chosen.
pub(crate) struct Startup<G: Game> {
    pub(super) preferences: Preferences,
    pub(super) next_game: NextGame<G>,
    /// Whether the first screen offers the choice of a style.
    pub(crate) is_first_start: bool,
    pub(crate) asks_who_plays: bool,
    /// The saves that the same arguments would find with `--resume`.
    pub(crate) resume_filter: SaveFilter<G>,
}

impl<G: Playable> Startup<G> {
    /// It fails if no game can be played with these settings.
    pub(crate) fn new(
        preferences: Preferences,
        seeds: Seeds,
        special_seed: Option<SeedChoice<G>>,
    ) -> Outcome<Self> {
        let mut next_game = NextGame::new(&preferences, seeds)?;
        next_game.choose_seed(special_seed);
        Ok(Self {
            preferences,
            next_game,
            is_first_start: false,
            asks_who_plays: false,
            resume_filter: SaveFilter::Any,
        })
    }

    /// The plan of the first game.
    pub(crate) fn plan(&self) -> Plan<G> {
        self.next_game.plan(&self.preferences)
    }
}

/// What the program opens with.
pub(crate) enum Opening<G: Coach> {
    Title,
    /// The first screen offers this save.
    Offer(OpenGame<G>),
    Resume(OpenGame<G>),
    Watch(Replay<G>),
    /// A replay plays from where its viewer stands.
    Clip(Box<Viewer<G>>),
}
