//! What is stored of a game that has ended, step by step, and the verdict on it.

use std::sync::Arc;
use std::time::SystemTime;

use super::folder::seconds;
use super::history::Facts;
use super::replays::{self, BestFile};
use super::score_book::Filed;
use super::write::Unkept;
use super::{History, Places, ScoreBook};
use crate::base::problem::{Outcome, Problem};
use crate::model::scores::{Entry, TableId, Tables, tidy_name};
use crate::model::scoring::Scoring;
use crate::model::storage::{Best, GameInHand, Placing, SaveId, Verdict};

/// In the order of their worth, for a disk that has room for only some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    History,
    Score,
    Best,
    Last,
}

/// A game that has ended, until all of it is stored.
pub(super) struct Ending {
    pub(super) save: SaveId,
    pub(super) table: TableId,
    pub(super) entry: Entry,
    text: Arc<str>,
    variant: String,
    facts: Facts,
    steps_left: Vec<Step>,
    verdict: Verdict,
    /// The tables as they were once it was entered, until someone takes them.
    pub(super) tables: Option<Tables>,
}

impl Ending {
    pub(super) fn new<G: Scoring>(ended: &GameInHand<G>, text: Arc<str>, account: &str) -> Self {
        let (replay, game) = (ended.recording.replay(), ended.recording.game());
        let entry = Entry {
            // A save is a text file, so its name can be anything.
            name: replay.player.as_deref().and_then(tidy_name).unwrap_or_else(|| account.into()),
            account: account.to_owned(),
            stats: game.stats(),
            date: seconds(SystemTime::now()),
            seed: replay.seed.number(),
        };
        let (placing, steps): (Placing, &[Step]) = match game.why_practice(replay) {
            Some(_) => (Placing::Practice, &[Step::History, Step::Last]),
            None if entry.stats.score == 0 => {
                (Placing::NoScore, &[Step::History, Step::Best, Step::Last])
            }
            None => (Placing::Failed, &[Step::History, Step::Score, Step::Best, Step::Last]),
        };
        Self {
            save: ended.save,
            table: G::table(&replay.settings),
            entry,
            text,
            variant: G::variant(&replay.settings),
            facts: Facts::of(replay, game),
            steps_left: steps.to_vec(),
            verdict: Verdict { placing, best: Best::None },
            tables: None,
        }
    }

    /// As far as it is known yet.
    pub(super) fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether the game and its score would outlast its save.
    pub(super) fn is_safe(&self) -> bool {
        !self.steps_left.iter().any(|step| matches!(step, Step::History | Step::Score))
    }

    /// Tries each step that is left. It fails as the first did that is still left afterwards.
    pub(super) fn store<G: Scoring>(
        &mut self,
        places: &Places,
        scores: &mut ScoreBook,
        notices: &mut Vec<Problem>,
    ) -> Outcome {
        let mut outcome = Ok(());
        for step in std::mem::take(&mut self.steps_left) {
            let done = match step {
                Step::History => self.keep_in_history::<G>(places),
                Step::Score => self.enter(scores),
                Step::Best => self.keep_if_best::<G>(places, notices),
                Step::Last => replays::keep_last::<G>(places, &self.text),
            };
            match done {
                Ok(()) => {}
                Err(Unkept::Refused(problem)) => notices.push(problem),
                Err(Unkept::Failed(problem)) => {
                    self.steps_left.push(step);
                    outcome = outcome.and(Err(problem));
                }
            }
        }
        outcome
    }

    /// A later game is the last one now.
    pub(super) fn supersede(&mut self) {
        self.steps_left.retain(|&step| step != Step::Last);
    }

    fn keep_in_history<G: Scoring>(&self, places: &Places) -> Result<(), Unkept> {
        Ok(History::<G>::new(places).keep(self.text.as_bytes(), self.entry.date, &self.facts)?)
    }

    fn enter(&mut self, scores: &mut ScoreBook) -> Result<(), Unkept> {
        let Filed::InTable(tables) = scores.file(self.table, &self.entry)? else { return Ok(()) };
        let rank = tables.rank_of(self.table, &self.entry);
        self.verdict.placing = match (rank, tables.place_of(self.table, &self.entry)) {
            (Some(rank), _) => Placing::Ranks(rank),
            (None, Some(better)) => {
                self.verdict.best = Best::Stands(tables.entries(self.table)[better].stats.score);
                Placing::Beaten
            }
            (None, None) => Placing::TooLow,
        };
        self.tables = Some(tables);
        Ok(())
    }

    fn keep_if_best<G: Scoring>(
        &mut self,
        places: &Places,
        notices: &mut Vec<Problem>,
    ) -> Result<(), Unkept> {
        let file = BestFile::lock::<G>(places, &self.entry.name, &self.variant)?;
        let best = file.compare::<G>(&self.entry, notices).map_err(Unkept::Refused)?;
        // The table can know of a better game than any replay does, such as an imported one.
        if self.verdict.placing != Placing::Beaten {
            self.verdict.best = best;
        }
        if best == Best::New { file.replace::<G>(places, &self.text) } else { Ok(()) }
    }
}
