//! From the bytes that a terminal sends, in whatever pieces, to keys, pastes and reports.

use std::time::{Duration, Instant};

use kbvm::syms;
use xclassics_screen::Pasted;

use super::key_codes::{KEYS, Phase, Report};
use super::picture::Encoding;
use super::terminfo::Terminfo;
use crate::base::text::decode;
use crate::input::{Chord, Key};

const ESCAPE: u8 = 0x1b;
/// An escape with nothing after it for this long is the Escape key.
const ESCAPE_PATIENCE: Duration = Duration::from_millis(200);
/// The rest of anything else that has begun is given up after this long.
const SEQUENCE_PATIENCE: Duration = Duration::from_secs(3);
/// Enough for a name from an input method, which kitty sends as one key.
const LONGEST_SEQUENCE: usize = 256;
/// A terminal that is asked to puts these around a paste, so that it is not taken for keys.
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// Of the end of a paste and of an answer, either of which may arrive in pieces.
const LONGEST_IN_PASTE: usize = 16;
/// Of kitty's flags, the reports of releases, and of the keys that type text too.
const RELEASE_FLAGS: u32 = 0b1010;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Key(Report),
    Pasted(Pasted),
    FocusGained,
    FocusLost,
    /// To a question of the line's.
    Answer,
    /// To the question of which parts of kitty's keyboard protocol are on.
    Protocol {
        has_releases: bool,
    },
}

/// What some bytes begin with.
enum Start {
    Unfinished,
    /// So many bytes, which may mean nothing to us.
    Whole(usize, Option<Event>),
}

pub(super) struct Decoder {
    /// The terminal's own come first.
    known: Vec<(Vec<u8>, Event)>,
    encoding: Encoding,
    pending: Vec<u8>,
    paste: Option<Paste>,
    last_arrival: Instant,
}

impl Decoder {
    pub(super) fn new(terminfo: &Terminfo, encoding: Encoding, now: Instant) -> Self {
        let is_special = |bytes: &&[u8]| bytes[0] < b' ' && !matches!(bytes, [b'\r' | ESCAPE]);
        let own = KEYS.iter().filter_map(|&(name, capability, _)| {
            Some((terminfo.key(capability).filter(is_special)?.to_vec(), named(name)?))
        });
        let usual = KEYS.iter().flat_map(|&(name, _, tails)| {
            tails.split(' ').filter_map(|tail| Some((format!("\x1b{tail}").into(), named(name)?)))
        });
        let focus =
            [(b"\x1b[I".to_vec(), Event::FocusGained), (b"\x1b[O".to_vec(), Event::FocusLost)];
        let known = own.chain(usual).chain(focus).collect();
        Self { known, encoding, pending: Vec::new(), paste: None, last_arrival: now }
    }

    pub(super) fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<Event> {
        let mut events = Vec::new();
        // Alt with a key comes in one piece. An escape that came alone is a key of its own.
        if let ([ESCAPE], Some(&next), None) = (&self.pending[..], bytes.first(), &self.paste)
            && !matches!(next, ESCAPE | b'/')
            && self.longest_match(&[ESCAPE, next]) < 2
        {
            events.extend(self.give_up());
        }
        self.pending.extend(bytes);
        self.last_arrival = now;
        // Through a multiplexer, an answer can land in the middle of a key.
        let answer_at = |bytes: &[u8], at: usize| Some(at..at + answer_length(&bytes[at..])?);
        while let Some(answer) = (0..self.pending.len()).find_map(|at| answer_at(&self.pending, at))
        {
            self.pending.drain(answer);
            events.push(Event::Answer);
        }
        loop {
            if let Some(paste) = &mut self.paste {
                if !paste.take_from(&mut self.pending) {
                    return events;
                }
                events.extend(self.end_paste());
            }
            let Start::Whole(length, event) = self.start_of(&self.pending) else { return events };
            self.paste = self.pending.starts_with(PASTE_START).then(Paste::default);
            self.pending.drain(..length);
            events.extend(event);
        }
    }

    fn end_paste(&mut self) -> Option<Event> {
        Some(Event::Pasted(self.paste.take()?.finish()))
    }

    /// When to stop waiting for the rest of what has begun. An escape may be the start of an answer.
    pub(super) fn deadline(&self, expects_answer: bool) -> Option<Instant> {
        match self.pending[..] {
            _ if self.paste.is_some() => Some(self.last_arrival + SEQUENCE_PATIENCE),
            [] => None,
            [ESCAPE] if !expects_answer => Some(self.last_arrival + ESCAPE_PATIENCE),
            _ => Some(self.last_arrival + SEQUENCE_PATIENCE),
        }
    }

    pub(super) fn give_up(&mut self) -> Option<Event> {
        let is_escape = std::mem::take(&mut self.pending) == [ESCAPE];
        self.end_paste().or_else(|| named("Escape").filter(|_| is_escape))
    }

    /// How many of the bytes are the start of a known sequence.
    fn longest_match(&self, bytes: &[u8]) -> usize {
        let shared = |known: &[u8]| known.iter().zip(bytes).take_while(|(a, b)| a == b).count();
        self.known.iter().map(|(known, _)| shared(known)).max().unwrap_or(0)
    }

    fn start_of(&self, bytes: &[u8]) -> Start {
        if let Some((known, event)) = self.known.iter().find(|(known, _)| bytes.starts_with(known))
        {
            return Start::Whole(known.len(), Some(event.clone()));
        }
        let matched = self.longest_match(bytes);
        match bytes {
            _ if matched == bytes.len() => Start::Unfinished,
            [ESCAPE, b'/'] => Start::Unfinished,
            [ESCAPE, ESCAPE, ..] => Start::Whole(1, named("Escape")),
            // Some terminals put a modifier between the O and the letter.
            [ESCAPE, b'O', modifier @ b'1'..=b'9', rest @ ..] => match rest {
                [] => Start::Unfinished,
                [ESCAPE, ..] => Start::Whole(3, None),
                [last, ..] => Start::Whole(4, sequence(&[b'1', b';', *modifier], *last)),
            },
            [ESCAPE, b'[', rest @ ..] => {
                // rxvt ends a key with a dollar sign, which by the standard ends nothing.
                match rest.iter().position(|&it| it == b'$' || !(b' '..b'@').contains(&it)) {
                    // An escape breaks a sequence off, and begins the next.
                    Some(end) if rest[end] == ESCAPE => Start::Whole(2 + end, None),
                    Some(end) => Start::Whole(3 + end, sequence(&rest[..end], rest[end])),
                    None if bytes.len() < LONGEST_SEQUENCE => Start::Unfinished,
                    None => Start::Whole(bytes.len(), None),
                }
            }
            // A key that nothing can be bound to, or one with Alt.
            [ESCAPE, ..] => Start::Whole(matched + 1, None),
            _ => self.character(bytes),
        }
    }

    fn character(&self, bytes: &[u8]) -> Start {
        let tap = |key: Key, chord: Chord| Some(Event::Key(Report::new(key, chord, Phase::Tap)));
        let plain = |character: char| tap(Key::typing(character), Chord::None);
        let event = match bytes[0] {
            b'\r' | b'\n' => tap(Key(syms::Return), Chord::None),
            b'\t' => tap(Key(syms::Tab), Chord::None),
            0x08 | 0x7f => tap(Key(syms::BackSpace), Chord::None),
            0 => tap(Key(syms::space), Chord::Ctrl),
            control @ ..b' ' => {
                tap(Key::typing(char::from(control + b'@').to_ascii_lowercase()), Chord::Ctrl)
            }
            0x80.. if self.encoding == Encoding::Utf8 => {
                let character = bytes.utf8_chunks().next().and_then(|it| it.valid().chars().next());
                let is_cut = str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none());
                return match character {
                    Some(character) => Start::Whole(character.len_utf8(), plain(character)),
                    None if is_cut => Start::Unfinished,
                    None => Start::Whole(1, None),
                };
            }
            0x80..0xa0 => None,
            latin1 => plain(latin1.into()),
        };
        Start::Whole(1, event)
    }
}

fn named(name: &str) -> Option<Event> {
    Key::named(name).map(|key| Event::Key(Report::new(key, Chord::None, Phase::Down)))
}

fn sequence(parameters: &[u8], last: u8) -> Option<Event> {
    let parameters = str::from_utf8(parameters).ok()?;
    match (parameters.strip_prefix('?'), last) {
        (Some(flags), b'u') => {
            let flags: u32 = flags.parse().ok()?;
            Some(Event::Protocol { has_releases: flags & RELEASE_FLAGS == RELEASE_FLAGS })
        }
        _ => Report::of_sequence(parameters, last.into()).map(Event::Key),
    }
}

/// That of the answer that the bytes begin with, if they do.
fn answer_length(bytes: &[u8]) -> Option<usize> {
    match bytes {
        [ESCAPE, b'/', b'A'..=b'Z', ..] => Some(3),
        [ESCAPE, b'[', rest @ ..] => {
            let end = rest.iter().position(|&byte| !byte.is_ascii_digit() && byte != b';')?;
            (end > 0 && rest[end] == b'R').then_some(3 + end)
        }
        _ => None,
    }
}

/// A paste that has begun.
#[derive(Default)]
struct Paste(Vec<u8>);

impl Paste {
    /// Takes those of the bytes that are surely its own, and returns whether it has ended.
    fn take_from(&mut self, bytes: &mut Vec<u8>) -> bool {
        let end = bytes.windows(PASTE_END.len()).position(|it| it == PASTE_END);
        let last_escape = bytes.iter().rposition(|&byte| byte == ESCAPE);
        let unsure = last_escape.filter(|&at| bytes.len() - at < LONGEST_IN_PASTE);
        let room = (Pasted::MOST_BYTES + 1).saturating_sub(self.0.len());
        self.0.extend(bytes.drain(..end.or(unsure).unwrap_or(bytes.len())).take(room));
        bytes.drain(..end.map_or(0, |_| PASTE_END.len()));
        end.is_some()
    }

    fn finish(self) -> Pasted {
        if self.0.len() > Pasted::MOST_BYTES {
            return Pasted::TooLarge;
        }
        Pasted::Text(decode(&self.0).into_owned())
    }
}
