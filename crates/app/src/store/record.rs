//! The file that `--record` names.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustix::fs::OFlags;

use super::files::read_start;
use super::places::Places;
use super::write::{self, Writers};
use crate::base::problem::{Outcome, Problem};
use crate::base::text::decode;

/// Enough of a file to find its first line, after any comments.
const BEGINNING: usize = 1 << 16;

/// Gets the latest game: a file whenever that is saved or ends, and a stream once, at the end.
pub(crate) struct RecordFile {
    path: PathBuf,
    is_stream: bool,
    unwritten: Option<Arc<str>>,
}

impl RecordFile {
    /// Fails now if writing is bound to fail later, when a whole game would be lost, or
    /// if it would destroy something.
    pub(crate) fn new(path: &Path, places: &Places) -> Outcome<Self> {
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
        if !is_stream && path.exists() {
            if places.contains(path) {
                return Err(Problem::at(path, "left alone: it is one of the games' own files"));
            }
            check_replaceable(path)?;
        }
        Ok(Self { path: path.to_owned(), is_stream, unwritten: None })
    }

    pub(super) fn update(&mut self, replay: &Arc<str>) {
        self.unwritten = Some(Arc::clone(replay));
    }

    /// Brings a file up to date. A stream waits for [`close`](Self::close).
    pub(super) fn flush(&mut self) -> Outcome {
        if let (Some(replay), false) = (&self.unwritten, self.is_stream) {
            // Something else may have been put there since the start.
            check_replaceable(&self.path)?;
            write::replace(&self.path, replay.as_bytes(), Writers::Owner)?;
            self.unwritten = None;
        }
        Ok(())
    }

    /// It takes as long as the reader of a stream does.
    pub(crate) fn close(mut self) -> Outcome {
        self.flush()?;
        let poured = self.unwritten.map_or(Ok(()), |replay| pour(&self.path, &replay));
        poured.map_err(|error| Problem::io(&self.path, "cannot save", &error))
    }
}

/// Only an empty file or an earlier replay makes way for a replay.
fn check_replaceable(path: &Path) -> Outcome {
    let beginning = match read_start(path, BEGINNING) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        read => read.map_err(|error| Problem::io(path, "left alone", &error))?,
    };
    if write::refuse_read_only(path).is_err() || write::may_write(path).is_err() {
        return Err(Problem::at(path, "left alone: it is read-only"));
    }
    if !beginning.is_empty() && !begins_as_replay(&decode(&beginning)) {
        return Err(Problem::at(path, "left alone: it exists, and is not a replay"));
    }
    Ok(())
}

/// Of any game and version. This is stricter than reading one: a letter that quotes a replay can
/// be watched, but is still a letter.
fn begins_as_replay(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|it| !it.is_empty() && !it.starts_with(';'));
    let words: Vec<&str> = first.unwrap_or_default().split_whitespace().collect();
    matches!(words[..], [_, kind, version]
        if kind.eq_ignore_ascii_case("replay") && version.parse::<u32>().is_ok())
}

fn pour(path: &Path, text: &str) -> io::Result<()> {
    // Opening must not wait for a reader, but writing may wait for a slow one.
    let mut file =
        OpenOptions::new().append(true).custom_flags(OFlags::NONBLOCK.bits() as i32).open(path)?;
    rustix::fs::fcntl_setfl(&file, OFlags::APPEND)?;
    file.write_all(text.as_bytes())
}
