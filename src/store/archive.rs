//! What is stored when a game is saved or ends, and what the player is told of it.

use jiff::Timestamp;

use super::score_book::Filed;
use super::{Places, RecordFile, Saves, ScoreBook, replays, settings_file, write};
use crate::base::problem::{Outcome, Problem};
use crate::model::scores::{Entry, TableId, Tables, tidy_name};
use crate::model::scoring::Scoring;
use crate::model::storage::{GameInHand, Report, Request, Standings, Verdict};

/// All that is stored about one player's games.
pub(crate) struct Archive {
    places: Places,
    scores: ScoreBook,
    saves: Saves,
    account: String,
    record: Option<RecordFile>,
    latest: Option<Entry>,
    /// One full or read-only disk makes many failures, and one notice is enough.
    has_said_cannot_save: bool,
    reports: Vec<Report>,
}

impl Archive {
    pub(crate) fn new(
        places: Places,
        scores: ScoreBook,
        saves: Saves,
        account: String,
        record: Option<RecordFile>,
    ) -> Self {
        let own_folder = places.data().and_then(|folder| {
            places.make_folder(&folder)?;
            write::may_write(&folder).map_err(|error| Problem::io(&folder, "cannot save", &error))
        });
        let mut archive = Self {
            places,
            scores,
            saves,
            account,
            record,
            latest: None,
            has_said_cannot_save: false,
            reports: Vec::new(),
        };
        archive.say_once(own_folder);
        archive
    }

    /// Writes what `--record` is still owed.
    pub(super) fn close(self) -> Outcome {
        self.record.map_or(Ok(()), |mut record| record.flush())
    }

    pub(crate) fn carry_out<G: Scoring>(&mut self, request: Request<G>) -> Vec<Report> {
        match request {
            Request::Save(save, replay) => {
                let text = replay.to_string();
                let saved = self.saves.write(save, G::NAME, &text);
                self.say_once(saved);
                self.write_record(&text);
            }
            Request::Finish(game) => self.finish(&game),
            Request::ReadScores(table) => match self.scores.read() {
                Ok(tables) => drop(self.show(table, &tables)),
                Err(problem) => self.reports.push(Report::Notice(problem)),
            },
            Request::Keep(change) => {
                let kept = settings_file::keep(&self.places, &change);
                self.mention(kept.map_err(|problem| {
                    problem.so(format!("the {} is not remembered", change.name()))
                }));
            }
        }
        self.reports.extend(self.scores.take_notices().into_iter().map(Report::Notice));
        std::mem::take(&mut self.reports)
    }

    /// The save goes last, so that a crash on the way loses nothing.
    fn finish<G: Scoring>(&mut self, ended: &GameInHand<G>) {
        let (replay, game) = (ended.recording.replay(), ended.recording.game());
        let text = replay.to_string();
        self.write_record(&text);
        let kept = replays::keep_last(&self.places, G::NAME, &text);
        self.say_once(kept);

        let verdict = match game.why_practice(replay) {
            Some(why) => {
                let notice = format!("a game {why} is not entered in the high scores");
                self.reports.push(Report::Notice(Problem::new(notice)));
                Verdict::NotEntered
            }
            None => self.enter(ended, &text),
        };
        self.saves.discard(ended.save);
        self.reports.push(Report::Verdict(verdict));
    }

    fn enter<G: Scoring>(&mut self, ended: &GameInHand<G>, text: &str) -> Verdict {
        let GameInHand { save, recording } = ended;
        let replay = recording.replay();
        let table = G::table(&replay.settings);
        let entry = Entry {
            // A save is a text file, so its name can be anything.
            name: replay
                .player
                .as_deref()
                .and_then(tidy_name)
                .unwrap_or_else(|| self.account.clone()),
            account: self.account.clone(),
            stats: recording.game().stats(),
            date: Timestamp::try_from(std::time::SystemTime::now()).map_or(0, Timestamp::as_second),
            seed: replay.seed.number(),
        };
        let mut notices = Vec::new();
        let kept = replays::keep_if_best::<G>(
            &self.places,
            (&replay.settings, &entry),
            text,
            &mut notices,
        );
        self.reports.extend(notices.into_iter().map(Report::Notice));
        self.mention(kept);

        let filed = self.scores.file(table, &entry);
        self.latest = Some(entry);
        match filed {
            Filed::InTable(tables) => {
                return self
                    .show(table, &tables)
                    .map_or(Verdict::TooLow, |index| Verdict::Ranks(index + 1));
            }
            Filed::Waiting(problem) => self.reports.push(Report::Notice(problem)),
            Filed::Nowhere(problem) => {
                // The last save is then all that is left of the game.
                self.saves.release(*save);
                self.say_once(Err(problem));
            }
        }
        Verdict::Failed
    }

    /// Reports a table, and returns the place of the latest game in it.
    fn show(&mut self, table: TableId, tables: &Tables) -> Option<usize> {
        let marked = self.latest.as_ref().and_then(|entry| tables.place_of(table, entry));
        let entries = tables.entries(table).to_vec();
        self.reports.push(Report::Standings(Standings { table, entries, marked }));
        marked
    }

    fn write_record(&mut self, replay: &str) {
        let failure = self.record.as_mut().and_then(|record| record.update(replay).err());
        self.reports.extend(failure.map(Report::Notice));
    }

    /// For a lesser failure, which must not use up the one notice about saving.
    fn mention(&mut self, outcome: Outcome) {
        self.reports
            .extend(outcome.err().filter(|_| !self.has_said_cannot_save).map(Report::Notice));
    }

    fn say_once(&mut self, outcome: Outcome) {
        if let Err(problem) = outcome
            && !std::mem::replace(&mut self.has_said_cannot_save, true)
        {
            self.reports.push(Report::Notice(problem));
        }
    }
}
