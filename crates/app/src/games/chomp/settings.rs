//! xchomp's settings and keys.

use std::path::Path;

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Mazes, Settings};

use crate::base::problem::{Outcome, Problem};
use crate::input::{Action, When, spec};
use crate::settings::{Group, Keyword, Modern, Preferences, Role, Section, Setting, Value, Values};

const IN_GAME: &[When] = &[When::Playing, When::Paused];
const STOPPING: &[When] = &[When::Playing, When::Paused, When::Watching];
const LEAVING: &[When] = &[When::Paused, When::Between, When::Watching];

pub(crate) const LEVEL: Setting = Setting::new(
    "level",
    Values::Number { least: 1, most: *Settings::LEVELS.end() as i64, default: Some(1) },
    "The level on which a game starts.",
)
.in_options(Group::Rules, "Start level")
.with_role(Role::Practice);

/// Only an argument can choose the frame time, so the settings file has no place for it.
pub(crate) const FRAME_TIME: Setting = Setting::new(
    "frame-time",
    Values::Number {
        least: 1,
        most: *Settings::FRAME_MICROS.end() as i64,
        default: Some(Settings::USUAL_FRAME_MICROS as i64),
    },
    "The time of one frame, in microseconds.",
);

pub(crate) const MAZES: Setting = Setting::new(
    "mazes",
    Values::File {
        folder: "mazes",
        keyword: Keyword { written: Mazes::ALWAYS_NEW_WORD, shown: "Always new" },
    },
    "Always new makes a maze for each level. Yours go in",
)
.in_options(Group::First, "Mazes")
.with_role(Role::Practice);

pub(super) const SHORT_INTERLUDES: Setting = Setting::switch(
    "short-interludes",
    "Shortens the waits between lives and levels. The play is the same.",
)
.in_options(Group::Rules, "Short interludes")
.when_modern(Modern::On);

pub(super) const SCORE_TO_BEAT: Setting =
    Setting::switch("score-to-beat", "Shows your best score in place of the logo.")
        .in_options(Group::Picture, "Score to beat")
        .when_modern(Modern::On);

pub(crate) const SMOOTH: Setting =
    Setting::switch("smooth", "Draws the figures at every refresh of the monitor.")
        .in_options(Group::Picture, "Smooth motion")
        .when_modern(Modern::On);

pub(crate) const SECTION: Section = Section {
    name: Chomp::NAME,
    settings: &[&SHORT_INTERLUDES, &SCORE_TO_BEAT, &SMOOTH, &LEVEL, &MAZES],
    actions: &[
        spec(Action::Left, "left", "Left", IN_GAME).on("Left a h"),
        spec(Action::Right, "right", "Right", IN_GAME).on("Right d l"),
        spec(Action::Up, "up", "Up", IN_GAME).on("Up w k"),
        spec(Action::Down, "down", "Down", IN_GAME).on("Down s j"),
        spec(Action::Pause, "pause", "Pause", STOPPING).on("space").later_on("p"),
        spec(Action::Quit, "quit", "Quit (not in play)", LEAVING).on("q"),
        spec(Action::End, "end", "Paused: end the game", &[When::Paused]).on("r"),
        spec(Action::Scores, "scores", "Scores", &[When::Between]).later_on("s"),
    ],
    original_space: None,
    conflict: |_| None,
};

pub(super) fn rules(preferences: &Preferences) -> Outcome<Settings> {
    let mazes = match preferences.value(&MAZES) {
        Some(Value::File { name, text }) => {
            text.parse().map_err(|error| Problem::at(Path::new(&name), error))?
        }
        Some(Value::Text(word)) if word == Mazes::ALWAYS_NEW_WORD => Mazes::always_new(),
        _ => Mazes::default(),
    };
    Ok(Settings::default()
        .with_level(preferences.number(&LEVEL).unwrap_or_default())
        .with_frame_micros(preferences.number(&FRAME_TIME).unwrap_or_default())
        .with_mazes(mazes))
}
