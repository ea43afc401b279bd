//! Reading the settings file, and changing the theme in it.

use super::Places;
use super::read::{MEBIBYTE, read_kept};
use super::write::{self, Writers};
use crate::base::encoding::decode;
use crate::base::problem::{Outcome, Problem};
use crate::base::theme::Theme;
use crate::model::settings::{self, Preferences};

pub(crate) fn read_preferences(places: &Places) -> Outcome<Preferences> {
    let Ok(path) = places.settings_file() else { return Ok(Preferences::default()) };
    let text = decode(read_kept(&path, MEBIBYTE)?.unwrap_or_default());
    let mut preferences = Preferences::parse(&text).map_err(|fault| Problem::at(&path, fault))?;
    // A game started from a menu has no telling working directory.
    let folder = write::folder_of(&path);
    preferences.score_file = preferences.score_file.map(|file| folder.join(places.expand(&file)));
    Ok(preferences)
}

pub(super) fn keep_theme(places: &Places, theme: Theme) -> Outcome {
    let path = places.settings_file()?;
    let text = decode(read_kept(&path, MEBIBYTE)?.unwrap_or_default());
    let changed = settings::with_theme(&text, theme).map_err(|fault| Problem::at(&path, fault))?;
    places.make_room_for(&path)?;
    write::replace(&path, changed.as_bytes(), Writers::Unlocked)
}
