//! A child process, whatever its streams lead to.

use std::fs;
use std::process::{self, Command, ExitStatus};

use rustix::process::{Pid, Signal, kill_process};

const HOW_TO_GET_TOOLS: &str = "tests/run installs what the tests need, and .ci/run the rest";

/// Whoever owns it must end it.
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
