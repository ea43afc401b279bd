//! The settings: what there is to choose, what has been chosen, and the text of `config.toml`.

mod address;
pub(crate) mod common;
mod cursor;
mod document;
mod fault;
mod key_names;
mod key_table;
mod layout;
mod literal;
mod meaning;
mod preferences;
mod reading;
mod section;
mod spec;
#[cfg(test)]
mod tests;
mod writing;

pub(crate) use preferences::Preferences;
pub(crate) use section::{Numbers, Section};
pub(crate) use spec::{Modern, Role, Setting, Value, Values};
pub(crate) use writing::Change;
