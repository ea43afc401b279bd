//! Lines of plain text, and what can be wrong with one.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

const BYTE_ORDER_MARK: char = '\u{feff}';
const COMMENT_MARK: char = ';';
const LONGEST_QUOTE: usize = 40;
/// A file that was converted twice has two returns before each newline.
const LINE_ENDINGS: [&str; 4] = ["\n", "\r\n", "\r\r\n", "\r"];

/// Why a replay or a file of mazes was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    line: usize,
    cause: String,
    is_newer_version: bool,
}

impl ParseError {
    /// A fault on a line, counted from 1.
    pub fn new(line: usize, cause: impl Display) -> Self {
        Self { line, cause: cause.to_string(), is_newer_version: false }
    }

    /// The same fault, on another line.
    pub fn on_line(self, line: usize) -> Self {
        Self { line, ..self }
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
pub(crate) struct TextLine<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
}

impl<'a> TextLine<'a> {
    pub(crate) fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    pub(crate) fn is_comment(self) -> bool {
        self.text.trim_start().starts_with(COMMENT_MARK)
    }

    /// The first word, and the rest of the line, each as a line of its own.
    pub(crate) fn split(self) -> (Self, Self) {
        let text = self.text.trim();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (Self { text: word, ..self }, Self { text: rest.trim_start(), ..self })
    }

    pub(crate) fn is_word(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub(crate) fn error(self, cause: impl Display) -> ParseError {
        ParseError::new(self.number, cause)
    }

    /// The whole text as a number in `range`.
    pub(crate) fn number_in<T>(self, what: &str, range: RangeInclusive<T>) -> Result<T, ParseError>
    where
        T: FromStr + PartialOrd + Display,
    {
        if let Ok(number) = self.text.parse()
            && range.contains(&number)
        {
            return Ok(number);
        }
        let least = range.start();
        let most = range.end();
        let found = quote(self.text);
        Err(self.error(format!("{what} must be a number from {least} to {most}, not {found}")))
    }

    /// The whole text as one of `words`, in either case.
    pub(crate) fn one_of<T: Copy>(self, what: &str, words: &[(&str, T)]) -> Result<T, ParseError> {
        if let Some(&(_, value)) = words.iter().find(|(word, _)| self.is_word(word)) {
            return Ok(value);
        }
        let known: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
        let known = known.join(", ");
        let found = quote(self.text);
        Err(self.error(format!("{what} must be one of {known}, not {found}")))
    }
}

/// The word that [`TextLine::one_of`] reads as `value`.
pub(crate) fn word_for<T: PartialEq>(words: &[(&'static str, T)], value: T) -> &'static str {
    words.iter().find(|(_, known)| *known == value).map_or("", |&(word, _)| word)
}

/// The lines of `text`, whether they end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = TextLine<'_>> + Clone {
    TextLines { rest: Some(text), number: 0 }
}

#[derive(Clone)]
struct TextLines<'a> {
    rest: Option<&'a str>,
    number: usize,
}

impl<'a> Iterator for TextLines<'a> {
    type Item = TextLine<'a>;

    fn next(&mut self) -> Option<TextLine<'a>> {
        let rest = self.rest?;
        let length = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (text, after) = rest.split_at(length.unwrap_or(rest.len()));
        self.rest = LINE_ENDINGS.iter().find_map(|ending| after.strip_prefix(ending));
        self.number += 1;
        // Joining files leaves a byte order mark at the start of each.
        Some(TextLine { number: self.number, text: text.trim_start_matches(BYTE_ORDER_MARK) })
    }
}

/// A user's text, short and without control characters, for a message.
pub(crate) fn quote(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTE).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("\"{}{more}\"", shown.escape_debug())
}
