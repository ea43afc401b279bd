//! How a setting is described. The file, the Options page and the manual follow from that.

use std::sync::Arc;

use crate::model::input::Move;

#[derive(Debug)]
pub(crate) struct Setting {
    /// In the file.
    pub(crate) name: &'static str,
    pub(crate) values: Values,
    /// A sentence or two.
    pub(crate) help: &'static str,
    /// On the Options page. With none, it is not there.
    pub(crate) label: Option<&'static str>,
    pub(crate) role: Role,
    /// What the Modern style makes it.
    pub(crate) modern: Option<Modern>,
    pub(crate) needs_window: bool,
    /// A common setting that each game remembers in its own section.
    pub(crate) is_for_each_game: bool,
    /// How far Left and Right change a number, and what follows that on the page.
    step: i64,
    unit: &'static str,
}

/// What a setting can be, and what it is when nothing says.
#[derive(Debug)]
pub(crate) enum Values {
    Switch {
        default: bool,
    },
    Number {
        least: i64,
        most: i64,
        default: Option<i64>,
    },
    NumberAmong {
        all: &'static [i64],
        default: i64,
    },
    /// The first is the default.
    Word(&'static [&'static str]),
    Text,
    /// The name of a file in this folder of the data directory.
    File {
        folder: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It changes no rule, and shows at once.
    Comfort,
    /// It holds from the next game.
    Rule,
    /// The same, and any value but the default makes that game practice.
    Practice,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Modern {
    On,
    Word(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Switch(bool),
    Number(i64),
    Text(String),
    /// The name of a file, and what is in it.
    File {
        name: String,
        text: Arc<str>,
    },
}

impl Setting {
    pub(crate) const fn new(name: &'static str, values: Values, help: &'static str) -> Self {
        Self {
            name,
            values,
            help,
            label: None,
            role: Role::Comfort,
            modern: None,
            needs_window: false,
            is_for_each_game: false,
            step: 1,
            unit: "",
        }
    }

    /// One that is off unless it is turned on.
    pub(crate) const fn switch(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Values::Switch { default: false }, help)
    }

    pub(crate) const fn in_options(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub(crate) const fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub(crate) const fn when_modern(self, modern: Modern) -> Self {
        Self { modern: Some(modern), ..self }
    }

    pub(crate) const fn in_a_window(self) -> Self {
        Self { needs_window: true, ..self }
    }

    pub(crate) const fn for_each_game(self) -> Self {
        Self { is_for_each_game: true, ..self }
    }

    pub(crate) const fn in_steps_of(self, step: i64, unit: &'static str) -> Self {
        Self { step, unit, ..self }
    }

    pub(crate) fn default_value(&self) -> Option<Value> {
        match self.values {
            Values::Switch { default } => Some(Value::Switch(default)),
            Values::Number { default, .. } => default.map(Value::Number),
            Values::NumberAmong { default, .. } => Some(Value::Number(default)),
            Values::Word(words) => words.first().map(|&word| Value::Text(word.to_owned())),
            Values::Text | Values::File { .. } => None,
        }
    }

    pub(crate) fn modern_value(&self) -> Option<Value> {
        self.modern.map(|modern| match modern {
            Modern::On => Value::Switch(true),
            Modern::Word(word) => Value::Text(word.to_owned()),
        })
    }

    /// A value as the Options page shows it.
    pub(crate) fn show(&self, value: Option<&Value>) -> String {
        match value {
            Some(Value::Switch(is_on)) => if *is_on { "on" } else { "off" }.to_owned(),
            Some(Value::Number(number)) => format!("{number}{}", self.unit),
            Some(Value::Text(text) | Value::File { name: text, .. }) => text.clone(),
            None if matches!(self.values, Values::File { .. }) => "built in".to_owned(),
            None => "automatic".to_owned(),
        }
    }

    /// The value that a key leads to. Left and Right stop at the ends of a range; Enter goes round.
    pub(crate) fn after(&self, value: Option<&Value>, step: Move) -> Option<Value> {
        let neighbour = |place: Option<usize>, count: usize| {
            (place.unwrap_or(0) + if step == Move::Left { count - 1 } else { 1 }) % count
        };
        Some(match (&self.values, value?) {
            (_, Value::Switch(is_on)) => Value::Switch(!is_on),
            (&Values::Number { least, most, .. }, &Value::Number(now)) => {
                Value::Number(match step {
                    Move::Left => (now - self.step).max(least),
                    Move::Choose if now == most => least,
                    _ => (now + self.step).min(most),
                })
            }
            (Values::NumberAmong { all, .. }, Value::Number(now)) => {
                Value::Number(all[neighbour(all.iter().position(|it| it == now), all.len())])
            }
            (Values::Word(all), Value::Text(now)) => Value::Text(
                all[neighbour(all.iter().position(|it| it == now), all.len())].to_owned(),
            ),
            _ => return None,
        })
    }
}
