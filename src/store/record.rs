//! The file that `--record` names.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::OFlags;

use super::write::{self, Writers};
use crate::base::problem::{Outcome, Problem};

/// Gets the latest game: a file whenever that is saved or ends, and a stream once, at the end.
pub(crate) struct RecordFile {
    path: PathBuf,
    is_stream: bool,
    unwritten: Option<String>,
}

impl RecordFile {
    /// Fails now if writing is bound to fail later, when a whole game would be lost.
    pub(crate) fn new(path: &Path) -> Outcome<Self> {
        // `/dev/stdout` may lead to a file, but that one is open and must not be replaced.
        let is_stream = fs::metadata(path).is_ok_and(|found| !found.is_file())
            || write::links(path)
                .any(|link| link.starts_with("/proc") || link.starts_with("/dev/fd"));
        let check = match is_stream {
            _ if path.is_dir() => Err(ErrorKind::IsADirectory.into()),
            true => write::may_write(path),
            false => write::may_write(&write::folder_of(&write::follow_links(path)).join(".")),
        };
        check.map_err(|error| Problem::io(path, "cannot save", &error))?;
        Ok(Self { path: path.to_owned(), is_stream, unwritten: None })
    }

    pub(super) fn update(&mut self, replay: &str) -> Outcome {
        self.unwritten = Some(replay.to_owned());
        if self.is_stream { Ok(()) } else { self.flush() }
    }

    pub(super) fn flush(&mut self) -> Outcome {
        match &self.unwritten {
            None => {}
            Some(replay) if self.is_stream => pour(&self.path, replay)
                .map_err(|error| Problem::io(&self.path, "cannot save", &error))?,
            Some(replay) => write::replace(&self.path, replay.as_bytes(), Writers::Unlocked)?,
        }
        self.unwritten = None;
        Ok(())
    }
}

fn pour(path: &Path, text: &str) -> io::Result<()> {
    // Opening must not wait for a reader, but writing may wait for a slow one.
    let mut file =
        OpenOptions::new().append(true).custom_flags(OFlags::NONBLOCK.bits() as i32).open(path)?;
    rustix::fs::fcntl_setfl(&file, OFlags::APPEND)?;
    file.write_all(text.as_bytes())
}
