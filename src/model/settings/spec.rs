//! How a setting is described. Reading it and writing it follow from that.

use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Setting {
    /// In the file.
    pub(crate) name: &'static str,
    pub(crate) values: Values,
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
    /// A file to read, which only an argument can name.
    File,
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
    pub(crate) const fn new(name: &'static str, values: Values) -> Self {
        Self { name, values }
    }

    pub(super) fn default_value(&self) -> Option<Value> {
        match self.values {
            Values::Switch { default } => Some(Value::Switch(default)),
            Values::Number { default, .. } => default.map(Value::Number),
            Values::NumberAmong { default, .. } => Some(Value::Number(default)),
            Values::Word(words) => words.first().map(|&word| Value::Text(word.to_owned())),
            Values::Text | Values::File => None,
        }
    }
}
