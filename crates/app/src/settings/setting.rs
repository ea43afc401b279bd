//! How a setting is described. The file, the Options page and the manual follow from that.

use std::sync::Arc;

use super::names::{did_you_mean, letters, nearest};
use crate::input::{Action, KeyTable, Move, neighbour};

const ON: [&str; 7] = ["true", "yes", "y", "on", "1", "enabled", "enable"];
const OFF: [&str; 7] = ["false", "no", "n", "off", "0", "disabled", "disable"];
/// What people add to a number without changing it.
const UNITS: [&str; 5] = ["%", "x", "×", "ms", ".0"];
/// What a word processor makes of a minus sign.
const DASHES: [char; 4] = ['\u{2011}', '–', '—', '−'];

/// A game's part of the settings.
#[derive(Debug)]
pub(crate) struct Section {
    pub(crate) name: &'static str,
    pub(crate) settings: &'static [&'static Setting],
    pub(crate) actions: KeyTable,
    /// The action that Space had in the original, if it has another by default.
    pub(crate) original_space: Option<Action>,
    /// Finds a value that is sound alone, but does not go with the others.
    pub(crate) conflict: fn(Numbers<'_>) -> Option<(&'static Setting, String)>,
}

/// Gives the number that a setting has.
pub(crate) type Numbers<'a> = &'a dyn Fn(&Setting) -> Option<i64>;

#[derive(Debug)]
pub(crate) struct Setting {
    /// Its name in the file.
    pub(crate) name: &'static str,
    pub(crate) values: Values,
    /// A sentence or two, for the Options page and the manual.
    pub(crate) help: &'static str,
    /// Its name in Options.
    pub(crate) label: &'static str,
    /// A setting with no group is not in Options.
    pub(crate) group: Option<Group>,
    pub(crate) role: Role,
    /// What the Modern style makes it.
    pub(crate) modern: Option<Modern>,
    pub(crate) needs_window: bool,
    /// It matters only on a device that says when a key goes up.
    pub(crate) needs_releases: bool,
    /// A common setting that each game remembers in its own section.
    pub(crate) is_for_each_game: bool,
    /// It is the same whoever plays.
    pub(crate) is_the_machines: bool,
    /// How far Left and Right change a number.
    step: i64,
    /// What follows a number on the Options page, such as "%".
    unit: &'static str,
    /// Puts a number into words, where it would mean nothing to a newcomer.
    in_words: Option<fn(i64) -> String>,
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
    /// One of these words, of which the first is the default.
    Word(&'static [&'static str]),
    Text,
    /// The name of a file in this folder of the data directory, or the keyword.
    File {
        folder: &'static str,
        keyword: Keyword,
    },
}

/// A word that a setting takes in place of a file's name. A file of that name comes first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyword {
    pub(crate) written: &'static str,
    /// Its name on the Options page.
    pub(crate) shown: &'static str,
}

impl Keyword {
    pub(crate) fn value(self) -> Value {
        Value::Text(self.written.to_owned())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It changes no rule, and shows at once.
    Comfort,
    /// It holds from the next game.
    Rule,
    /// It holds from the next game, and any value but the default makes that game practice.
    Practice,
}

/// A page of Options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    /// The few settings that a family changes.
    First,
    Rules,
    Picture,
    SoundAndControls,
}

/// The value that the Modern style gives to a setting.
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
            label: name,
            group: None,
            role: Role::Comfort,
            modern: None,
            needs_window: false,
            needs_releases: false,
            is_for_each_game: false,
            is_the_machines: false,
            step: 1,
            unit: "",
            in_words: None,
        }
    }

    /// A switch that is off unless it is turned on.
    pub(crate) const fn switch(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Values::Switch { default: false }, help)
    }

    pub(crate) const fn in_options(self, group: Group, label: &'static str) -> Self {
        Self { label, group: Some(group), ..self }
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

    pub(crate) const fn for_held_keys(self) -> Self {
        Self { needs_releases: true, ..self }
    }

    pub(crate) const fn for_each_game(self) -> Self {
        Self { is_for_each_game: true, ..self }
    }

    pub(crate) const fn of_the_machine(self) -> Self {
        Self { is_the_machines: true, ..self }
    }

    pub(crate) const fn shown_as(self, in_words: fn(i64) -> String) -> Self {
        Self { in_words: Some(in_words), ..self }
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

    /// The number that was chosen, or else the default.
    pub(super) fn number(&self, chosen: Option<&Value>) -> Option<i64> {
        match chosen.cloned().or_else(|| self.default_value()) {
            Some(Value::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// Whose layer holds it when this player sets it. `None` stands for everyone's.
    pub(super) fn owner<'a>(&self, player: &'a str) -> Option<&'a str> {
        if self.is_the_machines { None } else { Some(player) }
    }

    /// The folder in the data directory whose files are its values.
    pub(crate) fn folder(&self) -> Option<&'static str> {
        if let Values::File { folder, .. } = self.values { Some(folder) } else { None }
    }

    /// The word that it takes in place of a file's name.
    pub(crate) fn keyword(&self) -> Option<Keyword> {
        if let Values::File { keyword, .. } = self.values { Some(keyword) } else { None }
    }

    pub(crate) fn modern_value(&self) -> Option<Value> {
        self.modern.map(|modern| match modern {
            Modern::On => Value::Switch(true),
            Modern::Word(word) => Value::Text(word.to_owned()),
        })
    }

    /// What a text in the file means, or else what to write.
    pub(super) fn read(&self, text: &str) -> Result<Value, String> {
        if let Some(value) = self.values.read(text) {
            return Ok(value);
        }
        let words: &[&str] = match self.values {
            Values::Word(words) => words,
            Values::Switch { .. } => &["true", "false"],
            _ => &[],
        };
        match nearest(text, words, |word| word) {
            Some(word) => Err(format!("{}; {}", self.requirement(), did_you_mean(word))),
            None => Err(self.requirement()),
        }
    }

    /// What its value must be, as in "sound must be true or false".
    pub(super) fn requirement(&self) -> String {
        format!("{} must be {}", self.name, self.values.description())
    }

    /// A value as the Options page shows it.
    pub(crate) fn show(&self, value: Option<&Value>) -> String {
        if let Some(keyword) = self.keyword()
            && value == Some(&keyword.value())
        {
            return keyword.shown.to_owned();
        }
        match value {
            Some(Value::Switch(true)) => "on".to_owned(),
            Some(Value::Switch(false)) => "off".to_owned(),
            Some(&Value::Number(number)) => match self.in_words {
                Some(in_words) => in_words(number),
                None => format!("{number}{}", self.unit),
            },
            Some(Value::Text(text) | Value::File { name: text, .. }) => text.clone(),
            None if self.folder().is_some() => "built in".to_owned(),
            None => "automatic".to_owned(),
        }
    }

    /// The value that a key leads to. Left and Right stop at the ends of a range; Enter goes round.
    pub(crate) fn after(&self, value: Option<&Value>, step: Move) -> Option<Value> {
        match (&self.values, value?) {
            (_, Value::Switch(is_on)) => Some(Value::Switch(!is_on)),
            (&Values::Number { least, most, .. }, &Value::Number(now)) => {
                let next = match step {
                    Move::Left => (now - self.step).max(least),
                    Move::Choose if now == most => least,
                    _ => (now + self.step).min(most),
                };
                Some(Value::Number(next))
            }
            (Values::NumberAmong { all, .. }, Value::Number(now)) => {
                Some(Value::Number(neighbour(all, *now, step)))
            }
            (Values::Word(all), Value::Text(now)) => {
                Some(Value::Text(neighbour(all, now.as_str(), step).to_owned()))
            }
            _ => None,
        }
    }
}

impl Values {
    fn read(&self, text: &str) -> Option<Value> {
        match *self {
            Self::Switch { .. } => read_switch(text).map(Value::Switch),
            Self::Number { least, most, .. } => {
                let number = read_number(text)?;
                (least..=most).contains(&number).then_some(Value::Number(number))
            }
            Self::NumberAmong { all, .. } => {
                let number = read_number(text)?;
                all.contains(&number).then_some(Value::Number(number))
            }
            Self::Word(words) => {
                let written = letters(text).replace("color", "colour");
                let word = words.iter().find(|word| letters(word) == written)?;
                Some(Value::Text(word.to_string()))
            }
            Self::Text | Self::File { .. } => Some(Value::Text(text.to_owned())),
        }
    }

    pub(super) fn description(&self) -> String {
        match *self {
            Self::Switch { .. } => "true or false".to_owned(),
            Self::Number { least, most, .. } => format!("a number from {least} to {most}"),
            Self::NumberAmong { all, .. } => either(all.iter().map(i64::to_string)),
            Self::Word(words) => either(words.iter().map(|word| format!("\"{word}\""))),
            Self::Text => "one text in quotes".to_owned(),
            Self::File { keyword, .. } => {
                format!("\"{}\" or the name of a file, in quotes", keyword.written)
            }
        }
    }
}

fn read_switch(text: &str) -> Option<bool> {
    let word = text.trim().to_ascii_lowercase();
    if ON.contains(&word.as_str()) {
        Some(true)
    } else if OFF.contains(&word.as_str()) {
        Some(false)
    } else {
        None
    }
}

fn read_number(text: &str) -> Option<i64> {
    let text = text.trim().replace(DASHES, "-");
    let without_unit = UNITS.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(&text);
    if let Ok(number) = without_unit.trim().parse() {
        return Some(number);
    }
    // TOML also has such numbers as 0x10 and 1_000.
    text.parse::<toml_edit::Value>().ok()?.as_integer()
}

/// A list of choices, as in "3, 4 or 5".
fn either(choices: impl Iterator<Item = String>) -> String {
    let mut choices: Vec<String> = choices.collect();
    let last = choices.pop().unwrap_or_default();
    format!("{} or {last}", choices.join(", "))
}

impl Value {
    /// Stands for the default, where leaving the line out would let another layer show.
    pub(super) const NO_TEXT: Self = Self::Text(String::new());

    /// Its text or the name of its file, unless that is empty.
    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::File { name: text, .. } if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    pub(super) fn to_toml(&self) -> toml_edit::Value {
        match self {
            Self::Switch(is_on) => (*is_on).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) | Self::File { name: text, .. } => text.into(),
        }
    }
}
