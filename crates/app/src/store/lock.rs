//! Locks. Each is on a file of its own, since replacing the guarded file changes its inode.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use rustix::fs::OFlags;
use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};

use super::write::{share, with_suffix};
use crate::base::problem::{Outcome, Problem};

/// How long a lock may be held with nothing to show for it.
const PATIENCE: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(5);
/// Nothing tells whether a process on another machine lives, so its link only grows old.
const LONGEST_HOLD: Duration = Duration::from_secs(24 * 60 * 60);

/// Held until it is dropped or the process dies.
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
        let identity = |found: io::Result<fs::Metadata>| found.map(|it| (it.dev(), it.ino())).ok();
        identity(fs::metadata(&self.path)) == identity(self.file.metadata())
            && self.link.as_ref().is_none_or(LinkLock::is_intact)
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

/// A lock for file systems that have none, such as NFS with no lock daemon. It is a symbolic link
/// whose text names the machine and the process. Making one succeeds or fails, on every file system.
#[derive(Debug)]
pub(super) struct LinkLock(PathBuf);

impl LinkLock {
    /// Makes the link, unless a living process has made it.
    pub(super) fn try_at(link: PathBuf) -> io::Result<Option<Self>> {
        if is_abandoned(&link) {
            let _ = fs::remove_file(&link);
        }
        match symlink(own_name(), &link) {
            Ok(()) => Ok(Some(Self(link))),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn is_intact(&self) -> bool {
        fs::read_link(&self.0).is_ok_and(|text| text.as_os_str() == own_name().as_str())
    }
}

impl Drop for LinkLock {
    fn drop(&mut self) {
        if self.is_intact() {
            let _ = fs::remove_file(&self.0);
        }
    }
}

fn machine() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}

fn own_name() -> String {
    format!("{}:{}", machine(), std::process::id())
}

fn is_abandoned(link: &Path) -> bool {
    let local_process = || {
        let text = fs::read_link(link).ok()?;
        let (host, id) = text.to_str()?.rsplit_once(':')?;
        Pid::from_raw(id.parse().ok().filter(|&id: &i32| id > 0 && host == machine())?)
    };
    let age = || link.symlink_metadata().ok()?.modified().ok()?.elapsed().ok();
    local_process().is_some_and(|process| test_kill_process(process) == Err(Errno::SRCH))
        || age() > Some(LONGEST_HOLD)
}
