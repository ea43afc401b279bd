//! How tt is controlled.

use std::time::Duration;

use xclassics_rules::Game;
use xclassics_rules::tt::{Key, Settings, Tt};

use super::prompt::TtPrompt;
use super::settings;
use crate::base::problem::{Outcome, Problem};
use crate::model::controls::Controls;
use crate::model::keys::Action;
use crate::model::settings::{Preferences, Section};

const PIECES_BETWEEN_SAVES: u32 = 5;

impl Controls for Tt {
    type Prompt = TtPrompt;

    const SECTION: &'static Section = &settings::SECTION;

    fn rules(preferences: &Preferences) -> Outcome<Settings> {
        settings::rules(preferences).map_err(Problem::new)
    }

    fn key_for(action: Action) -> Option<Key> {
        match action {
            Action::Left => Some(Key::Left),
            Action::Right => Some(Key::Right),
            Action::Rotate => Some(Key::Rotate),
            Action::Drop => Some(Key::Drop),
            Action::Cheat => Some(Key::Cheat),
            _ => None,
        }
    }

    fn takes_repeat(&self, key: Key) -> bool {
        matches!(key, Key::Left | Key::Right | Key::Rotate) && self.takes_keys()
    }

    fn do_keys_wait_for_step(&self) -> bool {
        false
    }

    fn can_die(&self) -> bool {
        !self.is_lost()
    }

    fn catch_up(_rules: &Settings) -> Duration {
        Duration::from_millis(50)
    }

    fn milestone(&self) -> u64 {
        (self.pieces() / PIECES_BETWEEN_SAVES).into()
    }
}
