//! The folder of input devices: what in it may be a pad, and when it changes.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use evdevil::bits::{BitSet, BitValue, Word};
use inotify::{Inotify, WatchDescriptor, WatchMask};

use super::guess;

const DEVICES: &str = "/dev/input";
const PARENT: &str = "/dev";
const DESCRIPTIONS: &str = "/sys/class/input";
const BYTES_IN_A_READ: usize = 1024;

pub(super) fn path_of(name: &OsStr) -> PathBuf {
    Path::new(DEVICES).join(name)
}

/// The names of the devices, but for those that the kernel describes as something else. So a
/// keyboard is not even opened, and neither is the time lost that closing a device takes.
pub(super) fn possible_pads() -> impl Iterator<Item = OsString> {
    let listing = fs::read_dir(DEVICES).ok();
    let names = listing.into_iter().flatten().filter_map(Result::ok).map(|entry| entry.file_name());
    names.filter(|name| name.as_encoded_bytes().starts_with(b"event") && may_be_pad(name))
}

fn may_be_pad(name: &OsStr) -> bool {
    match (capabilities(name, "key"), capabilities(name, "abs")) {
        (Some(keys), Some(axes)) => guess::is_pad(&keys, &axes),
        _ => true,
    }
}

/// The kernel writes a set as words in hexadecimal, the highest first.
fn capabilities<V: BitValue>(name: &OsStr, kind: &str) -> Option<BitSet<V>> {
    let path = Path::new(DESCRIPTIONS).join(name).join("device/capabilities").join(kind);
    let text = fs::read_to_string(path).ok()?;
    let mut set = BitSet::new();
    for (word, digits) in set.words_mut().iter_mut().zip(text.split_whitespace().rev()) {
        *word = Word::from_str_radix(digits, 16).unwrap_or_default();
    }
    Some(set)
}

/// A source that is ready when a device has come, or its permissions have changed: the right to
/// read one is given a moment after it appears.
pub(super) struct FolderWatch {
    inotify: Inotify,
    /// The parent is watched only while there is no folder, as on a machine with no input device
    /// yet.
    on_parent: Option<WatchDescriptor>,
}

impl FolderWatch {
    pub(super) fn new() -> Option<Self> {
        let mut watch = Self { inotify: Inotify::init().ok()?, on_parent: None };
        watch.aim();
        Some(watch)
    }

    /// Whether anything has happened since it was last asked.
    pub(super) fn take_change(&mut self) -> bool {
        let mut has_changed = false;
        while self
            .inotify
            .read_events(&mut [0; BYTES_IN_A_READ])
            .is_ok_and(|events| events.count() > 0)
        {
            has_changed = true;
        }
        if has_changed {
            self.aim();
        }
        has_changed
    }

    fn aim(&mut self) {
        let mut watches = self.inotify.watches();
        let changes = WatchMask::CREATE | WatchMask::ATTRIB;
        if watches.add(DEVICES, changes).is_err() {
            self.on_parent = watches.add(PARENT, WatchMask::CREATE).ok();
        }
        // The folder may have come just before its parent was watched, so it is tried again.
        if self.on_parent.is_some()
            && watches.add(DEVICES, changes).is_ok()
            && let Some(parent) = self.on_parent.take()
        {
            let _ = watches.remove(parent);
        }
    }
}

impl AsFd for FolderWatch {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.inotify.as_fd()
    }
}
