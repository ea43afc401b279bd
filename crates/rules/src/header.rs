//! The settings at the head of a replay.

use crate::text::{self, ParseError, TextLine};

const MOST_SETTINGS: usize = 2_000;
const COMMON_SETTINGS: [SettingName; 7] = [
    SettingName::Single("seed"),
    SettingName::Single("player"),
    SettingName::Single("origin"),
    SettingName::Single("speed"),
    SettingName::Single("taken-over"),
    SettingName::Single("rewinds"),
    SettingName::Single("hints"),
];

/// The word that begins a setting.
#[derive(Clone, Copy, PartialEq)]
pub enum SettingName {
    /// This setting comes at most once, with its value on the same line.
    Single(&'static str),
    /// This setting comes any number of times, each followed by so many rows.
    Block(&'static str, usize),
}

impl SettingName {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Single(word) | Self::Block(word, _) => word,
        }
    }
}

struct HeaderEntry<'a> {
    name: SettingName,
    value: TextLine<'a>,
    rows: Vec<TextLine<'a>>,
}

/// The settings of a replay, still as text.
#[derive(Default)]
pub struct Header<'a> {
    settings: Vec<HeaderEntry<'a>>,
}

impl<'a> Header<'a> {
    /// The value of a single setting, if it was given.
    pub(crate) fn value(&self, word: &str) -> Option<TextLine<'a>> {
        self.blocks(word).next().map(|(value, _)| value)
    }

    /// A single setting as `read` understands it, or `default`.
    pub(crate) fn read<T>(
        &self,
        word: &str,
        default: T,
        read: impl FnOnce(TextLine<'a>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        match self.value(word) {
            Some(value) => read(value),
            None => Ok(default),
        }
    }

    /// The first line and the rows of each block with this name.
    pub(crate) fn blocks(
        &self,
        word: &str,
    ) -> impl Iterator<Item = (TextLine<'a>, &[TextLine<'a>])> {
        let named = self.settings.iter().filter(move |setting| setting.name.word() == word);
        named.map(|setting| (setting.value, setting.rows.as_slice()))
    }

    /// Adds the setting that begins on `line`, and takes any rows of it from `following`.
    /// `own` are the game's settings beside the common ones.
    pub(crate) fn add(
        &mut self,
        own: &[SettingName],
        line: TextLine<'a>,
        following: &mut impl Iterator<Item = TextLine<'a>>,
    ) -> Result<(), ParseError> {
        let (word, value) = line.split();
        let name = setting_named(own, word)
            .ok_or_else(|| line.error(format!("unknown setting {}", text::quote(word.text))))?;
        let rows = match name {
            SettingName::Single(word) if self.value(word).is_some() => {
                return Err(line.error(format!("{word} is set twice")));
            }
            SettingName::Single(_) => Vec::new(),
            SettingName::Block(word, _) if !value.is_blank() => {
                return Err(line.error(format!("{word} stands alone on its line")));
            }
            SettingName::Block(_, count) => following.take(count).collect(),
        };
        if self.settings.len() == MOST_SETTINGS {
            return Err(line.error(format!("more than {MOST_SETTINGS} settings")));
        }
        self.settings.push(HeaderEntry { name, value, rows });
        Ok(())
    }
}

pub(crate) fn all_settings(own: &[SettingName]) -> impl Iterator<Item = SettingName> {
    COMMON_SETTINGS.iter().chain(own).copied()
}

pub(crate) fn setting_named(own: &[SettingName], word: TextLine<'_>) -> Option<SettingName> {
    all_settings(own).find(|name| word.is_word(name.word()))
}
