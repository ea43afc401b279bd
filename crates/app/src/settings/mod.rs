//! What there is to choose, what has been chosen, and the text of `config.toml`. It knows no file.
//!
//! A [`Setting`] describes one choice. [`Preferences`] holds what has been chosen, in layers.

pub(crate) mod common;
mod keys;
mod layers;
mod layout;
mod names;
mod preferences;
mod reading;
mod regrouping;
mod setting;
mod statements;
#[cfg(test)]
mod tests;
mod writing;

pub(crate) use layers::{Change, Stored};
pub(crate) use preferences::{KeyVariable, Preferences, Volume};
pub(crate) use reading::read;
pub(crate) use setting::{Modern, Numbers, Role, Section, Setting, Value, Values};
pub(crate) use writing::{Edit, edited};
