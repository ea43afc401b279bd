//! Locks. Each is on a file of its own, since replacing the guarded file changes its inode.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::OFlags;
use rustix::io::Errno;

use super::link_lock::LinkLock;
use super::write::{share, with_suffix};
use crate::base::problem::{Outcome, Problem};

/// How long a lock may be held with nothing to show for it.
const PATIENCE: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(5);

/// A lock that is held until it is dropped or the process dies.
#[derive(Debug)]
pub(super) struct Lock {
    path: PathBuf,
    file: File,
    /// What stands in for the lock where the file system has none.
    link: Option<LinkLock>,
}

impl Lock {
    /// The lock for a file, unless someone has it.
    pub(super) fn try_on(guarded: &Path) -> Outcome<Option<Self>> {
        Self::try_at(with_suffix(guarded, ".lock"))
            .map_err(|error| Problem::io(guarded, "cannot save", &error))
    }

    fn try_at(path: PathBuf) -> io::Result<Option<Self>> {
        let file = open(&path)?;
        match fs2::FileExt::try_lock_exclusive(&file) {
            Ok(()) => Ok(Some(Self { path, file, link: None })),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(error) if has_no_locks(&error) => {
                let link = LinkLock::try_at(path.with_extension("holder.lock"))?;
                Ok(link.map(|link| Self { path, file, link: Some(link) }))
            }
            Err(error) => Err(error),
        }
    }

    /// Whether it still keeps others out, which it does not once its file has been removed.
    pub(super) fn is_intact(&self) -> bool {
        inode_of(fs::metadata(&self.path)) == inode_of(self.file.metadata())
            && self.link.as_ref().is_none_or(LinkLock::is_intact)
    }

    /// Waits for the lock as long as others are getting their turns, however many they are.
    pub(super) fn wait_on(guarded: &Path) -> Outcome<Self> {
        let mut last_version = version_of(guarded);
        let mut last_change = Instant::now();
        loop {
            if let Some(lock) = Self::try_on(guarded)? {
                return Ok(lock);
            }
            let version = version_of(guarded);
            if version != last_version {
                last_version = version;
                last_change = Instant::now();
            } else if last_change.elapsed() > PATIENCE {
                return Err(Problem::at(guarded, "cannot save: another program holds its lock"));
            }
            thread::sleep(RETRY);
        }
    }

    /// Removes the lock's file. This is only for a guarded file that is gone, and whose name will
    /// not be used again.
    pub(super) fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// A file's device and its number there, which together tell it from any other.
fn inode_of(found: io::Result<fs::Metadata>) -> Option<(u64, u64)> {
    let found = found.ok()?;
    Some((found.dev(), found.ino()))
}

/// Something that changes whenever the file is written or replaced.
fn version_of(path: &Path) -> Option<impl PartialEq + use<>> {
    let found = fs::metadata(path).ok()?;
    Some((found.ino(), found.mtime(), found.mtime_nsec()))
}

fn has_no_locks(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::NOLCK | Errno::NOSYS | Errno::OPNOTSUPP))
}

fn open(path: &Path) -> io::Result<File> {
    match File::create_new(path) {
        Ok(file) => {
            share(&file, path);
            Ok(file)
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            let mut options = OpenOptions::new();
            options.read(true).custom_flags((OFlags::NOFOLLOW | OFlags::NONBLOCK).bits() as i32);
            // NFS locks only what is open for writing; elsewhere reading is enough.
            options.clone().write(true).open(path).or_else(|_| options.open(path))
        }
        Err(error) => Err(error),
    }
}
