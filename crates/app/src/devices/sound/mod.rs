//! Plays effects on PulseAudio, or on PipeWire, which speaks the same protocol.
//!
//! Nothing here waits or keeps a timer. A server that has gone is looked for again when there is
//! next something to play.

mod address;
mod connection;
mod server;
mod synthesis;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use pulseaudio::protocol::{ProtocolError, PulseError};
use rustix::event::PollFd;

use crate::base::problem::{Outcome, Problem};
use crate::model::sound::{Sound, SoundTable, Volume};
use address::Address;
use connection::{Connection, Sent};
use server::{Bank, Server};

/// Each new connection uploads every effect, so a server that keeps failing is not hurried.
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);
/// An effect that has waited longer for the upload no longer belongs to what is on the screen.
const LONGEST_WAIT: Duration = Duration::from_millis(300);

/// The player is told of the first problem only.
enum Notice {
    None,
    Due(Problem),
    Given,
}

pub(crate) struct Speaker {
    program: &'static str,
    sounds: SoundTable,
    is_remote: bool,
    /// `None` while sound is off.
    volume: Option<Volume>,
    /// Found when sound is first turned on, since a host's name can be slow to look up.
    addresses: Option<Outcome<Vec<Address>>>,
    /// Those to fall back on in this attempt.
    untried: std::vec::IntoIter<Address>,
    last_attempt: Option<Instant>,
    server: Option<Server>,
    waiting: Option<(Instant, Vec<&'static Sound>)>,
    notice: Notice,
}

impl Speaker {
    /// One that is off, and can play `sounds`.
    pub(crate) fn new(program: &'static str, sounds: SoundTable, is_remote: bool) -> Self {
        Self {
            program,
            sounds,
            is_remote,
            volume: None,
            addresses: None,
            untried: Vec::new().into_iter(),
            last_attempt: None,
            server: None,
            waiting: None,
            notice: Notice::None,
        }
    }

    /// Turns sound on at a volume, or off. Returns whether that is a change.
    pub(crate) fn set_volume(&mut self, volume: Option<Volume>) -> bool {
        let is_change = std::mem::replace(&mut self.volume, volume) != volume;
        if is_change {
            (self.server, self.waiting, self.last_attempt) = (None, None, None);
            self.connect();
        }
        is_change
    }

    /// Plays the effects of one frame.
    pub(crate) fn play(&mut self, sounds: Vec<&'static Sound>) {
        if self.volume.is_some() && !sounds.is_empty() {
            self.waiting = Some((Instant::now(), sounds));
            self.serve();
            self.connect();
        }
    }

    /// What to poll, if anything, before calling [`Self::serve`].
    pub(crate) fn source(&self) -> Option<PollFd<'_>> {
        self.server.as_ref()?.source()
    }

    pub(crate) fn serve(&mut self) {
        let was_ready = self.server.as_ref().is_some_and(Server::is_ready);
        let Err(error) = self.talk() else { return };
        self.server = None;
        match error {
            // It may only have been restarted, which is worth no notice.
            ProtocolError::Io(_) if was_ready => {}
            error => self.try_next(Some(error)),
        }
    }

    pub(crate) fn has_notice(&self) -> bool {
        matches!(self.notice, Notice::Due(_))
    }

    /// Why there is no sound, once.
    pub(crate) fn take_notice(&mut self) -> Option<Problem> {
        let Notice::Due(problem) = &self.notice else { return None };
        let problem = problem.clone();
        self.notice = Notice::Given;
        Some(problem)
    }

    fn talk(&mut self) -> Sent {
        let Some(server) = &mut self.server else { return Ok(()) };
        server.serve()?;
        if server.is_ready()
            && let Some((since, sounds)) = self.waiting.take()
            && since.elapsed() < LONGEST_WAIT
        {
            sounds.into_iter().try_for_each(|sound| server.play(sound))?;
        }
        Ok(())
    }

    /// Begins an attempt, if one is needed and due.
    fn connect(&mut self) {
        let is_due = self.last_attempt.is_none_or(|last| last.elapsed() >= BETWEEN_ATTEMPTS);
        if self.volume.is_none() || self.server.is_some() || !is_due {
            return;
        }
        self.last_attempt = Some(Instant::now());
        let find = || address::servers(&variable, self.is_remote);
        match self.addresses.get_or_insert_with(find).clone() {
            Ok(addresses) => {
                self.untried = addresses.into_iter();
                self.try_next(None);
            }
            Err(problem) => self.complain(problem),
        }
    }

    /// Goes on to the next address that answers. With none left, the last failure is the cause.
    fn try_next(&mut self, mut failure: Option<ProtocolError>) {
        while let (Some(address), Some(volume)) = (self.untried.next(), self.volume) {
            let bank = Bank { program: self.program, sounds: self.sounds.all().collect(), volume };
            let greet =
                |socket| Server::greet(Connection::new(socket), address::cookie(&variable), bank);
            match address.dial().map_err(ProtocolError::Io).and_then(greet) {
                Ok(server) => return self.server = Some(server),
                Err(error) => failure = Some(error),
            }
        }
        if let Some(error) = failure {
            self.complain(Problem::new(format!("no sound: {}", cause_of(&error))));
        }
    }

    fn complain(&mut self, problem: Problem) {
        if let Notice::None = self.notice {
            self.notice = Notice::Due(problem);
        }
    }
}

fn variable(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name)
}

fn cause_of(error: &ProtocolError) -> &'static str {
    match error {
        ProtocolError::ServerError(PulseError::AccessDenied) => {
            "the sound server refuses this user; it may need its cookie in PULSE_COOKIE"
        }
        ProtocolError::ServerError(PulseError::NoEntity) => "the sound server has no output",
        ProtocolError::ServerError(_) => "the sound server refuses the effects",
        _ => "neither PulseAudio nor PipeWire answers",
    }
}
