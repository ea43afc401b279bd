//! The terms on which a game is played, and so what it can be compared with.

use std::fmt;

use serde::{Deserialize, Serialize};
use xclassics_rules::{Origin, Speed};

use super::scores::{Entry, TableId};
use crate::base::dates::Day;
use crate::base::text::count_of;

/// A way of playing: the rules, the mazes and the speed. A player has a best for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Way {
    pub(crate) table: TableId,
    /// The one on which it starts.
    pub(crate) level: i32,
    pub(crate) mode: u8,
    /// In per cent.
    pub(crate) speed: u8,
    /// Their checksum, unless they are those built in.
    pub(crate) mazes: Option<u32>,
    /// In microseconds, unless it is the usual one.
    pub(crate) frame_time: Option<u32>,
}

impl Way {
    /// That of a table's games, if nothing is chosen.
    pub(crate) fn usual(table: TableId) -> Self {
        let (level, speed) = ((table == TableId::Chomp).into(), Speed::FULL.percent());
        Self { table, level, mode: 0, speed, mazes: None, frame_time: None }
    }

    /// Whether an entry of its table was played so.
    pub(super) fn has(self, entry: &Entry) -> bool {
        let (usual, stats) = (Self::usual(self.table), entry.stats);
        // An entry of xchomp's has the level that was reached.
        match self.table {
            TableId::Chomp => self == usual,
            TableId::Tt { .. } => self == Self { level: stats.level, mode: stats.mode, ..usual },
        }
    }

    /// What sets it apart from the usual way of its table, as in "from level 5, 70% speed".
    pub(crate) fn differences(self) -> Vec<String> {
        let usual = Self::usual(self.table);
        let parts = [
            (self.level != usual.level).then(|| match self.table {
                TableId::Chomp => format!("from level {}", self.level),
                TableId::Tt { .. } => head_start(self.level.into()),
            }),
            (self.mode != usual.mode)
                .then(|| format!("{} shapes left out", 2 * u32::from(self.mode))),
            self.mazes.map(|_| "other mazes".to_owned()),
            self.frame_time.map(|micros| format!("frame time {micros}")),
            (self.speed != usual.speed).then(|| format!("{}% speed", self.speed)),
        ];
        parts.into_iter().flatten().collect()
    }
}

/// What a level of tt means, as in "3 pieces scattered".
pub(crate) fn head_start(level: i64) -> String {
    let pieces = count_of(level.unsigned_abs() as usize, "piece");
    match level {
        0 => "empty".to_owned(),
        1.. => format!("{pieces} scattered"),
        _ => format!("{pieces} piled up"),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Origin")]
enum StoredOrigin {
    Fresh,
    ChosenSeed,
    Takeover,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) way: Way,
    pub(crate) seed: u32,
    #[serde(with = "StoredOrigin")]
    pub(crate) origin: Origin,
    pub(crate) has_cheated: bool,
}

/// Why a game is not entered in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Practice {
    ChosenSeed,
    Takeover,
    Cheat,
    Speed,
    Mazes,
    FrameTime,
    StartLevel,
}

impl Terms {
    pub(crate) fn practice(self) -> Option<Practice> {
        let (way, usual) = (self.way, Way::usual(self.way.table));
        let reasons = [
            (self.origin == Origin::ChosenSeed, Practice::ChosenSeed),
            (self.origin == Origin::Takeover, Practice::Takeover),
            (self.has_cheated, Practice::Cheat),
            (way.speed != usual.speed, Practice::Speed),
            (way.mazes.is_some(), Practice::Mazes),
            (way.frame_time.is_some(), Practice::FrameTime),
            (way.table == TableId::Chomp && way.level != usual.level, Practice::StartLevel),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    /// Whether it was played through from an unknown seed, and so can be a personal best.
    pub(crate) fn is_whole_game(self) -> bool {
        self.origin == Origin::Fresh && !self.has_cheated
    }

    /// The day whose challenge it is. However it was begun, it is the same game for everyone.
    pub(crate) fn challenge(self) -> Option<Day> {
        let usual = [TableId::Chomp, TableId::USUAL_TT].map(Way::usual);
        let is_try = self.origin == Origin::ChosenSeed && !self.has_cheated;
        (is_try && usual.contains(&self.way)).then(|| Day::of_number(self.seed))?
    }
}

/// It follows "a game".
impl fmt::Display for Practice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::ChosenSeed => "with a chosen seed",
            Self::Takeover => "rewound or taken over",
            Self::Cheat => "with the cheat",
            Self::Speed => "at a slower speed",
            Self::Mazes => "on other mazes",
            Self::FrameTime => "at another speed",
            Self::StartLevel => "from another start level",
        })
    }
}
