//! The settings: what there is to choose, what has been chosen, and the text of `config.toml`.

pub(crate) mod common;
mod document;
mod key_table;
mod preferences;
mod reading;
mod spec;
#[cfg(test)]
mod tests;
mod writing;

pub(crate) use preferences::{Preferences, Section};
pub(crate) use spec::{Setting, Value, Values};
pub(crate) use writing::Change;
