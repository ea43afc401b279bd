//! Signals, and the alarm by which they and other threads end the loop's sleep.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustix::process::Signal;
use signal_hook::consts::{
    SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
};
use signal_hook::{flag, low_level};

/// Each of these saves the game and ends the program.
const STOPPING: [i32; 8] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
const NO_SIGNAL: usize = 0;
/// Each ring is one byte, and one read takes up to this many.
const RINGS_IN_A_READ: usize = 64;

/// Makes a write past `ulimit -f` fail like any other, rather than kill the process.
pub(crate) fn survive_file_size_limit() {
    // Without the handler, the only loss is the message that says why the write failed.
    let _ = flag::register(SIGXFSZ, Arc::default());
}

/// A source that is ready once its [`Bell`] has been rung, or a signal has asked the program to
/// stop.
pub(crate) struct Alarm {
    ear: UnixStream,
    signal: Arc<AtomicUsize>,
}

/// What another thread rings to end the loop's sleep.
#[derive(Clone)]
pub(crate) struct Bell(Arc<UnixStream>);

impl Bell {
    pub(crate) fn ring(&self) {
        // A full socket is ringing already.
        let _ = (&*self.0).write(&[0]);
    }
}

impl Alarm {
    pub(crate) fn new() -> io::Result<(Self, Bell)> {
        let (ear, bell) = UnixStream::pair()?;
        ear.set_nonblocking(true)?;
        bell.set_nonblocking(true)?;
        let signal = Arc::new(AtomicUsize::new(NO_SIGNAL));
        for number in STOPPING {
            flag::register_usize(number, Arc::clone(&signal), number as usize)?;
            low_level::pipe::register(number, bell.try_clone()?)?;
        }
        Ok((Self { ear, signal }, Bell(Arc::new(bell))))
    }

    pub(crate) fn silence(&self) {
        let _ = (&self.ear).read(&mut [0; RINGS_IN_A_READ]);
    }

    /// Dies of the signal that came, if one did.
    pub(crate) fn obey_signal(&self) {
        obey(&self.signal);
    }

    /// A way for another thread to wait for the same signals.
    pub(super) fn stop_signals(&self) -> io::Result<StopSignals> {
        let (ear, bell) = UnixStream::pair()?;
        for number in STOPPING {
            low_level::pipe::register(number, bell.try_clone()?)?;
        }
        // A signal may have come already.
        if self.has_signal() {
            Bell(Arc::new(bell)).ring();
        }
        Ok(StopSignals { ear, signal: Arc::clone(&self.signal) })
    }

    pub(crate) fn has_signal(&self) -> bool {
        self.signal.load(Ordering::SeqCst) != NO_SIGNAL
    }
}

/// Hears only the signals that ask the program to stop.
pub(super) struct StopSignals {
    ear: UnixStream,
    signal: Arc<AtomicUsize>,
}

impl StopSignals {
    /// Sleeps until such a signal comes.
    pub(super) fn wait(&self) -> Option<Signal> {
        (&self.ear).read_exact(&mut [0]).ok()?;
        Signal::from_named_raw(self.signal.load(Ordering::SeqCst) as i32)
    }

    pub(super) fn obey(&self) {
        obey(&self.signal);
    }
}

/// Dying of the signal lets a shell see why the program ended.
fn obey(signal: &AtomicUsize) {
    let signal = signal.load(Ordering::SeqCst);
    if signal != NO_SIGNAL {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
}

impl AsFd for Alarm {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.ear.as_fd()
    }
}
