//! The settings that both games have.

use xclassics_screen::Scale;

use super::{Setting, Values};
use crate::base::theme::Theme;

pub(crate) const NAME: Setting = Setting::new("name", Values::Text);

pub(crate) const THEME: Setting = Setting::new("theme", Values::Word(&Theme::NAMES));

pub(crate) const SCALE: Setting =
    Setting::new("scale", Values::Number { least: 1, most: Scale::MAX as i64, default: None });

pub(crate) const WHOLE_SCALES: Setting =
    Setting::new("whole-scales", Values::Switch { default: false });

pub(crate) const REDUCED_FLASHING: Setting =
    Setting::new("reduced-flashing", Values::Switch { default: false });

pub(crate) const PAUSE_ON_FOCUS_LOSS: Setting =
    Setting::new("pause-on-focus-loss", Values::Switch { default: true });

pub(crate) const SCORE_FILE: Setting = Setting::new("score-file", Values::Text);

pub(crate) const ALL: &[&Setting] =
    &[&NAME, &THEME, &SCALE, &WHOLE_SCALES, &REDUCED_FLASHING, &PAUSE_ON_FOCUS_LOSS, &SCORE_FILE];
