//! Finding everyone who has a save, a score or a past game in any of the games.

use std::collections::HashMap;
use std::iter;
use std::path::Path;

use super::files::{REPLAY_ENDING, entries_of, file_behind, read_start};
use super::index::{self, Stamp};
use super::places::Places;
use super::score_book::ScoreBook;
use super::{history, saves};
use crate::base::text::{decode, tidy_name};

/// The games write the player's name in a replay's third line, and people put a few comments first.
const HEADING_BYTES: usize = 16 * 1024;

/// A start looks at no more than so many saves, and as many past games.
const SAMPLE_FILES: usize = 100;

/// The names in the score tables and in some of the replays. It is quick however much is stored.
pub(crate) fn sample_of_names(places: &Places, scores: &ScoreBook, account: &str) -> Vec<String> {
    let Ok(data) = places.data() else { return Vec::new() };
    let mut names = scores.names_of(account);
    for folder in [saves::FOLDER, history::GAMES] {
        let files = entries_of(&data.join(folder)).take(SAMPLE_FILES);
        names.extend(files.filter_map(|entry| player_of(&entry.path())));
    }
    names
}

/// A name comes once for each game. Those that are quickest to find come first, and the past games
/// are not looked at until they are needed.
pub(crate) fn names<'a>(
    places: &'a Places,
    scores: &'a ScoreBook,
    account: &'a str,
) -> impl Iterator<Item = String> + 'a {
    // An account that has no home has no names.
    let data_folder = places.data().ok();
    data_folder.into_iter().flat_map(move |data| {
        let in_scores = scores.names_of(account);
        let in_saves =
            entries_of(&data.join(saves::FOLDER)).filter_map(|entry| player_of(&entry.path()));
        let in_past_games = iter::once_with(move || names_in_past_games(&data, scores)).flatten();
        in_scores.into_iter().chain(in_saves).chain(in_past_games)
    })
}

/// Each game's index saves opening the files that it knows.
fn names_in_past_games(data: &Path, scores: &ScoreBook) -> Vec<String> {
    let mut indexed: HashMap<String, (Stamp, String)> = HashMap::new();
    for program in scores.programs() {
        for record in index::read(&index::path(data, program)) {
            indexed.insert(record.file, (record.stamp, record.summary.player));
        }
    }
    let mut names = Vec::new();
    for entry in entries_of(&data.join(history::GAMES)) {
        let file = format!("{}/{}", history::GAMES, entry.file_name().display());
        let stamp = file_behind(&entry).map(|found| Stamp::of(&found));
        if let Some((indexed_stamp, player)) = indexed.remove(&file)
            && Some(indexed_stamp) == stamp
        {
            names.push(player);
        } else if let Some(player) = player_of(&entry.path()) {
            names.push(player);
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn player_of(path: &Path) -> Option<String> {
    if !path.to_string_lossy().ends_with(REPLAY_ENDING) {
        return None;
    }
    let heading = read_start(path, HEADING_BYTES).ok()?;
    decode(&heading).lines().find_map(player_on)
}

/// The name on a line of any game's replay, if it is the line that names the player.
pub(super) fn player_on(line: &str) -> Option<String> {
    let (word, name) = line.trim().split_once(char::is_whitespace)?;
    if word.eq_ignore_ascii_case("player") { tidy_name(name) } else { None }
}
