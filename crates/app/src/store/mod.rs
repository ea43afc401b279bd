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
mod lock;
mod notes;
mod places;

mod record;
mod renaming;
pub(crate) mod requests;
pub(crate) mod roster;
mod save_key;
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

use std::sync::Arc;

use xclassics_rules::{GameId, Replay};

use crate::base::problem::{Outcome, Problem};
use crate::game::{OpenGame, Playable, SaveFilter};
use crate::records::{
    Entry, Fate, PastGame, Renaming, ReplayFile, Standings, TableId, Tables, Verdict, find_name,
};
use crate::settings::Edit;
use ending::Ending;
use renaming::PlayersFiles;
use requests::{Disk, List, Report, Request};
use write::WriteError;

pub(crate) struct Store<G: Playable> {
    places: Places,
    settings: SettingsFile,
    scores: ScoreBook,
    saves: Saves,
    account: String,
    record: Option<RecordFile>,
    /// Those that are pending, the oldest first.
    endings: Vec<Ending>,
    edits: Vec<Edit>,
    /// The settings have the new name already, and some other file has not.
    renaming: Option<Renaming>,
    latest: Option<Latest>,
    /// As last reported.
    disk: Disk,
    reports: Vec<Report<G>>,
}

/// The game that ended last.
struct Latest {
    id: GameId,
    entry: Entry,
    reported: Option<Verdict>,
}

impl<G: Playable> Store<G> {
    pub(crate) fn new(
        settings: SettingsFile,
        scores: ScoreBook,
        saves: Saves,
        account: String,
        record: Option<RecordFile>,
    ) -> Self {
        let places = settings.places.clone();
        let (disk, reports) = match places.check_writable() {
            Ok(()) => (Disk::UpToDate, Vec::new()),
            Err(problem) => {
                (Disk::Unwritable, vec![Report::Notice(problem), Report::Disk(Disk::Unwritable)])
            }
        };
        let (endings, edits) = (Vec::new(), Vec::new());
        Self {
            places,
            settings,
            scores,
            saves,
            account,
            record,
            endings,
            edits,
            renaming: None,
            latest: None,
            disk,
            reports,
        }
    }

    /// Every request is also a chance to write what could not be written before.
    pub(crate) fn carry_out(&mut self, request: Request<G>) -> Vec<Report<G>> {
        match request {
            Request::Save(game) => {
                let text = notes::with_rival(&self.record(&game), &game);
                self.saves.update(game.id(), game.recording.replay(), text.into());
            }
            Request::End(game) => self.end(*game),
            Request::Release(id) => self.saves.release(id),
            Request::WriteSetting(edit) => self.edits.push(edit),
            question => {
                self.write_pending();
                let answered = self.answer(question);
                self.notify(answered.err());
                return self.take_reports();
            }
        }
        self.write_pending();
        self.take_reports()
    }

    fn answer(&mut self, question: Request<G>) -> Outcome {
        let mut notices = Vec::new();
        let answer = match question {
            Request::Offer(plan) => {
                let game = self.saves.take(&SaveFilter::Like((*plan).clone()), &mut notices);
                game.ok().map(|taken| Report::Offered(plan, Box::new(taken.game)))
            }
            Request::OpenSave(file) => Some(Report::Opened(Box::new(self.saves.open(&file)?))),
            Request::GiveUp(file) => {
                let mut game = self.saves.open::<G>(&file)?;
                game.recording.finish();
                self.end(game);
                self.write_pending();
                None
            }
            Request::Read(lists) => {
                lists.into_iter().for_each(|list| self.read(list));
                Some(Report::Read)
            }
            Request::Fetch(ReplayFile(path), purpose) => {
                // Its doubts come after it, or watching would clear them away.
                self.reports
                    .push(Report::Replay(Box::new(read_replay(&path, &mut notices)?), purpose));
                None
            }
            Request::Export(replay) => {
                Some(Report::Exported(downloads::export(&self.places, *replay)?))
            }
            Request::KeepFriends(replay) => {
                let is_own_save =
                    |id: GameId| self.saves.list::<G>().iter().any(|save| save.id == id);
                if !replay.id.is_some_and(is_own_save) {
                    // Nothing of the player's own is lost if it fails.
                    let _ = self.history().keep_friends(*replay);
                }
                None
            }
            Request::Rename(renaming) => Some(self.rename(renaming)),
            Request::Flush => Some(Report::Flushed),
            Request::Save(_) | Request::End(_) | Request::Release(_) | Request::WriteSetting(_) => {
                None
            }
        };
        self.notify(notices);
        self.reports.extend(answer);
        Ok(())
    }

    fn read(&mut self, list: List) {
        let mut notices = Vec::new();
        let report = match list {
            List::Scores(table) => {
                self.scores.read().map(|it| Report::Standings(self.standings(table, &it)))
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

    fn finish_renaming(&mut self) -> Outcome {
        if let Some(renaming) = &self.renaming {
            let notices =
                PlayersFiles::find(renaming, &self.places, &self.account)?.rename(&self.scores)?;
            self.renaming = None;
            self.notify(notices);
        }
        Ok(())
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
                let mut ending = Ending::new(&other, self.record(&other), &history, &table);
                ending.id = id;
                ending
            }
            None => Ending::new(&game, self.record(&game), &history, &table),
        };
        self.saves.end(id);
        self.latest = Some(Latest { id, entry: ending.entry.clone(), reported: None });
        self.endings.iter_mut().for_each(Ending::supersede);
        self.endings.push(ending);
    }

    /// Returns the replay's text.
    fn record(&mut self, game: &OpenGame<G>) -> Arc<str> {
        let text = game.recording.replay().to_string().into();
        self.record.iter_mut().for_each(|record| record.update(&text));
        text
    }

    /// Tries all that is pending, and reports any change in what is left.
    fn write_pending(&mut self) {
        let in_home = self.write_in_home();
        let disk = match self.record.as_mut().map_or(Ok(()), RecordFile::flush) {
            Err(problem) if in_home == Disk::UpToDate => Disk::OtherFailed(problem),
            _ => in_home,
        };
        if disk != self.disk {
            self.disk = disk.clone();
            self.reports.push(Report::Disk(disk));
        }
    }

    /// Tries one last time, and lets go of every save.
    fn close(mut self) -> Closed<G> {
        let stored = self.write_in_home().problem().cloned().map_or(Ok(()), Err);
        Closed { reports: self.take_reports(), stored, record: self.record }
    }

    fn write_in_home(&mut self) -> Disk {
        let is_hopeless = self.disk == Disk::Unwritable && self.places.check_writable().is_err();
        let saved =
            self.saves.flush(G::NAME).map_err(|problem| problem.so("the game is not saved"));
        let ended = self.write_endings().map_err(|it| it.so("a finished game is not stored"));
        let renamed = self.finish_renaming().map_err(|it| it.so("some games have the old name"));
        match (saved, ended.and(renamed).and(self.write_edits(is_hopeless))) {
            _ if is_hopeless => Disk::Unwritable,
            (Err(problem), _) => Disk::SaveFailed(problem),
            (_, Err(problem)) => Disk::OtherFailed(problem),
            _ => Disk::UpToDate,
        }
    }

    fn write_endings(&mut self) -> Outcome {
        let mut outcome = Ok(());
        for mut ending in std::mem::take(&mut self.endings) {
            let mut notices = Vec::new();
            let stored = ending.store(&self.history(), &mut self.scores, &mut notices);
            // The save goes last, so that neither a failure nor a crash on the way loses the game.
            if ending.is_safe() {
                self.saves.discard(ending.id);
            }
            self.notify(notices);
            if let Some(tables) = ending.tables.take() {
                self.reports.push(Report::Standings(self.standings(ending.table(), &tables)));
            }
            if let Some(latest) = self.latest.as_mut().filter(|latest| latest.id == ending.id)
                && latest.reported.replace(ending.verdict) != Some(ending.verdict)
            {
                self.reports.push(Report::Verdict(ending.id, ending.verdict));
            }
            self.endings.extend(stored.is_err().then_some(ending));
            outcome = outcome.and(stored);
        }
        outcome
    }

    /// One that fails holds up the later ones, which may be to the same setting.
    fn write_edits(&mut self, is_hopeless: bool) -> Outcome {
        while let Some(edit) = self.edits.first().cloned() {
            let lost = |it: Problem| it.so(format!("the {} is not remembered", edit.subject()));
            match self.settings.write(&edit) {
                Ok(()) => {}
                Err(WriteError::Failed(problem)) => return Err(lost(problem)),
                Err(WriteError::Refused(problem)) => {
                    self.notify((!is_hopeless).then(|| lost(problem)))
                }
            }
            self.edits.remove(0);
        }
        Ok(())
    }

    fn standings(&self, table: TableId, tables: &Tables) -> Standings {
        let marked =
            self.latest.as_ref().and_then(|it| tables.place_of(G::RANKING, table, &it.entry));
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
