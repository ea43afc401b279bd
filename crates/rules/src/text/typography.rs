//! Undoing what word processors and web pages do to characters.
//!
//! The codes from U+0080 to U+009F are those of Windows-1252, in a file that was read as Latin-1.

use std::borrow::Cow;

pub(crate) const DASHES: [char; 9] = [
    '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2015}', '\u{2212}', '\u{96}',
    '\u{97}',
];
/// The em and the en dash, either of which two hyphens become as they are typed.
pub(crate) const LONG_DASHES: [[char; 2]; 2] = [['\u{2014}', '\u{97}'], ['\u{2013}', '\u{96}']];
pub(crate) const DOUBLE_QUOTES: [char; 8] = ['"', '“', '”', '„', '«', '»', '\u{93}', '\u{94}'];
const ELLIPSES: [char; 2] = ['…', '\u{85}'];

/// Whether it has no width: a soft hyphen, a joiner, a mark of direction or of byte order.
fn is_invisible(mark: char) -> bool {
    matches!(mark, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Whether it leaves no ink.
#[inline]
pub(crate) fn is_gap(mark: char) -> bool {
    !mark.is_ascii_graphic() && (mark.is_whitespace() || is_invisible(mark))
}

/// With an ordinary space for every other kind, and nothing invisible. Tabs stay.
pub(crate) fn plain_spaces(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let plain = |mark: char| if mark.is_whitespace() && !mark.is_control() { ' ' } else { mark };
    text.chars().filter(|&mark| !is_invisible(mark)).map(plain).collect()
}

/// As it was typed: with plain spaces, hyphens for dashes and three dots for an ellipsis.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for mark in plain_spaces(text).chars() {
        match mark {
            _ if DASHES.contains(&mark) => plain.push('-'),
            _ if ELLIPSES.contains(&mark) => plain.push_str("..."),
            _ => plain.push(mark),
        }
    }
    plain.into()
}
