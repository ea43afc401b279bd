//! Lines of text as people save them, and what can be wrong with one.

mod mail;
pub(crate) mod typography;

pub(crate) use mail::read;

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use typography::is_gap;

const BYTE_ORDER_MARK: char = '\u{feff}';
const COMMENT_MARK: char = ';';
const QUOTING_MARK: char = '>';
const CODE_MARK: char = '`';
/// In bytes. What is longer is no keyword, and not worth a copy.
const LONGEST_WORD: usize = 200;
const LONGEST_QUOTE: usize = 40;

/// Why a replay or a file of mazes was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    line: usize,
    cause: String,
    is_newer_version: bool,
}

impl ParseError {
    pub(crate) fn new(line: usize, cause: impl Display) -> Self {
        Self { line, cause: cause.to_string(), is_newer_version: false }
    }

    pub(crate) fn for_newer_version(self) -> Self {
        Self { is_newer_version: true, ..self }
    }

    /// Whether the text may be sound, but is in a format that only a later release reads.
    pub fn is_newer_version(&self) -> bool {
        self.is_newer_version
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// One line, without its ending.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

impl<'a> Line<'a> {
    pub(crate) fn is_blank(self) -> bool {
        self.text.chars().all(is_gap)
    }

    pub(crate) fn is_comment(self) -> bool {
        self.text.trim_start_matches(is_gap).starts_with(COMMENT_MARK)
    }

    /// Whether it opens or closes a block of code in Markdown.
    pub(crate) fn is_code_fence(self) -> bool {
        let text = self.text.trim_start_matches(is_gap);
        (text.starts_with("```") || text.starts_with("~~~")) && self.split().1.is_blank()
    }

    /// Without the marks that mail and chat put before a quoted line.
    pub(crate) fn unquoted(self) -> Self {
        let mut text = self.text;
        while let Some(rest) = text.trim_start_matches(is_gap).strip_prefix(QUOTING_MARK) {
            text = rest.strip_prefix(' ').unwrap_or(rest);
        }
        Self { text, ..self }
    }

    /// The first word, and the rest of the line, each as a line of its own.
    pub(crate) fn split(self) -> (Self, Self) {
        let text = self.text.trim_start_matches(is_gap).trim_end();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (Self { text: word, ..self }, Self { text: rest.trim_start(), ..self })
    }

    /// All but the last word, and that word.
    pub(crate) fn split_last(self) -> (Self, Self) {
        let text = self.text.trim_end_matches(is_gap);
        let (rest, word) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
        (Self { text: rest, ..self }, Self { text: word, ..self })
    }

    pub(crate) fn words(self) -> impl Iterator<Item = Self> {
        self.text.split_whitespace().map(move |text| Self { text, ..self })
    }

    /// The whole text as a keyword or number was typed. A name must not go through this.
    pub(crate) fn word(self) -> Cow<'a, str> {
        if self.text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return self.text.into();
        }
        let text = self.text.trim_matches(|mark| mark == CODE_MARK || is_gap(mark));
        if text.len() > LONGEST_WORD { text.into() } else { typography::plain(text) }
    }

    pub(crate) fn is_word(self, keyword: &str) -> bool {
        self.word().eq_ignore_ascii_case(keyword)
    }

    pub(crate) fn error(self, cause: impl Display) -> ParseError {
        ParseError::new(self.number, cause)
    }

    /// The whole text as a number in `range`.
    pub(crate) fn number_in<T>(self, what: &str, range: RangeInclusive<T>) -> Result<T, ParseError>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.word().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most, found) = (range.start(), range.end(), quote(self.text));
            self.error(format!("{what} must be a number from {least} to {most}, not {found}"))
        })
    }

    /// The whole text as one of `words`, in either case.
    pub(crate) fn one_of<T: Copy>(self, what: &str, words: &[(&str, T)]) -> Result<T, ParseError> {
        let written = self.word();
        let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(&written));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let known: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
            let (known, found) = (known.join(", "), quote(self.text));
            self.error(format!("{what} must be one of {known}, not {found}"))
        })
    }
}

/// The word that [`Line::one_of`] reads as `value`.
pub(crate) fn word_for<T: PartialEq>(words: &[(&'static str, T)], value: T) -> &'static str {
    words.iter().find(|(_, known)| *known == value).map_or("", |&(word, _)| word)
}

/// The lines of `text`, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    Lines { rest: Some(text), number: 0 }
}

#[derive(Clone)]
struct Lines<'a> {
    rest: Option<&'a str>,
    number: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let rest = self.rest?;
        let length = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (text, ending) = rest.split_at(length.unwrap_or(rest.len()));
        // A file that was converted twice has two returns before each newline.
        let endings = ["\n", "\r\n", "\r\r\n", "\r"];
        self.rest = endings.iter().find_map(|it| ending.strip_prefix(it));
        self.number += 1;
        // Joining files leaves a mark at the start of each.
        Some(Line { number: self.number, text: text.trim_start_matches(BYTE_ORDER_MARK) })
    }
}

/// A user's text, short and without control characters, for a message.
pub(crate) fn quote(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTE).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("\"{}{more}\"", shown.escape_debug())
}
