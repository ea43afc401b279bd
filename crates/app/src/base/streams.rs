//! Standard output and standard error. `println!` would panic when either is closed.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::text::printable;
use crate::base::problem::{Outcome, Problem};

/// Writes one line on standard error.
pub(crate) fn say(program: &str, message: impl Display) {
    let line = printable(&format!("{program}: {message}")) + "\n";
    match held_lines().as_mut() {
        Some(held) => held.push_str(&line),
        None => write_error(&line),
    }
}

fn write_error(text: &str) {
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// What has been said since a [`StderrBuffer`] was made, or `None` while there is no such buffer.
fn held_lines() -> MutexGuard<'static, Option<String>> {
    static HELD: Mutex<Option<String>> = Mutex::new(None);
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds back all that is said until it is dropped, so that no line spoils a terminal's picture.
pub(crate) struct StderrBuffer(());

impl StderrBuffer {
    pub(crate) fn new() -> Self {
        held_lines().get_or_insert_default();
        Self(())
    }
}

impl Drop for StderrBuffer {
    fn drop(&mut self) {
        let held = held_lines().take();
        write_error(&held.unwrap_or_default());
    }
}

/// Writes to standard output. A reader that has had enough, as `head` has, is no failure.
pub(crate) fn print(
    write: impl FnOnce(&mut BufWriter<StdoutLock<'_>>) -> io::Result<()>,
) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Problem::io(Path::new("standard output"), "cannot write", &error))
        }
        _ => Ok(()),
    }
}
