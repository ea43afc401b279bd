//! Sees to it that a signal saves the game and ends the program, whatever that is blocked on.
//!
//! Only the main thread has the game as it stands. So the watchdog does not save anything: it
//! breaks the connections on which that thread can be stuck, and lets it take its usual way out.

use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::net::{Shutdown, shutdown};
use rustix::process::{Signal, getpid, kill_process};
use rustix::stdio::{dup2_stderr, dup2_stdout};

use super::signals::StopSignals;

/// How long a server or a reader may keep the program waiting after a signal.
const GRACE: Duration = Duration::from_millis(500);
/// A disk that has not taken the game by then never will.
const LONGEST_STORING: Duration = Duration::from_secs(20);

/// Its thread sleeps until a signal comes. Dropping it says that the game has been stored.
pub(super) struct Watchdog {
    connections: Arc<Mutex<Vec<OwnedFd>>>,
    /// Nothing is ever sent. The thread only notices when this is dropped.
    _is_storing: Sender<()>,
}

impl Watchdog {
    /// `connections` are those of the front end.
    pub(super) fn start(stop: StopSignals, connections: &[impl AsFd]) -> io::Result<Self> {
        let copies = connections.iter().map(|connection| connection.as_fd().try_clone_to_owned());
        let connections = Arc::new(Mutex::new(copies.collect::<io::Result<Vec<OwnedFd>>>()?));
        let watched = Arc::clone(&connections);
        let (is_storing, stored) = mpsc::channel();
        thread::Builder::new().spawn(move || watch(&stop, &watched, &stored))?;
        Ok(Self { connections, _is_storing: is_storing })
    }

    /// Closes its copies of the connections, which would keep a window open.
    pub(super) fn forget_connections(&self) {
        if let Ok(mut connections) = self.connections.lock() {
            connections.clear();
        }
    }
}

fn watch(stop: &StopSignals, connections: &Mutex<Vec<OwnedFd>>, stored: &Receiver<()>) {
    let Some(signal) = stop.wait() else { return };
    let began = Instant::now();
    while stored.recv_timeout(GRACE) == Err(RecvTimeoutError::Timeout)
        && began.elapsed() < LONGEST_STORING
    {
        if let Ok(connections) = connections.lock() {
            for connection in connections.iter() {
                let _ = shutdown(connection, Shutdown::Both);
            }
        }
        let _ = discard_stuck_output(signal);
    }
    // This leaves time for the last messages, and for `--record` to a pipe.
    thread::sleep(GRACE);
    stop.obey();
}

/// Points a standard stream that takes no more at `/dev/null`. A write that is stuck on it begins
/// again when the signal interrupts it, and then goes there.
fn discard_stuck_output(signal: Signal) -> io::Result<()> {
    let null = File::options().write(true).open("/dev/null")?;
    if is_full(io::stdout().as_fd()) {
        dup2_stdout(&null)?;
    }
    if is_full(io::stderr().as_fd()) {
        dup2_stderr(&null)?;
    }
    Ok(kill_process(getpid(), signal)?)
}

fn is_full(stream: BorrowedFd<'_>) -> bool {
    let mut streams = [PollFd::from_borrowed_fd(stream, PollFlags::OUT)];
    poll(&mut streams, Some(&Timespec::default())) == Ok(0)
}
