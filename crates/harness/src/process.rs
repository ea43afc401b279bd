//! A child process that does not outlive its owner.

use std::fs::File;
use std::io::{Read, Seek};
use std::ops::{Deref, DerefMut};
use std::process::{Command, ExitStatus, Stdio};

use rustix::process::Signal;

use crate::{Child, wait_for, wait_until};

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
        // Politely, so that Xvfb removes its socket.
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
