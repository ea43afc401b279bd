//! tt-x's settings and keys.

use xclassics_rules::Game;
use xclassics_rules::tt::{PieceSet, Rotation, Settings, SettingsError, Tt};

use crate::base::text::count_of;
use crate::input::{ALWAYS, Action, When, spec};
use crate::settings::{Group, Modern, Numbers, Preferences, Role, Section, Setting, Values};

const PLAYING: &[When] = &[When::Playing];
const STOPPING: &[When] = &[When::Playing, When::Paused, When::Watching];

pub(crate) const NEXT: Setting = Setting::switch("next", "Shows the piece that comes next.")
    .in_options(Group::First, "Next piece")
    .when_modern(Modern::On);

pub(crate) const GHOST: Setting = Setting::switch("ghost", "Shows where the piece would land.")
    .in_options(Group::Picture, "Landing place")
    .when_modern(Modern::On);

pub(crate) const SET: Setting = Setting::new(
    "set",
    Values::NumberAmong { all: &[3, 4, 5, 7], default: 4 },
    "The squares in a piece: 3, 4, 5, or 7 for both 3 and 4. Each set has its own scores.",
)
.in_options(Group::Rules, "Pieces")
.shown_as(|set| if set == 7 { "3 and 4 squares".to_owned() } else { format!("{set} squares") })
.with_role(Role::Rule);

pub(crate) const LEVEL: Setting = Setting::new(
    "level",
    Values::Number {
        least: *Settings::LEVELS.start() as i64,
        most: *Settings::LEVELS.end() as i64,
        default: Some(0),
    },
    "So many pieces are dropped before you begin: scattered, or piled up if it is below 0.",
)
.in_options(Group::Rules, "Well at the start")
.shown_as(head_start)
.with_role(Role::Rule);

pub(crate) const MODE: Setting = Setting::new(
    "mode",
    Values::Number { least: 0, most: *Settings::MODES.end() as i64, default: Some(0) },
    "Each mode leaves out two more pieces of the set, and ranks below the one before.",
)
.in_options(Group::Rules, "Shapes left out")
.shown_as(|mode| if mode == 0 { "none".to_owned() } else { (2 * mode).to_string() })
.with_role(Role::Rule);

pub(crate) const MINUTES: Setting = Setting::new(
    "minutes",
    Values::Number { least: 0, most: *Settings::MINUTES.end() as i64, default: Some(0) },
    "A clock ends the game after so many minutes.",
)
.in_options(Group::Rules, "Time limit")
.shown_as(
    |minutes| {
        if minutes == 0 { "none".to_owned() } else { count_of(minutes as usize, "minute") }
    },
)
.with_role(Role::Practice);

pub(crate) const CLOCKWISE: Setting =
    Setting::switch("clockwise", "Pieces turn clockwise, and not anticlockwise.")
        .in_options(Group::Rules, "Rotate clockwise")
        .with_role(Role::Rule);

pub(super) const REPEAT_DELAY: Setting = Setting::new(
    "repeat-delay",
    Values::Number { least: 50, most: 1000, default: Some(200) },
    "How long Left or Right is held before it repeats, in milliseconds.",
)
.in_options(Group::SoundAndControls, "Repeat delay")
.in_steps_of(10, " ms")
.for_held_keys();

pub(super) const REPEAT_INTERVAL: Setting = Setting::new(
    "repeat-interval",
    Values::Number { least: 10, most: 500, default: Some(50) },
    "The time from one repeat to the next, in milliseconds.",
)
.in_options(Group::SoundAndControls, "Repeat interval")
.in_steps_of(10, " ms")
.for_held_keys();

pub(crate) const SECTION: Section = Section {
    name: Tt::NAME,
    settings: &[
        &NEXT,
        &GHOST,
        &MINUTES,
        &SET,
        &LEVEL,
        &MODE,
        &CLOCKWISE,
        &REPEAT_DELAY,
        &REPEAT_INTERVAL,
    ],
    actions: &[
        spec(Action::Left, "left", "Move left", PLAYING).on("Left comma"),
        spec(Action::Right, "right", "Move right", PLAYING).on("Right slash"),
        spec(Action::Rotate, "rotate", "Rotate", PLAYING).on("Up period"),
        spec(Action::Drop, "drop", "Drop", PLAYING).on("Down"),
        spec(Action::Pause, "pause", "Pause", STOPPING).on("space s").later_on("p"),
        spec(Action::Quit, "quit", "Quit (in play: end the game)", ALWAYS).on("q"),
        spec(Action::Cheat, "cheat", "Cheat", PLAYING),
        spec(Action::End, "end", "Paused: end the game", &[When::Paused]).on("r"),
        spec(Action::Decline, "no", "Between games: quit", &[When::Between]).on("n"),
        spec(Action::Scores, "scores", "Scores", &[When::Between]).on("s"),
    ],
    original_space: Some(Action::Drop),
    conflict: |numbers| rules_for_pieces(numbers).err().map(|error| (&MODE, error.to_string())),
};

/// What a level means, as in "3 pieces scattered".
pub(super) fn head_start(level: i64) -> String {
    let pieces = count_of(level.unsigned_abs() as usize, "piece");
    match level {
        0 => "empty".to_owned(),
        1.. => format!("{pieces} scattered"),
        ..0 => format!("{pieces} piled up"),
    }
}

pub(crate) fn piece_set(number: Option<i64>) -> PieceSet {
    PieceSet::ALL.into_iter().find(|set| Some(set.number().into()) == number).unwrap_or_default()
}

/// The usual rules, with the chosen set and mode. A set may have too few pieces for a mode.
fn rules_for_pieces(numbers: Numbers<'_>) -> Result<Settings, SettingsError> {
    Settings::new(piece_set(numbers(&SET)), numbers(&MODE).unwrap_or(0) as u8)
}

pub(crate) fn rules(preferences: &Preferences) -> Result<Settings, SettingsError> {
    let rotation =
        if preferences.is_on(&CLOCKWISE) { Rotation::Clockwise } else { Rotation::Anticlockwise };
    let rules = rules_for_pieces(&|setting| preferences.number(setting))?;
    let level = preferences.number(&LEVEL).unwrap_or(0);
    let rules = rules.with_level(level)?.with_rotation(rotation);
    match preferences.number(&MINUTES) {
        None | Some(0) => Ok(rules),
        Some(minutes) => rules.with_minutes(minutes),
    }
}
