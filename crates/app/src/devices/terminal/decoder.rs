//! Turning the bytes that a terminal sends, in whatever pieces, into keys, pastes and answers.

use std::ops::Range;
use std::time::{Duration, Instant};

use kbvm::syms;
use xclassics_screen::Pasted;

use super::key_codes::{ESCAPE, KEYS, KeyPhase, KeyReport};
use super::paste::{PASTE_START, PasteInProgress};
use super::picture::Encoding;
use super::terminfo::Terminfo;
use crate::input::{Chord, Key};

const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7f;
/// This begins most sequences. Their parameters follow it, and then one last byte.
const SEQUENCE_START: &[u8] = b"\x1b[";
/// An escape with nothing after it for this long is the Escape key.
const ESCAPE_PATIENCE: Duration = Duration::from_millis(200);
/// The rest of anything else that has begun is given up after this long.
const SEQUENCE_PATIENCE: Duration = Duration::from_secs(3);
/// This is enough for a name from an input method, which kitty sends as one key.
const LONGEST_SEQUENCE: usize = 256;
/// With these two of kitty's flags, it reports releases, even of the keys that type text.
const RELEASE_FLAGS: u32 = 0b1010;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TerminalEvent {
    Key(KeyReport),
    Pasted(Pasted),
    FocusGained,
    FocusLost,
    /// The answer to the question by which the line's lag is measured.
    Answer,
    /// The answer to the question of which parts of kitty's keyboard protocol are on.
    Protocol {
        has_releases: bool,
    },
}

/// What some bytes begin with.
enum Decoded {
    Unfinished,
    /// The first `length` bytes belong together. They have no event if they mean nothing to us.
    Whole {
        length: usize,
        event: Option<TerminalEvent>,
    },
}

impl Decoded {
    fn ignored(length: usize) -> Self {
        Self::Whole { length, event: None }
    }
}

struct KnownSequence {
    bytes: Vec<u8>,
    event: TerminalEvent,
}

pub(super) struct Decoder {
    /// The sequences of the terminal's own entry come first, and so beat the usual ones.
    known: Vec<KnownSequence>,
    encoding: Encoding,
    /// The bytes that have arrived, and are not yet a whole anything.
    pending: Vec<u8>,
    paste: Option<PasteInProgress>,
    last_arrival: Instant,
}

impl Decoder {
    pub(super) fn new(terminfo: &Terminfo, encoding: Encoding, now: Instant) -> Self {
        let known = known_sequences(terminfo);
        Self { known, encoding, pending: Vec::new(), paste: None, last_arrival: now }
    }

    pub(super) fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<TerminalEvent> {
        let mut events = Vec::new();
        if self.has_lone_escape_before(bytes)
            && let Some(escape) = self.give_up()
        {
            events.push(escape);
        }
        self.pending.extend(bytes);
        self.last_arrival = now;
        // Through a multiplexer, an answer can land in the middle of a key.
        while let Some(answer) = find_answer(&self.pending) {
            self.pending.drain(answer);
            events.push(TerminalEvent::Answer);
        }
        loop {
            if let Some(mut paste) = self.paste.take() {
                let has_ended = paste.take_from(&mut self.pending);
                if !has_ended {
                    self.paste = Some(paste);
                    return events;
                }
                events.push(TerminalEvent::Pasted(paste.finish()));
            }
            let Decoded::Whole { length, event } = self.decode(&self.pending) else {
                return events;
            };
            if self.pending.starts_with(PASTE_START) {
                self.paste = Some(PasteInProgress::default());
            }
            self.pending.drain(..length);
            if let Some(event) = event {
                events.push(event);
            }
        }
    }

    /// Alt with a key comes in one piece. So an escape that came alone is a key of its own, unless
    /// the `next` bytes go on with a sequence.
    fn has_lone_escape_before(&self, next: &[u8]) -> bool {
        let Some(&first) = next.first() else { return false };
        if self.pending != [ESCAPE] || self.paste.is_some() || matches!(first, ESCAPE | b'/') {
            return false;
        }
        let together = [ESCAPE, first];
        self.longest_match(&together) < together.len()
    }

    /// When to stop waiting for the rest of what has begun. An escape may be the start of an
    /// answer.
    pub(super) fn deadline(&self, expects_answer: bool) -> Option<Instant> {
        if self.paste.is_some() {
            Some(self.last_arrival + SEQUENCE_PATIENCE)
        } else if self.pending.is_empty() {
            None
        } else if self.pending == [ESCAPE] && !expects_answer {
            Some(self.last_arrival + ESCAPE_PATIENCE)
        } else {
            Some(self.last_arrival + SEQUENCE_PATIENCE)
        }
    }

    /// Stops waiting for more, and returns what has come if that means something by itself.
    pub(super) fn give_up(&mut self) -> Option<TerminalEvent> {
        let pending = std::mem::take(&mut self.pending);
        if let Some(paste) = self.paste.take() {
            Some(TerminalEvent::Pasted(paste.finish()))
        } else if pending == [ESCAPE] {
            press_of("Escape")
        } else {
            None
        }
    }

    /// How many of the bytes are the start of a known sequence.
    fn longest_match(&self, bytes: &[u8]) -> usize {
        let shared_length = |known: &KnownSequence| {
            known.bytes.iter().zip(bytes).take_while(|(one, other)| one == other).count()
        };
        self.known.iter().map(shared_length).max().unwrap_or(0)
    }

    fn decode(&self, bytes: &[u8]) -> Decoded {
        if let Some(known) = self.known.iter().find(|known| bytes.starts_with(&known.bytes)) {
            return Decoded::Whole { length: known.bytes.len(), event: Some(known.event.clone()) };
        }
        let matched = self.longest_match(bytes);
        if matched == bytes.len() {
            return Decoded::Unfinished;
        }
        match bytes {
            // A VT52's answer begins so.
            [ESCAPE, b'/'] => Decoded::Unfinished,
            [ESCAPE, ESCAPE, ..] => Decoded::Whole { length: 1, event: press_of("Escape") },
            // Some terminals put a modifier between the O and the letter.
            [ESCAPE, b'O', modifier @ b'1'..=b'9', rest @ ..] => match rest {
                [] => Decoded::Unfinished,
                [ESCAPE, ..] => Decoded::ignored(3),
                [letter, ..] => {
                    let event = event_of_sequence(&[b'1', b';', *modifier], *letter);
                    Decoded::Whole { length: 4, event }
                }
            },
            [ESCAPE, b'[', rest @ ..] => decode_sequence(rest),
            // This is a key that nothing can be bound to, or one with Alt.
            [ESCAPE, ..] => Decoded::ignored(matched + 1),
            [first, ..] if !first.is_ascii() && self.encoding == Encoding::Utf8 => {
                decode_utf8(bytes)
            }
            [first, ..] => Decoded::Whole { length: 1, event: event_of_byte(*first) },
            [] => Decoded::Unfinished,
        }
    }
}

fn known_sequences(terminfo: &Terminfo) -> Vec<KnownSequence> {
    let mut known = Vec::new();
    for (name, capability, _tails) in KEYS {
        if let Some(bytes) = terminfo.key(capability)
            && can_be_special_key(bytes)
            && let Some(event) = press_of(name)
        {
            known.push(KnownSequence { bytes: bytes.to_vec(), event });
        }
    }
    for (name, _capability, tails) in KEYS {
        for tail in tails.split(' ') {
            if let Some(event) = press_of(name) {
                known.push(KnownSequence { bytes: format!("\x1b{tail}").into(), event });
            }
        }
    }
    known.push(KnownSequence { bytes: b"\x1b[I".to_vec(), event: TerminalEvent::FocusGained });
    known.push(KnownSequence { bytes: b"\x1b[O".to_vec(), event: TerminalEvent::FocusLost });
    known
}

/// What an entry says that a key sends must not hide text, Return or Escape.
fn can_be_special_key(bytes: &[u8]) -> bool {
    match bytes {
        [] | [b'\r' | ESCAPE] => false,
        [first, ..] => *first < b' ',
    }
}

/// Decodes a sequence, given the bytes after its [`SEQUENCE_START`].
fn decode_sequence(rest: &[u8]) -> Decoded {
    // rxvt ends a key with a dollar sign, which by the standard ends nothing.
    let is_parameter = |byte: u8| (b' '..b'@').contains(&byte) && byte != b'$';
    let parameter_count = rest.iter().take_while(|&&byte| is_parameter(byte)).count();
    let length = SEQUENCE_START.len() + parameter_count;
    match rest.get(parameter_count) {
        // An escape breaks a sequence off, and begins the next.
        Some(&ESCAPE) => Decoded::ignored(length),
        Some(&last) => {
            let event = event_of_sequence(&rest[..parameter_count], last);
            Decoded::Whole { length: length + 1, event }
        }
        None if length < LONGEST_SEQUENCE => Decoded::Unfinished,
        None => Decoded::ignored(length),
    }
}

fn event_of_sequence(parameters: &[u8], last: u8) -> Option<TerminalEvent> {
    let parameters = str::from_utf8(parameters).ok()?;
    if last == b'u'
        && let Some(flags) = parameters.strip_prefix('?')
    {
        let flags: u32 = flags.parse().ok()?;
        Some(TerminalEvent::Protocol { has_releases: flags & RELEASE_FLAGS == RELEASE_FLAGS })
    } else {
        KeyReport::of_sequence(parameters, last.into()).map(TerminalEvent::Key)
    }
}

fn decode_utf8(bytes: &[u8]) -> Decoded {
    let first = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    let is_cut_short = str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none());
    if let Some(character) = first {
        let event = tap_of(Key::typing(character), Chord::None);
        Decoded::Whole { length: character.len_utf8(), event: Some(event) }
    } else if is_cut_short {
        Decoded::Unfinished
    } else {
        Decoded::ignored(1)
    }
}

/// What a byte means by itself, in ASCII or Latin-1.
fn event_of_byte(byte: u8) -> Option<TerminalEvent> {
    match byte {
        b'\r' | b'\n' => Some(tap_of(Key(syms::Return), Chord::None)),
        b'\t' => Some(tap_of(Key(syms::Tab), Chord::None)),
        BACKSPACE | DELETE => Some(tap_of(Key(syms::BackSpace), Chord::None)),
        0 => Some(tap_of(Key(syms::space), Chord::Ctrl)),
        // Ctrl-A is 1, Ctrl-B is 2, and so on through the characters that follow `@`.
        control @ ..b' ' => {
            let character = char::from(b'@' + control).to_ascii_lowercase();
            Some(tap_of(Key::typing(character), Chord::Ctrl))
        }
        // Latin-1 has no characters here.
        0x80..0xa0 => None,
        latin1 => Some(tap_of(Key::typing(latin1.into()), Chord::None)),
    }
}

fn tap_of(key: Key, chord: Chord) -> TerminalEvent {
    TerminalEvent::Key(KeyReport::new(key, chord, KeyPhase::Tap))
}

fn press_of(name: &str) -> Option<TerminalEvent> {
    let key = Key::named(name)?;
    Some(TerminalEvent::Key(KeyReport::new(key, Chord::None, KeyPhase::Down)))
}

/// Where the first whole answer is among the bytes.
fn find_answer(bytes: &[u8]) -> Option<Range<usize>> {
    for start in 0..bytes.len() {
        if let Some(length) = answer_length(&bytes[start..]) {
            return Some(start..start + length);
        }
    }
    None
}

/// The length of the answer that the bytes begin with, if they do.
fn answer_length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        // A VT52 says what it is with one letter.
        [ESCAPE, b'/', b'A'..=b'Z', ..] => Some(3),
        // Other terminals say where the cursor is, as in `Escape [ 12 ; 3 R`.
        [ESCAPE, b'[', rest @ ..] => {
            let end = rest.iter().position(|&byte| !byte.is_ascii_digit() && byte != b';')?;
            let is_answer = end > 0 && rest[end] == b'R';
            if is_answer { Some(SEQUENCE_START.len() + end + 1) } else { None }
        }
        _ => None,
    }
}
