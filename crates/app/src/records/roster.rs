//! The players of all the games, and the one rule for when two names are the same.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

/// Whether two names differ only in their case, or in how their accents were typed.
fn is_same_name(one: &str, other: &str) -> bool {
    let folded = |name: &str| name.nfkc().collect::<String>().to_lowercase();
    one == other || folded(one) == folded(other)
}

/// The known name that `typed` stands for. Earlier releases let "ann" play beside "Ann", and such
/// twins stay apart, since the exact name comes first.
pub(crate) fn find_name(typed: &str, known: impl IntoIterator<Item = String>) -> Option<String> {
    let mut alike = BTreeSet::new();
    for name in known {
        if name == typed {
            return Some(name);
        } else if is_same_name(&name, typed) {
            alike.insert(name);
        }
    }
    alike.pop_first()
}

/// A change of a player's name in every game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Renaming {
    pub(crate) old: String,
    pub(crate) fate: Fate,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// The player gets this name, unless it is another player's.
    Renamed(String),
    /// The player becomes one with the player of this name, having agreed to that.
    Joined(String),
    Removed,
}

impl Renaming {
    pub(crate) fn new_name(&self) -> Option<&str> {
        match &self.fate {
            Fate::Renamed(name) | Fate::Joined(name) => Some(name),
            Fate::Removed => None,
        }
    }
}
