//! Where the files live.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use directories::BaseDirs;

use crate::base::problem::{Outcome, Problem};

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

    /// Makes the folder for one of our files.
    pub(super) fn make_room_for(&self, file: &Path) -> Outcome {
        self.make_folder(file.parent().unwrap_or(file))
    }

    /// A missing home is not ours to make: it may be a mount that has not come up, or be missing
    /// on purpose.
    pub(super) fn make_folder(&self, folder: &Path) -> Outcome {
        let home = self.base()?.home_dir();
        if folder.starts_with(home) && !home.is_dir() {
            return Err(Problem::at(home, "cannot save: the home directory is missing"));
        }
        fs::create_dir_all(folder).map_err(|error| Problem::io(folder, "cannot save", &error))
    }

    fn base(&self) -> Outcome<&BaseDirs> {
        self.base.as_ref().ok_or_else(|| Problem::new("cannot save: there is no home directory"))
    }
}

pub(super) fn unique_name(program: &str, extension: &str) -> String {
    format!("{program}-{:08x}.{extension}", rand::random::<u32>())
}

/// The files in a folder that may have a [`unique_name`], the latest first.
pub(super) fn files_of(folder: &Path, program: &str, extension: &str) -> Vec<PathBuf> {
    let is_ours = |path: &PathBuf| {
        path.is_file()
            && path.extension().is_some_and(|found| found == extension)
            && path
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(program.as_bytes()))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_ours).collect();
    paths.sort_by_cached_key(|path| Reverse(fs::metadata(path).and_then(|it| it.modified()).ok()));
    paths
}
