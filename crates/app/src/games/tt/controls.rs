//! How tt is controlled.

use std::time::Duration;

use xclassics_rules::Game;
use xclassics_rules::tt::{Key, Placement, Settings, Square, Tt};

use super::prompt::TtPrompt;
use super::{guide, preview, settings};
use crate::base::problem::{Outcome, Problem};
use crate::game::{Axis, Controls, Guide, Repeat, Sample};
use crate::input::{Action, Control, Direction};
use crate::settings::{Preferences, Section, Setting};

/// A held key turns the piece at a pace that a person can count.
const TURN_TIME: Duration = Duration::from_millis(350);
const CATCH_UP_TIME: Duration = Duration::from_millis(50);
const PIECES_BETWEEN_SAVES: u32 = 5;

impl Controls for Tt {
    type Prompt = TtPrompt;

    const SECTION: &'static Section = &settings::SECTION;
    const GUIDE: Guide = guide::GUIDE;
    const PAUSE_HIDES_BOARD: bool = true;
    const NOTICES_TAKE_TURNS: bool = false;

    /// A stick strays up and down too easily to rotate or drop.
    const PAD: &'static [(Control, Action)] = &[
        (Control::DPad(Direction::Left), Action::Left),
        (Control::DPad(Direction::Right), Action::Right),
        (Control::DPad(Direction::Up), Action::Rotate),
        (Control::DPad(Direction::Down), Action::Drop),
        (Control::Stick(Direction::Left), Action::Left),
        (Control::Stick(Direction::Right), Action::Right),
        (Control::South, Action::Rotate),
        (Control::East, Action::Drop),
    ];

    fn rules(preferences: &Preferences) -> Outcome<Settings> {
        settings::rules(preferences).map_err(Problem::new)
    }

    /// Nobody has to learn to turn pieces the other way.
    fn borrow_rules(theirs: Settings, own: &Settings) -> Settings {
        theirs.with_rotation(own.rotation())
    }

    fn sample(rules: &Settings) -> Sample<Self> {
        preview::sample(rules)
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

    fn repeat(key: Key, preferences: &Preferences) -> Option<Repeat> {
        let time = |setting: &Setting| preferences.number(setting).map(Duration::from_millis);
        match key {
            Key::Left | Key::Right => Some(Repeat {
                delay: time(&settings::REPEAT_DELAY)?,
                interval: time(&settings::REPEAT_INTERVAL)?,
                axis: Axis::Moving,
            }),
            Key::Rotate => {
                Some(Repeat { delay: TURN_TIME, interval: TURN_TIME, axis: Axis::Turning })
            }
            Key::Drop | Key::Cheat => None,
        }
    }

    /// A repeat counts only if it would move the piece at once, so that it never waits for its turn
    /// and wastes no key.
    fn takes_repeat(&self, key: Key) -> bool {
        let piece = self.piece();
        let moved = match key {
            Key::Left => piece.shifted(-1),
            Key::Right => piece.shifted(1),
            Key::Rotate => piece.turned(self.settings().rotation()),
            Key::Drop | Key::Cheat => piece,
        };
        let is_covered_now = |square: Square| piece.squares().any(|own| own == square);
        let is_elsewhere = !moved.squares().all(is_covered_now);
        self.takes_keys() && is_elsewhere && self.well().fits(moved)
    }

    fn sees_next(preferences: &Preferences) -> bool {
        preferences.is_on(&settings::NEXT)
    }

    fn keeps_hint(&self, _place: &Placement, then: &Self) -> bool {
        self.pieces() == then.pieces() && self.well() == then.well()
    }

    fn do_keys_wait_for_step(&self) -> bool {
        false
    }

    fn time_limit(rules: &Settings) -> Option<Duration> {
        rules.time_limit()
    }

    fn can_die(&self) -> bool {
        !self.is_lost()
    }

    fn has_just_failed(&self) -> bool {
        self.is_lost()
    }

    fn catch_up(_rules: &Settings) -> Duration {
        CATCH_UP_TIME
    }

    fn milestone(&self) -> u64 {
        (self.pieces() / PIECES_BETWEEN_SAVES).into()
    }
}
