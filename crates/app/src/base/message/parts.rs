//! The plain texts that a file holds. A document of any other kind is refused.

use xclassics_rules::ParseError;

use super::lines::{player_named_on, unquoted};
use super::mail;
use crate::base::text::BYTE_ORDER_MARK;

/// What word processors put between the lines of one paragraph.
const SOFT_LINE_ENDS: [char; 3] = ['\u{b}', '\u{2028}', '\u{2029}'];
/// How files that are not plain text begin, and what each then is.
const DOCUMENTS: [(&[u8], &str); 6] = [
    (b"{\\rtf", "rich text"),
    (b"PK\x03\x04", "a word processor's document or an archive"),
    (b"\xd0\xcf\x11\xe0", "a word processor's document"),
    (b"%PDF", "a PDF"),
    (b"<!doctype html", "a web page"),
    (b"<html", "a web page"),
];

/// The texts in a file, which are several only in a mail. Their lines end in LF.
pub(super) fn parts_of(bytes: &[u8]) -> Result<Vec<String>, ParseError> {
    refuse_document(bytes)?;
    Ok(mail::texts_in(bytes)?.into_iter().map(with_hard_line_ends).collect())
}

fn with_hard_line_ends(text: String) -> String {
    if !text.contains(SOFT_LINE_ENDS) {
        return text;
    }
    let mut mended = String::new();
    for line in text.split_inclusive('\n') {
        // A name keeps whatever characters it has.
        if player_named_on(unquoted(line)).is_some() {
            mended.push_str(line);
        } else {
            mended.push_str(&line.replace(SOFT_LINE_ENDS, "\n"));
        }
    }
    mended
}

/// Fails if the bytes begin as a kind of document that is not plain text.
pub(super) fn refuse_document(bytes: &[u8]) -> Result<(), ParseError> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(bytes).trim_ascii_start();
    for (signature, kind) in DOCUMENTS {
        let start = bytes.get(..signature.len());
        if start.is_some_and(|start| start.eq_ignore_ascii_case(signature)) {
            return Err(ParseError::new(1, format!("this is {kind}: save it as plain text")));
        }
    }
    Ok(())
}
