//! What the next game will be, and who plays it.

use xclassics_rules::{Origin, Recording, Replay, Seed, Speed};

use crate::base::problem::Outcome;
use crate::base::theme::Look;
use crate::model::controls::Controls;
use crate::model::input::Device;
use crate::model::settings::{Preferences, Role, common};
use crate::model::storage::Wanted;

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
    pub(super) device: Device,
}

impl<G: Controls> Setup<G> {
    pub(crate) fn new(
        preferences: Preferences,
        seeds: Seeds,
        player: String,
        device: Device,
    ) -> Outcome<Self> {
        let (rules, look) = (G::rules(&preferences)?, preferences.look());
        Ok(Self { preferences, rules, look, seeds, player, device })
    }

    /// Takes settings in which one of some role has changed, unless no game can be played so.
    pub(super) fn adopt(&mut self, preferences: Preferences, role: Role) -> Outcome {
        if role != Role::Comfort {
            self.rules = G::rules(&preferences)?;
        }
        (self.look, self.preferences) = (preferences.look(), preferences);
        Ok(())
    }

    pub(super) fn speed(&self) -> Speed {
        self.preferences.number(&common::SPEED).and_then(Speed::new).unwrap_or_default()
    }

    /// The saves of games that this setup could have begun.
    pub(crate) fn wanted(&self) -> Wanted<G> {
        let seed = match self.seeds {
            Seeds::Chosen(seed) => Some(seed),
            Seeds::Fresh(_) => None,
        };
        Wanted { player: self.player.clone(), rules: self.rules.clone(), speed: self.speed(), seed }
    }

    pub(super) fn new_game(&self) -> Recording<G> {
        let (seed, origin) = match self.seeds {
            Seeds::Chosen(seed) => (seed, Origin::ChosenSeed),
            Seeds::Fresh(draw) => (draw(), Origin::Fresh),
        };
        let mut replay = Replay::new(self.rules.clone(), seed);
        replay.set_speed(self.speed());
        let mut recording = Recording::start(replay);
        recording.credit(Some(self.player.clone()), origin);
        recording
    }
}
