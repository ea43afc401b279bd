//! The keys that the screen names at each stage, in the same words for every game and layout.

use std::fmt;
use std::time::Duration;

use super::live::{Live, Motion};
use super::trial::{Trial, TrialStep};
use super::viewer::Viewer;
use super::{Between, Session, Stage};
use crate::base::text::width;
use crate::game::Playable;
use crate::input::{Action, When};

/// A replay that has played for this long no longer names its keys.
const TIME_TO_READ_KEYS: Duration = Duration::from_secs(5);

/// A key and what it does, as in "Backspace rewinds".
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NextKey {
    pub(crate) key: String,
    pub(crate) does: &'static str,
}

impl fmt::Display for NextKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.key, self.does)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NextKeys {
    /// What any key without a job does.
    pub(crate) any_key: Option<NextKey>,
    /// The most useful comes first.
    pub(crate) others: Vec<NextKey>,
    /// A reason to open the menu.
    pub(crate) reminder: Option<&'static str>,
    /// All of it in fewer words, for a line that would otherwise lose a part.
    in_short: Option<String>,
    /// The key that leads to all the rest, and so is never left out.
    pub(crate) more: Option<NextKey>,
}

impl NextKeys {
    /// As many keys as fit in a line of so many columns, and at least one.
    pub(crate) fn line(&self, columns: usize) -> String {
        self.line_with(self.any_key.as_ref(), columns)
    }

    /// The line without "any key", for a layout that has placed that elsewhere.
    pub(crate) fn line_of_others(&self, columns: usize) -> String {
        self.line_with(None, columns)
    }

    /// The line without the key that leads to the rest, which would crowd the others out.
    pub(crate) fn line_of_most_useful(&self, columns: usize) -> String {
        Self { more: None, ..self.clone() }.line(columns)
    }

    fn line_with(&self, first: Option<&NextKey>, columns: usize) -> String {
        let keys = first.into_iter().chain(&self.others);
        let mut sentences = Vec::from_iter(keys.map(|key| format!("{key}.")));
        sentences.extend(self.reminder.map(str::to_owned));
        sentences.extend(self.more.iter().map(|key| format!("{key}.")));
        if width(&sentences.join(" ")) > columns
            && let Some(in_short) = self.in_short.as_ref().filter(|it| width(it) <= columns)
        {
            return in_short.clone();
        }
        while width(&sentences.join(" ")) > columns && sentences.len() > 1 {
            let kept_at_end = usize::from(self.more.is_some());
            sentences.remove(sentences.len() - 1 - kept_at_end);
        }
        sentences.join(" ")
    }
}

impl<G: Playable> Session<G> {
    pub(super) fn next_keys(&self) -> NextKeys {
        match (self.overlays.viewer(), &self.stage) {
            (Some(_), _) if let Some(trial) = self.overlays.trial() => self.keys_of_trial(trial),
            (Some(viewer), _) => self.keys_of_viewer(viewer),
            (None, Stage::Between(between)) => self.keys_between_games(between),
            (None, Stage::Live(live)) => self.keys_in_game(live),
        }
    }

    fn keys_of_trial(&self, trial: &Trial<G>) -> NextKeys {
        let (any_key_does, can_ask) = match &trial.step {
            TrialStep::Trying | TrialStep::JustJudged(..) => return NextKeys::default(),
            TrialStep::Offered => ("tries it", true),
            TrialStep::Answered => ("tries it", false),
            TrialStep::Judged(_) if trial.is_passed() => ("goes on", false),
            TrialStep::Judged(_) => ("tries again", true),
        };
        let mut jobs = vec![(Action::Menu, "goes back")];
        if can_ask {
            jobs.insert(0, (Action::Hint, "shows how"));
        }
        NextKeys {
            any_key: Some(any_key(any_key_does)),
            others: self.keys_for(&jobs, When::Paused),
            ..NextKeys::default()
        }
    }

    fn keys_of_viewer(&self, viewer: &Viewer<G>) -> NextKeys {
        if viewer.timeline().is_playing() && viewer.playback().clock() > TIME_TO_READ_KEYS {
            return NextKeys::default();
        }
        let jobs =
            [(Action::Race, "races"), (Action::Review, "reviews"), (Action::Export, "sends")];
        let help = self.keys_for(&[(Action::Help, "lists the keys")], When::Watching).pop();
        NextKeys { others: self.keys_for(&jobs, When::Watching), more: help, ..NextKeys::default() }
    }

    fn keys_between_games(&self, between: &Between<G>) -> NextKeys {
        let mut others = Vec::new();
        let any_key_does = if between.offer.is_some() {
            "resumes it"
        } else if between.last.is_some() {
            let jobs =
                [(Action::Review, "reviews"), (Action::Rewind, "rewinds"), (Action::Send, "sends")];
            others = self.keys_for(&jobs, When::Between);
            "plays again"
        } else {
            "begins"
        };
        if self.offers_welcome() {
            others.push(NextKey { key: "Tab".to_owned(), does: "chooses a style" });
        }
        let reminds = between.last.is_none() && self.is_challenge_waiting();
        let more = self.menu_key();
        let in_short = more.as_ref().filter(|_| reminds && self.offers_welcome());
        NextKeys {
            any_key: Some(any_key(any_key_does)),
            others,
            reminder: reminds.then_some("Today's challenge is waiting."),
            in_short: in_short
                .map(|menu| format!("Tab: style. Today's challenge waits. {}: menu.", menu.key)),
            more,
        }
    }

    fn keys_in_game(&self, live: &Live<G>) -> NextKeys {
        let hint = live.counts_for().allows_hints().then_some((Action::Hint, "hints"));
        match live.motion {
            Motion::Running(_) | Motion::Counting(..) if live.game().has_just_failed() => {
                let others = self.keys_for(&[(Action::Rewind, "rewinds")], When::Playing);
                NextKeys { others, ..NextKeys::default() }
            }
            Motion::Running(_) | Motion::Counting(..) | Motion::Waiting => {
                NextKeys { more: self.menu_key(), ..NextKeys::default() }
            }
            Motion::Poised => {
                let jobs = Vec::from_iter([(Action::Rewind, "rewinds")].into_iter().chain(hint));
                NextKeys {
                    any_key: Some(any_key("goes on")),
                    others: self.keys_for(&jobs, When::Paused),
                    ..NextKeys::default()
                }
            }
            Motion::Paused | Motion::Asking(_) => {
                let jobs = [(Action::Quit, "quits"), (Action::End, "ends the game")];
                let jobs = Vec::from_iter(jobs.into_iter().chain(hint));
                NextKeys {
                    any_key: Some(any_key("resumes")),
                    others: self.keys_for(&jobs, When::Paused),
                    more: self.menu_key(),
                    ..NextKeys::default()
                }
            }
        }
    }

    fn menu_key(&self) -> Option<NextKey> {
        self.keys_for(&[(Action::Menu, "opens the menu")], When::Between).pop()
    }

    /// An action that has no key is left out.
    fn keys_for(&self, jobs: &[(Action, &'static str)], when: When) -> Vec<NextKey> {
        let keys = self.preferences.keys();
        let next_key = |&(action, does): &(Action, &'static str)| {
            Some(NextKey { key: keys.first_stroke(action, when)?.to_string(), does })
        };
        jobs.iter().filter_map(next_key).collect()
    }
}

fn any_key(does: &'static str) -> NextKey {
    NextKey { key: "Any key".to_owned(), does }
}
