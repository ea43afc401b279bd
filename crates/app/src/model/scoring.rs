//! How a game is scored. It is all that the store needs to know of it.

use xclassics_rules::{Game, Origin, Replay, Speed};

use super::scores::{Listing, Stats, TableId};

pub(crate) trait Scoring: Game {
    const LISTING: Listing;

    fn table(rules: &Self::Settings) -> TableId;

    /// Games with the same variant compete for one personal best. It ends that file's name.
    fn variant(rules: &Self::Settings) -> String;

    fn stats(&self) -> Stats;

    /// What in the rules or the play makes a game practice, as in "with the cheat".
    fn practice_reason(&self, rules: &Self::Settings) -> Option<&'static str>;

    /// Why a game is not entered in the table, if it is not.
    fn why_practice(&self, replay: &Replay<Self>) -> Option<&'static str> {
        match replay.origin {
            Origin::Fresh if replay.speed() != Speed::FULL => Some("at a slower speed"),
            Origin::Fresh => self.practice_reason(&replay.settings),
            Origin::ChosenSeed => Some("with a chosen seed"),
            Origin::Takeover => Some("taken over from a replay"),
        }
    }
}
