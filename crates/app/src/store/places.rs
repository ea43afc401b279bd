//! Where the files live.

use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use directories::{BaseDirs, UserDirs};

use super::write;
use crate::base::problem::{Outcome, Problem};

const FOLDER: &str = "xclassics";
const SETTINGS_FILE: &str = "config.toml";
/// The XDG specification asks this of every folder that a program has to make.
const OWNER_ONLY: u32 = 0o700;

#[derive(Clone, Debug)]
pub(crate) struct Places {
    /// An account that has no home has no folders.
    folders: Option<Folders>,
}

#[derive(Clone, Debug)]
struct Folders {
    home: PathBuf,
    config: PathBuf,
    data: PathBuf,
}

impl Places {
    /// The places that the environment names.
    pub(crate) fn find() -> Self {
        match BaseDirs::new() {
            Some(base) => Self::of(base.home_dir(), base.config_dir(), base.data_dir()),
            None => Self { folders: None },
        }
    }

    /// The places for a home, given the folders in which all programs keep settings and data.
    pub(crate) fn of(home: &Path, config: &Path, data: &Path) -> Self {
        let folders =
            Folders { home: home.to_owned(), config: config.join(FOLDER), data: data.join(FOLDER) };
        Self { folders: Some(folders) }
    }

    /// Whether there is no settings file, and no game has ended.
    pub(crate) fn are_unused(&self) -> bool {
        let Some(Folders { config, data, .. }) = &self.folders else { return false };
        let signs_of_use = [config.join(SETTINGS_FILE), data.join("history"), data.join("replays")];
        !signs_of_use.iter().any(|path| path.exists())
    }

    pub(super) fn data(&self) -> Outcome<PathBuf> {
        Ok(self.folders()?.data.clone())
    }

    pub(super) fn settings_file(&self) -> Outcome<PathBuf> {
        Ok(self.folders()?.config.join(SETTINGS_FILE))
    }

    /// The folder that the desktop names for downloads, or else `~/Downloads`, or else the home.
    pub(super) fn downloads(&self) -> Outcome<PathBuf> {
        let home = &self.folders()?.home;
        if let Some(user) = UserDirs::new()
            && user.home_dir() == home
            && let Some(named) = user.download_dir()
            && named.is_dir()
        {
            return Ok(named.to_owned());
        }
        let usual = home.join("Downloads");
        Ok(if usual.is_dir() { usual } else { home.clone() })
    }

    /// Whether an existing file is in the games' own folders, by whatever links it is reached.
    pub(super) fn contains(&self, file: &Path) -> bool {
        let Some(Folders { config, data, .. }) = &self.folders else { return false };
        let own_folders: Vec<PathBuf> =
            [config, data].into_iter().filter_map(|folder| folder.canonicalize().ok()).collect();
        let leads_inside = |path: &Path| match path.canonicalize() {
            Ok(real) => own_folders.iter().any(|own| real.starts_with(own)),
            Err(_) => false,
        };
        for link in write::links(file) {
            let Ok(link) = std::path::absolute(link) else { continue };
            // Any folder on the way counts, since one of ours may itself be a link to elsewhere.
            // A `..` leaves the folders before it again.
            let mut on_the_way = link.ancestors().take_while(|folder| !folder.ends_with(".."));
            if leads_inside(&link) || on_the_way.any(leads_inside) {
                return true;
            }
        }
        false
    }

    /// A path that begins with `~` as a shell would read it.
    pub(super) fn expand(&self, path: &Path) -> PathBuf {
        match (path.strip_prefix("~"), &self.folders) {
            (Ok(rest), Some(folders)) => folders.home.join(rest),
            _ => path.to_owned(),
        }
    }

    /// A path with `~` for the home.
    pub(super) fn abbreviate(&self, path: &Path) -> PathBuf {
        if let Some(folders) = &self.folders
            && let Ok(rest) = path.strip_prefix(&folders.home)
        {
            Path::new("~").join(rest)
        } else {
            path.to_owned()
        }
    }

    /// Makes the folder for one of our files.
    pub(super) fn make_room_for(&self, file: &Path) -> Outcome {
        self.make_folder(file.parent().unwrap_or(file))
    }

    /// A missing home is not ours to make: it may be a mount that has not come up, or be missing
    /// on purpose.
    pub(super) fn make_folder(&self, folder: &Path) -> Outcome {
        let home = &self.folders()?.home;
        if folder.starts_with(home) && !home.is_dir() {
            return Err(Problem::at(home, "cannot save: the home directory is missing"));
        }
        let made = DirBuilder::new().recursive(true).mode(OWNER_ONLY).create(folder);
        made.map_err(|error| Problem::io(folder, "cannot save", &error))
    }

    /// Makes the data folder, and fails if nothing can be written there.
    pub(super) fn check_writable(&self) -> Outcome {
        let folder = self.data()?;
        self.make_folder(&folder)?;
        write::may_write(&folder).map_err(|error| Problem::io(&folder, "cannot save", &error))
    }

    fn folders(&self) -> Outcome<&Folders> {
        self.folders.as_ref().ok_or_else(|| Problem::new("cannot save: there is no home directory"))
    }
}
