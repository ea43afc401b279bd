//! The texts in a file that may be a mail: its letter and its attachments.

use std::fmt::Display;
use std::iter::repeat_n;

use mailparse::body::Body;
use mailparse::{MailHeaderMap, MailParseError, ParsedContentType, ParsedMail};
use xclassics_rules::ParseError;

use crate::base::text::decode;

/// A mail says within so many bytes how it is encoded.
const LONGEST_HEADERS: usize = 64 * 1024;
/// Those that only hold others count too, which limits the depth.
const MOST_PARTS: usize = 100;

/// Any other file is one text. Lines end in LF, and outside base64 have their numbers in the file.
pub(super) fn texts_in(bytes: &[u8]) -> Result<Vec<String>, ParseError> {
    let text = with_newlines(decode(bytes).into_owned());
    // A mail that is not in UTF-8 names its own character sets, so it must keep its bytes.
    let file =
        if is_mime(bytes) && str::from_utf8(bytes).is_err() { bytes } else { text.as_bytes() };
    if !is_mime(file) {
        return Ok(vec![text]);
    }
    let mut reader = Reader { file, parts_seen: 0, texts: Vec::new() };
    reader.add_mail(file)?;
    if reader.texts.is_empty() {
        return Err(ParseError::new(1, "this mail has only HTML: save it as plain text"));
    }
    Ok(reader.texts)
}

fn is_mime(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(LONGEST_HEADERS)];
    mailparse::parse_headers(start).is_ok_and(|(headers, _)| {
        let names = ["Content-Type", "Content-Transfer-Encoding"];
        names.iter().any(|name| headers.get_first_header(name).is_some())
    })
}

fn with_newlines(text: String) -> String {
    // A file that was converted twice has two returns before each newline.
    let endings = ["\r\r\n", "\r\n", "\r"];
    let text = endings.iter().fold(text, |text, ending| text.replace(ending, "\n"));
    text.trim_start_matches('\u{feff}').to_owned()
}

struct Reader<'a> {
    file: &'a [u8],
    parts_seen: usize,
    texts: Vec<String>,
}

impl Reader<'_> {
    /// `bytes` are the whole file, or a forwarded mail in it.
    fn add_mail(&mut self, bytes: &[u8]) -> Result<(), ParseError> {
        self.add(&mailparse::parse_mail(bytes).map_err(|cause| self.damage(bytes, cause))?)
    }

    fn add(&mut self, part: &ParsedMail<'_>) -> Result<(), ParseError> {
        self.parts_seen += 1;
        if self.parts_seen > MOST_PARTS {
            return Err(ParseError::new(1, format!("this mail has more than {MOST_PARTS} parts")));
        }
        if !part.subparts.is_empty() {
            return part.subparts.iter().try_for_each(|part| self.add(part));
        }
        let body = part.get_body_encoded();
        let raw = match &body {
            Body::Base64(body) | Body::QuotedPrintable(body) => body.get_raw(),
            Body::SevenBit(body) | Body::EightBit(body) => body.get_raw(),
            Body::Binary(body) => body.get_raw(),
        };
        let kind = &part.ctype;
        let (lines_before, text) = match body {
            _ if kind.mimetype == "text/html" => return Ok(()),
            Body::Base64(_) => (0, text_of(raw, kind, "base64")),
            Body::QuotedPrintable(_) => {
                (self.lines_before(raw), text_of(&with_lines_kept(raw), kind, "quoted-printable"))
            }
            _ if kind.mimetype == "message/rfc822" => return self.add_mail(raw),
            _ => (self.lines_before(raw), text_of(raw, kind, "8bit")),
        };
        let text = with_newlines(text.map_err(|cause| self.damage(raw, cause))?);
        self.texts.push("\n".repeat(lines_before) + &text);
        Ok(())
    }

    /// `piece` is a slice of the file.
    fn lines_before(&self, piece: &[u8]) -> usize {
        let start = piece.as_ptr().addr().saturating_sub(self.file.as_ptr().addr());
        self.file.iter().take(start).filter(|&&byte| byte == b'\n').count()
    }

    fn damage(&self, piece: &[u8], cause: impl Display) -> ParseError {
        ParseError::new(self.lines_before(piece) + 1, format!("this mail is damaged: {cause}"))
    }
}

/// A part that names no character set, as an attachment seldom does, is read like any file.
fn text_of(raw: &[u8], kind: &ParsedContentType, encoding: &str) -> Result<String, MailParseError> {
    let has_charset = !kind.charset.eq_ignore_ascii_case("us-ascii");
    match Body::new(raw, kind, &Some(encoding.to_owned())) {
        Body::Base64(body) | Body::QuotedPrintable(body) if has_charset => {
            body.get_decoded_as_string()
        }
        Body::Base64(body) | Body::QuotedPrintable(body) => {
            body.get_decoded().map(|bytes| decode(&bytes).into_owned())
        }
        Body::EightBit(body) if has_charset => body.get_as_string(),
        _ => Ok(decode(raw).into_owned()),
    }
}

/// Quoted-printable that decodes to as many lines as it has: blank ones make up for joined ones.
fn with_lines_kept(encoded: &[u8]) -> Vec<u8> {
    let (mut kept, mut joined, mut added) = (Vec::new(), 0_usize, 0);
    for line in encoded.split_inclusive(|&byte| byte == b'\n') {
        for &byte in line {
            match byte {
                // The library would drop it, and with it a letter of a name.
                0x80.. => kept.extend(format!("={byte:02X}").bytes()),
                _ => kept.push(byte),
            }
        }
        added += line.windows(3).filter(|escape| escape.eq_ignore_ascii_case(b"=0A")).count();
        if line.trim_ascii_end().ends_with(b"=") {
            joined += 1;
        } else {
            kept.extend(repeat_n(b'\n', joined.saturating_sub(added)));
            (joined, added) = (0, 0);
        }
    }
    kept
}
