//! Reading files, each up to a limit, and looking through folders.

use std::cmp::Reverse;
use std::fs::{self, DirEntry, File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustix::fs::OFlags;
use xclassics_rules::{Game, Replay};

use crate::base::dates::{is_in_future, seconds};
use crate::base::message;
use crate::base::problem::{Outcome, Problem};
use crate::records::{Entry, read_ttscores};

pub(super) const MEBIBYTE: usize = 1 << 20;
pub(super) const LONGEST_REPLAY: usize = 64 * MEBIBYTE;
pub(super) const REPLAY_ENDING: &str = ".replay";
const LONGEST_NAME_PART: usize = 32;

/// A replay that the user named or chose. What is doubtful in it adds a notice.
pub(crate) fn read_replay<G: Game>(path: &Path, notices: &mut Vec<Problem>) -> Outcome<Replay<G>> {
    let (replay, doubts) = parse_replay(path, &read_named(path, LONGEST_REPLAY)?)?;
    notices.extend(doubts);
    Ok(replay)
}

pub(super) fn parse_replay<G: Game>(
    path: &Path,
    bytes: &[u8],
) -> Outcome<(Replay<G>, Vec<Problem>)> {
    let (replay, doubts) = message::read_replay(bytes).map_err(|error| Problem::at(path, error))?;
    Ok((replay, doubts.iter().map(|doubt| Problem::at(path, doubt)).collect()))
}

pub(crate) fn read_mazes(path: &Path) -> Outcome<String> {
    message::maze_text(&read_named(path, MEBIBYTE)?).map_err(|error| Problem::at(path, error))
}

pub(crate) fn read_old_scores(path: &Path) -> Outcome<Vec<Entry>> {
    let entries = read_ttscores(&read_named(path, MEBIBYTE)?);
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
    // One byte more than the limit shows whether there is too much.
    file.and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::io(path, "cannot read", &error))?;
    if bytes.len() > limit {
        let cause = format!("larger than the limit of {} MiB", limit / MEBIBYTE);
        return Err(Problem::at(path, cause));
    }
    Ok(bytes)
}

/// What is in a folder, if anything can be seen there.
pub(super) fn entries_of(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let listing = fs::read_dir(folder).ok();
    listing.into_iter().flatten().filter_map(Result::ok)
}

pub(super) struct DatedFile {
    pub(super) path: PathBuf,
    /// When it was last changed.
    pub(super) date: SystemTime,
}

/// The regular files in a folder whose names are wanted, the latest first. Those with a date in the
/// future come last.
pub(super) fn latest_first(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<DatedFile> {
    let mut files = Vec::new();
    for entry in entries_of(folder) {
        if is_wanted(&entry.file_name().to_string_lossy())
            && let Some(found) = file_behind(&entry)
            && let Ok(date) = found.modified()
        {
            files.push(DatedFile { path: entry.path(), date });
        }
    }
    files.sort_by_key(|file| (is_in_future(seconds(file.date)), Reverse(file.date)));
    files
}

/// The regular file that an entry is or links to. Asking the entry saves walking its whole path.
pub(super) fn file_behind(entry: &DirEntry) -> Option<fs::Metadata> {
    let own = entry.metadata().ok()?;
    let found = if own.is_symlink() { fs::metadata(entry.path()).ok()? } else { own };
    found.is_file().then_some(found)
}

/// The start of a player's name, with nothing in it that a file's name should not have.
pub(super) fn safe_name(name: &str) -> String {
    let start = name.chars().take(LONGEST_NAME_PART);
    start.map(|character| if character.is_alphanumeric() { character } else { '_' }).collect()
}

/// A [`safe_name`], with a checksum if it had to change, so that no two players share one.
pub(super) fn unique_safe_name(name: &str) -> String {
    let safe = safe_name(name);
    if safe == name { safe } else { format!("{safe}-{:08x}", crc32fast::hash(name.as_bytes())) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_in_its_folder_and_apart_from_others() {
        assert_eq!(unique_safe_name("Zoë"), "Zoë");
        assert!(unique_safe_name("../a b").starts_with("___a_b-"));
        assert_ne!(unique_safe_name("a b"), unique_safe_name("a/b"));
    }
}
