//! What a game tells the records about its rules and its results.

use xclassics_rules::{Game, Playback, Recording, Replay};

use crate::base::text::noun_for;
use crate::base::text::tidy_name;
use crate::records::{
    Conditions, Edition, GameSummary, Listing, Ranking, Rival, RivalSummary, Stats, Variant,
};

/// How a game is scored.
pub(crate) trait Scoring: Game {
    const RANKING: &'static Ranking;
    const LISTING: &'static Listing;

    fn variant(rules: &Self::Settings) -> Variant;

    fn challenge_rules(edition: Edition) -> Self::Settings;

    fn stats(&self) -> Stats;

    /// The figure that [`Listing::skill`] names, for this game at the end of its replay.
    fn skill(&self, replay: &Replay<Self>) -> u32;

    /// What is shown beside the score of a game that has just ended.
    fn statistics(ended: &Recording<Self>) -> Vec<Statistic>;

    fn has_cheated(&self) -> bool {
        false
    }
}

/// A figure and what it counts, as in "41" and "lines".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Statistic {
    pub(crate) value: String,
    pub(crate) unit: String,
}

impl Statistic {
    pub(crate) fn new(value: impl ToString, unit: &str) -> Self {
        Self { value: value.to_string(), unit: unit.to_owned() }
    }

    /// A number of things, whose name takes an s unless there is one.
    pub(crate) fn count(number: u32, thing: &str) -> Self {
        Self { value: number.to_string(), unit: noun_for(number.into(), thing) }
    }
}

/// A replay at its end.
pub(crate) fn played<G: Game>(replay: Replay<G>) -> Playback<G> {
    let mut playback = Playback::new(replay);
    playback.finish();
    playback
}

/// The conditions of a replay whose keys have not been played, so that no cheat is known of.
pub(crate) fn conditions_of<G: Scoring>(replay: &Replay<G>) -> Conditions {
    Conditions::of(replay, G::variant(&replay.settings), false)
}

/// `game` is that of the replay, as far as it has been played.
pub(crate) fn summary_of<G: Scoring>(replay: &Replay<G>, game: &G) -> GameSummary {
    GameSummary {
        // A replay is a text file, so its name can be anything.
        player: replay.player.as_deref().and_then(tidy_name).unwrap_or_default(),
        conditions: Conditions::of(replay, G::variant(&replay.settings), game.has_cheated()),
        stats: game.stats(),
        skill: game.skill(replay),
    }
}

/// Plays the rival's whole game.
pub(crate) fn summary_of_rival<G: Scoring>(rival: &Rival<G>) -> RivalSummary {
    let end = played(rival.replay().clone());
    let summary = summary_of(end.replay(), end.game());
    RivalSummary {
        id: rival.replay().id,
        name: rival.name().to_owned(),
        score: summary.stats.score,
        how_played: summary.conditions.how_played(),
    }
}
