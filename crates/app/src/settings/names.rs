//! Names as people type them.

use unicode_normalization::UnicodeNormalization;

use crate::base::text::{fit, printable, tidy_name};
use crate::input::PadId;

pub(super) const KEYS: &str = "keys";
pub(super) const PLAYER: &str = "player";
pub(super) const TAUGHT_PADS: &str = "taught-pads";
/// No name in use is nearly so long.
const LONGEST: usize = 64;
const WIDEST_QUOTE: usize = 40;

/// A name reduced to its small letters and digits.
pub(super) fn letters(name: &str) -> String {
    let plain = name.chars().take(4 * LONGEST).nfkc().filter(|it| it.is_alphanumeric());
    plain.flat_map(char::to_lowercase).take(LONGEST).collect()
}

/// A name with those of its sections. `tt-x.keys.Zoom_In`, and `zoom in` under `[TTX keys]`, are
/// one address.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Address {
    pub(super) player: Option<String>,
    pub(super) letters: String,
}

impl Address {
    pub(super) fn of(names: &[impl AsRef<str>]) -> Self {
        names.iter().fold(Self::default(), |address, name| address.and(name.as_ref()))
    }

    pub(super) fn and(&self, name: &str) -> Self {
        if self.player.is_none() && self.letters.trim_end_matches('s') == PLAYER {
            return Self { player: Some(tidy_name(name).unwrap_or_default()), ..Self::default() };
        }
        Self {
            player: self.player.clone(),
            letters: letters(&(self.letters.clone() + &letters(name))),
        }
    }

    /// The pad that it names, if it is under `[taught-pads]`.
    pub(super) fn pad(&self) -> Option<PadId> {
        let digits = self.letters.strip_prefix(&letters(TAUGHT_PADS))?;
        PadId::from_digits(digits).filter(|_| self.player.is_none())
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
    let near = choices.into_iter().filter_map(|choice| {
        let name = letters(name_of(&choice));
        let slips = strsim::osa_distance(&written, &name);
        (slips <= (name.len() / 3).max(1) && slips < written.len()).then_some((slips, choice))
    });
    near.min_by_key(|&(slips, _)| slips).map(|(_, choice)| choice)
}

/// A user's text, short and safe to show.
pub(super) fn quote(written: &str) -> String {
    format!("\"{}\"", printable(&fit(written.trim(), WIDEST_QUOTE)))
}

pub(super) fn did_you_mean(word: &str) -> String {
    format!("did you mean \"{word}\"?")
}
