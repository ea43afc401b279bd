//! What the next game will be, and who plays it.

use xclassics_rules::{Origin, Recording, Replay, Seed, Speed};

use crate::base::dates::Day;
use crate::base::problem::Outcome;
use crate::base::theme::Look;
use crate::model::contest::Contest;
use crate::model::controls::Controls;
use crate::model::input::Device;
use crate::model::settings::{Preferences, Role, common};
use crate::model::storage::{GameInHand, SaveId, Wanted};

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
    pub(super) contest: Option<Contest<G>>,
    /// The calendar, which a test can replace.
    pub(super) today: fn() -> Day,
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
        Ok(Self {
            preferences,
            rules,
            look,
            seeds,
            contest: None,
            today: Day::today,
            player,
            device,
        })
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

    pub(crate) fn for_contest(self, contest: Option<Contest<G>>) -> Self {
        Self { contest, ..self }
    }

    /// The saves of games that this setup could have begun.
    pub(crate) fn wanted(&self) -> Wanted<G> {
        let (seed, rules) = match (&self.contest, self.seeds) {
            (Some(contest), _) => {
                (Some(contest.seed()), G::borrow_rules(contest.rules(), &self.rules))
            }
            (None, Seeds::Chosen(seed)) => (Some(seed), self.rules.clone()),
            (None, Seeds::Fresh(_)) => (None, self.rules.clone()),
        };
        let is_challenge = matches!(self.contest, Some(Contest::Challenge(_)));
        let speed = if is_challenge { Speed::FULL } else { self.speed() };
        let rival = self.contest.as_ref().and_then(Contest::rival).cloned();
        Wanted { player: self.player.clone(), rules, speed, seed, rival }
    }

    pub(super) fn new_game(&self, save: SaveId) -> GameInHand<G> {
        let Wanted { player, rules, speed, seed, rival } = self.wanted();
        let (seed, origin) = match (seed, self.seeds) {
            (Some(seed), _) | (None, Seeds::Chosen(seed)) => (seed, Origin::ChosenSeed),
            (None, Seeds::Fresh(draw)) => (draw(), Origin::Fresh),
        };
        let mut replay = Replay::new(rules, seed);
        replay.set_speed(speed);
        (replay.player, replay.origin) = (Some(player), origin);
        GameInHand { save, recording: Recording::start(replay), rival }
    }
}
