//! The choices that set a player up in every game at once.

use xclassics_rules::Speed;

use super::common;
use super::setting::{Section, Setting, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetUp {
    /// Every game is as it was.
    Original,
    /// Every comfort that leaves a game ranked is on.
    Modern,
    Speed(Speed),
}

/// A setting, and the value that it is to have.
pub(super) struct NewValue {
    pub(super) setting: &'static Setting,
    pub(super) value: Option<Value>,
}

impl SetUp {
    /// What it comes to in one game.
    pub(super) fn values_in(self, game: &Section) -> Vec<NewValue> {
        let all = game.settings.iter().chain(common::ALL).copied();
        let comforts = all.filter(|setting| setting.modern.is_some());
        match self {
            Self::Original => comforts
                .map(|setting| NewValue { setting, value: setting.default_value() })
                .collect(),
            Self::Modern => comforts
                .map(|setting| NewValue { setting, value: setting.modern_value() })
                .collect(),
            Self::Speed(speed) => {
                let value = Some(Value::Number(speed.percent().into()));
                vec![NewValue { setting: &common::SPEED, value }]
            }
        }
    }
}
