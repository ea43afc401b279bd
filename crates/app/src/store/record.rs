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

/// This many bytes are enough to find a replay's first line, after any comments.
const BEGINNING_BYTES: usize = 64 * 1024;

/// Where the latest game goes. A file gets it whenever it is saved or ends, and a stream gets it
/// once, at the end.
pub(crate) struct RecordFile {
    path: PathBuf,
    is_stream: bool,
    unwritten: Option<Arc<str>>,
}

impl RecordFile {
    /// Fails now if writing is bound to fail later, when a whole game would be lost, or
    /// if it would destroy something.
    pub(crate) fn new(path: &Path, places: &Places) -> Outcome<Self> {
        let is_stream = is_stream(path);
        let check = if path.is_dir() {
            Err(ErrorKind::IsADirectory.into())
        } else if is_stream {
            write::may_write(path)
        } else {
            // The dot makes the check fail if what should be the folder is a file.
            write::may_write(&write::folder_of(&write::follow_links(path)).join("."))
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
        if !self.is_stream
            && let Some(replay) = &self.unwritten
        {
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
        let Some(replay) = &self.unwritten else { return Ok(()) };
        write_to_stream(&self.path, replay)
            .map_err(|error| Problem::io(&self.path, "cannot save", &error))
    }
}

fn is_stream(path: &Path) -> bool {
    // `/dev/stdout` may lead to a file, but that one is open and must not be replaced.
    let names_an_open_file =
        |link: PathBuf| link.starts_with("/proc") || link.starts_with("/dev/fd");
    fs::metadata(path).is_ok_and(|found| !found.is_file())
        || write::links(path).any(names_an_open_file)
}

/// Only an empty file or an earlier replay makes way for a replay.
fn check_replaceable(path: &Path) -> Outcome {
    let beginning = match read_start(path, BEGINNING_BYTES) {
        Ok(beginning) => beginning,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Err(error) => return Err(Problem::io(path, "left alone", &error)),
    };
    if write::refuse_read_only(path).is_err() || write::may_write(path).is_err() {
        return Err(Problem::at(path, "left alone: it is read-only"));
    }
    if !beginning.is_empty() && !begins_as_replay(&decode(&beginning)) {
        return Err(Problem::at(path, "left alone: it exists, and is not a replay"));
    }
    Ok(())
}

/// Whether a text begins as a replay of any game and version. This is stricter than reading one: a
/// letter that quotes a replay can be watched, but is still a letter.
fn begins_as_replay(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';'));
    let words: Vec<&str> = first.unwrap_or_default().split_whitespace().collect();
    let [_game, kind, version] = words[..] else { return false };
    kind.eq_ignore_ascii_case("replay") && version.parse::<u32>().is_ok()
}

fn write_to_stream(path: &Path, text: &str) -> io::Result<()> {
    // Opening must not wait for a reader, but writing may wait for a slow one.
    let mut file =
        OpenOptions::new().append(true).custom_flags(OFlags::NONBLOCK.bits() as i32).open(path)?;
    rustix::fs::fcntl_setfl(&file, OFlags::APPEND)?;
    file.write_all(text.as_bytes())
}
