//! Locks. Each is on a file of its own, since replacing the guarded file changes its inode.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::OFlags;
use rustix::io::Errno;

use super::holder::Holder;
use super::write::{share, with_suffix};
use crate::base::problem::{Outcome, Problem};

/// How long a lock may be held with nothing to show for it.
const PATIENCE: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(5);

/// Held until it is dropped or the process dies.
#[derive(Debug)]
pub(super) struct Lock {
    path: PathBuf,
    file: File,
    /// What stands in for the lock where the file system has none.
    holder: Option<Holder>,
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
            Ok(()) => Ok(Some(Self { path, file, holder: None })),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(error) if has_no_locks(&error) => {
                let holder = Holder::try_at(path.with_extension("holder.lock"))?;
                Ok(holder.map(|holder| Self { path, file, holder: Some(holder) }))
            }
            Err(error) => Err(error),
        }
    }

    /// Whether it still keeps others out, which it does not once its file has been removed.
    pub(super) fn is_intact(&self) -> bool {
        let identity = |found: io::Result<fs::Metadata>| found.map(|it| (it.dev(), it.ino())).ok();
        identity(fs::metadata(&self.path)) == identity(self.file.metadata())
            && self.holder.as_ref().is_none_or(Holder::is_intact)
    }

    /// Waits for the lock as long as others are getting their turns, however many they are.
    pub(super) fn wait_on(guarded: &Path) -> Outcome<Self> {
        let version =
            || fs::metadata(guarded).map(|it| (it.ino(), it.mtime(), it.mtime_nsec())).ok();
        let (mut seen, mut since) = (version(), Instant::now());
        loop {
            if let Some(lock) = Self::try_on(guarded)? {
                return Ok(lock);
            }
            let now = version();
            if now != seen {
                (seen, since) = (now, Instant::now());
            } else if since.elapsed() > PATIENCE {
                return Err(Problem::at(guarded, "cannot save: another program holds its lock"));
            }
            thread::sleep(RETRY);
        }
    }

    /// Only for a guarded file that is gone, and whose name will not be used again.
    pub(super) fn remove(self) {
        let _ = fs::remove_file(&self.path);
    }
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
