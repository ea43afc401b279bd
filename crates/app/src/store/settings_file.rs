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

/// Options holds them all in memory.
const MOST_FILES: usize = 500;

#[derive(Clone)]
pub(crate) struct SettingsFile {
    pub(crate) places: Places,
    pub(crate) own: &'static Section,
    /// Those of all the games, which share the file.
    pub(crate) games: &'static [&'static Section],
}

impl SettingsFile {
    /// What is wrong with it adds a notice.
    pub(crate) fn read<G: Controls>(&self, notices: &mut Vec<Problem>) -> Stored {
        let Ok(path) = self.places.settings_file() else { return Stored::empty(self.own) };
        let bytes =
            read_kept(&path, MEBIBYTE).map_err(|it| notices.push(it.so("using the defaults")));
        let (mut stored, faults) =
            settings::read(&bytes.ok().flatten().unwrap_or_default(), self.own, self.games);
        notices.extend(faults.iter().map(|fault| Problem::at(&path, fault)));
        let mut loaded: HashMap<String, Option<Value>> = HashMap::new();
        stored.load_files(|setting, name| {
            let without = |it: Problem| {
                notices.push(it.so(format!("playing without those {}", setting.name)))
            };
            let load = || self.load::<G>(setting, name).map_err(without).ok();
            loaded.entry(name.to_owned()).or_insert_with(load).clone()
        });
        stored
    }

    /// The table that the file names. A relative path starts from the file's own folder, since a
    /// game started from a menu has no telling working directory.
    pub(crate) fn shared_table(&self, preferences: &Preferences) -> Option<PathBuf> {
        let named = self.places.expand(Path::new(preferences.text(&common::SCORE_FILE)?));
        Some(write::folder_of(&self.places.settings_file().ok()?).join(named))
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
        let needed = [&file, write::folder_of(&file), write::folder_of(&path)];
        let checked = needed.into_iter().filter(|it| it.exists()).try_for_each(write::may_write);
        checked.map_err(|error| Problem::io(&path, "cannot save", &error))?;
        Ok(path)
    }

    /// Those that the game's setting for a file can take, without hidden files and editors'
    /// backups. A missing folder is made, so that there is somewhere to put them.
    pub(super) fn list_files<G: Controls>(
        &self,
        notices: &mut Vec<Problem>,
    ) -> Outcome<Folder<Value>> {
        let mut settings = self.own.settings.iter();
        let (setting, folder) = settings
            .find_map(|it| Some((it, it.folder()?)))
            .ok_or(Problem::new("no setting names a file"))?;
        let path = self.places.data()?.join(folder);
        // A folder that cannot be made is only an empty one.
        let _ = self.places.make_folder(&path);
        let files = entries_of(&path).filter(|entry| file_behind(entry).is_some());
        let names = files.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names =
            Vec::from_iter(names.filter(|it| !it.starts_with('.') && !it.ends_with('~')));
        if names.len() > MOST_FILES {
            return Err(Problem::at(&path, format!("more than the limit of {MOST_FILES} files")));
        }
        names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
        let load = |name: &String| {
            self.load::<G>(setting, name)
                .map_err(|it| notices.push(it.so("it is not offered")))
                .ok()
        };
        let files = names.iter().filter_map(load).collect();
        Ok(Folder { path: self.places.abbreviate(&path).display().to_string(), files })
    }

    /// It fails unless a game can be played with the file.
    fn load<G: Controls>(&self, setting: &Setting, name: &str) -> Outcome<Value> {
        let path = self.places.data()?.join(setting.folder().unwrap_or_default()).join(name);
        let bytes =
            read_kept(&path, MEBIBYTE)?.ok_or_else(|| Problem::at(&path, "no such file"))?;
        let text = message::maze_text(&bytes).map_err(|error| Problem::at(&path, error))?;
        let value = Value::File { name: name.to_owned(), text: text.into() };
        let mut trial = Preferences::new(Stored::empty(self.own), None, "");
        trial.overrule(setting, Some(value.clone()));
        G::rules(&trial).map(|_| value)
    }
}
