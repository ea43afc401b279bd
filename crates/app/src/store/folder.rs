//! Looking through a folder.

use std::cmp::Reverse;
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(super) fn unique_name(prefix: &str, extension: &str) -> String {
    format!("{prefix}-{:08x}.{extension}", rand::random::<u32>())
}

/// What is in a folder, if anything can be seen there.
pub(super) fn entries_of(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// The regular files in a folder whose names are wanted, each with its date, the latest first.
pub(super) fn latest_first(
    folder: &Path,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<(PathBuf, SystemTime)> {
    let dated = |entry: DirEntry| {
        let found = file_behind(&entry)?;
        Some((entry.path(), found.modified().ok()?))
    };
    let wanted = entries_of(folder).filter(|it| is_wanted(&it.file_name().to_string_lossy()));
    let mut files: Vec<(PathBuf, SystemTime)> = wanted.filter_map(dated).collect();
    files.sort_by_key(|&(_, date)| Reverse(date));
    files
}

/// The regular file that an entry is or links to. Asking the entry saves walking its whole path.
pub(super) fn file_behind(entry: &DirEntry) -> Option<fs::Metadata> {
    let own = entry.metadata().ok()?;
    let found = if own.is_symlink() { fs::metadata(entry.path()).ok()? } else { own };
    found.is_file().then_some(found)
}

/// In seconds since 1970.
pub(super) fn seconds(time: SystemTime) -> i64 {
    jiff::Timestamp::try_from(time).map_or(0, jiff::Timestamp::as_second)
}
