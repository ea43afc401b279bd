//! A lock for file systems that have none, such as NFS with no lock daemon.
//!
//! It is a symbolic link whose text names the machine and the process that hold it. Making one
//! either succeeds or fails, on every file system.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};

/// Nothing tells whether a process on another machine lives, so its link only grows old.
const LONGEST_HOLD: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Debug)]
pub(super) struct Holder(PathBuf);

impl Holder {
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

impl Drop for Holder {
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
