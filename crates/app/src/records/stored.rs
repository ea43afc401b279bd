//! How the index of past games holds the types of the rules crate, which knows nothing of serde.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use xclassics_rules::{GameId, Help, Origin, Speed};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Origin")]
pub(super) enum StoredOrigin {
    Fresh,
    ChosenSeed,
    Challenge,
    Rival,
    Takeover,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Help")]
pub(super) struct StoredHelp {
    taken_over: Option<Duration>,
    rewinds: u32,
    hints: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Speed")]
pub(super) struct StoredSpeed {
    #[serde(getter = "percent_of")]
    percent: u8,
}

fn percent_of(speed: &Speed) -> u8 {
    speed.percent()
}

impl From<StoredSpeed> for Speed {
    fn from(stored: StoredSpeed) -> Self {
        Self::new(stored.percent).unwrap_or_default()
    }
}

/// The identity of a game that may have none.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Option<GameId>")]
pub(crate) struct StoredGameId {
    #[serde(getter = "number_of")]
    number: Option<u64>,
}

fn number_of(id: &Option<GameId>) -> Option<u64> {
    id.map(|GameId(number)| number)
}

impl From<StoredGameId> for Option<GameId> {
    fn from(stored: StoredGameId) -> Self {
        stored.number.map(GameId)
    }
}
