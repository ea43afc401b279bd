//! Where the files live.

use std::fs;
use std::path::{Path, PathBuf};

use directories::BaseDirs;

use crate::problem::{Outcome, Problem};

const FOLDER: &str = "xclassics";

#[derive(Clone, Debug)]
pub(crate) struct Places {
    base: Option<BaseDirs>,
}

impl Places {
    pub(crate) fn find() -> Self {
        Self { base: BaseDirs::new() }
    }

    pub(super) fn data(&self) -> Outcome<PathBuf> {
        Ok(self.base()?.data_dir().join(FOLDER))
    }

    pub(super) fn settings_file(&self) -> Outcome<PathBuf> {
        Ok(self.base()?.config_dir().join(FOLDER).join("config.toml"))
    }

    /// A path that begins with `~` as a shell would read it.
    pub(super) fn expand(&self, path: &Path) -> PathBuf {
        match (path.strip_prefix("~"), &self.base) {
            (Ok(rest), Some(base)) => base.home_dir().join(rest),
            _ => path.to_owned(),
        }
    }

    /// Makes the folder for one of our files. A missing home is not ours to make: it may be a
    /// mount that has not come up, or be missing on purpose.
    pub(super) fn make_room_for(&self, file: &Path) -> Outcome {
        let (home, folder) = (self.base()?.home_dir(), file.parent().unwrap_or(file));
        if folder.starts_with(home) && !home.is_dir() {
            return Err(Problem::at(home, "cannot save: the home directory is missing"));
        }
        fs::create_dir_all(folder).map_err(|error| Problem::io(folder, "cannot save", &error))
    }

    fn base(&self) -> Outcome<&BaseDirs> {
        self.base.as_ref().ok_or_else(|| Problem::new("cannot save: there is no home directory"))
    }
}
