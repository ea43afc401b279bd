//! Replacing a file so that a crash or a full disk leaves the old one or the new one.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use atomic_write_file::unix::OpenOptionsExt;
use rustix::fs::Access;
use rustix::process::geteuid;

use crate::base::problem::{Outcome, Problem};

const MOST_LINKS: usize = 40;
const STICKY: u32 = 0o1000;
const READ_AND_WRITE: u32 = 0o666;

/// Who may write a new file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Writers {
    Owner,
    /// Whoever can write its directory.
    Shared,
}

/// Why something was not written.
#[derive(Debug)]
pub(super) enum WriteError {
    /// The file is not ours to change, so trying again is no use.
    Refused(Problem),
    /// It may work later.
    Failed(Problem),
}

impl From<Problem> for WriteError {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

/// A path, and each that its symlinks lead on to, even if nothing is at the last.
pub(super) fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |link: &PathBuf| fs::read_link(link).ok().map(|target| folder_of(link).join(target));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS)
}

pub(super) fn follow_links(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}

pub(super) fn may_write(path: &Path) -> io::Result<()> {
    Ok(rustix::fs::access(path, Access::WRITE_OK)?)
}

/// Renaming would replace even a read-only file, and root could write one, so the mode is asked.
pub(super) fn refuse_read_only(path: &Path) -> Outcome {
    match fs::metadata(path) {
        Ok(found) if found.permissions().readonly() => Err(Problem::at(path, "it is read-only")),
        _ => Ok(()),
    }
}

pub(super) fn replace(path: &Path, bytes: &[u8], writers: Writers) -> Outcome {
    let written = match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("not a regular file")),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        old => swap(&follow_links(path), old.ok(), bytes, writers),
    };
    written.map_err(|error| Problem::io(path, "cannot save", &error))
}

fn swap(path: &Path, old: Option<Metadata>, bytes: &[u8], writers: Writers) -> io::Result<()> {
    if old.as_ref().is_some_and(|old| is_stuck(old, folder_of(path))) {
        return Err(io::Error::other("its directory is sticky"));
    }
    // The library would give the group up with the owner, where only the group may be kept.
    let mut new =
        AtomicWriteFile::options().preserve_owner(false).preserve_mode(false).open(path)?;
    match old {
        Some(old) => take_after(&new, Some(old.uid()), old.gid(), old.mode()),
        None if writers == Writers::Shared => share(&new, path),
        None => {}
    }
    new.write_all(bytes)?;
    new.commit()
}

/// In a sticky folder, only root and the two owners may replace a file.
fn is_stuck(file: &Metadata, folder: &Path) -> bool {
    fs::metadata(folder).is_ok_and(|folder| {
        folder.mode() & STICKY != 0 && ![0, file.uid(), folder.uid()].contains(&geteuid().as_raw())
    })
}

/// Opens a new file to the same people as its directory.
pub(super) fn share(file: &File, path: &Path) {
    if let Ok(folder) = fs::metadata(folder_of(path)) {
        take_after(file, None, folder.gid(), folder.mode() & READ_AND_WRITE);
    }
}

/// Each of these is kept where that is permitted, and where the file system has it.
fn take_after(file: &File, owner: Option<u32>, group: u32, mode: u32) {
    let _ = fchown(file, owner, Some(group)).or_else(|_| fchown(file, None, Some(group)));
    let _ = file.set_permissions(Permissions::from_mode(mode));
}

/// Renames a damaged file to a name that nothing has, and says so.
pub(super) fn set_aside(path: &Path, cause: Problem) -> Outcome<Problem> {
    let names = (1..u32::MAX).map(|number| with_suffix(path, &format!(".damaged-{number}")));
    let aside = names.into_iter().find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    match fs::rename(path, &aside) {
        Ok(()) => {
            Ok(cause
                .so(format!("set aside as {}", aside.file_name().unwrap_or_default().display())))
        }
        Err(_) => Err(cause.so("it cannot be set aside, and is left alone")),
    }
}
