//! What is settled before a game begins, and which saves are of such a game.

use xclassics_rules::{Game, Origin, Replay, Seed, Speed};

use super::open_game::OpenGame;
use super::scoring::{Scoring, conditions_of};
use crate::base::dates::Day;
use crate::records::{Conditions, CountsFor, Rival};

/// Where the seed of a new game comes from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SeedChoice<G: Game> {
    Fresh,
    Chosen(Seed),
    Challenge(Day),
    Race(Rival<G>),
}

impl<G: Scoring> SeedChoice<G> {
    /// The choice that gives another game like this one, if that has a seed of its own.
    pub(crate) fn for_another_like(game: &OpenGame<G>) -> Option<Self> {
        let replay = game.recording.replay();
        if let Some(rival) = &game.rival {
            Some(Self::Race(rival.clone()))
        } else if let Some(day) = conditions_of(replay).challenge() {
            Some(Self::Challenge(day))
        } else {
            known_seed(replay).map(Self::Chosen)
        }
    }
}

impl<G: Game> SeedChoice<G> {
    /// The seed, or `None` if it is still to be drawn.
    pub(crate) fn seed(&self) -> Option<Seed> {
        match self {
            Self::Fresh => None,
            Self::Chosen(seed) => Some(*seed),
            Self::Challenge(day) => Seed::new(day.number()),
            Self::Race(rival) => Some(rival.replay().seed),
        }
    }

    pub(crate) fn rival(&self) -> Option<&Rival<G>> {
        if let Self::Race(rival) = self { Some(rival) } else { None }
    }

    fn origin(&self) -> Origin {
        match self {
            Self::Fresh => Origin::Fresh,
            Self::Chosen(_) => Origin::ChosenSeed,
            Self::Challenge(_) => Origin::Challenge,
            Self::Race(_) => Origin::Rival,
        }
    }
}

/// The seed of a game that was begun from its start on a seed that the player knew.
fn known_seed<G: Game>(replay: &Replay<G>) -> Option<Seed> {
    match replay.origin {
        Origin::ChosenSeed | Origin::Challenge | Origin::Rival => Some(replay.seed),
        Origin::Fresh | Origin::Takeover => None,
    }
}

/// All that is settled before a game begins.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan<G: Game> {
    pub(crate) player: String,
    pub(crate) rules: G::Settings,
    pub(crate) speed: Speed,
    pub(crate) seed: SeedChoice<G>,
}

impl<G: Game> Plan<G> {
    /// The plan of a save, as far as its heading tells. Any known seed passes for a chosen one.
    pub(crate) fn of(replay: &Replay<G>) -> Self {
        Self {
            player: replay.player.clone().unwrap_or_default(),
            rules: replay.settings.clone(),
            speed: replay.speed(),
            seed: known_seed(replay).map_or(SeedChoice::Fresh, SeedChoice::Chosen),
        }
    }

    /// The game with nothing played yet. It has the seed `drawn` unless the plan has one.
    pub(crate) fn replay(&self, drawn: Seed) -> Replay<G> {
        let mut replay = Replay::new(self.rules.clone(), self.seed.seed().unwrap_or(drawn));
        replay.player = Some(self.player.clone());
        replay.origin = self.seed.origin();
        replay.set_speed(self.speed);
        replay
    }
}

impl<G: Scoring> Plan<G> {
    pub(crate) fn conditions(&self) -> Conditions {
        conditions_of(&self.replay(Seed::FIRST))
    }

    /// Whether a save could stand in for the game that this plan begins. Its rival is not looked at.
    fn is_met_by(&self, save: &Replay<G>) -> bool {
        let saved = Self::of(save);
        if saved.player != self.player || saved.rules != self.rules || saved.speed != self.speed {
            return false;
        }
        // A save that has stopped being a try must not stand in the way of one.
        let wanted = self.conditions().counts_for();
        if matches!(wanted, CountsFor::Try(_)) && self.seed.rival().is_none() {
            return conditions_of(save).counts_for() == wanted;
        }
        // A game that was taken over does not say whether its seed had been chosen.
        let is_taken_over_here =
            save.origin == Origin::Takeover && self.seed.seed() == Some(save.seed);
        is_taken_over_here || saved.seed.seed() == self.seed.seed()
    }
}

/// Which saves are wanted.
#[derive(Clone, Debug)]
pub(crate) enum SaveFilter<G: Game> {
    /// The saves of games that this plan could have begun are wanted.
    Like(Plan<G>),
    /// This player's saves are wanted.
    Of(String),
    Any,
}

impl<G: Scoring> SaveFilter<G> {
    /// Whether a save with this heading may be wanted. Only the whole save has its rival.
    pub(crate) fn admits_heading(&self, save: &Replay<G>) -> bool {
        match self {
            Self::Like(plan) => plan.is_met_by(save),
            Self::Of(player) => save.player.as_ref() == Some(player),
            Self::Any => true,
        }
    }

    pub(crate) fn admits(&self, save: &OpenGame<G>) -> bool {
        let has_right_rival = match self {
            Self::Like(plan) => plan.seed.rival() == save.rival.as_ref(),
            Self::Of(_) | Self::Any => true,
        };
        has_right_rival && self.admits_heading(save.recording.replay())
    }

    /// Whether a save is wanted only if there is no other, since it counts for less than the plan.
    pub(crate) fn puts_last(&self, save: &Replay<G>) -> bool {
        match self {
            Self::Like(plan) => conditions_of(save).counts_for() != plan.conditions().counts_for(),
            Self::Of(_) | Self::Any => false,
        }
    }
}
