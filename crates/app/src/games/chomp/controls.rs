//! How xchomp is controlled.

use std::time::Duration;

use xclassics_rules::chomp::{Chomp, Heading, Phase, Settings};

use super::{guide, settings};
use crate::base::problem::Outcome;
use crate::model::controls::{Axis, Controls, Guide, Next, Prompt, Repeat};
use crate::model::input::Moment;
use crate::model::keys::Action;
use crate::model::pad::{Control, Direction};
use crate::model::settings::{Preferences, Section};

/// How long the figures stand still after READY!, which is less than any wait before that.
const POISED_TIME: Duration = Duration::from_secs(2);

/// The title screen comes before and after every game, and any key begins the next.
#[derive(Default)]
pub(crate) struct Title;

impl Prompt<Chomp> for Title {
    fn after_game() -> Self {
        Self
    }

    fn answer(&mut self, _now: Moment) -> Next {
        Next::BeginGame
    }
}

impl Controls for Chomp {
    type Prompt = Title;

    const SECTION: &'static Section = &settings::SECTION;
    const GUIDE: Guide = guide::GUIDE;

    const PAD: &'static [(Control, Action)] = &[
        (Control::DPad(Direction::Left), Action::Left),
        (Control::DPad(Direction::Right), Action::Right),
        (Control::DPad(Direction::Up), Action::Up),
        (Control::DPad(Direction::Down), Action::Down),
        (Control::Stick(Direction::Left), Action::Left),
        (Control::Stick(Direction::Right), Action::Right),
        (Control::Stick(Direction::Up), Action::Up),
        (Control::Stick(Direction::Down), Action::Down),
    ];

    fn rules(preferences: &Preferences) -> Outcome<Settings> {
        settings::rules(preferences)
    }

    fn key_for(action: Action) -> Option<Heading> {
        match action {
            Action::Left => Some(Heading::Left),
            Action::Right => Some(Heading::Right),
            Action::Up => Some(Heading::Up),
            Action::Down => Some(Heading::Down),
            _ => None,
        }
    }

    /// A direction that is still held when READY! ends counts as pressed again, once.
    fn repeat(_key: Heading, _preferences: &Preferences) -> Option<Repeat> {
        Some(Repeat { delay: POISED_TIME, interval: POISED_TIME, axis: Axis::Moving })
    }

    fn takes_repeat(&self, _key: Heading) -> bool {
        self.phase() == Phase::Poised
    }
}
