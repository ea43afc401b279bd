//! The time for which the terminal is the game's: from the start or `fg`, to Ctrl-Z or the end.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use super::keys::{Decoder, Event};
use super::picture::{Encoding, Picture};
use super::screen::Screen;
use super::slow_line::Line;
use super::terminfo::Terminfo;
use super::tty::{self, HungUp, Size, Tty};
use crate::base::streams::StderrBuffer;
use crate::input::Lag;

/// Turn on and off xterm's reports of the focus, its marks around a paste, and all five parts of
/// kitty's keyboard protocol. The first also asks which of those the terminal has.
const REPORTS: [&[u8]; 2] =
    [b"\x1b[?1004h\x1b[?2004h\x1b[>31u\x1b[?u", b"\x1b[<u\x1b[?1004l\x1b[?2004l"];
/// Stops the reports of keys, and asks again. No release can follow the answer.
const LAST_RELEASE: &[u8] = b"\x1b[=0u\x1b[?u";
/// How long the end waits for an answer that is on its way.
const LAST_ANSWER: Duration = Duration::from_millis(1500);

/// As curses calls it. Dropping it puts the terminal back in the shell's mode.
pub(super) struct ProgramMode {
    tty: Tty,
    line: Line,
    screen: Screen,
    decoder: Decoder,
    /// Whether the screen lacks the latest picture.
    is_behind: bool,
    has_releases: bool,
    last_words: String,
    _hush: Option<StderrBuffer>,
}

impl ProgramMode {
    /// `rows` are those that the pictures will use.
    pub(super) fn begin(
        tty: &mut Tty,
        terminfo: &Terminfo,
        encoding: Encoding,
        size: Size,
        rows: usize,
    ) -> io::Result<Self> {
        // Entries do not say who makes such reports. Those with a mouse do, or ignore the request.
        let has_mouse = terminfo.key("kmous").is_some_and(|it| it.starts_with(b"\x1b["));
        let [reports_on, reports_off] = if has_mouse { REPORTS } else { [&[][..]; 2] };
        let opening = [&terminfo.all(&["smcup", "civis", "smkx"]), reports_on].concat();
        let below_picture = || [b"\r\n".to_vec(), terminfo.all(&["ed"])].concat();
        let closing = [
            reports_off.to_vec(),
            terminfo.all(&["sgr0", "rmkx", "cnorm"]),
            terminfo.with("cup", &[rows - 1, 0]).unwrap_or_default(),
            terminfo.get("rmcup").unwrap_or_else(below_picture),
        ];
        tty.take(closing.concat())?;
        let now = Instant::now();
        let mut line = Line::new(terminfo, tty.baud(), now);
        line.send(&opening, now);
        Ok(Self {
            tty: tty.clone(),
            line,
            screen: Screen::new(size),
            decoder: Decoder::new(terminfo, encoding, now),
            is_behind: true,
            has_releases: false,
            last_words: String::new(),
            _hush: io::stderr().is_terminal().then(StderrBuffer::new),
        })
    }

    pub(super) fn size(&self) -> Size {
        self.screen.size()
    }

    /// Forgets what is on the screen.
    pub(super) fn start_afresh(&mut self, size: Size) {
        (self.screen, self.is_behind) = (Screen::new(size), true);
    }

    /// A picture that the line has no time for is left out.
    pub(super) fn show(&mut self, picture: Picture, terminfo: &Terminfo) {
        let now = Instant::now();
        self.is_behind = !self.screen.shows(&picture);
        if self.is_behind && self.line.is_clear(now) {
            self.line.send(&self.screen.draw(picture, terminfo), now);
            self.is_behind = false;
        }
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = PollFd<'_>> {
        let room = PollFd::from_borrowed_fd(self.tty.output(), PollFlags::OUT);
        let keys = PollFd::from_borrowed_fd(self.tty.input(), PollFlags::IN);
        [keys].into_iter().chain((!self.line.unsent().is_empty()).then_some(room))
    }

    /// Takes what has arrived, and sends what there is room for.
    pub(super) fn exchange(&mut self, is_ready: bool) -> Result<Vec<Event>, HungUp> {
        let now = Instant::now();
        let is_up = self.decoder.deadline(self.line.expects_answer()).is_some_and(|it| it <= now);
        // Before giving up on the rest of a key, see whether it has come.
        let bytes = if is_ready || is_up { self.tty.read()? } else { Vec::new() };
        let events = match bytes[..] {
            [] if is_up => Vec::from_iter(self.decoder.give_up()),
            [] => Vec::new(),
            _ => self.decoder.feed(&bytes, now),
        };
        for event in &events {
            match event {
                Event::Answer => self.line.on_answer(now),
                Event::Key(..) => self.line.on_key(now),
                Event::Protocol { has_releases } => self.has_releases = *has_releases,
                Event::FocusGained | Event::FocusLost | Event::Pasted(_) => {}
            }
        }
        if !self.line.unsent().is_empty() {
            self.line.on_written(self.tty.write(self.line.unsent())?, now);
        }
        Ok(events)
    }

    pub(super) fn needs_showing(&self) -> bool {
        self.is_behind && self.line.is_clear(Instant::now())
    }

    /// When something is due, though nothing arrives.
    pub(super) fn deadline(&self) -> Option<Instant> {
        let now = Instant::now();
        let clears = self.line.clears_in(now).filter(|_| self.is_behind).map(|time| now + time);
        clears.into_iter().chain(self.decoder.deadline(self.line.expects_answer())).min()
    }

    pub(super) fn lag(&self) -> Lag {
        self.line.lag(Instant::now())
    }

    /// Leaves a line for the scrollback.
    pub(super) fn end_with(mut self, line: &str) {
        self.last_words = format!("{line}\r\n");
    }
}

impl Drop for ProgramMode {
    fn drop(&mut self) {
        self.tty.write_last(self.line.unsent());
        self.line.on_written(self.line.unsent().len(), Instant::now());
        // An answer or a release that came after this would be typed at the shell's prompt.
        if self.has_releases {
            self.tty.write_last(LAST_RELEASE);
        }
        let limit = Instant::now() + LAST_ANSWER;
        while let Some(deadline) =
            self.has_releases.then_some(limit).or(self.line.awaited_until(limit))
            && !self.tty.is_in_background()
            && tty::wait(self.tty.input(), PollFlags::IN, deadline)
            && self.exchange(true).is_ok()
        {}
        tty::give_back(self.last_words.as_bytes());
    }
}
