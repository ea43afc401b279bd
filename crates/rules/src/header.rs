//! The settings at the head of a replay.

use crate::text::{self, Line, ParseError};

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
    /// Comes at most once, with its value on the same line.
    Single(&'static str),
    /// Comes any number of times, each followed by so many rows.
    Block(&'static str, usize),
}

impl SettingName {
    pub(crate) fn word(self) -> &'static str {
        let (Self::Single(word) | Self::Block(word, _)) = self;
        word
    }
}

struct Setting<'a> {
    name: SettingName,
    value: Line<'a>,
    rows: Vec<Line<'a>>,
}

/// The settings of a replay, still as text.
#[derive(Default)]
pub struct Header<'a> {
    settings: Vec<Setting<'a>>,
}

impl<'a> Header<'a> {
    /// The value of a single setting, if it was given.
    pub(crate) fn value(&self, word: &str) -> Option<Line<'a>> {
        self.blocks(word).next().map(|(value, _)| value)
    }

    /// A single setting as `read` understands it, or `default`.
    pub(crate) fn read<T>(
        &self,
        word: &str,
        default: T,
        read: impl FnOnce(Line<'a>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        self.value(word).map_or(Ok(default), read)
    }

    /// The first line and the rows of each block with this name.
    pub(crate) fn blocks(&self, word: &str) -> impl Iterator<Item = (Line<'a>, &[Line<'a>])> {
        let named = self.settings.iter().filter(move |setting| setting.name.word() == word);
        named.map(|setting| (setting.value, setting.rows.as_slice()))
    }

    /// `own` are the game's settings beside the common ones.
    pub(crate) fn add(
        &mut self,
        own: &[SettingName],
        line: Line<'a>,
        following: &mut impl Iterator<Item = Line<'a>>,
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
        self.settings.push(Setting { name, value, rows });
        Ok(())
    }
}

pub(crate) fn all_settings(own: &[SettingName]) -> impl Iterator<Item = SettingName> {
    COMMON_SETTINGS.iter().chain(own).copied()
}

pub(crate) fn setting_named(own: &[SettingName], word: Line<'_>) -> Option<SettingName> {
    all_settings(own).find(|name| word.is_word(name.word()))
}
