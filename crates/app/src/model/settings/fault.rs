//! What is wrong with a settings file.

use std::fmt::{self, Display};

use crate::base::text;

/// More would only push each other out of the window.
const MOST_FAULTS: usize = 10;
const WIDEST_QUOTE: usize = 40;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    line: usize,
    cause: String,
}

impl Fault {
    pub(super) fn new(text: &str, offset: usize, cause: impl Display) -> Self {
        Self { line: line_at(text, offset), cause: cause.to_string() }
    }
}

impl Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}

/// The first faults of a text, and how many more it has.
pub(super) struct Faults<'a> {
    text: &'a str,
    told: Vec<Fault>,
    untold: Vec<usize>,
}

impl<'a> Faults<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        Self { text, told: Vec::new(), untold: Vec::new() }
    }

    pub(super) fn add(&mut self, offset: usize, cause: impl FnOnce() -> String) {
        if self.told.len() < MOST_FAULTS {
            self.told.push(Fault::new(self.text, offset, cause()));
        } else {
            self.untold.push(offset);
        }
    }

    pub(super) fn into_list(mut self) -> Vec<Fault> {
        self.told.sort_by_key(|fault| fault.line);
        if let Some(&first) = self.untold.iter().min() {
            let cause = format!("the first of {} more faults", self.untold.len());
            self.told.push(Fault::new(self.text, first, cause));
        }
        self.told
    }
}

/// Counted from 1, whether lines end in LF, CRLF or CR.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    let before = &text[..offset];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}

/// A user's text, short and safe to show.
pub(super) fn quote(written: &str) -> String {
    format!("\"{}\"", text::printable(&text::fit(written.trim(), WIDEST_QUOTE)))
}

/// The end of a message that has a better word to offer.
pub(super) fn did_you_mean(word: &str) -> String {
    format!("did you mean \"{word}\"?")
}
