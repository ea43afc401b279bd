//! Standard output and standard error. `println!` would panic when either is closed.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::path::Path;

use super::text::printable;
use crate::base::problem::{Outcome, Problem};

/// One line on standard error.
pub(crate) fn say(program: &str, message: impl Display) {
    let line = printable(&format!("{program}: {message}")) + "\n";
    // There is nowhere left to report a failure.
    let _ = io::stderr().write_all(line.as_bytes());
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
