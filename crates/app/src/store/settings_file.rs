//! The settings file, and the files that settings name, such as those of mazes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::files::{MEBIBYTE, entries_of, file_behind, read_kept};
use super::lock::Lock;
use super::places::Places;
use super::requests::Folder;
use super::write::{self, WriteError, Writers};
use crate::base::message;
use crate::base::problem::{Outcome, Problem};
use crate::game::Controls;
use crate::settings::{self, Edit, Preferences, Section, Setting, Stored, Value, common};

/// The Options page holds all the files that it offers in memory.
const MOST_FILES: usize = 500;

#[derive(Clone)]
pub(crate) struct SettingsFile {
    pub(crate) places: Places,
    pub(crate) own: &'static Section,
    /// The sections of all the games, which share the file.
    pub(crate) games: &'static [&'static Section],
}

impl SettingsFile {
    /// Reads the settings, and the files that they name. What is wrong with them adds a notice.
    pub(crate) fn read<G: Controls>(&self, notices: &mut Vec<Problem>) -> Stored {
        let Ok(path) = self.places.settings_file() else { return Stored::empty(self.own) };
        let bytes = match read_kept(&path, MEBIBYTE) {
            Ok(bytes) => bytes.unwrap_or_default(),
            Err(problem) => {
                notices.push(problem.so("using the defaults"));
                Vec::new()
            }
        };
        let (mut stored, faults) = settings::read(&bytes, self.own, self.games);
        notices.extend(faults.iter().map(|fault| Problem::at(&path, fault)));

        // Several players may name one file, which is loaded and complained of only once.
        let mut loaded: HashMap<String, Option<Value>> = HashMap::new();
        stored.load_files(|setting, name| {
            if let Some(known) = loaded.get(name) {
                return known.clone();
            }
            let value = match self.load::<G>(setting, name) {
                Ok(value) => Some(value),
                Err(problem) => {
                    notices.push(problem.so(format!("playing without those {}", setting.name)));
                    None
                }
            };
            loaded.insert(name.to_owned(), value.clone());
            value
        });
        stored
    }

    /// The table that the file names. A relative path starts from the file's own folder, since a
    /// game started from a menu has no telling working directory.
    pub(crate) fn shared_table(&self, preferences: &Preferences) -> Option<PathBuf> {
        let named = self.places.expand(Path::new(preferences.text(&common::SCORE_FILE)?));
        let settings_file = self.places.settings_file().ok()?;
        Some(write::folder_of(&settings_file).join(named))
    }

    /// It reads, changes and writes under a lock, so that no other copy's change is lost.
    pub(super) fn write(&self, edit: &Edit) -> Result<(), WriteError> {
        let path = self.writable_path().map_err(WriteError::Refused)?;
        let _lock = Lock::wait_on(&path)?;
        let old = read_kept(&path, MEBIBYTE).map_err(WriteError::Refused)?.unwrap_or_default();
        let new = settings::edited(&old, edit, self.own, self.games);
        let new = new.map_err(|fault| WriteError::Refused(Problem::at(&path, fault)))?;
        if new != old {
            write::replace(&path, &new, Writers::Owner)?;
        }
        Ok(())
    }

    fn writable_path(&self) -> Outcome<PathBuf> {
        let path = self.places.settings_file()?;
        write::refuse_read_only(&path)?;
        self.places.make_room_for(&path)?;
        let file = write::follow_links(&path);
        for needed in [&file, write::folder_of(&file), write::folder_of(&path)] {
            if needed.exists() {
                write::may_write(needed)
                    .map_err(|error| Problem::io(&path, "cannot save", &error))?;
            }
        }
        Ok(path)
    }

    /// The files that the game's setting for a file can take. A missing folder is made, so that
    /// there is somewhere to put them.
    pub(super) fn list_files<G: Controls>(
        &self,
        notices: &mut Vec<Problem>,
    ) -> Outcome<Folder<Value>> {
        let mut settings = self.own.settings.iter();
        let (setting, folder) = settings
            .find_map(|setting| Some((setting, setting.folder()?)))
            .ok_or(Problem::new("no setting names a file"))?;
        let path = self.places.data()?.join(folder);
        // A folder that cannot be made is only an empty one.
        let _ = self.places.make_folder(&path);
        let mut names = names_of_files_in(&path);
        if names.len() > MOST_FILES {
            return Err(Problem::at(&path, format!("more than the limit of {MOST_FILES} files")));
        }
        names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
        let mut files = Vec::new();
        for name in &names {
            match self.load::<G>(setting, name) {
                Ok(value) => files.push(value),
                Err(problem) => notices.push(problem.so("it is not offered")),
            }
        }
        Ok(Folder { path: self.places.abbreviate(&path).display().to_string(), files })
    }

    /// Reads a file that a setting names. It fails unless a game can be played with that file.
    /// The setting's keyword stands for itself where no file has that name.
    fn load<G: Controls>(&self, setting: &Setting, name: &str) -> Outcome<Value> {
        let path = self.places.data()?.join(setting.folder().unwrap_or_default()).join(name);
        let Some(bytes) = read_kept(&path, MEBIBYTE)? else {
            return match setting.keyword() {
                Some(keyword) if keyword.written == name => Ok(keyword.value()),
                Some(_) | None => Err(Problem::at(&path, "no such file")),
            };
        };
        let text = message::maze_text(&bytes).map_err(|error| Problem::at(&path, error))?;
        let value = Value::File { name: name.to_owned(), text: text.into() };
        let mut trial = Preferences::new(Stored::empty(self.own), None, "");
        trial.overrule(setting, Some(value.clone()));
        G::rules(&trial)?;
        Ok(value)
    }
}

/// Hidden files and editors' backups are left out.
fn names_of_files_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in entries_of(folder) {
        if file_behind(&entry).is_some()
            && let Ok(name) = entry.file_name().into_string()
            && !name.starts_with('.')
            && !name.ends_with('~')
        {
            names.push(name);
        }
    }
    names
}
