//! The texts in a file that may be a mail: its letter and its attachments.

use std::fmt::Display;
use std::iter::repeat_n;

use mailparse::body::Body;
use mailparse::{MailHeaderMap, MailParseError, ParsedContentType, ParsedMail};
use xclassics_rules::ParseError;

use crate::base::text::{BYTE_ORDER_MARK, decode};

/// A mail says within so many bytes how it is encoded.
const LONGEST_HEADERS: usize = 64 * 1024;
/// Parts that only hold other parts count too, which limits the depth.
const MOST_PARTS: usize = 100;
/// Each encoded mail within another is a copy in memory.
const MOST_ENCODED_FORWARDS: usize = 10;
const KINDS_OF_MAIL: [&str; 2] = ["message/rfc822", "message/global"];
/// No word of a footer is as long, and no mailer breaks base64 into shorter lines.
const FULL_BASE64_LINE: usize = 40;
/// How a footer begins that has no blank line before it.
const FOOTER_RULES: [&[u8]; 2] = [b"--", b"__"];
const NOT_BASE64: &str = "this line is not base64; delete it if it was added on the way";

/// A file that is no mail is one text. Every line ends in LF and, outside base64, has the number
/// that it has in the file.
pub(super) fn texts_in(bytes: &[u8]) -> Result<Vec<String>, ParseError> {
    let text = with_newlines(&decode(bytes));
    // A mail that is not in UTF-8 names its own character sets, so it must keep its bytes.
    let file =
        if is_mime(bytes) && str::from_utf8(bytes).is_err() { bytes } else { text.as_bytes() };
    if !is_mime(file) {
        return Ok(vec![text]);
    }
    let mut reader = MailReader { file, parts_seen: 0, encoded_forwards: 0, texts: Vec::new() };
    reader.add_mail(file)?;
    if reader.texts.is_empty() {
        return Err(ParseError::new(1, "this mail has only HTML: save it as plain text"));
    }
    Ok(reader.texts)
}

fn is_mime(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(LONGEST_HEADERS)];
    let Ok((headers, _length)) = mailparse::parse_headers(start) else { return false };
    headers.get_first_header("Content-Type").is_some()
        || headers.get_first_header("Content-Transfer-Encoding").is_some()
}

fn with_newlines(text: &str) -> String {
    // A file that was converted twice has two returns before each newline.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    text.trim_start_matches(BYTE_ORDER_MARK).to_owned()
}

/// Collects the texts of a mail, part by part.
struct MailReader<'a> {
    file: &'a [u8],
    parts_seen: usize,
    /// How many encoded mails `file` was taken out of.
    encoded_forwards: usize,
    texts: Vec<String>,
}

impl MailReader<'_> {
    /// `bytes` are the whole file, or a forwarded mail in it.
    fn add_mail(&mut self, bytes: &[u8]) -> Result<(), ParseError> {
        let mail = mailparse::parse_mail(bytes).map_err(|cause| self.damage(bytes, cause))?;
        self.add_part(&mail)
    }

    fn add_part(&mut self, part: &ParsedMail<'_>) -> Result<(), ParseError> {
        self.parts_seen += 1;
        if self.parts_seen > MOST_PARTS {
            return Err(ParseError::new(1, format!("this mail has more than {MOST_PARTS} parts")));
        }
        if !part.subparts.is_empty() {
            for subpart in &part.subparts {
                self.add_part(subpart)?;
            }
            return Ok(());
        }
        let kind = &part.ctype;
        if kind.mimetype == "text/html" {
            return Ok(());
        }
        let raw = match part.get_body_encoded() {
            Body::Base64(body) => return self.add_base64(body.get_raw(), kind),
            Body::QuotedPrintable(body) => return self.add_quoted_printable(body.get_raw(), kind),
            Body::SevenBit(body) | Body::EightBit(body) => body.get_raw(),
            Body::Binary(body) => body.get_raw(),
        };
        if KINDS_OF_MAIL.contains(&kind.mimetype.as_str()) {
            self.add_mail(raw)
        } else {
            self.add_text(raw, kind, self.lines_before(raw))
        }
    }

    fn add_base64(&mut self, body: &[u8], kind: &ParsedContentType) -> Result<(), ParseError> {
        let raw = without_footer(body);
        let bytes = decoded(raw, kind, "base64").map_err(|cause| self.base64_damage(raw, cause))?;
        // A saved mail that was attached as a file does not say that it is one.
        if is_mime(&bytes) { self.add_decoded_mail(&bytes) } else { self.add_text(&bytes, kind, 0) }
    }

    fn add_quoted_printable(
        &mut self,
        raw: &[u8],
        kind: &ParsedContentType,
    ) -> Result<(), ParseError> {
        let escaped = with_high_bytes_escaped(raw);
        let decode = |encoded: &[u8]| {
            decoded(encoded, kind, "quoted-printable").map_err(|cause| self.damage(raw, cause))
        };
        // The blank lines that keep a text's line numbers would end a mail's headers.
        let bytes = decode(&escaped)?;
        if is_mime(&bytes) {
            return self.add_decoded_mail(&bytes);
        }
        let text = decode(&with_lines_kept(&escaped))?;
        self.add_text(&text, kind, self.lines_before(raw))
    }

    /// The lines of a mail that had to be decoded are counted from its own start.
    fn add_decoded_mail(&mut self, mail: &[u8]) -> Result<(), ParseError> {
        if self.encoded_forwards == MOST_ENCODED_FORWARDS {
            let cause = format!("this mail is forwarded more than {MOST_ENCODED_FORWARDS} times");
            return Err(ParseError::new(1, cause));
        }
        let mut inner = MailReader {
            file: mail,
            parts_seen: self.parts_seen,
            encoded_forwards: self.encoded_forwards + 1,
            texts: Vec::new(),
        };
        inner.add_mail(mail)?;
        self.parts_seen = inner.parts_seen;
        self.texts.extend(inner.texts);
        Ok(())
    }

    fn add_text(
        &mut self,
        bytes: &[u8],
        kind: &ParsedContentType,
        lines_before: usize,
    ) -> Result<(), ParseError> {
        let text = text_of(bytes, kind).map_err(|cause| damage_on(lines_before + 1, cause))?;
        self.texts.push("\n".repeat(lines_before) + &with_newlines(&text));
        Ok(())
    }

    /// How many lines of the file come before `piece`, which is a slice of it. The library gives
    /// no offsets, so the slice's address is all that says where it is.
    fn lines_before(&self, piece: &[u8]) -> usize {
        let start = piece.as_ptr().addr().saturating_sub(self.file.as_ptr().addr());
        self.file.iter().take(start).filter(|&&byte| byte == b'\n').count()
    }

    fn damage(&self, piece: &[u8], cause: impl Display) -> ParseError {
        damage_on(self.lines_before(piece) + 1, cause)
    }

    /// The library names only the place of a byte, in a text without its line ends.
    fn base64_damage(&self, raw: &[u8], cause: MailParseError) -> ParseError {
        match lines_of(raw).find(|line| !is_base64(line)) {
            Some(line) => self.damage(line, NOT_BASE64),
            None => self.damage(raw, cause),
        }
    }
}

fn damage_on(line: usize, cause: impl Display) -> ParseError {
    ParseError::new(line, format!("this mail is damaged: {cause}"))
}

fn decoded(
    raw: &[u8],
    kind: &ParsedContentType,
    encoding: &str,
) -> Result<Vec<u8>, MailParseError> {
    match Body::new(raw, kind, &Some(encoding.to_owned())) {
        Body::Base64(body) | Body::QuotedPrintable(body) => body.get_decoded(),
        _ => Ok(raw.to_vec()),
    }
}

/// A part that names no character set, as an attachment seldom does, is read like any file.
fn text_of(bytes: &[u8], kind: &ParsedContentType) -> Result<String, MailParseError> {
    let has_charset = !kind.charset.eq_ignore_ascii_case("us-ascii");
    match Body::new(bytes, kind, &Some("8bit".to_owned())) {
        Body::EightBit(body) if has_charset => body.get_as_string(),
        _ => Ok(decode(bytes).into_owned()),
    }
}

/// A base64 body without the plain text that a mailing list has put after it. A footer comes after
/// the last full line and is set off from it, so a damaged line does not pass for one.
fn without_footer(body: &[u8]) -> &[u8] {
    let mut footer_start = None;
    let mut start = 0;
    let mut has_begun = false;
    let mut follows_padding = false;
    for line in lines_of(body) {
        let text = line.trim_ascii();
        let is_rule = FOOTER_RULES.iter().any(|rule| text.starts_with(rule));
        let is_full_line =
            text.len() >= FULL_BASE64_LINE && is_base64(text) && !text.starts_with(b"=");
        let is_set_off = text.is_empty() || is_rule || follows_padding;
        if is_full_line {
            footer_start = None;
        } else if footer_start.is_none() && has_begun && is_set_off {
            footer_start = Some(start);
        }
        start += line.len();
        has_begun |= !text.is_empty();
        follows_padding = text.ends_with(b"=");
    }
    match footer_start {
        Some(start) if !lines_of(&body[start..]).all(is_base64) => &body[..start],
        _ => body,
    }
}

fn lines_of(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n')
}

fn is_base64(line: &[u8]) -> bool {
    line.trim_ascii().iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte))
}

/// The library would drop a byte beyond ASCII from quoted-printable, and so a letter of a name.
fn with_high_bytes_escaped(encoded: &[u8]) -> Vec<u8> {
    let mut escaped = Vec::new();
    for &byte in encoded {
        if byte.is_ascii() {
            escaped.push(byte);
        } else {
            escaped.extend(format!("={byte:02X}").bytes());
        }
    }
    escaped
}

/// Quoted-printable that decodes to as many lines as it has: blank ones make up for joined ones.
fn with_lines_kept(encoded: &[u8]) -> Vec<u8> {
    const ESCAPED_NEWLINE: &[u8] = b"=0A";
    let mut kept = Vec::new();
    let mut lines_joined: usize = 0;
    let mut lines_added: usize = 0;
    for line in lines_of(encoded) {
        kept.extend(line);
        let escapes = line.windows(ESCAPED_NEWLINE.len());
        lines_added +=
            escapes.filter(|escape| escape.eq_ignore_ascii_case(ESCAPED_NEWLINE)).count();
        let joins_the_next = line.trim_ascii_end().ends_with(b"=");
        if joins_the_next {
            lines_joined += 1;
        } else {
            kept.extend(repeat_n(b'\n', lines_joined.saturating_sub(lines_added)));
            lines_joined = 0;
            lines_added = 0;
        }
    }
    kept
}
