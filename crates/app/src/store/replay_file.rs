//! What all the replays that are kept have in common.

use xclassics_rules::{Game, Playback, Replay};

/// The folder of the last game and the personal bests.
pub(super) const LAST_AND_BEST: &str = "replays";
const EXTENSION: &str = "replay";

/// A replay at its end.
pub(super) fn played<G: Game>(replay: Replay<G>) -> Playback<G> {
    let mut playback = Playback::new(replay);
    playback.finish();
    playback
}

/// The name of a replay file without its extension, or `None` for any other file.
pub(super) fn stem_of(name: &str) -> Option<&str> {
    name.strip_suffix(EXTENSION)?.strip_suffix('.')
}

pub(super) fn file_name(stem: &str) -> String {
    format!("{stem}.{EXTENSION}")
}
