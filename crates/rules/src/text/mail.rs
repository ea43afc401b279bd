//! Undoing what mail does to a whole text, and naming the wrappings that cannot be undone.

use super::{Line, ParseError, lines};

/// Mail headers are looked for this far.
const HEADER_LINES: usize = 500;
/// What word processors put between the lines of one paragraph.
const SOFT_LINE_ENDS: [char; 3] = ['\u{b}', '\u{2028}', '\u{2029}'];
/// What shows a text to be quoted-printable when its headers are gone.
const TELLING_ESCAPES: [&str; 8] = ["=09", "=0A", "=0D", "=20", "=3D", "=C2", "=C3", "=E2"];
/// How files that are not plain text begin.
const DOCUMENTS: [(&str, &str); 6] = [
    ("{\\rtf", "rich text"),
    ("PK\u{3}\u{4}", "a word processor's document or an archive"),
    ("\u{d0}\u{cf}\u{11}\u{e0}", "a word processor's document"),
    ("%PDF", "a PDF"),
    ("<!doctype html", "a web page"),
    ("<html", "a web page"),
];

/// What `parse` makes of the text as it is or, failing that, as it was before it was sent.
pub(crate) fn read<T>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    if encoding_header(text, "quoted-printable").is_some() {
        return parse(&unescaped(text));
    }
    let mut error = match parse(text) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    let repairs: [fn(&str) -> Option<String>; 2] = [
        |text| text.contains(SOFT_LINE_ENDS).then(|| text.replace(SOFT_LINE_ENDS, "\n")),
        |text| TELLING_ESCAPES.iter().any(|it| text.contains(it)).then(|| unescaped(text)),
    ];
    for repaired in repairs.iter().filter_map(|repair| repair(text)) {
        match parse(&repaired) {
            Ok(value) => return Ok(value),
            // The reading that got further has the better idea of what is wrong.
            Err(later) if later.line() > error.line() => error = later,
            Err(_) => {}
        }
    }
    Err(wrapping(text).unwrap_or(error))
}

fn wrapping(text: &str) -> Option<ParseError> {
    let first = lines(text).find(|line| !line.is_blank())?;
    let document = DOCUMENTS.iter().find(|(start, _)| strip_start(first.text, start).is_some());
    if let Some((_, kind)) = document {
        return Some(first.error(format!("this is {kind}: save it as plain text")));
    }
    let header = encoding_header(text, "base64")?;
    Some(header.error("this mail is in base64: save its text or its attachment as a file"))
}

fn encoding_header<'a>(text: &'a str, encoding: &str) -> Option<Line<'a>> {
    lines(text).take(HEADER_LINES).find(|line| {
        let value = strip_start(line.text, "content-transfer-encoding:");
        value.is_some_and(|value| value.trim().eq_ignore_ascii_case(encoding))
    })
}

fn strip_start<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let (found, rest) = text.split_at_checked(start.len())?;
    found.eq_ignore_ascii_case(start).then_some(rest)
}

/// Decodes quoted-printable. Blank lines make up for joined ones, so that messages count alike.
fn unescaped(text: &str) -> String {
    let mut decoded = String::with_capacity(text.len());
    let mut joined: Vec<u8> = Vec::new();
    let mut lines_written = 0;
    let mut lines = lines(text).peekable();
    while let Some(line) = lines.next() {
        let continued = line.text.trim_end().strip_suffix('=');
        unescape_into(continued.unwrap_or(line.text), &mut joined);
        if continued.is_none() || lines.peek().is_none() {
            match str::from_utf8(&joined) {
                Ok(utf8) => decoded.push_str(utf8),
                Err(_) => decoded.extend(joined.iter().copied().map(char::from)),
            }
            lines_written += joined.drain(..).filter(|&byte| byte == b'\n').count();
            let endings = line.number.saturating_sub(lines_written).max(1);
            decoded.extend(std::iter::repeat_n('\n', endings));
            lines_written += endings;
        }
    }
    decoded
}

fn unescape_into(text: &str, bytes: &mut Vec<u8>) {
    let mut pieces = text.split('=');
    bytes.extend(pieces.next().unwrap_or_default().bytes());
    for piece in pieces {
        let escape = piece.split_at_checked(2).filter(|(digits, _)| !digits.starts_with('+'));
        let escape =
            escape.and_then(|(digits, rest)| Some((u8::from_str_radix(digits, 16).ok()?, rest)));
        let (byte, rest) = escape.unwrap_or((b'=', piece));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
}
