//! The signals by which a terminal and a shell talk to a job.

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGTSTP, SIGWINCH};
use signal_hook::{flag, low_level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JobSignal {
    Resized,
    /// The player has pressed Ctrl-Z.
    Suspend,
    /// The job goes on after a stop, in which anything may have happened to the terminal.
    Continued,
}

const SIGNALS: [(i32, JobSignal); 3] = [
    (SIGWINCH, JobSignal::Resized),
    (SIGTSTP, JobSignal::Suspend),
    (SIGCONT, JobSignal::Continued),
];

/// Each signal is one byte, and one read takes up to this many.
const SIGNALS_IN_A_READ: usize = 64;

/// A source that is ready when one of the signals has come.
pub(super) struct Job {
    ear: UnixStream,
    flags: Vec<(Arc<AtomicBool>, JobSignal)>,
}

impl Job {
    pub(super) fn new() -> io::Result<Self> {
        let (ear, bell) = UnixStream::pair()?;
        ear.set_nonblocking(true)?;
        let mut flags = Vec::new();
        for (signal, job_signal) in SIGNALS {
            let has_come = Arc::default();
            flag::register(signal, Arc::clone(&has_come))?;
            low_level::pipe::register(signal, bell.try_clone()?)?;
            flags.push((has_come, job_signal));
        }
        Ok(Self { ear, flags })
    }

    pub(super) fn take_signals(&self) -> Vec<JobSignal> {
        let _ = (&self.ear).read(&mut [0; SIGNALS_IN_A_READ]);
        let mut signals = Vec::new();
        for (has_come, job_signal) in &self.flags {
            if has_come.swap(false, Ordering::SeqCst) {
                signals.push(*job_signal);
            }
        }
        signals
    }

    /// Under `ssh -t` or `xterm -e` there is no shell that could bring a stopped job back.
    pub(super) fn can_be_suspended() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    /// Sends a signal to the whole job, as the kernel does for a key.
    pub(super) fn signal(signal: Signal) {
        let _ = kill_current_process_group(signal);
    }

    /// Returns when the job is continued.
    pub(super) fn suspend(&self) {
        let _ = low_level::emulate_default_handler(SIGTSTP);
        // What the signals of the meantime ask for is done anyway, in taking the terminal again.
        self.take_signals();
    }
}

impl AsFd for Job {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.ear.as_fd()
    }
}
