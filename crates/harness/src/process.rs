//! A child process that does not outlive its owner.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::ops::{Deref, DerefMut};
use std::process::{self, Command, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::{wait_for, wait_until};

const HOW_TO_GET_TOOLS: &str = "tests/run installs what the tests need, and .ci/release the rest";

/// A child process, whatever its streams lead to. Whoever owns it must end it.
pub struct Child(process::Child);

impl Child {
    pub(crate) fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| {
            panic!("cannot run {:?}: {error}; {HOW_TO_GET_TOOLS}", command.get_program())
        }))
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Sends it a signal.
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    /// One of its files under `/proc`.
    pub fn kernel_says(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.id())).unwrap()
    }

    /// Whether a signal has stopped it.
    pub fn is_stopped(&self) -> bool {
        self.kernel_says("status").contains("T (stopped)")
    }

    /// Whether it has not yet ended.
    pub fn is_running(&mut self) -> bool {
        self.status().is_none()
    }

    pub(crate) fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().unwrap()
    }

    /// Ends it with a signal, even if it is stopped, and waits for that.
    pub(crate) fn end(&mut self, signal: Signal) {
        if self.is_running() {
            self.signal(signal);
            self.signal(Signal::CONT);
            let _ = self.0.wait();
        }
    }
}

/// A running program. Its output goes to files, so that it never blocks.
pub struct Process {
    child: Child,
    stdout: File,
    stderr: File,
}

/// How a program ended.
#[derive(Debug)]
pub struct Ended {
    /// Its exit status.
    pub status: ExitStatus,
    /// All of its standard output.
    pub stdout: String,
    /// All of its standard error.
    pub stderr: String,
}

impl Ended {
    /// Its output, once it is known to have succeeded without a word of complaint.
    #[track_caller]
    pub fn cleanly(self) -> String {
        assert!(self.status.success() && self.stderr.is_empty(), "{self:?}");
        self.stdout
    }

    /// Checks that it ended with this status and one line, which has these words in it.
    #[track_caller]
    pub fn saying(&self, code: i32, words: &str) {
        let is_so = self.stderr.lines().count() == 1 && self.stderr.contains(words);
        assert!(is_so && self.status.code() == Some(code), "wanted {code} and {words:?}: {self:?}");
    }
}

impl Process {
    /// Starts a command.
    pub fn start(command: &mut Command) -> Self {
        let [stdout, stderr] = [(); 2].map(|()| {
            let file = tempfile::tempfile().unwrap();
            rustix::fs::fcntl_setfl(&file, rustix::fs::OFlags::APPEND).unwrap();
            file
        });
        command.stdin(Stdio::null()).stdout(stdout.try_clone().unwrap());
        let child = Child::start(command.stderr(stderr.try_clone().unwrap()));
        Self { child, stdout, stderr }
    }

    /// Runs a command to its end.
    pub fn run(command: &mut Command) -> Ended {
        Self::start(command).wait()
    }

    /// Stops it, and waits until it has stopped.
    pub fn suspend(&self) {
        self.signal(Signal::STOP);
        wait_until("the process to stop", || self.is_stopped());
    }

    /// Its standard output so far.
    pub fn stdout(&self) -> String {
        contents(&self.stdout)
    }

    /// Its standard error so far.
    pub fn stderr(&self) -> String {
        contents(&self.stderr)
    }

    /// Waits for its end.
    #[track_caller]
    pub fn wait(&mut self) -> Ended {
        let status = wait_for("the process to end", || self.status());
        Ended { status, stdout: self.stdout(), stderr: self.stderr() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The signal is a polite one, so that Xvfb removes its socket.
        self.end(Signal::TERM);
    }
}

impl Deref for Process {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.child
    }
}

impl DerefMut for Process {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.child
    }
}

fn contents(mut file: &File) -> String {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}
