//! What the next game will be, and who plays it.

use xclassics_rules::{Origin, Recording, Replay, Seed};

use crate::base::problem::Outcome;
use crate::base::theme::Look;
use crate::model::controls::Controls;
use crate::model::settings::Preferences;

/// Where the seeds of new games come from.
#[derive(Clone, Copy)]
pub(crate) enum Seeds {
    Chosen(Seed),
    Fresh(fn() -> Seed),
}

/// What the arguments, the environment and the settings file came to.
pub(crate) struct Setup<G: Controls> {
    pub(super) preferences: Preferences,
    pub(super) rules: G::Settings,
    pub(super) look: Look,
    seeds: Seeds,
    pub(super) player: String,
}

impl<G: Controls> Setup<G> {
    pub(crate) fn new(preferences: Preferences, seeds: Seeds, player: String) -> Outcome<Self> {
        let (rules, look) = (G::rules(&preferences)?, preferences.look());
        Ok(Self { preferences, rules, look, seeds, player })
    }

    /// Whether a saved game is one that this setup could have begun.
    pub(crate) fn matches(&self, save: &Replay<G>) -> bool {
        let is_same_seed = match self.seeds {
            Seeds::Chosen(seed) => save.origin == Origin::ChosenSeed && save.seed == seed,
            Seeds::Fresh(_) => save.origin != Origin::ChosenSeed,
        };
        is_same_seed && save.settings == self.rules && save.player.as_ref() == Some(&self.player)
    }

    pub(super) fn new_game(&self) -> Recording<G> {
        let (seed, origin) = match self.seeds {
            Seeds::Chosen(seed) => (seed, Origin::ChosenSeed),
            Seeds::Fresh(draw) => (draw(), Origin::Fresh),
        };
        let mut recording = Recording::start(Replay::new(self.rules.clone(), seed));
        recording.credit(Some(self.player.clone()), origin);
        recording
    }
}
