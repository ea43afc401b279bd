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
pub(super) enum Notice {
    Resized,
    /// Ctrl-Z.
    Suspend,
    /// After a stop, in which anything may have happened to the terminal.
    Continued,
}

const SIGNALS: [(i32, Notice); 3] =
    [(SIGWINCH, Notice::Resized), (SIGTSTP, Notice::Suspend), (SIGCONT, Notice::Continued)];

/// Can be read when one of the signals has come.
pub(super) struct Job {
    ear: UnixStream,
    flags: Vec<(Arc<AtomicBool>, Notice)>,
}

impl Job {
    pub(super) fn new() -> io::Result<Self> {
        let (ear, bell) = UnixStream::pair()?;
        ear.set_nonblocking(true)?;
        let mut flags = Vec::new();
        for (signal, notice) in SIGNALS {
            let has_come = Arc::default();
            flag::register(signal, Arc::clone(&has_come))?;
            low_level::pipe::register(signal, bell.try_clone()?)?;
            flags.push((has_come, notice));
        }
        Ok(Self { ear, flags })
    }

    pub(super) fn take_notices(&self) -> Vec<Notice> {
        let _ = (&self.ear).read(&mut [0; 64]);
        let come = self.flags.iter().filter(|(has_come, _)| has_come.swap(false, Ordering::SeqCst));
        come.map(|&(_, notice)| notice).collect()
    }

    /// Under `ssh -t` or `xterm -e` there is no shell that could bring a stopped job back.
    pub(super) fn can_be_suspended() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    /// Sends it to the whole job, as the kernel does for a key.
    pub(super) fn signal(signal: Signal) {
        let _ = kill_current_process_group(signal);
    }

    /// Returns when the job is continued.
    pub(super) fn suspend(&self) {
        let _ = low_level::emulate_default_handler(SIGTSTP);
        // What the signals of the meantime ask for is done anyway, in taking the terminal again.
        self.take_notices();
    }
}

impl AsFd for Job {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.ear.as_fd()
    }
}
