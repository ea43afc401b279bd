//! A lock for file systems that have none, such as NFS with no lock daemon.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};

/// Nothing tells whether a process on another machine lives, so its link only grows old.
const LONGEST_HOLD: Duration = Duration::from_secs(24 * 60 * 60);

/// A symbolic link whose text names the machine and the process that hold it. Making one either
/// succeeds or fails, on every file system.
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

    pub(super) fn is_intact(&self) -> bool {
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
    local_holder(link).is_some_and(has_died) || age_of(link).is_some_and(|age| age > LONGEST_HOLD)
}

/// The process that a link names, if that is on this machine.
fn local_holder(link: &Path) -> Option<Pid> {
    let text = fs::read_link(link).ok()?;
    let (host, id) = text.to_str()?.rsplit_once(':')?;
    let id: i32 = id.parse().ok()?;
    if id > 0 && host == machine() { Pid::from_raw(id) } else { None }
}

fn has_died(process: Pid) -> bool {
    test_kill_process(process) == Err(Errno::SRCH)
}

fn age_of(link: &Path) -> Option<Duration> {
    let made = link.symlink_metadata().ok()?.modified().ok()?;
    made.elapsed().ok()
}
