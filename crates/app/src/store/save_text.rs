//! Reading an open game from the text of its save.

use std::path::Path;

use xclassics_rules::{Game, GameId, Recording, Replay};

use super::notes;
use crate::base::message;
use crate::base::problem::Problem;
use crate::base::text::decode;
use crate::game::OpenGame;

/// Why a save cannot be opened.
pub(super) enum SaveFault {
    Damaged(Problem),
    /// Writing it again would lose something.
    NotOurs(Problem),
}

/// What is doubtful in the save adds a notice.
pub(super) fn parse<G: Game>(
    path: &Path,
    bytes: &[u8],
    notices: &mut Vec<Problem>,
) -> Result<OpenGame<G>, SaveFault> {
    let text = decode(bytes);
    let replay: Replay<G> = match text.parse() {
        Ok(replay) => replay,
        Err(error) if error.is_newer_version() => {
            return Err(SaveFault::NotOurs(Problem::at(path, error)));
        }
        Err(error) => return Err(SaveFault::Damaged(Problem::at(path, error))),
    };
    if let Some(cause) = message::undecoded_name(&text, bytes) {
        return Err(SaveFault::NotOurs(Problem::at(path, cause)));
    }
    if !replay.is_whole() {
        notices.push(Problem::at(path, "it has no \"end\", so it may be incomplete"));
    }
    let rival = match notes::rival(&text) {
        Ok(rival) => rival,
        // A rival that cannot be read does not take the player's own game with it.
        Err(cause) => {
            let problem = Problem::at(path, format!("its rival is damaged ({cause})"));
            notices.push(problem.so("you play on alone"));
            None
        }
    };
    let id = replay.id.unwrap_or_else(|| made_up_id(path, bytes));
    Ok(OpenGame::with_id(id, Recording::start(replay), rival))
}

/// A save from before games had an identity gets the same one until it is written again.
fn made_up_id(path: &Path, bytes: &[u8]) -> GameId {
    let name = path.file_name().unwrap_or_default();
    let high_half = u64::from(crc32fast::hash(name.as_encoded_bytes()));
    let low_half = u64::from(crc32fast::hash(bytes));
    GameId(high_half << u32::BITS | low_half)
}
