//! What is stored when a game is saved or ends, and what the player is told of it.

use jiff::Timestamp;
use xclassics_rules::{Game, Recording, Replay};

use super::score_book::Filed;
use super::{Places, RecordFile, Saves, ScoreBook, replays, settings_file, write};
use crate::base::problem::{Outcome, Problem};
use crate::base::theme::Theme;
use crate::model::cabinet::Cabinet;
use crate::model::scores::{Entry, TableId, Tables, tidy_name};

#[derive(Debug)]
pub(crate) enum Request<G: Game> {
    /// A game in progress.
    Save(Replay<G>),
    /// A game that has ended.
    Finish(Box<Recording<G>>),
    ReadScores(TableId),
    KeepTheme(Theme),
}

#[derive(Debug)]
pub(crate) enum Report {
    Notice(Problem),
    Verdict(Verdict),
    Standings(Standings),
}

/// What became of a game's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// From 1.
    Ranks(usize),
    TooLow,
    NotEntered,
    Failed,
}

/// One table, as last seen.
#[derive(Clone, Debug)]
pub(crate) struct Standings {
    pub(crate) table: TableId,
    pub(crate) entries: Vec<Entry>,
    /// The index of the latest game, or of the better one that kept it out.
    pub(crate) marked: Option<usize>,
}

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

    pub(crate) fn carry_out<C: Cabinet>(&mut self, request: Request<C::Game>) -> Vec<Report> {
        match request {
            Request::Save(replay) => {
                let text = replay.to_string();
                let saved = self.saves.write(C::Game::NAME, &text);
                self.say_once(saved);
                self.write_record(&text);
            }
            Request::Finish(recording) => self.finish::<C>(&recording),
            Request::ReadScores(table) => match self.scores.read() {
                Ok(tables) => drop(self.show(table, &tables)),
                Err(problem) => self.reports.push(Report::Notice(problem)),
            },
            Request::KeepTheme(theme) => {
                let kept = settings_file::keep_theme(&self.places, theme);
                self.mention(kept.map_err(|problem| problem.so("the theme is not remembered")));
            }
        }
        self.reports.extend(self.scores.take_notices().into_iter().map(Report::Notice));
        std::mem::take(&mut self.reports)
    }

    /// The save goes last, so that a crash on the way loses nothing.
    fn finish<C: Cabinet>(&mut self, recording: &Recording<C::Game>) {
        let (replay, game) = (recording.replay(), recording.game());
        let text = replay.to_string();
        self.write_record(&text);
        let kept = replays::keep_last(&self.places, C::Game::NAME, &text);
        self.say_once(kept);

        let verdict = match C::why_practice(replay, game) {
            Some(why) => {
                let notice = format!("a game {why} is not entered in the high scores");
                self.reports.push(Report::Notice(Problem::new(notice)));
                Verdict::NotEntered
            }
            None => self.enter::<C>(recording, &text),
        };
        self.saves.discard();
        self.reports.push(Report::Verdict(verdict));
    }

    fn enter<C: Cabinet>(&mut self, recording: &Recording<C::Game>, text: &str) -> Verdict {
        let replay = recording.replay();
        let table = C::table(&replay.settings);
        let entry = Entry {
            // A save is a text file, so its name can be anything.
            name: replay
                .player
                .as_deref()
                .and_then(tidy_name)
                .unwrap_or_else(|| self.account.clone()),
            account: self.account.clone(),
            stats: C::stats(recording.game()),
            date: Timestamp::try_from(std::time::SystemTime::now()).map_or(0, Timestamp::as_second),
            seed: replay.seed.number(),
        };
        let mut notices = Vec::new();
        let kept = replays::keep_if_best::<C>(&self.places, (table, &entry), text, &mut notices);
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
                self.saves.release();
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
