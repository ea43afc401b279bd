//! Replacing a file so that a crash or a full disk leaves the old one or the new one.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use rustix::fs::Access;
use rustix::process::geteuid;
use tempfile::NamedTempFile;

use crate::base::problem::{Outcome, Problem};

const MOST_LINKS: usize = 40;
const STICKY: u32 = 0o1000;
const ROOT: u32 = 0;
const READ_AND_WRITE: u32 = 0o666;
/// A draft has nothing of its file's name, so one that a kill leaves behind is never listed.
const DRAFT_PREFIX: &str = ".xclassics-";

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

/// Whether nothing has this name, not even a link that leads nowhere.
pub(super) fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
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
    let written = swap(&follow_links(path), bytes, writers);
    written.map_err(|error| Problem::io(path, "cannot save", &error))
}

fn swap(path: &Path, bytes: &[u8], writers: Writers) -> io::Result<()> {
    let draft = DraftFile::to_replace(path, writers)?;
    draft.file().write_all(bytes)?;
    draft.finish()?.name(path)
}

/// A hidden file that is being written. It is removed when it is dropped.
pub(super) struct DraftFile(NamedTempFile);

impl DraftFile {
    pub(super) fn in_folder(folder: &Path) -> io::Result<Self> {
        // The library's own way to open it would ignore the umask, and put a path in each error.
        let open = |path: &Path| File::create_new(path);
        tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, open).map(Self)
    }

    /// A draft beside `path`, with the owner and the mode of the file that is there.
    pub(super) fn to_replace(path: &Path, writers: Writers) -> io::Result<Self> {
        let folder = folder_of(path);
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => Err(io::Error::other("not a regular file")),
            Ok(old) if is_stuck(&old, folder) => Err(io::Error::other("its directory is sticky")),
            Ok(old) => {
                let draft = Self::in_folder(folder)?;
                set_ownership(draft.file(), Some(old.uid()), old.gid(), old.mode());
                Ok(draft)
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let draft = Self::in_folder(folder)?;
                if writers == Writers::Shared {
                    share(draft.file(), path);
                }
                Ok(draft)
            }
            Err(error) => Err(error),
        }
    }

    pub(super) fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Waits until all of it is on the disk.
    pub(super) fn finish(self) -> io::Result<FinishedDraft> {
        self.file().sync_all()?;
        Ok(FinishedDraft(self.0))
    }
}

/// A draft that is whole, and lacks only its name.
pub(super) struct FinishedDraft(NamedTempFile);

impl FinishedDraft {
    /// Gives it its name. Whatever had that name is replaced.
    pub(super) fn name(self, path: &Path) -> io::Result<()> {
        self.0.persist(path)?;
        // The file is written by now, even on a network mount whose folders cannot be synced.
        let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// In a sticky folder, only root and the two owners may replace a file.
fn is_stuck(file: &Metadata, folder: &Path) -> bool {
    let Ok(folder) = fs::metadata(folder) else { return false };
    let is_sticky = folder.mode() & STICKY != 0;
    is_sticky && ![ROOT, file.uid(), folder.uid()].contains(&geteuid().as_raw())
}

/// Opens a new file to the same people as its directory.
pub(super) fn share(file: &File, path: &Path) {
    if let Ok(folder) = fs::metadata(folder_of(path)) {
        set_ownership(file, None, folder.gid(), folder.mode() & READ_AND_WRITE);
    }
}

/// Gives a file an owner, a group and a mode, each where that is permitted and the file system has
/// it.
fn set_ownership(file: &File, owner: Option<u32>, group: u32, mode: u32) {
    if fchown(file, owner, Some(group)).is_err() {
        let _ = fchown(file, None, Some(group));
    }
    let _ = file.set_permissions(Permissions::from_mode(mode));
}

/// Renames a damaged file to a name that nothing has. Either way, the result has the cause and
/// what became of the file.
pub(super) fn set_aside(path: &Path, cause: Problem) -> Outcome<Problem> {
    let mut names = (1..u32::MAX).map(|number| with_suffix(path, &format!(".damaged-{number}")));
    let aside = names.find(|name| is_free(name)).unwrap_or_default();
    if fs::rename(path, &aside).is_err() {
        return Err(cause.so("it cannot be set aside, and is left alone"));
    }
    let name = aside.file_name().unwrap_or_default();
    Ok(cause.so(format!("set aside as {}", name.display())))
}
