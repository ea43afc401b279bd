//! Reading files, each up to a limit.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use rustix::fs::OFlags;
use xclassics_rules::{Game, Replay};

use crate::base::message;
use crate::base::problem::{Outcome, Problem};
use crate::model::scores::{self, Entry};

pub(super) const MEBIBYTE: usize = 1 << 20;
pub(super) const LONGEST_REPLAY: usize = 64 * MEBIBYTE;

pub(crate) fn read_replay<G: Game>(path: &Path) -> Outcome<Replay<G>> {
    message::read_replay(&read_named(path, LONGEST_REPLAY)?)
        .map_err(|error| Problem::at(path, error))
}

/// A file of mazes that the user named.
pub(crate) fn read_text(path: &Path) -> Outcome<String> {
    message::maze_text(&read_named(path, MEBIBYTE)?).map_err(|error| Problem::at(path, error))
}

pub(crate) fn read_old_scores(path: &Path) -> Outcome<Vec<Entry>> {
    let entries = scores::read_ttscores(&read_named(path, MEBIBYTE)?);
    entries.map_err(|cause| Problem::at(path, format!("not a ttscores file: {cause}")))
}

/// A file that the user named for reading, which may well be a pipe.
fn read_named(path: &Path, limit: usize) -> Outcome<Vec<u8>> {
    read_limited(path, File::open(path), limit)
}

/// A file that the program keeps, or `None` if there is none. A pipe there cannot hold it up.
pub(super) fn read_kept(path: &Path, limit: usize) -> Outcome<Option<Vec<u8>>> {
    match open_kept(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        file => read_limited(path, file, limit).map(Some),
    }
}

/// The first `length` bytes of a file, or all of a shorter one.
pub(super) fn read_start(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    open_kept(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn open_kept(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).custom_flags(OFlags::NONBLOCK.bits() as i32).open(path)
}

fn read_limited(path: &Path, file: io::Result<File>, limit: usize) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = file.and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Problem::io(path, "cannot read", &error))? > limit {
        return Err(Problem::at(
            path,
            format!("larger than the limit of {} MiB", limit / MEBIBYTE),
        ));
    }
    Ok(bytes)
}
