//! The conditions under which a game is played, and the one function that says what it counts for.

use std::fmt;

use serde::{Deserialize, Serialize};
use xclassics_rules::{Game, Help, Origin, Replay, Speed};

use super::stored::{StoredHelp, StoredOrigin, StoredSpeed};
use super::variant::{Edition, Variant};
use crate::base::dates::{Day, minutes};
use crate::base::text::count_of;

/// What is known of how a game came about. The facts are private, so that everyone has to ask
/// [`counts_for`](Self::counts_for) what follows from them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Conditions {
    pub(crate) variant: Variant,
    pub(crate) seed: u32,
    #[serde(with = "StoredSpeed")]
    speed: Speed,
    #[serde(with = "StoredOrigin")]
    origin: Origin,
    #[serde(with = "StoredHelp")]
    help: Help,
    has_cheated: bool,
    is_cut_off: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CountsFor {
    /// The game enters the score table, and can be a personal best.
    Table,
    /// The game can be a personal best, and the reason keeps it out of the table.
    PersonalBest(Reason),
    /// The game is a try at the challenge of this day.
    Try(Day),
    Nothing(Reason),
}

/// Why a game does not count for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    TakenOver,
    Rewound,
    /// Replays of versions 1 and 2 do not tell a rewind from a takeover.
    RewoundOrTakenOver,
    Hint,
    Cheat,
    KnownSeed,
    SlowerSpeed,
    OtherRules,
}

impl Conditions {
    pub(crate) fn of<G: Game>(replay: &Replay<G>, variant: Variant, has_cheated: bool) -> Self {
        Self {
            variant,
            seed: replay.seed.number(),
            speed: replay.speed(),
            origin: replay.origin,
            help: replay.help,
            has_cheated,
            is_cut_off: !replay.is_whole(),
        }
    }

    /// The cheat is the one fact that a key of play can change.
    pub(crate) fn note_cheat(&mut self) {
        self.has_cheated = true;
    }

    pub(crate) fn counts_for(&self) -> CountsFor {
        if let Some(reason) = self.first_help() {
            CountsFor::Nothing(reason)
        } else if let Some(day) = self.challenge()
            && !self.is_cut_off
        {
            CountsFor::Try(day)
        } else if self.origin != Origin::Fresh {
            CountsFor::Nothing(Reason::KnownSeed)
        } else if self.speed != Speed::FULL {
            CountsFor::PersonalBest(Reason::SlowerSpeed)
        } else if !self.variant.is_ranked {
            CountsFor::PersonalBest(Reason::OtherRules)
        } else {
            CountsFor::Table
        }
    }

    fn first_help(&self) -> Option<Reason> {
        if self.help.taken_over.is_some() {
            Some(Reason::TakenOver)
        } else if self.origin == Origin::Takeover {
            Some(Reason::RewoundOrTakenOver)
        } else if self.help.rewinds > 0 {
            Some(Reason::Rewound)
        } else if self.help.hints > 0 {
            Some(Reason::Hint)
        } else if self.has_cheated {
            Some(Reason::Cheat)
        } else {
            None
        }
    }

    /// The day whose challenge this game was begun as, whether or not it still counts as a try.
    /// However the player came by that seed, it is the same game for everyone.
    pub(crate) fn challenge(&self) -> Option<Day> {
        let is_known =
            matches!(self.origin, Origin::ChosenSeed | Origin::Challenge | Origin::Rival);
        let day = Day::of_number(self.seed).filter(|_| is_known)?;
        // Release 0.2.0 gives every day the first edition, and its tries stay tries.
        (self.variant.edition? <= Edition::of(day)).then_some(day)
    }

    /// Whether the two have the same rules and speed, so that their scores can be compared.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.variant == other.variant && self.speed == other.speed
    }

    /// Only a game at full speed can be compared with the entries of a table.
    pub(super) fn is_at_full_speed(&self) -> bool {
        self.speed == Speed::FULL
    }

    /// The speed and the help, as in "50% speed" and "2 hints". It is empty for a plain game.
    pub(crate) fn how_played(&self) -> Vec<String> {
        let mut labels = Vec::from_iter(self.speed_label());
        match self.help.taken_over {
            Some(clock) => labels.push(format!("taken over at {}", minutes(clock))),
            None if self.origin == Origin::Takeover => {
                labels.push(Reason::RewoundOrTakenOver.to_string());
            }
            None => {}
        }
        match self.help.rewinds {
            0 => {}
            1 => labels.push("rewound once".to_owned()),
            times => labels.push(format!("rewound {times} times")),
        }
        if self.help.hints > 0 {
            labels.push(count_of(self.help.hints as usize, "hint"));
        }
        if self.has_cheated {
            labels.push("cheat".to_owned());
        }
        labels
    }

    /// The rules and the speed, as in "from level 5" and "50% speed". Alike games share them.
    pub(crate) fn rules_and_speed(&self) -> Vec<String> {
        self.rule_labels().into_iter().chain(self.speed_label()).collect()
    }

    /// All that sets this game apart from a plain game with the usual rules.
    pub(crate) fn labels(&self) -> Vec<String> {
        [self.rule_labels(), self.how_played()].concat()
    }

    /// The rules of its own day are no news of a try.
    fn rule_labels(&self) -> Vec<String> {
        let CountsFor::Try(day) = self.counts_for() else {
            return self.variant.differences.clone();
        };
        if self.variant.edition == Some(Edition::of(day)) {
            Vec::new()
        } else {
            vec!["old rules".to_owned()]
        }
    }

    fn speed_label(&self) -> Option<String> {
        if self.is_at_full_speed() {
            None
        } else {
            Some(format!("{}% speed", self.speed.percent()))
        }
    }
}

impl CountsFor {
    pub(crate) fn can_be_best(self) -> bool {
        matches!(self, Self::Table | Self::PersonalBest(_))
    }

    /// A hint would let everyone who shares the table or the challenge be beaten with help.
    pub(crate) fn allows_hints(self) -> bool {
        matches!(self, Self::PersonalBest(_) | Self::Nothing(_))
    }
}

/// A reason is worded to end a phrase that begins with "a game", as in "a game with a hint".
impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::TakenOver => "taken over",
            Self::Rewound => "that was rewound",
            Self::RewoundOrTakenOver => "rewound or taken over",
            Self::Hint => "with a hint",
            Self::Cheat => "with the cheat",
            Self::KnownSeed => "with a chosen seed",
            Self::SlowerSpeed => "at a slower speed",
            Self::OtherRules => "with other rules",
        })
    }
}
