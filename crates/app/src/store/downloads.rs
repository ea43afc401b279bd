//! The downloads folder: replays and GIFs to send, and the replays that friends have sent.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use xclassics_rules::{Game, Replay};

use super::files::{REPLAY_ENDING, latest_first, read_kept, read_start, safe_name};
use super::places::Places;
use super::requests::{Download, Folder};
use super::write::{Draft, Finished};
use crate::base::dates::seconds;
use crate::base::problem::{Outcome, Problem};
use crate::base::text::{decode, printable};
use crate::game::played;
use crate::records::ReplayFile;

/// Enough of a file to find its first line, after a greeting.
const BEGINNING: usize = 4096;
const MOST_NAMESAKES: u32 = 1000;

/// Writes it among the user's downloads, as in `tt-x-Zoë-3012.replay`, and returns where.
pub(super) fn export<G: Game>(places: &Places, replay: Replay<G>) -> Outcome<String> {
    let text = replay.to_string();
    add(places, replay, REPLAY_ENDING, text.as_bytes())
}

/// The same for a GIF of it.
pub(crate) fn export_gif<G: Game>(places: &Places, of: Replay<G>, gif: &[u8]) -> Outcome<String> {
    add(places, of, ".gif", gif)
}

/// No file is replaced, and a copy that is there already is not made again.
fn add<G: Game>(places: &Places, replay: Replay<G>, ending: &str, bytes: &[u8]) -> Outcome<String> {
    let folder = places.downloads()?;
    let name = safe_name(replay.player.as_deref().unwrap_or_default());
    let stem = format!("{}-{name}-{}", G::NAME, played(replay).game().score()).replace("--", "-");
    let path = write_under_free_name(&folder, &stem, ending, bytes)?;
    Ok(places.abbreviate(&path).display().to_string())
}

/// A name is seen to be free just before it is taken. A rename that itself refuses to replace needs
/// hard links or a special call, and some memory sticks and shared folders have neither.
fn write_under_free_name(
    folder: &Path,
    stem: &str,
    ending: &str,
    bytes: &[u8],
) -> Outcome<PathBuf> {
    let cannot_write = |path: &Path, error: io::Error| Problem::io(path, "cannot write", &error);
    let first_choice = folder.join(format!("{stem}{ending}"));
    let finished =
        write_draft(folder, bytes).map_err(|error| cannot_write(&first_choice, error))?;
    for number in 1..=MOST_NAMESAKES {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let path = folder.join(format!("{stem}{suffix}{ending}"));
        match path.symlink_metadata() {
            Ok(_) if holds(&path, bytes) => return Ok(path),
            Ok(_) => {}
            Err(error) if error.kind() == ErrorKind::NotFound => {
                finished.name(&path).map_err(|error| cannot_write(&path, error))?;
                return Ok(path);
            }
            Err(error) => return Err(cannot_write(&path, error)),
        }
    }
    Err(Problem::at(folder, format!("cannot write: too many files are named {stem}")))
}

fn write_draft(folder: &Path, bytes: &[u8]) -> io::Result<Finished> {
    let draft = Draft::in_folder(folder)?;
    draft.file().write_all(bytes)?;
    draft.finish()
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    read_kept(path, bytes.len()).is_ok_and(|found| found.as_deref() == Some(bytes))
}

/// A program's replays, the newest first.
pub(super) fn list(places: &Places, program: &str) -> Outcome<Folder<Download>> {
    let folder = places.downloads()?;
    let download = |(path, date): (PathBuf, SystemTime)| {
        let start = decode(&read_start(&path, BEGINNING).ok()?).to_lowercase();
        let name = printable(&path.file_name()?.to_string_lossy());
        let is_ours = start.contains(&format!("{program} replay"));
        is_ours.then(|| Download { name, date: seconds(date), file: ReplayFile(path.into()) })
    };
    let files = latest_first(&folder, |name| name.to_lowercase().contains(REPLAY_ENDING));
    let path = places.abbreviate(&folder).display().to_string();
    Ok(Folder { path, files: files.into_iter().filter_map(download).collect() })
}
