//! All that is owed to the disk, and the tries to write it.
//!
//! A request only adds to what is owed. Writing is the same the first time and every later time,
//! so nothing that fails is forgotten.

use std::sync::Arc;

use xclassics_rules::Replay;

use super::ending::Ending;
use super::saves::with_rival;
use super::write::Unkept;
use super::{Places, RecordFile, Saves, ScoreBook, settings_file};
use crate::base::problem::{Outcome, Problem};
use crate::model::contest::{Rival, challenge_of};
use crate::model::scores::{Entry, TableId, Tables};
use crate::model::scoring::Scoring;
use crate::model::settings::Change;
use crate::model::storage::{GameInHand, Report, SaveId, Standings, Verdict};

pub(crate) struct Archive<G: Scoring> {
    pub(super) places: Places,
    pub(super) scores: ScoreBook,
    pub(super) saves: Saves,
    account: String,
    record: Option<RecordFile>,
    /// The oldest first, as are the changes.
    endings: Vec<Ending>,
    changes: Vec<Change>,
    latest: Option<Latest>,
    /// The player was told at the start that nothing can be saved, and nothing has been since.
    is_home_unwritable: bool,
    /// What the player was last told is unwritten.
    unwritten: Option<Problem>,
    pub(super) reports: Vec<Report<G>>,
}

/// The game that ended last.
struct Latest {
    save: SaveId,
    entry: Entry,
    reported: Option<Verdict>,
}

impl<G: Scoring> Archive<G> {
    pub(crate) fn new(
        places: Places,
        scores: ScoreBook,
        saves: Saves,
        account: String,
        record: Option<RecordFile>,
    ) -> Self {
        let unwritable = places.check_writable().err();
        Self {
            places,
            scores,
            saves,
            account,
            record,
            endings: Vec::new(),
            changes: Vec::new(),
            latest: None,
            is_home_unwritable: unwritable.is_some(),
            unwritten: None,
            reports: unwritable
                .into_iter()
                .flat_map(|it| [Report::Notice(it), Report::CannotSave])
                .collect(),
        }
    }

    pub(super) fn owe_save(&mut self, save: SaveId, replay: &Replay<G>, rival: Option<&Rival<G>>) {
        let text = self.record(replay);
        let text = rival.map_or_else(|| text.clone(), |rival| with_rival(&text, rival).into());
        self.saves.update(save, replay, text);
    }

    pub(super) fn owe_ending(&mut self, ended: &GameInHand<G>) {
        let replay = ended.recording.replay();
        let game = ended.recording.game();
        // Nobody expects a contest in the table.
        let is_contest = ended.rival.is_some() || challenge_of(replay, game).is_some();
        if let Some(why) = game.why_practice(replay).filter(|_| !is_contest) {
            self.notify([Problem::new(format!("a game {why} is not entered in the high scores"))]);
        }
        let ending = Ending::new(ended, self.record(replay), &self.account);
        self.saves.end(ended.save);
        self.latest =
            Some(Latest { save: ended.save, entry: ending.entry.clone(), reported: None });
        self.endings.iter_mut().for_each(Ending::supersede);
        self.endings.push(ending);
    }

    pub(super) fn owe_change(&mut self, change: Change) {
        self.changes.push(change);
    }

    /// Returns the replay's text.
    fn record(&mut self, replay: &Replay<G>) -> Arc<str> {
        let text = replay.to_string().into();
        self.record.iter_mut().for_each(|record| record.update(&text));
        text
    }

    /// Tries all that is owed, and reports any change in what is left.
    pub(super) fn write_owed(&mut self) {
        let in_home = self.write_in_home();
        let recorded = self.record.as_mut().map_or(Ok(()), RecordFile::flush);
        let unwritten = in_home.and(recorded).err();
        if unwritten != self.unwritten {
            self.unwritten.clone_from(&unwritten);
            self.reports.push(Report::Unwritten(unwritten));
        }
    }

    /// Tries one last time, and lets go of every save. It fails if something is lost.
    pub(super) fn close(mut self) -> (Vec<Report<G>>, Outcome, Option<RecordFile>) {
        let outcome = self.write_in_home();
        (self.reports, outcome, self.record)
    }

    fn write_in_home(&mut self) -> Outcome {
        let saved = self.write_saves().map_err(|problem| problem.so("the game is not saved"));
        let ended = self.write_endings().map_err(|it| it.so("a finished game is not stored"));
        let changed = self.write_changes();
        let notices = self.scores.take_notices();
        self.notify(notices);
        if self.is_home_unwritable { Ok(()) } else { saved.and(ended).and(changed) }
    }

    fn write_saves(&mut self) -> Outcome {
        let outcomes = self.saves.flush(G::NAME);
        self.is_home_unwritable &= outcomes.iter().all(Result::is_err);
        let has_tried = !outcomes.is_empty();
        let outcome = outcomes.into_iter().collect::<Outcome>();
        if has_tried && !self.is_home_unwritable {
            self.reports.push(if outcome.is_ok() { Report::Saved } else { Report::CannotSave });
        }
        outcome
    }

    fn write_endings(&mut self) -> Outcome {
        let mut outcome = Ok(());
        for mut ending in std::mem::take(&mut self.endings) {
            let mut notices = Vec::new();
            let stored = ending.store::<G>(&self.places, &mut self.scores, &mut notices);
            // The save goes last, so that neither a failure nor a crash on the way loses the game.
            if ending.is_safe() {
                self.saves.discard(ending.save);
                self.is_home_unwritable = false;
            }
            self.notify(notices);
            self.report_on(&mut ending);
            self.endings.extend(stored.is_err().then_some(ending));
            outcome = outcome.and(stored);
        }
        outcome
    }

    fn report_on(&mut self, ending: &mut Ending) {
        if let Some(tables) = ending.tables.take() {
            self.show(ending.table, &tables);
        }
        let verdict = ending.verdict();
        if let Some(latest) = self.latest.as_mut().filter(|latest| latest.save == ending.save)
            && latest.reported.replace(verdict) != Some(verdict)
        {
            self.reports.push(Report::Verdict(ending.save, verdict));
        }
    }

    /// One that fails holds up the later ones, which may be to the same setting.
    fn write_changes(&mut self) -> Outcome {
        while let Some(change) = self.changes.first() {
            let lost = |it: Problem| it.so(format!("the {} is not remembered", change.name()));
            match settings_file::keep(&self.places, change) {
                Ok(()) => {}
                Err(Unkept::Failed(problem)) => return Err(lost(problem)),
                Err(Unkept::Refused(_)) if self.is_home_unwritable => {}
                Err(Unkept::Refused(problem)) => self.reports.push(Report::Notice(lost(problem))),
            }
            self.changes.remove(0);
        }
        Ok(())
    }

    pub(super) fn show(&mut self, table: TableId, tables: &Tables) {
        let marked = self.latest.as_ref().and_then(|it| tables.place_of(table, &it.entry));
        let entries = tables.entries(table).to_vec();
        self.reports.push(Report::Standings(Standings { table, entries, marked }));
    }

    pub(super) fn notify(&mut self, notices: impl IntoIterator<Item = Problem>) {
        self.reports.extend(notices.into_iter().map(Report::Notice));
    }
}
