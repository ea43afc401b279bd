//! A copy of a replay, to send to a friend.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use xclassics_rules::{Game, Playback, Replay};

use super::Places;
use super::read::read_kept;
use crate::base::problem::{Outcome, Problem};

const LONGEST_NAME_PART: usize = 32;
const MOST_NAMESAKES: u32 = 1000;

/// Writes it among the user's downloads, as in `tt-x-Zoë-3012.replay`, and returns where. No file
/// is replaced, and a copy that is there already is not made again.
pub(super) fn export<G: Game>(places: &Places, replay: Replay<G>) -> Outcome<String> {
    let (folder, text) = (places.downloads()?, replay.to_string());
    let name = replay.player.as_deref().unwrap_or_default().chars().take(LONGEST_NAME_PART);
    let name: String = name.map(|it| if it.is_alphanumeric() { it } else { '_' }).collect();
    let mut playback = Playback::new(replay);
    playback.finish();
    let stem = format!("{}-{name}-{}", G::NAME, playback.game().score()).replace("--", "-");
    for number in 1..=MOST_NAMESAKES {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{stem}{suffix}.replay"));
        let is_the_same =
            || read_kept(&path, text.len()).is_ok_and(|it| it.as_deref() == Some(text.as_bytes()));
        match create(&path, &text) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(Problem::io(&path, "cannot write", &error));
            }
            Err(_) if !is_the_same() => {}
            _ => return Ok(places.abbreviate(&path).display().to_string()),
        }
    }
    Err(Problem::at(&folder, format!("cannot write: too many files are named {stem}")))
}

/// Half a replay is not left behind.
fn create(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).inspect_err(|_| {
        let _ = fs::remove_file(path);
    })
}
