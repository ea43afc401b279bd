//! The store on plain folders, with no process and no thread.

mod failures;
mod history;
mod own_files;
mod saves;
mod scores;

use std::fs;
use std::path::{Path, PathBuf};

use xclassics_harness::Home;
use xclassics_rules::tt::Tt;
use xclassics_rules::{Game, Recording, Replay};

use super::{Archive, History, Places, Saves, ScoreBook};
use crate::model::history::PastGame;
use crate::model::storage::{GameInHand, Report, Request, SaveId, Verdict};

fn places(home: &Home) -> Places {
    Places::of(&home.path(""), &home.path(".config"), &home.path(".local/share"))
}

/// A game in which each drop makes four points. `settings` are lines of a replay.
fn game(settings: &str, drops: u32) -> Replay<Tt> {
    let keys: String = (1..=drops).map(|second| format!("{second}000 drop\n")).collect();
    format!("tt-x replay 2\nmode 3\n{settings}\n{keys}end {drops}500").parse().unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let names = super::folder::entries_of(folder).map(|it| it.file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}

fn replays_in(folder: &Path) -> Vec<PathBuf> {
    let names = names_in(folder).into_iter().filter(|name| name.ends_with(".replay"));
    names.map(|name| folder.join(name)).collect()
}

/// Puts a file where a folder of the data directory should be, which stops even root.
fn block(home: &Home, folder: &str) {
    let _ = fs::remove_dir_all(home.data(folder));
    home.write(&format!(".local/share/xclassics/{folder}"), "in the way");
}

fn unblock(home: &Home, folder: &str) {
    fs::remove_file(home.data(folder)).unwrap();
}

fn past_games(home: &Home) -> Vec<PastGame> {
    History::<Tt>::new(&places(home)).list(&mut Vec::new())
}

/// One running program's store.
struct Instance {
    archive: Archive<Tt>,
    latest_save: SaveId,
}

impl Instance {
    fn new(home: &Home) -> Self {
        Self::sharing(home, None)
    }

    fn sharing(home: &Home, table: Option<PathBuf>) -> Self {
        let scores = ScoreBook::new(Tt::NAME, places(home), table);
        let archive =
            Archive::new(places(home), scores, Saves::new(places(home)), "us".into(), None);
        Self { archive, latest_save: SaveId::OPENING }
    }

    fn ask(&mut self, request: Request<Tt>) -> Vec<Report<Tt>> {
        self.archive.carry_out(request)
    }

    fn new_id(&mut self) -> SaveId {
        self.latest_save.advance()
    }

    fn save(&mut self, replay: Replay<Tt>) -> SaveId {
        let save = self.new_id();
        self.ask(Request::Save(save, replay, None));
        save
    }

    fn finish(&mut self, save: SaveId, replay: Replay<Tt>) -> Vec<Report<Tt>> {
        self.ask(Request::Finish(Box::new(GameInHand {
            rival: None,
            save,
            recording: Recording::start(replay),
        })))
    }

    /// Ends a game that was never saved.
    fn play(&mut self, replay: Replay<Tt>) -> Verdict {
        let save = self.new_id();
        let verdict = self.finish(save, replay).into_iter().find_map(|report| match report {
            Report::Verdict(_, verdict) => Some(verdict),
            _ => None,
        });
        verdict.unwrap()
    }
}
