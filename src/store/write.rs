//! Replacing a file so that a crash or a full disk leaves the old one or the new one.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use rustix::fs::{Access, Mode};

use crate::base::problem::{Outcome, Problem};

const MOST_LINKS: usize = 40;
const READ_AND_WRITE: u32 = 0o666;

/// Who else may write a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Writers {
    /// Other processes of this user, at any time. The last one wins.
    Unlocked,
    /// Nobody, since we hold its lock.
    Locked,
    /// Whoever can write its directory, once they hold its lock.
    Shared,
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

pub(super) fn replace(path: &Path, bytes: &[u8], writers: Writers) -> Outcome {
    let written = match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("not a regular file")),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        old => swap(&follow_links(path), old.ok(), bytes, writers),
    };
    written.map_err(|error| Problem::io(path, "cannot save", &error))
}

fn swap(path: &Path, old: Option<Metadata>, bytes: &[u8], writers: Writers) -> io::Result<()> {
    // Under a lock one name will do, and what a killed writer left is then cleared by the next.
    let staged = match writers {
        Writers::Unlocked => with_suffix(path, &format!(".{}.new", std::process::id())),
        Writers::Locked | Writers::Shared => with_suffix(path, ".new"),
    };
    let _ = fs::remove_file(&staged);
    let mut file = File::create_new(&staged)?;
    match old {
        Some(old) => take_after(&file, Some(old.uid()), old.gid(), old.mode()),
        None if writers == Writers::Shared => share(&file, path),
        None => {}
    }
    let swapped = file
        .write_all(bytes)
        .and_then(|()| file.sync_all())
        .and_then(|()| fs::rename(&staged, path));
    if let Err(error) = swapped {
        let _ = fs::remove_file(&staged);
        return Err(explain(error, folder_of(path)));
    }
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
