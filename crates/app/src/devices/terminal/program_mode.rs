//! The time for which the terminal is the game's: from the start or `fg`, to Ctrl-Z or the end.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use super::decoder::{Decoder, TerminalEvent};
use super::picture::{Encoding, TerminalPicture};
use super::screen::Screen;
use super::slow_line::SlowLine;
use super::terminfo::Terminfo;
use super::tty::{self, HungUp, SizeInCells, Tty};
use crate::base::streams::StderrBuffer;
use crate::input::Lag;

/// This turns on xterm's reports of the focus, its marks around a paste, and all five parts of
/// kitty's keyboard protocol. Then it asks which of those parts the terminal has.
const REPORTS_ON: &[u8] = b"\x1b[?1004h\x1b[?2004h\x1b[>31u\x1b[?u";
const REPORTS_OFF: &[u8] = b"\x1b[<u\x1b[?1004l\x1b[?2004l";
/// This stops the reports of keys, and asks again. No release can follow the answer.
const LAST_RELEASE: &[u8] = b"\x1b[=0u\x1b[?u";
/// How long the end waits for an answer that is on its way.
const LAST_ANSWER: Duration = Duration::from_millis(1500);

/// The terminal in what curses calls program mode. Dropping this puts it back in the shell's mode.
pub(super) struct ProgramMode {
    tty: Tty,
    line: SlowLine,
    screen: Screen,
    decoder: Decoder,
    /// Whether the screen lacks the latest picture.
    is_behind: bool,
    has_releases: bool,
    last_words: String,
    _held_stderr: Option<StderrBuffer>,
}

impl ProgramMode {
    /// `rows` are those that the pictures will use.
    pub(super) fn begin(
        tty: &mut Tty,
        terminfo: &Terminfo,
        encoding: Encoding,
        size: SizeInCells,
        rows: usize,
    ) -> io::Result<Self> {
        tty.take(closing(terminfo, rows))?;
        let now = Instant::now();
        let mut line = SlowLine::new(terminfo, tty.baud(), now);
        line.send(&opening(terminfo), now);
        Ok(Self {
            tty: tty.clone(),
            line,
            screen: Screen::new(size),
            decoder: Decoder::new(terminfo, encoding, now),
            is_behind: true,
            has_releases: false,
            last_words: String::new(),
            _held_stderr: io::stderr().is_terminal().then(StderrBuffer::new),
        })
    }

    pub(super) fn size(&self) -> SizeInCells {
        self.screen.size()
    }

    /// Forgets what is on the screen.
    pub(super) fn start_afresh(&mut self, size: SizeInCells) {
        self.screen = Screen::new(size);
        self.is_behind = true;
    }

    /// A picture that the line has no time for is left out.
    pub(super) fn show(&mut self, picture: TerminalPicture, terminfo: &Terminfo) {
        let now = Instant::now();
        self.is_behind = !self.screen.shows(&picture);
        if self.is_behind && self.line.is_clear(now) {
            self.line.send(&self.screen.draw(picture, terminfo), now);
            self.is_behind = false;
        }
    }

    /// The loop waits for keys, and for room to write while anything is unsent.
    pub(super) fn sources(&self) -> Vec<PollFd<'_>> {
        let mut sources = vec![PollFd::from_borrowed_fd(self.tty.input(), PollFlags::IN)];
        if !self.line.unsent().is_empty() {
            sources.push(PollFd::from_borrowed_fd(self.tty.output(), PollFlags::OUT));
        }
        sources
    }

    /// Takes what has arrived, and sends what there is room for.
    pub(super) fn exchange(&mut self, is_ready: bool) -> Result<Vec<TerminalEvent>, HungUp> {
        let now = Instant::now();
        let deadline = self.decoder.deadline(self.line.expects_answer());
        let is_time_up = deadline.is_some_and(|deadline| deadline <= now);
        // The rest of a key is not given up without a look at whether it has come.
        let bytes = if is_ready || is_time_up { self.tty.read()? } else { Vec::new() };
        let events = if !bytes.is_empty() {
            self.decoder.feed(&bytes, now)
        } else if is_time_up && let Some(event) = self.decoder.give_up() {
            vec![event]
        } else {
            Vec::new()
        };
        for event in &events {
            match event {
                TerminalEvent::Answer => self.line.on_answer(now),
                TerminalEvent::Key(..) => self.line.on_key(now),
                TerminalEvent::Protocol { has_releases } => self.has_releases = *has_releases,
                TerminalEvent::FocusGained
                | TerminalEvent::FocusLost
                | TerminalEvent::Pasted(_) => {}
            }
        }
        if !self.line.unsent().is_empty() {
            let count = self.tty.write(self.line.unsent())?;
            self.line.on_written(count, now);
        }
        Ok(events)
    }

    pub(super) fn needs_showing(&self) -> bool {
        self.is_behind && self.line.is_clear(Instant::now())
    }

    /// When something is due, though nothing arrives.
    pub(super) fn deadline(&self) -> Option<Instant> {
        let now = Instant::now();
        let next_picture =
            if self.is_behind { self.line.clears_in(now).map(|time| now + time) } else { None };
        let rest_of_key = self.decoder.deadline(self.line.expects_answer());
        [next_picture, rest_of_key].into_iter().flatten().min()
    }

    pub(super) fn lag(&self) -> Lag {
        self.line.lag(Instant::now())
    }

    /// Leaves a line for the scrollback.
    pub(super) fn end_with(mut self, line: &str) {
        self.last_words = format!("{line}\r\n");
    }

    /// Reads on until nothing more is expected. An answer or a release that came later would be
    /// typed at the shell's prompt.
    fn await_last_answers(&mut self) {
        if self.has_releases {
            self.tty.write_last(LAST_RELEASE);
        }
        let limit = Instant::now() + LAST_ANSWER;
        loop {
            let deadline =
                if self.has_releases { Some(limit) } else { self.line.awaited_until(limit) };
            let Some(deadline) = deadline else { return };
            if self.tty.is_in_background() {
                return;
            }
            let had_time_left = tty::wait(self.tty.input(), PollFlags::IN, deadline);
            if !had_time_left || self.exchange(true).is_err() {
                return;
            }
        }
    }
}

impl Drop for ProgramMode {
    fn drop(&mut self) {
        self.tty.write_last(self.line.unsent());
        self.line.on_written(self.line.unsent().len(), Instant::now());
        self.await_last_answers();
        tty::give_back(self.last_words.as_bytes());
    }
}

/// Entries do not say which terminals make reports. Those with a mouse do, or ignore the request.
fn takes_requests_for_reports(terminfo: &Terminfo) -> bool {
    terminfo.key("kmous").is_some_and(|bytes| bytes.starts_with(b"\x1b["))
}

/// The bytes that go to the second screen, hide the cursor, and turn on the keypad and the reports.
fn opening(terminfo: &Terminfo) -> Vec<u8> {
    let mut bytes = terminfo.all(&["smcup", "civis", "smkx"]);
    if takes_requests_for_reports(terminfo) {
        bytes.extend(REPORTS_ON);
    }
    bytes
}

/// The bytes that undo the [`opening`]. With no second screen, the prompt comes below the picture.
fn closing(terminfo: &Terminfo, rows: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    if takes_requests_for_reports(terminfo) {
        bytes.extend(REPORTS_OFF);
    }
    bytes.extend(terminfo.all(&["sgr0", "rmkx", "cnorm"]));
    bytes.extend(terminfo.with("cup", &[rows - 1, 0]).unwrap_or_default());
    if let Some(to_first_screen) = terminfo.get("rmcup") {
        bytes.extend(to_first_screen);
    } else {
        bytes.extend(b"\r\n");
        bytes.extend(terminfo.all(&["ed"]));
    }
    bytes
}
