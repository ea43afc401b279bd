//! The user's files. Nothing outside this folder touches one.
//!
//! A [`Store`] takes [`Request`]s and gives [`Report`]s. A request to write only adds to what is
//! pending, and writing is the same the first time and every later time, so nothing that fails is
//! forgotten.

mod downloads;
mod ending;
mod files;
mod gif_file;
mod history;
mod index;
mod link_lock;
mod lock;
mod notes;
mod pending;
mod places;
mod record;
mod renaming;
pub(crate) mod requests;
pub(crate) mod roster;
mod save_key;
mod save_text;
mod saves;
mod score_book;
mod settings_file;
#[cfg(test)]
mod tests;
mod thread;
mod waiting;
mod write;

pub(crate) use downloads::export_gif;
pub(crate) use files::{read_mazes, read_old_scores, read_replay};
pub(crate) use gif_file::GifFile;
pub(crate) use history::HistoryFolder;
pub(crate) use places::Places;
pub(crate) use record::RecordFile;
pub(crate) use saves::{NoSave, Saves};
pub(crate) use score_book::ScoreBook;
pub(crate) use settings_file::SettingsFile;
pub(crate) use thread::{Closed, StoreThread};

use std::collections::VecDeque;
use std::sync::Arc;

use xclassics_rules::{GameId, Replay, Reviewer};

use crate::base::problem::{Outcome, Problem};
use crate::game::{OpenGame, Plan, Playable, SaveFilter};
use crate::records::{
    Accuracy, Entry, Fate, PastGame, Renaming, ReplayFile, Standings, TableId, Tables, Verdict,
    find_name,
};
use crate::settings::Edit;
use ending::Ending;
use renaming::PlayersFiles;
use requests::{Disk, List, Report, Request, Use};
use write::WriteError;

pub(crate) struct Store<G: Playable> {
    places: Places,
    settings: SettingsFile,
    scores: ScoreBook,
    saves: Saves,
    account: String,
    record: Option<RecordFile>,
    /// The games that have ended and are not wholly stored, the oldest first.
    endings: Vec<Ending>,
    /// The changes that the settings file has not taken yet, the oldest first.
    edits: VecDeque<Edit>,
    /// A renaming that the settings have taken already, and some other file has not.
    renaming: Option<Renaming>,
    latest: Option<LatestEnding>,
    /// The state of the disk, as it was last reported.
    disk: Disk,
    reports: Vec<Report<G>>,
}

/// The game that ended last.
struct LatestEnding {
    id: GameId,
    entry: Entry,
    reported_verdict: Option<Verdict>,
}

impl<G: Playable> Store<G> {
    pub(crate) fn new(
        settings: SettingsFile,
        scores: ScoreBook,
        saves: Saves,
        account: String,
        record: Option<RecordFile>,
    ) -> Self {
        let mut store = Self {
            places: settings.places.clone(),
            settings,
            scores,
            saves,
            account,
            record,
            endings: Vec::new(),
            edits: VecDeque::new(),
            renaming: None,
            latest: None,
            disk: Disk::UpToDate,
            reports: Vec::new(),
        };
        if let Err(problem) = store.places.check_writable() {
            store.disk = Disk::Unwritable;
            store.reports = vec![Report::Notice(problem), Report::Disk(Disk::Unwritable)];
        }
        store
    }

    /// Every request is also a chance to write what could not be written before.
    pub(crate) fn carry_out(&mut self, request: Request<G>) -> Vec<Report<G>> {
        let only_adds_to_pending = matches!(
            request,
            Request::Save(_) | Request::End(_) | Request::Release(_) | Request::WriteSetting(_)
        );
        if only_adds_to_pending {
            self.handle(request);
            self.write_pending();
        } else {
            // The answer comes from the files, so they are brought up to date first.
            self.write_pending();
            self.handle(request);
        }
        self.take_reports()
    }

    fn handle(&mut self, request: Request<G>) {
        match request {
            Request::Save(game) => self.save(&game),
            Request::End(game) => self.end(*game),
            Request::Release(id) => self.saves.release(id),
            Request::WriteSetting(edit) => self.edits.push_back(edit),
            Request::Offer(plan) => self.offer(plan),
            Request::OpenSave(file) => match self.saves.open(&file) {
                Ok(game) => self.reports.push(Report::Opened(Box::new(game))),
                Err(problem) => self.notify([problem]),
            },
            Request::GiveUp(file) => self.give_up(&file),
            Request::Read(lists) => {
                for list in lists {
                    self.read(list);
                }
                self.reports.push(Report::Read);
            }
            Request::Fetch(file, purpose) => self.fetch(&file, purpose),
            Request::Export(replay) => match downloads::export(&self.places, *replay) {
                Ok(path) => self.reports.push(Report::Exported(path)),
                Err(problem) => self.notify([problem]),
            },
            Request::KeepFriends(replay) => self.keep_friends(*replay),
            Request::Rename(renaming) => {
                let report = self.rename(renaming);
                self.reports.push(report);
            }
            Request::MeasureAccuracy(file) => self.measure_accuracy(file),
            Request::Flush => self.reports.push(Report::Flushed),
        }
    }

    fn save(&mut self, game: &OpenGame<G>) {
        let text = notes::with_rival(&self.record_replay(game), game);
        self.saves.update(game.id(), game.recording.replay(), text.into());
    }

    fn offer(&mut self, plan: Box<Plan<G>>) {
        let mut notices = Vec::new();
        let taken = self.saves.take(&SaveFilter::Like((*plan).clone()), &mut notices);
        self.notify(notices);
        if let Ok(taken) = taken {
            self.reports.push(Report::Offered(plan, Box::new(taken.game)));
        }
    }

    fn give_up(&mut self, file: &ReplayFile) {
        match self.saves.open::<G>(file) {
            Ok(mut game) => {
                game.recording.finish();
                self.end(game);
                self.write_pending();
            }
            Err(problem) => self.notify([problem]),
        }
    }

    fn fetch(&mut self, ReplayFile(path): &ReplayFile, purpose: Use) {
        let mut doubts = Vec::new();
        match read_replay(path, &mut doubts) {
            Ok(replay) => {
                self.reports.push(Report::Replay(Box::new(replay), purpose));
                // The doubts come after the replay, or watching it would clear them away.
                self.notify(doubts);
            }
            Err(problem) => self.notify([problem]),
        }
    }

    fn measure_accuracy(&mut self, file: ReplayFile) {
        let review =
            read_replay::<G>(&file.0, &mut Vec::new()).map(|replay| Reviewer::new(replay).finish());
        let percent = review.ok().and_then(|review| G::accuracy(&review.findings));
        let accuracy = percent.map_or(Accuracy::None, Accuracy::Percent);
        if let Ok(data) = self.places.data() {
            index::note_accuracy(&data, G::NAME, &file.0, accuracy);
        }
        self.reports.push(Report::Accuracy(file, accuracy));
    }

    fn keep_friends(&self, replay: Replay<G>) {
        let is_own_save = |id: GameId| self.saves.list::<G>().iter().any(|save| save.id == id);
        if !replay.id.is_some_and(is_own_save) {
            // Nothing of the player's own is lost if it fails.
            let _ = self.history().keep_friends(replay);
        }
    }

    fn read(&mut self, list: List) {
        let mut notices = Vec::new();
        let report = match list {
            List::Scores(table) => {
                self.scores.read().map(|tables| Report::Standings(self.standings(table, &tables)))
            }
            List::History => Ok(Report::History(self.history().list(&mut notices))),
            List::Players => Ok(Report::Players(self.names().collect())),
            List::Saves => Ok(Report::Saves(self.saves.list::<G>())),
            List::Files => self.settings.list_files::<G>(&mut notices).map(Report::Files),
            List::Downloads => downloads::list(&self.places, G::NAME).map(Report::Downloads),
        };
        self.notify(notices);
        self.reports.push(report.unwrap_or_else(Report::Notice));
    }

    fn history(&self) -> HistoryFolder<G> {
        HistoryFolder::new(self.places.clone())
    }

    fn names(&self) -> impl Iterator<Item = String> {
        roster::names(&self.places, &self.scores, &self.account)
    }

    fn rename(&mut self, renaming: Renaming) -> Report<G> {
        if let Fate::Renamed(new) = &renaming.fate {
            let in_settings = self.settings.read::<G>(&mut Vec::new()).into_players();
            let others = in_settings.chain(self.names()).filter(|name| *name != renaming.old);
            if let Some(other) = find_name(new, others) {
                return Report::NameTaken(other);
            }
        }
        if let Err(problem) = self.begin_renaming(&renaming) {
            return Report::NotRenamed(problem.so("nothing has changed"));
        }
        self.renaming = Some(renaming.clone());
        self.write_pending();
        Report::Renamed(renaming, Box::new(self.settings.read::<G>(&mut Vec::new())))
    }

    /// Checks all the player's files, and then renames them in the settings.
    fn begin_renaming(&mut self, renaming: &Renaming) -> Outcome {
        // What is still to be written has the old name in it.
        if let Some(problem) = self.disk.problem() {
            return Err(problem.clone());
        }
        PlayersFiles::find(renaming, &self.places, &self.account)?.check(&self.scores)?;
        let new = renaming.new_name().map(str::to_owned);
        match self.settings.write(&Edit::Rename { old: renaming.old.clone(), new }) {
            Ok(()) => Ok(()),
            Err(WriteError::Refused(problem) | WriteError::Failed(problem)) => Err(problem),
        }
    }

    fn end(&mut self, game: OpenGame<G>) {
        let id = game.id();
        let history = self.history().list(&mut Vec::new());
        let tables = self.scores.read().unwrap_or_default();
        let table = self.standings(G::variant(&game.recording.replay().settings).table, &tables);
        // A finished game never changes. Its save can outlive it, through a crash or as a copy, and
        // whoever plays on from that plays another game.
        let ending = match history.game(id) {
            Some(first) if adds_nothing_to(game.recording.replay(), first) => {
                Ending::repeated(id, first, &self.account)
            }
            Some(_) => {
                let other = OpenGame::new(game.recording, game.rival);
                let mut ending = Ending::new(&other, self.record_replay(&other), &history, &table);
                ending.id = id;
                ending
            }
            None => Ending::new(&game, self.record_replay(&game), &history, &table),
        };
        self.saves.end(id);
        self.latest =
            Some(LatestEnding { id, entry: ending.entry.clone(), reported_verdict: None });
        for earlier in &mut self.endings {
            earlier.supersede();
        }
        self.endings.push(ending);
    }

    /// Gives a game's replay to the file of `--record`, if there is one, and returns its text.
    fn record_replay(&mut self, game: &OpenGame<G>) -> Arc<str> {
        let text = game.recording.replay().to_string().into();
        if let Some(record) = &mut self.record {
            record.update(&text);
        }
        text
    }

    /// Tries one last time, and lets go of every save.
    fn close(mut self) -> Closed<G> {
        let stored = match self.write_in_home().problem() {
            Some(problem) => Err(problem.clone()),
            None => Ok(()),
        };
        Closed { reports: self.take_reports(), stored, record: self.record }
    }

    fn standings(&self, table: TableId, tables: &Tables) -> Standings {
        let marked = self
            .latest
            .as_ref()
            .and_then(|latest| tables.place_of(G::RANKING, table, &latest.entry));
        Standings {
            ranking: G::RANKING,
            table,
            entries: tables.entries(table).to_vec(),
            account: self.account.clone(),
            marked,
        }
    }

    fn notify(&mut self, notices: impl IntoIterator<Item = Problem>) {
        self.reports.extend(notices.into_iter().map(Report::Notice));
    }

    fn take_reports(&mut self) -> Vec<Report<G>> {
        let notices = self.scores.take_notices().into_iter().map(Report::Notice);
        notices.chain(std::mem::take(&mut self.reports)).collect()
    }
}

/// Whether all of a game's keys are those with which a past game begins.
fn adds_nothing_to<G: Playable>(replay: &Replay<G>, past: &PastGame) -> bool {
    let Ok(first) = read_replay::<G>(&past.file.0, &mut Vec::new()) else { return false };
    first.origin == replay.origin && first.presses().starts_with(replay.presses())
}
