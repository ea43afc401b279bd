//! The settings that both games have.

use xclassics_rules::Speed;

use super::{Group, Modern, Role, Setting, Values};
use crate::base::theme::Theme;

pub(crate) const NAME: Setting =
    Setting::new("name", Values::Text, "Who plays first, in place of the account's name.")
        .of_the_machine();

pub(crate) const SEND_AS: Setting = Setting::new(
    "send-as",
    Values::Text,
    "The name in the replays and GIFs that you send, if it is not the player's.",
);

pub(crate) const SPEED: Setting = Setting::new(
    "speed",
    Values::Number {
        least: *Speed::PERCENTS.start() as i64,
        most: *Speed::PERCENTS.end() as i64,
        default: Some(100),
    },
    "A slower clock, for children, with the same rules.",
)
.in_options(Group::First, "Speed")
.in_steps_of(10, "%")
.for_each_game()
.with_role(Role::Practice);

pub(crate) const THEME: Setting = Setting::new(
    "theme",
    Values::Word(&Theme::NAMES),
    "Plain as in the original, white on black, or in colour.",
)
.in_options(Group::Picture, "Theme")
.when_modern(Modern::Word("colour"));

pub(crate) const LAYOUT: Setting = Setting::new(
    "layout",
    Values::Word(&["original", "modern"]),
    "The screens of the original, or today's.",
)
.in_options(Group::Picture, "Layout")
.when_modern(Modern::Word("modern"));

pub(crate) const SCALE: Setting = Setting::new(
    "scale",
    Values::Number { least: 1, most: 16, default: None },
    "How many times the window is enlarged.",
)
.in_options(Group::Picture, "Size")
.in_steps_of(1, "×")
.in_a_window()
.of_the_machine()
.for_each_game();

pub(crate) const FULLSCREEN: Setting = Setting::switch("fullscreen", "The game fills the monitor.")
    .in_options(Group::First, "Fullscreen")
    .in_a_window()
    .of_the_machine()
    .for_each_game();

pub(crate) const WHOLE_SCALES: Setting = Setting::switch(
    "whole-scales",
    "Keeps every pixel sharp, even where that leaves a wide border.",
)
.in_options(Group::Picture, "Whole sizes only")
.in_a_window()
.of_the_machine();

pub(crate) const REDUCED_FLASHING: Setting =
    Setting::switch("reduced-flashing", "Calm pictures in place of flashing and blinking.")
        .in_options(Group::Picture, "Reduced flashing");

pub(crate) const PAUSE_ON_FOCUS_LOSS: Setting = Setting::new(
    "pause-on-focus-loss",
    Values::Switch { default: true },
    "The game pauses when you turn to another window.",
)
.in_options(Group::SoundAndControls, "Pause on focus loss");

pub(crate) const SOUND: Setting =
    Setting::switch("sound", "Soft sound effects. The original had none.")
        .in_options(Group::First, "Sound")
        .when_modern(Modern::On);

pub(crate) const VOLUME: Setting = Setting::new(
    "volume",
    Values::Number { least: 0, most: 100, default: Some(70) },
    "How loud the sound effects are.",
)
.in_options(Group::SoundAndControls, "Volume")
.of_the_machine()
.in_steps_of(10, "%");

pub(crate) const PADS: Setting = Setting::new(
    "pads",
    Values::Switch { default: true },
    "Any game pad that is plugged in works.",
)
.in_options(Group::SoundAndControls, "Game pads")
.of_the_machine();

pub(crate) const SCORE_FILE: Setting =
    Setting::new("score-file", Values::Text, "A score table that several accounts share.")
        .of_the_machine();

/// Every common setting, in the order of the Options page.
pub(crate) const ALL: &[&Setting] = &[
    &NAME,
    &SEND_AS,
    &SPEED,
    &THEME,
    &LAYOUT,
    &SOUND,
    &VOLUME,
    &SCALE,
    &FULLSCREEN,
    &WHOLE_SCALES,
    &REDUCED_FLASHING,
    &PAUSE_ON_FOCUS_LOSS,
    &PADS,
    &SCORE_FILE,
];
