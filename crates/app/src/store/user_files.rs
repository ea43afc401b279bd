//! Files that the player puts into a folder of the data directory, such as mazes.

use std::sync::Arc;

use super::Places;
use super::folder::{entries_of, file_behind};
use super::read::{MEBIBYTE, read_kept};
use crate::base::message;
use crate::base::problem::{Outcome, Problem};

/// The folder's path as the player would type it, and the names in it, without hidden files and
/// editors' backups. A missing folder is made, so that there is somewhere to put them.
pub(super) fn list(places: &Places, folder: &str) -> Outcome<(String, Vec<String>)> {
    let path = places.data()?.join(folder);
    // A folder that cannot be made is only an empty one.
    let _ = places.make_folder(&path);
    let files = entries_of(&path).filter(|entry| file_behind(entry).is_some());
    let names = files.filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<String> =
        names.filter(|name| !name.starts_with('.') && !name.ends_with('~')).collect();
    names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
    Ok((places.abbreviate(&path).display().to_string(), names))
}

pub(crate) fn read_user_file(places: &Places, folder: &str, name: &str) -> Outcome<Arc<str>> {
    let path = places.data()?.join(folder).join(name);
    let bytes = read_kept(&path, MEBIBYTE)?.ok_or_else(|| Problem::at(&path, "no such file"))?;
    Ok(message::maze_text(&bytes).map_err(|error| Problem::at(&path, error))?.into())
}
