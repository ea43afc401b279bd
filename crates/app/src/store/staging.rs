//! The temporary file in which a new version is written before it takes the old one's place.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::fs::OFlags;

use super::folder::entries_of;

const PREFIX: &str = ".xclassics-";
const SUFFIX: &str = ".tmp";
const DIGITS: usize = 32;
/// Where no lock can tell whether its writer lives, a file this old has none.
const LONGEST_WRITE: Duration = Duration::from_secs(600);

/// Its writer holds a lock on it, so one that is not locked was left by a kill.
pub(super) struct Staged {
    pub(super) file: File,
    path: PathBuf,
}

impl Staged {
    /// Also clears away what killed writers left in the folder.
    pub(super) fn create_in(folder: &Path) -> io::Result<Self> {
        sweep(folder);
        loop {
            let path = folder.join(format!("{PREFIX}{:0DIGITS$x}{SUFFIX}", rand::random::<u128>()));
            let staged = Self { file: File::create_new(&path)?, path };
            // Another instance's sweep can come between making the file and locking it.
            let is_taken = try_lock(&staged.file).is_err_and(|it| it == ErrorKind::WouldBlock);
            if !is_taken && staged.file.metadata()?.nlink() > 0 {
                return Ok(staged);
            }
        }
    }

    pub(super) fn rename_to(self, path: &Path) -> io::Result<()> {
        fs::rename(&self.path, path)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn try_lock(file: &File) -> Result<(), ErrorKind> {
    fs2::FileExt::try_lock_exclusive(file).map_err(|error| error.kind())
}

fn is_staged(name: &str) -> bool {
    let middle = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
    middle.is_some_and(|it| it.len() == DIGITS && it.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

fn sweep(folder: &Path) {
    for entry in entries_of(folder).filter(|it| it.file_name().to_str().is_some_and(is_staged)) {
        let flags = (OFlags::NOFOLLOW | OFlags::NONBLOCK).bits() as i32;
        let file = OpenOptions::new().read(true).custom_flags(flags).open(entry.path());
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_abandoned = match file.as_ref().map_err(io::Error::kind).and_then(try_lock) {
            Ok(()) => true,
            Err(ErrorKind::WouldBlock) => false,
            Err(_) => age() > Some(LONGEST_WRITE),
        };
        if is_abandoned {
            let _ = fs::remove_file(entry.path());
        }
    }
}
