//! All that is said around the board, in words. A game's layouts only place it.

use std::time::Duration;

use super::live::{Advice, Live, Motion};
use super::next_keys::NextKeys;
use super::result::GameResult;
use super::reviewing::TrialStatus;
use super::timeline::Timeline;
use super::viewer::Purpose;
use super::{Between, Life, Session, Stage};
use crate::base::dates::minutes;
use crate::base::text::{fit, sentence, with_commas};
use crate::game::Playable;
use crate::records::{Best, Conditions, CountsFor, Entry, Placing};

const WIDEST_NAME: usize = 13;
/// With so little time left, the clock is a warning.
const LAST_SECONDS: Duration = Duration::from_secs(10);

pub(crate) struct Status<'a> {
    /// Whose game is on show. It is empty for a replay that names nobody.
    pub(crate) player: &'a str,
    /// What sets the game apart from an ordinary one, as in "Challenge 2026-12-25" and "2 hints".
    pub(crate) kind: Vec<String>,
    /// The score to beat, or that it has been beaten.
    pub(crate) to_beat: Option<Labelled>,
    /// It is `None` in a game without a time limit.
    pub(crate) time_left: Option<TimeLeft>,
    /// What the first screen says of the player and their scores.
    pub(crate) greeting: Greeting<'a>,
    pub(crate) rival: Option<RivalStatus>,
    pub(crate) result: Option<GameResult<'a>>,
    pub(crate) timeline: Option<Timeline<'a>>,
    pub(crate) trial: Option<TrialStatus>,
    /// Why the hint that is on show is a good move.
    pub(crate) hint: Option<String>,
    /// Whether the open game is safe, when that is worth saying.
    pub(crate) saving: Option<Saving>,
    pub(crate) next_keys: NextKeys,
    /// What a terminal leaves in its scrollback. It is `None` until the session has closed.
    pub(crate) farewell: Option<String>,
}

/// A value with its label, as in "To beat" and "3,012". The value may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Labelled {
    pub(crate) label: String,
    pub(crate) value: String,
}

impl Labelled {
    fn new(label: &str, value: impl ToString) -> Self {
        Self { label: label.to_owned(), value: value.to_string() }
    }

    pub(crate) fn in_one_line(&self) -> String {
        format!("{} {}", self.label, self.value).trim_end().to_owned()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TimeLeft(Duration);

impl TimeLeft {
    fn at<G: Playable>(clock: Duration, rules: &G::Settings) -> Option<Self> {
        Some(Self(G::time_limit(rules)?.saturating_sub(clock)))
    }

    /// The time as a clock that counts down shows it, which is 0:00 only at the very end.
    pub(crate) fn text(self) -> String {
        minutes(Duration::from_secs(self.0.as_secs_f64().ceil() as u64))
    }

    pub(crate) fn is_short(self) -> bool {
        self.0 <= LAST_SECONDS
    }
}

#[derive(Default)]
pub(crate) struct Greeting<'a> {
    /// Whose turn it is, where there are several players.
    pub(crate) turn: Option<String>,
    /// The player's best, and the table's if that is another.
    pub(crate) bests: Vec<String>,
    /// The top of the table, for the originals' own words.
    pub(crate) high_score: Option<&'a Entry>,
    /// The save that any key resumes.
    pub(crate) saved_game: Option<Labelled>,
}

pub(crate) struct RivalStatus {
    /// The rival's name, and their score so far and at the end.
    pub(crate) score: Labelled,
    pub(crate) lead: Labelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Saving {
    Saved,
    Failed,
}

impl Saving {
    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Saved => "Saved",
            Self::Failed => "NOT SAVED",
        }
    }
}

impl<G: Playable> Session<G> {
    pub(super) fn status(&self) -> Status<'_> {
        let mut status = Status {
            player: self.preferences.player(),
            kind: Vec::new(),
            to_beat: None,
            time_left: None,
            greeting: Greeting::default(),
            rival: None,
            result: None,
            timeline: None,
            trial: None,
            hint: None,
            saving: None,
            next_keys: self.next_keys(),
            farewell: self.farewell(),
        };
        if let Some(trial) = self.overlays.trial() {
            status.trial = Some(self.trial_status(trial));
            return status;
        }
        if let Some(viewer) = self.overlays.viewer() {
            status.hint = viewer.advice.as_ref().and_then(hint_in_words);
            status.player = viewer.playback().replay().player.as_deref().unwrap_or_default();
            status.kind = kind_of(&viewer.summary().conditions);
            let playback = viewer.playback();
            status.time_left = TimeLeft::at::<G>(playback.clock(), &playback.replay().settings);
            if viewer.purpose == Purpose::Clip {
                status.next_keys = NextKeys::default();
            } else {
                status.timeline = Some(viewer.timeline());
            }
            return status;
        }
        if let Stage::Between(between) = &self.stage {
            status.greeting = self.greeting(between);
            status.result =
                between.last.as_ref().map(|live| self.result_of(live, between.lit_button));
        }
        match self.stage.latest() {
            Some(live) => {
                status.kind = kind_of(live.conditions());
                status.to_beat = self.to_beat(live);
                let recording = live.recording();
                status.time_left =
                    TimeLeft::at::<G>(recording.clock(), &recording.replay().settings);
                status.hint = live.advice.as_ref().and_then(hint_in_words);
                status.rival = rival_of(live);
                status.saving = self.saving(live);
            }
            None => status.kind = kind_of(&self.plan().conditions()),
        }
        status
    }

    fn greeting(&self, between: &Between<G>) -> Greeting<'_> {
        let own_best = self.bests.own_best.map(|stats| stats.score);
        let high_score = self.bests.high_score.as_ref();
        let mut bests =
            Vec::from_iter(own_best.map(|score| format!("Your best: {}", with_commas(score))));
        if let Some(entry) = high_score.filter(|entry| Some(entry.stats.score) != own_best) {
            let name = fit(&entry.name, WIDEST_NAME);
            bests.push(format!("High score: {}, by {name}", with_commas(entry.stats.score)));
        }
        let name = fit(self.preferences.player(), WIDEST_NAME);
        let saved_game = between.offer.as_ref().map(|save| {
            Labelled::new("Saved game:", G::LISTING.score_and_reach(save.recording.game().stats()))
        });
        Greeting {
            turn: self.bests.has_other_players.then(|| format!("{name}'s turn")),
            bests,
            high_score,
            saved_game,
        }
    }

    /// In a try it is the day's best. Else it is the player's own or, until they have one, the table's.
    fn to_beat(&self, live: &Live<G>) -> Option<Labelled> {
        if let CountsFor::Try(_) = live.counts_for() {
            let target = self.bests.challenge.as_ref()?.days_best.as_ref()?.score;
            return Some(if live.game().score() > target {
                Labelled::new("Day's best!", "")
            } else {
                Labelled::new("To beat", with_commas(target))
            });
        }
        let target = self.bests.before_game.or(self.bests.top_of_table)?;
        // The score alone is compared in play, since a tie is broken only when the game ends.
        let stats = live.game().stats();
        match Best::of(live.conditions(), stats, Some(target)) {
            Best::New if stats.score > target.score => Some(Labelled::new("New best!", "")),
            Best::New | Best::Stands(_) => {
                Some(Labelled::new("To beat", with_commas(target.score)))
            }
            Best::None => None,
        }
    }

    fn saving(&self, live: &Live<G>) -> Option<Saving> {
        if live.has_ended() {
            None
        } else if !self.disk.keeps_saves() {
            Some(Saving::Failed)
        } else if matches!(live.motion, Motion::Paused | Motion::Asking(_)) && !live.is_unplayed() {
            Some(Saving::Saved)
        } else {
            None
        }
    }

    fn farewell(&self) -> Option<String> {
        if self.life != Life::Closed {
            return None;
        }
        let live = self.stage.latest().filter(|_| self.overlays.viewer().is_none());
        self.parting_line.clone().or(live.map(|live| self.score_at_exit(live)))
    }

    fn score_at_exit(&self, live: &Live<G>) -> String {
        let sequel = if live.has_ended() {
            match self.verdict().map(|verdict| verdict.placing) {
                Some(Placing::Ranks(rank)) => format!(", which ranks #{rank}"),
                Some(_) | None => String::new(),
            }
        } else if live.is_unplayed() || !self.disk.keeps_saves() {
            String::new()
        } else if self.resume_filter.admits(&live.copy()) {
            " so far; add --resume to go on".to_owned()
        } else {
            " so far; the menu can load it again".to_owned()
        };
        format!("{}: score {}{sequel}", G::NAME, live.game().score())
    }
}

fn hint_in_words<G: Playable>(advice: &Advice<G>) -> Option<String> {
    Some(format!("A good move: {}.", advice.then.reason_for(&advice.hint)?))
}

fn kind_of(conditions: &Conditions) -> Vec<String> {
    let mut kind = conditions.labels();
    if let CountsFor::Try(day) = conditions.counts_for() {
        kind.insert(0, format!("challenge {day}"));
    }
    if let Some(first) = kind.first_mut() {
        *first = sentence(first);
    }
    kind
}

fn rival_of<G: Playable>(live: &Live<G>) -> Option<RivalStatus> {
    let race = live.race()?;
    let final_score = with_commas(race.summary().score);
    let score = if race.has_ended() {
        format!("{final_score} (end)")
    } else {
        format!("{} of {final_score}", with_commas(race.game().score()))
    };
    Some(RivalStatus {
        score: Labelled::new(&fit(&race.summary().name, WIDEST_NAME), score),
        lead: Labelled::new("Your lead", format!("{:+}", race.lead_of(live.game()))),
    })
}
