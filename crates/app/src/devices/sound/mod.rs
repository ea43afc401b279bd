//! Plays effects on PulseAudio, or on PipeWire, which speaks the same protocol.
//!
//! The [`Speaker`] hands each frame's effects to a thread, which does all the waiting. That keeps
//! no timer: a server that has gone is looked for again when there is next something to play.

mod address;
mod server;
mod synthesis;

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pulseaudio::ClientError;

use crate::base::problem::{Outcome, Problem};
use crate::game::sound::Sound;
use crate::settings::Volume;
use server::{SoundServer, no_sound, problem_of};

/// A server that keeps failing is not hurried.
const BETWEEN_ATTEMPTS: Duration = Duration::from_secs(1);
/// An effect that has waited longer no longer belongs to what is on the screen.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// While the server is stuck, the effects of further frames are dropped.
const MOST_WAITING: usize = 8;
/// A connection is found dead only by using it. The server may have been restarted since, which is
/// worth a second try, and no notice.
const TRIES_TO_PLAY: usize = 2;

/// The game's side of the sound. None of its methods waits.
pub(crate) struct Speaker {
    program: &'static str,
    is_remote: bool,
    /// There is no output while sound is off.
    output: Option<Output>,
    silence: Arc<Silence>,
}

/// The thread hangs up and ends when this is dropped.
struct Output {
    volume: Volume,
    queue: SyncSender<FrameEffects>,
}

/// What one frame plays.
struct FrameEffects {
    sounds: Vec<&'static Sound>,
    volume: Volume,
    since: Instant,
}

/// Why nothing is heard, for as long as that is so.
struct Silence {
    problem: Mutex<Option<Problem>>,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Silence {
    fn note(&self, problem: Option<Problem>) {
        let mut known = self.problem.lock().unwrap_or_else(PoisonError::into_inner);
        if *known != problem {
            *known = problem;
            (self.wake)();
        }
    }
}

impl Speaker {
    /// A speaker that is off. It calls `wake`, from any thread, when its problem changes.
    pub(crate) fn new(
        program: &'static str,
        is_remote: bool,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let silence = Arc::new(Silence { problem: Mutex::new(None), wake: Box::new(wake) });
        Self { program, is_remote, output: None, silence }
    }

    /// Turns sound on at a volume, or off. Returns whether that is a change.
    pub(crate) fn set_volume(&mut self, volume: Option<Volume>) -> bool {
        let old_volume = self.output.as_ref().map(|output| output.volume);
        match (volume, &mut self.output) {
            (Some(volume), Some(output)) => output.volume = volume,
            (Some(volume), None) => {
                self.output = Some(Output { volume, queue: self.start_thread() })
            }
            (None, _) => {
                self.output = None;
                self.silence.note(None);
            }
        }
        volume != old_volume
    }

    /// Plays the effects of one frame.
    pub(crate) fn play(&self, mut sounds: Vec<&'static Sound>) {
        // Two of a kind at once would only be one that is twice as loud.
        sounds.sort_by_key(|sound| sound.name);
        sounds.dedup();
        if let Some(Output { volume, queue }) = &self.output {
            let _ = queue.try_send(FrameEffects { sounds, volume: *volume, since: Instant::now() });
        }
    }

    /// Why there is no sound, though it is on.
    pub(crate) fn problem(&self) -> Option<Problem> {
        self.output.as_ref()?;
        self.silence.problem.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn start_thread(&self) -> SyncSender<FrameEffects> {
        let (sender, queue) = mpsc::sync_channel(MOST_WAITING);
        let thread = SoundThread {
            program: self.program,
            is_remote: self.is_remote,
            silence: Arc::clone(&self.silence),
            server: None,
            last_attempt: None,
        };
        if let Err(error) = thread::Builder::new().spawn(move || thread.run(&queue)) {
            self.silence.note(Some(no_sound(error)));
        }
        sender
    }
}

struct SoundThread {
    program: &'static str,
    is_remote: bool,
    silence: Arc<Silence>,
    server: Option<SoundServer>,
    last_attempt: Option<Instant>,
}

impl SoundThread {
    fn run(mut self, queue: &Receiver<FrameEffects>) {
        // It connects at once, so that whoever turns sound on learns of a problem there and then.
        let first_problem = self.connect().err();
        self.silence.note(first_problem);
        for effects in queue {
            match self.play(&effects) {
                Err(problem) => self.silence.note(Some(problem)),
                Ok(()) if self.server.is_some() => self.silence.note(None),
                Ok(()) => {}
            }
        }
    }

    fn play(&mut self, effects: &FrameEffects) -> Outcome {
        for _ in 0..TRIES_TO_PLAY {
            self.connect()?;
            if effects.since.elapsed() >= LONGEST_WAIT {
                break;
            }
            let Some(server) = &mut self.server else { break };
            match server.play(&effects.sounds, effects.volume) {
                Ok(()) => break,
                Err(refusal @ ClientError::ServerError(_)) => return Err(problem_of(&refusal)),
                Err(_) => self.server = None,
            }
        }
        Ok(())
    }

    /// Makes an attempt to connect, if one is needed and due.
    fn connect(&mut self) -> Outcome {
        let is_due = self.last_attempt.is_none_or(|last| last.elapsed() >= BETWEEN_ATTEMPTS);
        if self.server.is_none() && is_due {
            self.last_attempt = Some(Instant::now());
            self.server = Some(SoundServer::find(self.program, self.is_remote)?);
        }
        Ok(())
    }
}
