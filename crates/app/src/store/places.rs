//! Where the files live.

use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use directories::{BaseDirs, UserDirs};

use super::write;
use crate::base::problem::{Outcome, Problem};

const FOLDER: &str = "xclassics";
/// The XDG specification asks this of every folder that a program has to make.
const OWNER_ONLY: u32 = 0o700;

#[derive(Clone, Debug)]
pub(crate) struct Places {
    /// `None` for an account that has no home.
    folders: Option<Folders>,
}

#[derive(Clone, Debug)]
struct Folders {
    home: PathBuf,
    config: PathBuf,
    data: PathBuf,
}

impl Places {
    /// As the environment names them.
    pub(crate) fn find() -> Self {
        let found = |base: BaseDirs| Self::of(base.home_dir(), base.config_dir(), base.data_dir());
        BaseDirs::new().map_or(Self { folders: None }, found)
    }

    /// From a home, and the folders in which all programs keep their settings and their data.
    pub(crate) fn of(home: &Path, config: &Path, data: &Path) -> Self {
        let (home, config, data) = (home.to_owned(), config.join(FOLDER), data.join(FOLDER));
        Self { folders: Some(Folders { home, config, data }) }
    }

    /// Whether there is no settings file, and no game has ended.
    pub(crate) fn are_unused(&self) -> bool {
        self.folders.as_ref().is_some_and(|Folders { config, data, .. }| {
            [config.join("config.toml"), data.join("history"), data.join("replays")]
                .iter()
                .all(|it| !it.exists())
        })
    }

    pub(super) fn data(&self) -> Outcome<PathBuf> {
        Ok(self.folders()?.data.clone())
    }

    pub(super) fn settings_file(&self) -> Outcome<PathBuf> {
        Ok(self.folders()?.config.join("config.toml"))
    }

    /// The folder that the desktop calls so, or else the home.
    pub(super) fn downloads(&self) -> Outcome<PathBuf> {
        let home = &self.folders()?.home;
        let named = UserDirs::new().filter(|user| user.home_dir() == home);
        let named = named.and_then(|user| user.download_dir().map(Path::to_owned));
        let mut folders = named.into_iter().chain([home.join("Downloads")]);
        Ok(folders.find(|folder| folder.is_dir()).unwrap_or_else(|| home.clone()))
    }

    /// Whether an existing file is in the games' own folders, by whatever links it is reached.
    pub(super) fn contains(&self, file: &Path) -> bool {
        let Some(Folders { config, data, .. }) = &self.folders else { return false };
        let own = [config, data].map(|folder| folder.canonicalize().ok());
        let is_inside = |folder: &Path| own.iter().flatten().any(|own| folder.starts_with(own));
        // Any folder on the way counts, since one of ours may itself be a link to elsewhere.
        write::links(file).filter_map(|link| std::path::absolute(link).ok()).any(|link| {
            let on_the_way = link.ancestors().take_while(|it| !it.ends_with(".."));
            on_the_way.chain([&*link]).flat_map(Path::canonicalize).any(|it| is_inside(&it))
        })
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
        let rest = self.folders.as_ref().and_then(|it| path.strip_prefix(&it.home).ok());
        rest.map_or_else(|| path.to_owned(), |rest| Path::new("~").join(rest))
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
