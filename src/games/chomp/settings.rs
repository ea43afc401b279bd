//! xchomp's settings and keys.

use std::path::Path;

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Mazes, Settings};

use crate::base::problem::{Outcome, Problem};
use crate::model::keys::{Action, When, spec};
use crate::model::settings::{Preferences, Section, Setting, Value, Values};

const IN_GAME: &[When] = &[When::Playing, When::Paused];

pub(crate) const LEVEL: Setting = Setting::new(
    "level",
    Values::Number { least: 1, most: *Settings::LEVELS.end() as i64, default: Some(1) },
);

pub(crate) const FRAME_TIME: Setting = Setting::new(
    "frame-time",
    Values::Number {
        least: 1,
        most: *Settings::FRAME_MICROS.end() as i64,
        default: Some(Settings::USUAL_FRAME_MICROS as i64),
    },
);

pub(crate) const MAZES: Setting = Setting::new("mazes", Values::File);

pub(crate) const SMOOTH: Setting = Setting::new("smooth", Values::Switch { default: false });

pub(crate) const SECTION: Section = Section {
    name: Chomp::NAME,
    settings: &[&SMOOTH],
    actions: &[
        spec(Action::Left, "left", IN_GAME, "Left a h"),
        spec(Action::Right, "right", IN_GAME, "Right d l"),
        spec(Action::Up, "up", IN_GAME, "Up w k"),
        spec(Action::Down, "down", IN_GAME, "Down s j"),
        spec(Action::Pause, "pause", &[When::Playing, When::Paused, When::Watching], "space"),
        spec(Action::Quit, "quit", &[When::Paused, When::Between, When::Watching], "q"),
        spec(Action::End, "end", &[When::Paused], "r"),
    ],
    conflict: |_| None,
};

pub(super) fn rules(preferences: &Preferences) -> Outcome<Settings> {
    let mazes = match preferences.value(&MAZES) {
        Some(Value::File { name, text }) => {
            text.parse().map_err(|error| Problem::at(Path::new(&name), error))?
        }
        _ => Mazes::default(),
    };
    Ok(Settings::default()
        .with_level(preferences.number(&LEVEL).unwrap_or_default())
        .with_frame_micros(preferences.number(&FRAME_TIME).unwrap_or_default())
        .with_mazes(mazes))
}
