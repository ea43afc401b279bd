//! tt-x's settings and keys.

use xclassics_rules::Game;
use xclassics_rules::tt::{PieceSet, Rotation, Settings, SettingsError, Tt};

use crate::model::keys::{ALWAYS, Action, When, spec};
use crate::model::settings::{Preferences, Section, Setting, Values};

const PLAYING: &[When] = &[When::Playing];

pub(crate) const SET: Setting =
    Setting::new("set", Values::NumberAmong { all: &[3, 4, 5, 7], default: 4 });

pub(crate) const LEVEL: Setting = Setting::new(
    "level",
    Values::Number {
        least: *Settings::LEVELS.start() as i64,
        most: *Settings::LEVELS.end() as i64,
        default: Some(0),
    },
);

pub(crate) const MODE: Setting = Setting::new(
    "mode",
    Values::Number { least: 0, most: *Settings::MODES.end() as i64, default: Some(0) },
);

pub(crate) const CLOCKWISE: Setting = Setting::new("clockwise", Values::Switch { default: false });

pub(crate) const GHOST: Setting = Setting::new("ghost", Values::Switch { default: false });

pub(crate) const NEXT: Setting = Setting::new("next", Values::Switch { default: false });

pub(crate) const SECTION: Section = Section {
    name: Tt::NAME,
    settings: &[&SET, &LEVEL, &MODE, &CLOCKWISE, &GHOST, &NEXT],
    actions: &[
        spec(Action::Left, "left", PLAYING, "Left comma"),
        spec(Action::Right, "right", PLAYING, "Right slash"),
        spec(Action::Rotate, "rotate", PLAYING, "Up period"),
        spec(Action::Drop, "drop", PLAYING, "Down"),
        spec(Action::Pause, "pause", &[When::Playing, When::Paused, When::Watching], "space s"),
        spec(Action::Quit, "quit", ALWAYS, "q"),
        spec(Action::Cheat, "cheat", PLAYING, ""),
        spec(Action::End, "end", &[When::Paused], "r"),
        spec(Action::Decline, "no", &[When::Between], "n"),
        spec(Action::Scores, "scores", &[When::Between], "s"),
    ],
    conflict: |preferences| rules(preferences).err().map(|error| (&MODE, error.to_string())),
};

pub(crate) fn piece_set(preferences: &Preferences) -> PieceSet {
    let number = preferences.number(&SET);
    PieceSet::ALL.into_iter().find(|set| Some(set.number()) == number).unwrap_or_default()
}

pub(crate) fn rules(preferences: &Preferences) -> Result<Settings, SettingsError> {
    let rotation =
        if preferences.is_on(&CLOCKWISE) { Rotation::Clockwise } else { Rotation::Anticlockwise };
    let rules = Settings::new(piece_set(preferences), preferences.number(&MODE).unwrap_or(0))?;
    Ok(rules.with_level(preferences.number(&LEVEL).unwrap_or(0))?.with_rotation(rotation))
}
