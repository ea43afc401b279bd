//! A small number of things, in words.

use std::fmt;

const FROM_TWO: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// So many of something. `Display` writes "a line", "two lines" or "12 lines".
pub(super) struct Counted(pub(super) i32, pub(super) &'static str);

impl fmt::Display for Counted {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(count, noun) = *self;
        if count == 1 {
            return write!(out, "a {noun}");
        }
        match FROM_TWO.iter().zip(2..).find(|&(_, number)| number == count) {
            Some((word, _)) => write!(out, "{word} {noun}s"),
            None => write!(out, "{count} {noun}s"),
        }
    }
}
