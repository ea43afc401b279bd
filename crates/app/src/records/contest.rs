//! Games that are the same for several players: the day's challenge, and a race against a replay.

use xclassics_rules::{Game, Replay, Seed};

use crate::base::dates::Day;
use crate::base::problem::{Outcome, Problem};
use crate::base::text::tidy_name;

/// A save holds its rival too, and must stay within the limit of a replay.
const MOST_RIVAL_KEYS: usize = 400_000;

/// What sets the seed and the rules of the next games, in place of the settings.
#[derive(Clone, Debug)]
pub(crate) enum Contest<G: Game> {
    Challenge(Day),
    Race(Rival<G>),
}

impl<G: Game> Contest<G> {
    pub(crate) fn seed(&self) -> Seed {
        match self {
            Self::Challenge(day) => Seed::new(day.number()).unwrap_or(Seed::FIRST),
            Self::Race(rival) => rival.0.seed,
        }
    }

    pub(crate) fn rules(&self) -> G::Settings {
        self.rival().map_or_else(G::Settings::default, |rival| rival.0.settings.clone())
    }

    pub(crate) fn rival(&self) -> Option<&Rival<G>> {
        if let Self::Race(rival) = self { Some(rival) } else { None }
    }
}

/// A replay that can be raced. It may come from anyone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rival<G: Game>(Replay<G>);

impl<G: Game> Rival<G> {
    pub(crate) fn new(mut replay: Replay<G>) -> Outcome<Self> {
        if replay.presses().len() > MOST_RIVAL_KEYS {
            return Err(Problem::new(format!(
                "a replay of more than {MOST_RIVAL_KEYS} keys is too long to race"
            )));
        }
        replay.player = replay.player.as_deref().and_then(tidy_name);
        Ok(Self(replay))
    }

    pub(crate) fn replay(&self) -> &Replay<G> {
        &self.0
    }

    pub(crate) fn name(&self) -> &str {
        self.0.player.as_deref().unwrap_or("Rival")
    }
}
