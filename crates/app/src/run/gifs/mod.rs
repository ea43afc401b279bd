//! GIFs of replays: one that the arguments ask for, and those that the player asks for in a game.

mod clip;
mod encoder;
mod threads;

pub(crate) use clip::{Clip, Stretch};
pub(crate) use threads::GifThreads;

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

use xclassics_rules::Game;

use super::signals::Alarm;
use crate::base::problem::{Outcome, Problem};
use crate::draw::View;
use crate::store::GifFile;

/// Work that is done sooner shows no progress.
const BETWEEN_REPORTS: Duration = Duration::from_millis(500);

/// Writes it, with its progress on a terminal. A signal ends the program, and leaves no file.
pub(crate) fn write<V: View>(clip: Clip<V>, file: &GifFile) -> Outcome {
    let (alarm, _) =
        Alarm::new().map_err(|error| Problem::new(format!("cannot start: {error}")))?;
    let mut line = ProgressLine::new(V::Game::NAME);
    let written = file.write(|out| {
        clip.write(out, |percent| {
            line.show(percent);
            if alarm.has_signal() { Err(ErrorKind::Interrupted.into()) } else { Ok(()) }
        })
    });
    line.erase();
    alarm.obey_signal();
    written
}

/// A line on standard error that is written over and over.
struct ProgressLine {
    program: &'static str,
    /// `None` where there is no terminal.
    due: Option<Instant>,
    width: usize,
}

impl ProgressLine {
    fn new(program: &'static str) -> Self {
        let due = io::stderr().is_terminal().then(|| Instant::now() + BETWEEN_REPORTS);
        Self { program, due, width: 0 }
    }

    fn show(&mut self, percent: u32) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            let text = format!("{}: making the GIF: {percent}%", self.program);
            (self.due, self.width) = (Some(Instant::now() + BETWEEN_REPORTS), text.len());
            // The GIF is as good without it.
            let _ = write!(io::stderr(), "\r{text}");
        }
    }

    fn erase(self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(self.width));
        }
    }
}
