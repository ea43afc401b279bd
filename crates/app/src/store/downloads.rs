//! The downloads folder: replays and GIFs to send, and the replays that friends have sent.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use xclassics_rules::{Game, Replay};

use super::files::{DatedFile, REPLAY_ENDING, latest_first, read_kept, read_start, safe_name};
use super::places::Places;
use super::requests::{Download, Folder};
use super::write::{DraftFile, FinishedDraft};
use crate::base::dates::seconds;
use crate::base::message::has_code_of;
use crate::base::problem::{Outcome, Problem};
use crate::base::text::{decode, printable};
use crate::game::played;
use crate::records::ReplayFile;

/// This many bytes are enough to find a replay's first line or the start of its code, after a greeting.
const BEGINNING_BYTES: usize = 4096;
const MOST_NAMESAKES: u32 = 1000;

/// Writes a replay among the user's downloads, as in `tt-x-Zoë-3012.replay`, and returns where.
pub(super) fn export<G: Game>(places: &Places, replay: Replay<G>) -> Outcome<String> {
    let text = replay.to_string();
    add(places, replay, REPLAY_ENDING, text.as_bytes())
}

/// Writes a GIF of a replay among the user's downloads, and returns where.
pub(crate) fn export_gif<G: Game>(places: &Places, of: Replay<G>, gif: &[u8]) -> Outcome<String> {
    add(places, of, ".gif", gif)
}

/// No file is replaced, and a copy that is there already is not made again.
fn add<G: Game>(places: &Places, replay: Replay<G>, ending: &str, bytes: &[u8]) -> Outcome<String> {
    let folder = places.downloads()?;
    let name = safe_name(replay.player.as_deref().unwrap_or_default());
    let score = played(replay).game().score();
    // A replay with no player would leave two hyphens together.
    let stem = format!("{}-{name}-{score}", G::NAME).replace("--", "-");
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

fn write_draft(folder: &Path, bytes: &[u8]) -> io::Result<FinishedDraft> {
    let draft = DraftFile::in_folder(folder)?;
    draft.file().write_all(bytes)?;
    draft.finish()
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    read_kept(path, bytes.len()).is_ok_and(|found| found.as_deref() == Some(bytes))
}

/// A program's replays, the newest first.
pub(super) fn list(places: &Places, program: &str) -> Outcome<Folder<Download>> {
    let folder = places.downloads()?;
    let named_as_replays =
        latest_first(&folder, |name| name.to_lowercase().contains(REPLAY_ENDING));
    let files =
        named_as_replays.into_iter().filter_map(|file| download_of(file, program)).collect();
    Ok(Folder { path: places.abbreviate(&folder).display().to_string(), files })
}

/// The file as a download, if it seems to hold a replay of this program.
fn download_of(DatedFile { path, date }: DatedFile, program: &str) -> Option<Download> {
    let beginning = read_start(&path, BEGINNING_BYTES).ok()?;
    let text = decode(&beginning);
    let has_first_line = text.to_lowercase().contains(&format!("{program} replay"));
    if !has_first_line && !has_code_of(program, &text) {
        return None;
    }
    let name = printable(&path.file_name()?.to_string_lossy());
    Some(Download { name, date: seconds(date), file: ReplayFile(path.into()) })
}
