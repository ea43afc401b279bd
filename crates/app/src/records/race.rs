//! A race against a replay: the rival, and the result in all its wordings.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use xclassics_rules::{Game, GameId, Replay};

use super::stored::StoredGameId;
use crate::base::problem::{Outcome, Problem};
use crate::base::text::{fit, tidy_name, with_commas};

/// A save holds its rival too, and must stay within the limit of a replay.
const MOST_RIVAL_KEYS: usize = 400_000;
const WIDEST_NAME: usize = 20;

/// A replay that can be raced. It may come from anyone.
#[derive(Clone, Debug)]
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

/// A rival stays the same when its player is renamed. Only one with no identity goes by its name.
impl<G: Game> PartialEq for Rival<G> {
    fn eq(&self, Self(other): &Self) -> bool {
        let is_same_game = match (self.0.id, other.id) {
            (Some(own), Some(others)) => own == others,
            (None, _) | (_, None) => self.0.player == other.player,
        };
        is_same_game && self.0.has_same_play(other)
    }
}

/// What a race's result needs to know of the rival's whole game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RivalSummary {
    #[serde(with = "StoredGameId")]
    pub(crate) id: Option<GameId>,
    pub(crate) name: String,
    pub(crate) score: u64,
    /// The speed and the help, from [`Conditions::how_played`](super::Conditions::how_played).
    pub(crate) how_played: Vec<String>,
}

/// A player's final score against the rival's.
pub(crate) struct RaceResult<'a> {
    pub(crate) score: u64,
    pub(crate) rival: &'a RivalSummary,
    pub(crate) is_against_own_game: bool,
}

impl RaceResult<'_> {
    fn outcome(&self) -> Ordering {
        self.score.cmp(&self.rival.score)
    }

    pub(crate) fn is_won(&self) -> bool {
        self.outcome().is_gt()
    }

    fn margin(&self) -> String {
        with_commas(self.score.abs_diff(self.rival.score))
    }

    /// The rival's name, or the words `own` if the rival is one of the player's own games.
    fn rival_or(&self, own: &str) -> String {
        if self.is_against_own_game { own.to_owned() } else { fit(&self.rival.name, WIDEST_NAME) }
    }

    /// The result as the player is told it, as in "You lost to Ann by 240".
    pub(crate) fn headline(&self) -> String {
        let rival = self.rival_or("yourself");
        match self.outcome() {
            Ordering::Greater => format!("You beat {rival} by {}", self.margin()),
            Ordering::Less => format!("You lost to {rival} by {}", self.margin()),
            Ordering::Equal => format!("A dead heat with {rival}"),
        }
    }

    /// The result in a list, as in "lost to Ann".
    pub(crate) fn note(&self) -> String {
        let rival = self.rival_or("yourself");
        match self.outcome() {
            Ordering::Greater => format!("beat {rival}"),
            Ordering::Less => format!("lost to {rival}"),
            Ordering::Equal => format!("tied {rival}"),
        }
    }

    /// The result as a friend is told it, as in "won a race against Ann (50% speed) by 240".
    pub(crate) fn for_a_friend(&self) -> String {
        let mut rival = self.rival_or("my own game");
        if !self.rival.how_played.is_empty() {
            rival += &format!(" ({})", self.rival.how_played.join(", "));
        }
        match self.outcome() {
            Ordering::Greater => format!("won a race against {rival} by {}", self.margin()),
            Ordering::Less => format!("lost a race against {rival} by {}", self.margin()),
            Ordering::Equal => format!("tied a race against {rival}"),
        }
    }

    /// How the rival played, as in "Ann: 50% speed, rewound once", if there is anything to say.
    pub(crate) fn how_rival_played(&self) -> Option<String> {
        if self.rival.how_played.is_empty() {
            return None;
        }
        let rival = self.rival_or("Your earlier game");
        Some(format!("{rival}: {}", self.rival.how_played.join(", ")))
    }
}
