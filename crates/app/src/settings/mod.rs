//! What there is to choose, what has been chosen, and the text of `config.toml`. It knows no file.
//!
//! A [`Setting`] describes one choice. [`Preferences`] holds what has been chosen, in layers.
//!
//! To be read, the file is cut into `statements`, and `reading` finds a slot of the `schema` for
//! each of their assignments. To be changed, `writing` says what an `editor` does to those
//! statements.

pub(crate) mod common;
mod editor;
mod faults;
mod key_clashes;
mod keys;
mod layers;
mod mending;
mod names;
mod preferences;
mod reading;
mod regrouping;
mod schema;
mod set_up;
mod setting;
mod statements;
#[cfg(test)]
mod tests;
mod toml_paths;
mod writing;

pub(crate) use layers::{Change, Stored};
pub(crate) use preferences::{KeyVariable, Preferences, Volume};
pub(crate) use reading::read;
pub(crate) use set_up::SetUp;
pub(crate) use setting::{Group, Keyword, Modern, Numbers, Role, Section, Setting, Value, Values};
pub(crate) use writing::{Edit, edited};
