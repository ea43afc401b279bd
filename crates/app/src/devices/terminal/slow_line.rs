//! The bytes on their way to the terminal, and how far behind it is with them.
//!
//! The kernel and ssh take in minutes of pictures without a murmur. So now and then a question
//! follows a picture, and the answer shows that the terminal has drawn all that came before. For
//! one that never answers, there is the line's speed to go by.

use std::time::{Duration, Instant};

use super::terminfo::{BITS_A_BYTE, Terminfo};
use crate::input::Lag;

/// With the terminal further behind than this, pictures are left out.
const MOST_LAG: Duration = Duration::from_millis(100);
/// Pictures are also left out with this many bytes sent since a question that is still open.
const MOST_UNCONFIRMED: usize = 512;
/// A picture of more bytes than this is no mere move.
pub(super) const LARGE_PICTURE: usize = 320;
/// A question follows a picture if this long has passed since the last question.
const TIME_BETWEEN_QUESTIONS: Duration = Duration::from_millis(400);
/// A question also follows a picture if this many bytes have been sent since the last question.
const BYTES_BETWEEN_QUESTIONS: usize = 160;
/// An answer this late may have been lost.
const OVERDUE: Duration = Duration::from_secs(2);
/// A terminal that has not answered its first question in this time probably never will.
const FIRST_ANSWER: Duration = Duration::from_millis(500);
/// Pseudo-terminals claim this speed, whatever they lead to.
const UNKNOWN_BAUD: u32 = 38_400;

/// The questions are "Where is the cursor?" and the VT52's "What are you?".
const QUESTIONS: [(&str, &[u8]); 2] = [("u7", b"\x1b[6n"), ("u9", b"\x1bZ")];

pub(super) struct SlowLine {
    unsent: Vec<u8>,
    /// Since when the kernel has had no room for the unsent bytes.
    blocked_since: Option<Instant>,
    /// This is empty for a terminal that knows no question.
    question: &'static [u8],
    last_asked: Instant,
    is_question_open: bool,
    bytes_since_question: usize,
    /// There is none until the terminal has answered.
    best_round_trip: Option<Duration>,
    /// How long one byte takes, or zero if the line's speed is not known.
    byte_time: Duration,
    /// When all will have been sent, by the line's speed.
    busy_until: Instant,
    /// When a large picture was sent, until it is known to have arrived.
    large_picture: Option<Instant>,
}

impl SlowLine {
    /// The first question goes ahead of any picture, to time the line when it is empty.
    pub(super) fn new(terminfo: &Terminfo, baud: u32, now: Instant) -> Self {
        let known = QUESTIONS.iter().find(|(name, bytes)| terminfo.key(name) == Some(bytes));
        let is_speed_known = (1..UNKNOWN_BAUD).contains(&baud);
        let byte_time = if is_speed_known {
            Duration::from_secs(BITS_A_BYTE.into()) / baud
        } else {
            Duration::ZERO
        };
        let mut line = Self {
            unsent: Vec::new(),
            blocked_since: None,
            question: known.map_or(&[], |(_, bytes)| bytes),
            last_asked: now,
            is_question_open: false,
            bytes_since_question: 0,
            best_round_trip: None,
            byte_time,
            busy_until: now,
            large_picture: None,
        };
        line.ask(now);
        line
    }

    fn ask(&mut self, now: Instant) {
        self.unsent.extend(self.question);
        self.is_question_open = !self.question.is_empty();
        self.last_asked = now;
        self.bytes_since_question = 0;
    }

    pub(super) fn send(&mut self, picture: &[u8], now: Instant) {
        self.unsent.extend(picture);
        self.bytes_since_question += picture.len();
        self.busy_until = self.busy_until.max(now) + self.byte_time * picture.len() as u32;
        if picture.len() > LARGE_PICTURE {
            self.large_picture = Some(now);
        } else if self.best_round_trip.is_none() {
            // Where the line's speed is all there is to go by, the last picture has gone by now.
            self.large_picture = None;
        }
        let is_due = now - self.last_asked >= TIME_BETWEEN_QUESTIONS
            || self.bytes_since_question >= BYTES_BETWEEN_QUESTIONS;
        if is_due && !self.is_question_open {
            self.ask(now);
        }
    }

    pub(super) fn unsent(&self) -> &[u8] {
        &self.unsent
    }

    /// Notes that the kernel has taken so many of the unsent bytes.
    pub(super) fn on_written(&mut self, count: usize, now: Instant) {
        self.unsent.drain(..count);
        if self.unsent.is_empty() {
            self.blocked_since = None;
        } else if self.blocked_since.is_none() {
            self.blocked_since = Some(now);
        }
    }

    pub(super) fn on_answer(&mut self, now: Instant) {
        if !self.is_question_open {
            return;
        }
        self.is_question_open = false;
        let round_trip = now - self.last_asked;
        if self.best_round_trip.is_none_or(|best| round_trip < best) {
            self.best_round_trip = Some(round_trip);
        }
        match self.large_picture {
            // A picture that went out behind the question needs another to show its arrival.
            Some(sent) if sent > self.last_asked => self.ask(now),
            Some(_) | None => self.large_picture = None,
        }
    }

    /// A key shows that the line works, so an answer that noise has eaten is asked for again.
    pub(super) fn on_key(&mut self, now: Instant) {
        if self.unsent.is_empty() && self.expects_answer() && self.delay(now) > OVERDUE {
            self.unsent.extend(self.question);
        }
    }

    pub(super) fn expects_answer(&self) -> bool {
        self.is_question_open && self.best_round_trip.is_some()
    }

    /// Until when an answer is worth waiting for, if one is, and at the latest until `limit`.
    pub(super) fn awaited_until(&self, limit: Instant) -> Option<Instant> {
        if self.expects_answer() {
            Some(limit)
        } else if self.is_question_open {
            Some(self.last_asked + FIRST_ANSWER)
        } else {
            None
        }
    }

    pub(super) fn lag(&self, now: Instant) -> Lag {
        if self.large_picture.is_some() && self.blocked_since.is_none() {
            Lag::Redrawing(self.delay(now))
        } else {
            Lag::Unforeseen(self.delay(now))
        }
    }

    fn delay(&self, now: Instant) -> Duration {
        let beyond_kernel = match self.best_round_trip {
            Some(best) if self.is_question_open => (now - self.last_asked).saturating_sub(best),
            Some(_) => Duration::ZERO,
            None => self.busy_until - now,
        };
        let in_kernel = self.blocked_since.map_or(Duration::ZERO, |since| now - since);
        beyond_kernel.max(in_kernel)
    }

    /// Whether a picture that is sent now would be seen in good time.
    pub(super) fn is_clear(&self, now: Instant) -> bool {
        let is_full = self.expects_answer() && self.bytes_since_question > MOST_UNCONFIRMED;
        self.blocked_since.is_none() && !is_full && self.delay(now) <= MOST_LAG
    }

    /// How soon it will be clear, where only time has to pass for that.
    pub(super) fn clears_in(&self, now: Instant) -> Option<Duration> {
        let goes_by_speed = self.best_round_trip.is_none() && self.blocked_since.is_none();
        if goes_by_speed { Some(self.delay(now).saturating_sub(MOST_LAG)) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    fn flush(line: &mut SlowLine, now: Instant) -> Vec<u8> {
        let bytes = line.unsent().to_vec();
        line.on_written(bytes.len(), now);
        bytes
    }

    /// A line, and the time so many milliseconds after it was opened.
    fn line(baud: u32) -> (SlowLine, impl Fn(u32) -> Instant) {
        let start = Instant::now();
        let mut line = SlowLine::new(&Terminfo::find("vt100").unwrap(), baud, start);
        assert_eq!(flush(&mut line, start), b"\x1b[6n");
        (line, move |time| start + time * MILLISECOND)
    }

    #[test]
    fn distance_is_not_lag_but_a_late_answer_is() {
        let (mut line, at) = line(UNKNOWN_BAUD);
        line.on_answer(at(300));
        line.send(b"picture", at(1000));
        assert_eq!(flush(&mut line, at(1000)), b"picture\x1b[6n");
        assert!(line.is_clear(at(1350)) && !line.is_clear(at(1450)));
        assert_eq!(line.lag(at(2500)), Lag::Unforeseen(1200 * MILLISECOND));
        line.on_answer(at(2500));
        assert!(line.is_clear(at(2500)));
    }

    #[test]
    fn the_lag_of_a_large_picture_is_foreseen_until_an_answer_has_followed_it() {
        let (mut line, at) = line(UNKNOWN_BAUD);
        line.on_answer(at(0));
        line.send(b"move", at(1000));
        line.send(&[b'x'; 1000], at(1010));
        flush(&mut line, at(1010));
        line.on_answer(at(1020));
        assert_eq!(flush(&mut line, at(1020)), b"\x1b[6n");
        assert_eq!(line.lag(at(2020)), Lag::Redrawing(1000 * MILLISECOND));
        line.on_answer(at(2020));
        assert_eq!(line.lag(at(2020)), Lag::default());
    }

    #[test]
    fn a_key_asks_again_for_an_answer_that_was_lost() {
        let (mut line, at) = line(UNKNOWN_BAUD);
        line.on_answer(at(1));
        line.send(b"picture", at(1000));
        flush(&mut line, at(1000));
        line.on_key(at(1500));
        assert_eq!(line.unsent(), b"");
        line.on_key(at(4000));
        assert_eq!(line.unsent(), b"\x1b[6n");
    }

    #[test]
    fn a_terminal_that_never_answers_is_asked_once_and_paced_by_its_speed() {
        let (mut line, at) = line(10_000);
        line.send(&[b'x'; 600], at(5000));
        assert_eq!(flush(&mut line, at(5000)).len(), 600);
        assert_eq!(line.clears_in(at(5000)), Some(500 * MILLISECOND));
        assert!(!line.is_clear(at(5499)) && line.is_clear(at(5500)));
    }
}
