//! Replacing a file so that a crash or a full disk leaves the old one or the new one.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use rustix::fs::{Access, Mode};

use super::staging::Staged;
use crate::base::problem::{Outcome, Problem};

const MOST_LINKS: usize = 40;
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
pub(super) enum Unkept {
    /// The file is not ours to change, so trying again is no use.
    Refused(Problem),
    /// It may work later.
    Failed(Problem),
}

impl From<Problem> for Unkept {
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
    let mut staged = Staged::create_in(folder_of(path))?;
    match old {
        Some(old) => take_after(&staged.file, Some(old.uid()), old.gid(), old.mode()),
        None if writers == Writers::Shared => share(&staged.file, path),
        None => {}
    }
    staged.file.write_all(bytes)?;
    staged.file.sync_all()?;
    staged.rename_to(path).map_err(|error| explain(error, folder_of(path)))?;
    // The file is in place even where a directory cannot be synced.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn explain(error: io::Error, folder: &Path) -> io::Error {
    let is_sticky =
        fs::metadata(folder).is_ok_and(|it| Mode::from_raw_mode(it.mode()).contains(Mode::SVTX));
    if is_sticky && error.kind() == ErrorKind::PermissionDenied {
        return io::Error::other("its directory is sticky");
    }
    error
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
