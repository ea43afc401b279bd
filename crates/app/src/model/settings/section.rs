//! A game's part of the file.

use super::Setting;
use crate::model::keys::KeyTable;

/// Gives the number that a setting has.
pub(crate) type Numbers<'a> = &'a dyn Fn(&Setting) -> Option<i64>;

#[derive(Debug)]
pub(crate) struct Section {
    pub(crate) name: &'static str,
    pub(crate) settings: &'static [&'static Setting],
    pub(crate) actions: KeyTable,
    /// Finds a value that is sound alone, but does not go with the others.
    pub(crate) conflict: fn(Numbers<'_>) -> Option<(&'static Setting, String)>,
}
