//! The store on plain folders, with no process and no thread.

mod failures;
mod friends_files;
mod history;
mod own_files;
mod saves;
mod scores;

use std::fs;
use std::path::{Path, PathBuf};

use xclassics_harness::Home;
use xclassics_rules::tt::Tt;
use xclassics_rules::{Game, Recording, Replay};

use super::*;
use crate::game::{Controls, Scoring};
use crate::games::SECTIONS;
use crate::records::PastGame;

fn places(home: &Home) -> Places {
    Places::of(&home.path(""), &home.path(".config"), &home.path(".local/share"))
}

/// A game in which each drop makes four points. `settings` are lines of a replay.
fn game(settings: &str, drops: u32) -> Replay<Tt> {
    let keys: String = (1..=drops).map(|second| format!("{second}000 drop\n")).collect();
    format!("tt-x replay 2\nmode 3\n{settings}\n{keys}end {drops}500").parse().unwrap()
}

/// A stored game as [`game`] would give it.
fn without_id(mut replay: Replay<Tt>) -> Replay<Tt> {
    replay.id = None;
    replay
}

fn read_game(path: &Path) -> Replay<Tt> {
    without_id(fs::read_to_string(path).unwrap().parse().unwrap())
}

fn names_in(folder: &Path) -> Vec<String> {
    let names =
        super::files::entries_of(folder).map(|entry| entry.file_name().into_string().unwrap());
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
    HistoryFolder::<Tt>::new(places(home)).list(&mut Vec::new()).games
}

fn open_game(id: GameId, replay: Replay<Tt>) -> Box<OpenGame<Tt>> {
    Box::new(OpenGame::with_id(id, Recording::start(replay), None))
}

/// One running program's store.
struct Instance(Store<Tt>);

impl Instance {
    fn new(home: &Home) -> Self {
        Self::sharing(home, None)
    }

    fn sharing(home: &Home, table: Option<PathBuf>) -> Self {
        let scores = ScoreBook::new(Tt::RANKING, crate::games::RANKINGS, places(home), table);
        let file = SettingsFile { places: places(home), own: Tt::SECTION, games: SECTIONS };
        Self(Store::new(file, scores, Saves::new(places(home)), "us".into(), None))
    }

    fn ask(&mut self, request: Request<Tt>) -> Vec<Report<Tt>> {
        self.0.carry_out(request)
    }

    fn save(&mut self, replay: Replay<Tt>) -> GameId {
        let id = GameId(rand::random());
        self.ask(Request::Save(open_game(id, replay)));
        id
    }

    fn finish(&mut self, id: GameId, replay: Replay<Tt>) -> Vec<Report<Tt>> {
        self.ask(Request::End(open_game(id, replay)))
    }

    fn take(&mut self, filter: SaveFilter<Tt>) -> Outcome<OpenGame<Tt>> {
        self.0.saves.take(&filter, &mut Vec::new()).map(|taken| taken.game).map_err(Problem::from)
    }

    /// Ends a game that was never saved.
    fn play(&mut self, replay: Replay<Tt>) -> Verdict {
        verdict_in(&self.finish(GameId(rand::random()), replay))
    }
}

fn verdict_in(reports: &[Report<Tt>]) -> Verdict {
    for report in reports {
        if let Report::Verdict(_, verdict) = report {
            return *verdict;
        }
    }
    panic!("there is no verdict in {reports:?}");
}
