//! TOML, with the line of each setting at hand for messages.

use std::fmt::{self, Display};
use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    line: usize,
    cause: String,
}

impl Fault {
    fn new(text: &str, offset: usize, cause: impl Display) -> Self {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Self { line, cause: cause.to_string() }
    }
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}

pub(super) struct Document<'a> {
    text: &'a str,
    table: DeTable<'a>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Fault> {
        let table = DeTable::parse(text).map_err(|error| {
            Fault::new(text, error.span().map_or(0, |span| span.start), error.message())
        })?;
        Ok(Self { text, table: table.into_inner() })
    }

    pub(super) fn entries(&self) -> Result<Vec<Entry<'_>>, Fault> {
        entries_of(self.text, &self.table)
    }
}

/// In the order of the file, so that the first fault is the one reported.
fn entries_of<'a>(text: &'a str, table: &'a DeTable<'a>) -> Result<Vec<Entry<'a>>, Fault> {
    let entries = table.iter().map(|(name, value)| Entry {
        name: name.get_ref().to_lowercase().replace('_', "-"),
        offset: name.span().start,
        value,
        text,
    });
    let mut entries: Vec<Entry<'a>> = entries.collect();
    entries.sort_by_key(|entry| entry.offset);
    let mut seen = std::collections::HashSet::new();
    match entries.iter().find(|entry| !seen.insert(&entry.name)) {
        Some(again) => Err(again.fault(format!("{} is set twice", again.name))),
        None => Ok(entries),
    }
}

pub(super) struct Entry<'a> {
    /// In lower case, and with dashes for underscores.
    pub(super) name: String,
    offset: usize,
    value: &'a Spanned<DeValue<'a>>,
    text: &'a str,
}

impl<'a> Entry<'a> {
    pub(super) fn fault(&self, cause: impl Display) -> Fault {
        Fault::new(self.text, self.offset, cause)
    }

    pub(super) fn unknown(&self) -> Fault {
        self.fault(format!("unknown setting \"{:.40}\"", self.name))
    }

    pub(super) fn must_be(&self, what: impl Display) -> Fault {
        self.fault(format!("{} must be {what}", self.name))
    }

    pub(super) fn value_span(&self) -> Range<usize> {
        self.value.span()
    }

    pub(super) fn text(&self) -> Result<&'a str, Fault> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    /// A text, or a list of texts.
    pub(super) fn texts(&self) -> Option<Vec<&'a str>> {
        match self.value.get_ref() {
            DeValue::Array(list) => list.iter().map(|item| item.get_ref().as_str()).collect(),
            single => Some(vec![single.as_str()?]),
        }
    }

    pub(super) fn switch(&self) -> Result<bool, Fault> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub(super) fn number<T>(&self, range: RangeInclusive<T>) -> Result<T, Fault>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let integer = self.value.get_ref().as_integer();
        let wide = integer.and_then(|it| i64::from_str_radix(it.as_str(), it.radix()).ok());
        let number = wide.and_then(|wide| T::try_from(wide).ok()).filter(|it| range.contains(it));
        number.ok_or_else(|| {
            self.must_be(format!("a number from {} to {}", range.start(), range.end()))
        })
    }

    pub(super) fn entries(&self) -> Result<Vec<Entry<'a>>, Fault> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a [section]"))?;
        entries_of(self.text, table)
    }
}
