//! What a game adds to its rules, so that the session can run it and the store can keep it.

pub(crate) mod sound;

use std::time::Duration;

use xclassics_rules::{Coach, Game, Origin, Recording, Replay, Seed, Speed};

use crate::base::dates::Day;
use crate::base::problem::Outcome;
use crate::base::text::tidy_name;
use crate::input::{Action, Control, Moment};
use crate::records::{Facts, GameId, Listing, Rival, Stats, Terms, Way};
use crate::settings::{Preferences, Section};
use sound::Audible;

pub(crate) trait Playable: Controls + Scoring + Audible {}

impl<G: Controls + Scoring + Audible> Playable for G {}

/// How a game is controlled, and how its clock is run.
pub(crate) trait Controls: Coach {
    type Prompt: Prompt<Self>;

    /// Its settings and its actions.
    const SECTION: &'static Section;

    const GUIDE: Guide;
    /// What a pad does in play.
    const PAD: &'static [(Control, Action)];

    /// The rules that the settings choose for a new game.
    fn rules(preferences: &Preferences) -> Outcome<Self::Settings>;

    /// The rules of someone else's game, with what the player keeps of their `own` in it.
    fn borrow_rules(theirs: Self::Settings, _own: &Self::Settings) -> Self::Settings {
        theirs
    }

    fn key_for(action: Action) -> Option<Self::Key>;

    /// How a key repeats while it is held, if it does.
    fn repeat(key: Self::Key, preferences: &Preferences) -> Option<Repeat>;

    /// Whether a repeat that is due is pressed now. If not, it waits until it is.
    fn takes_repeat(&self, key: Self::Key) -> bool;

    /// Whether the player sees what comes next, and so a hint may use it.
    fn sees_next(_preferences: &Preferences) -> bool {
        false
    }

    /// Whether a hint is still of use, now that the game has gone on from `then`.
    fn keeps_hint(&self, hint: &Self::Hint, then: &Self) -> bool;

    /// Whether a key pressed now would show nothing until the next step, which is near.
    fn do_keys_wait_for_step(&self) -> bool;

    /// How long the present step lasts, if things are to be drawn on their way to the next.
    fn glide_time(&self, _rules: &Self::Settings, _preferences: &Preferences) -> Option<Duration> {
        None
    }

    /// Whether the player can come to harm now, and so must be able to see.
    fn can_die(&self) -> bool;

    /// How much lost time is made up after a hitch. The rest is let go.
    fn catch_up(rules: &Self::Settings) -> Duration;

    /// How many times faster the clock runs while the player cannot die.
    fn haste(_preferences: &Preferences) -> u32 {
        1
    }

    /// A number that changes whenever the game should be saved.
    fn milestone(&self) -> u64;
}

/// How a game is scored.
pub(crate) trait Scoring: Game {
    const LISTING: Listing;

    /// At full speed.
    fn way(rules: &Self::Settings) -> Way;

    fn stats(&self) -> Stats;

    /// The figure that [`Listing::skill`] names, for this game at the end of its replay.
    fn skill(&self, replay: &Replay<Self>) -> u32;

    fn has_cheated(&self) -> bool {
        false
    }
}

pub(crate) fn way_of<G: Scoring>(rules: &G::Settings, speed: Speed) -> Way {
    Way { speed: speed.percent(), ..G::way(rules) }
}

/// `game` is the replay's, as far as that goes.
pub(crate) fn facts_of<G: Scoring>(replay: &Replay<G>, game: &G) -> Facts {
    let way = way_of::<G>(&replay.settings, replay.speed());
    let (seed, has_cheated) = (replay.seed.number(), game.has_cheated());
    Facts {
        // A replay is a text file, so its name can be anything.
        player: replay.player.as_deref().and_then(tidy_name).unwrap_or_default(),
        terms: Terms { way, seed, origin: replay.origin, has_cheated },
        stats: game.stats(),
        skill: game.skill(replay),
    }
}

/// A game that this program has open. Only it may write or remove that game's save.
#[derive(Clone, Debug)]
pub(crate) struct OpenGame<G: Game> {
    pub(crate) id: GameId,
    pub(crate) recording: Recording<G>,
    /// In a race. The save holds it too.
    pub(crate) rival: Option<Rival<G>>,
}

impl<G: Scoring> OpenGame<G> {
    pub(crate) fn new(recording: Recording<G>, rival: Option<Rival<G>>) -> Self {
        Self { id: GameId::new(), recording, rival }
    }

    pub(crate) fn facts(&self) -> Facts {
        facts_of(self.recording.replay(), self.recording.game())
    }
}

/// All that is settled before a game begins. It also tells which saves are of such a game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan<G: Game> {
    pub(crate) player: String,
    pub(crate) rules: G::Settings,
    pub(crate) speed: Speed,
    /// `None` unless the player chose one.
    pub(crate) seed: Option<Seed>,
    pub(crate) rival: Option<Rival<G>>,
}

impl<G: Game> Plan<G> {
    /// That from which a game came, but for any rival.
    pub(crate) fn of(replay: &Replay<G>) -> Self {
        Self {
            player: replay.player.clone().unwrap_or_default(),
            rules: replay.settings.clone(),
            speed: replay.speed(),
            seed: (replay.origin == Origin::ChosenSeed).then_some(replay.seed),
            rival: None,
        }
    }

    /// The game with nothing played yet. It has the seed `drawn` unless one was chosen.
    pub(crate) fn replay(&self, drawn: Seed) -> Replay<G> {
        let mut replay = Replay::new(self.rules.clone(), self.seed.unwrap_or(drawn));
        replay.player = Some(self.player.clone());
        replay.origin = if self.seed.is_some() { Origin::ChosenSeed } else { Origin::Fresh };
        replay.set_speed(self.speed);
        replay
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Repeat {
    pub(crate) delay: Duration,
    pub(crate) interval: Duration,
    pub(crate) axis: Axis,
}

/// Of the held keys on one axis, only the latest repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Moving,
    Turning,
}

/// What "How to play" shows.
pub(crate) struct Guide {
    pub(crate) lessons: &'static [Lesson],
    /// The text of a short replay.
    pub(crate) demo: &'static str,
}

pub(crate) struct Lesson {
    pub(crate) title: &'static str,
    pub(crate) text: &'static str,
}

/// What a game asks and shows between games. The default is its first screen.
pub(crate) trait Prompt<G>: Default {
    fn after_game() -> Self;

    /// Takes "any key".
    fn answer(&mut self, now: Moment) -> Next;

    /// When its picture next changes, if it has been answered and is leading into a game.
    fn deadline(&self) -> Option<Moment> {
        None
    }

    fn advance(&mut self, _now: Moment) -> Next {
        Next::Stay
    }

    /// Whether a game that has just begun waits for one more key.
    fn holds(_game: &G) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Stay,
    BeginGame,
}

/// Which saves are wanted.
#[derive(Clone, Debug)]
pub(crate) enum SaveFilter<G: Game> {
    /// Those of games that this could have begun. Practice from a replay comes last.
    Like(Plan<G>),
    Of(String),
    Any,
}

impl<G: Game> SaveFilter<G> {
    /// Whether all but the rival is as wanted.
    pub(crate) fn admits(&self, save: &Replay<G>) -> bool {
        match self {
            Self::Like(plan) => {
                // A game that was rewound no longer says that its seed was chosen. It is no try at
                // a challenge, and must not stand in the way of one.
                let is_rewound = save.origin == Origin::Takeover
                    && plan.seed == Some(save.seed)
                    && Day::of_number(save.seed.number()).is_none();
                let its = Plan::of(save);
                Plan {
                    rival: plan.rival.clone(),
                    seed: if is_rewound { plan.seed } else { its.seed },
                    ..its
                } == *plan
            }
            Self::Of(player) => save.player.as_ref() == Some(player),
            Self::Any => true,
        }
    }
}
