//! Reading the settings file, and changing a line of it.

use std::path::{Path, PathBuf};

use super::Places;
use super::read::{MEBIBYTE, read_kept};
use super::write::{self, Unkept, Writers};
use crate::base::encoding::decode;
use crate::base::problem::{Outcome, Problem};
use crate::model::settings::{Change, Preferences, Section, common};

/// What the file says to the game of the section `own`, and what is wrong with it.
pub(crate) fn read_preferences(
    places: &Places,
    own: &'static Section,
    sections: &[&'static Section],
) -> (Preferences, Vec<Problem>) {
    let Ok(path) = places.settings_file() else { return (Preferences::defaults(own), Vec::new()) };
    match text_of(&path) {
        Ok(text) => {
            let (preferences, faults) = Preferences::parse(&text, own, sections);
            (preferences, faults.iter().map(|fault| Problem::at(&path, fault)).collect())
        }
        Err(problem) => {
            (Preferences::parse("", own, sections).0, vec![problem.so("using the defaults")])
        }
    }
}

/// The table that the file names. A relative path starts from the file's own folder, since a game
/// started from a menu has no telling working directory.
pub(crate) fn shared_table(places: &Places, preferences: &Preferences) -> Option<PathBuf> {
    let named = places.expand(Path::new(preferences.text(&common::SCORE_FILE)?));
    Some(write::folder_of(&places.settings_file().ok()?).join(named))
}

pub(super) fn keep(places: &Places, change: &Change) -> Result<(), Unkept> {
    let path = places.settings_file().map_err(Unkept::Refused)?;
    let changed = changed_text(places, &path, change).map_err(Unkept::Refused)?;
    Ok(write::replace(&path, changed.as_bytes(), Writers::Owner)?)
}

/// Fails if the file is not ours to change.
fn changed_text(places: &Places, path: &Path, change: &Change) -> Outcome<String> {
    write::refuse_read_only(path)?;
    let changed = change.apply(&text_of(path)?).map_err(|fault| Problem::at(path, fault))?;
    places.make_room_for(path)?;
    let file = write::follow_links(path);
    let mut existing = [&file, write::folder_of(&file)].into_iter().filter(|it| it.exists());
    existing
        .try_for_each(write::may_write)
        .map_err(|error| Problem::io(path, "cannot save", &error))?;
    Ok(changed)
}

fn text_of(path: &Path) -> Outcome<String> {
    Ok(decode(read_kept(path, MEBIBYTE)?.unwrap_or_default()))
}
