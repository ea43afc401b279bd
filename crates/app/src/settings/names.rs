//! Names as people type them.

use unicode_normalization::UnicodeNormalization;

use crate::base::text::{fit, printable, tidy_name};
use crate::input::PadId;

pub(super) const KEYS: &str = "keys";
pub(super) const PLAYER: &str = "player";
pub(super) const TAUGHT_PADS: &str = "taught-pads";
/// No name in use has nearly so many letters, and comparing long names is slow.
const MOST_LETTERS: usize = 64;
/// This leaves room for the spaces and marks between a name's letters.
const MOST_CHARACTERS: usize = 4 * MOST_LETTERS;
const WIDEST_QUOTE: usize = 40;
/// A name may have one slip for this many letters, and still be known.
const LETTERS_PER_SLIP: usize = 3;

/// A name reduced to its small letters and digits.
pub(super) fn letters(name: &str) -> String {
    let normalized = name.chars().take(MOST_CHARACTERS).nfkc();
    let alphanumeric = normalized.filter(|character| character.is_alphanumeric());
    alphanumeric.flat_map(char::to_lowercase).take(MOST_LETTERS).collect()
}

/// A name with those of its sections. `tt-x.keys.Zoom_In`, and `zoom in` under `[TTX keys]`, are
/// one full name. The default is the top of the file, above any heading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct FullName {
    pub(super) player: Option<String>,
    /// The [`letters`] of all the names after the player's, run together.
    pub(super) letters: String,
}

impl FullName {
    pub(super) fn of(names: &[impl AsRef<str>]) -> Self {
        Self::default().and_all(names)
    }

    pub(super) fn and_all(&self, names: &[impl AsRef<str>]) -> Self {
        let mut full_name = self.clone();
        for name in names {
            full_name = full_name.and(name.as_ref());
        }
        full_name
    }

    /// The full name of `name` in this section. What follows `player` or `players` is a player.
    pub(super) fn and(&self, name: &str) -> Self {
        if self.player.is_none() && self.letters.trim_end_matches('s') == PLAYER {
            let player = tidy_name(name).unwrap_or_default();
            return Self { player: Some(player), letters: String::new() };
        }
        let joined = format!("{}{}", self.letters, letters(name));
        Self { player: self.player.clone(), letters: letters(&joined) }
    }

    pub(super) fn is_top(&self) -> bool {
        self.player.is_none() && self.letters.is_empty()
    }

    pub(super) fn belongs_to(&self, player: &str) -> bool {
        self.player.as_deref() == Some(player)
    }

    /// The pad that it names, if it is under `[taught-pads]`.
    pub(super) fn pad(&self) -> Option<PadId> {
        if self.player.is_some() {
            return None;
        }
        PadId::from_digits(self.letters.strip_prefix(&letters(TAUGHT_PADS))?)
    }

    pub(super) fn is_within(&self, section: &Self) -> bool {
        self.player == section.player && self.letters.starts_with(&section.letters)
    }
}

/// The one of `choices` whose name `written` is likeliest to be a slip for, if any.
pub(super) fn nearest<T>(
    written: &str,
    choices: impl IntoIterator<Item = T>,
    name_of: impl Fn(&T) -> &str,
) -> Option<T> {
    let written = letters(written);
    let mut near = Vec::new();
    for choice in choices {
        let name = letters(name_of(&choice));
        let slips = strsim::osa_distance(&written, &name);
        let most_slips = (name.len() / LETTERS_PER_SLIP).max(1);
        // A word in which every letter is a slip resembles nothing.
        if slips <= most_slips && slips < written.len() {
            near.push((slips, choice));
        }
    }
    let (_, nearest) = near.into_iter().min_by_key(|&(slips, _)| slips)?;
    Some(nearest)
}

/// A user's text, short and safe to show.
pub(super) fn quote(written: &str) -> String {
    format!("\"{}\"", printable(&fit(written.trim(), WIDEST_QUOTE)))
}

pub(super) fn did_you_mean(word: &str) -> String {
    format!("did you mean \"{word}\"?")
}
