//! What is stored of a game that has ended, step by step, and the verdict on it.

use std::sync::Arc;
use std::time::SystemTime;

use super::history::HistoryFolder;
use super::notes;
use super::score_book::{Filed, ScoreBook};
use super::write::WriteError;
use crate::base::dates::seconds;
use crate::base::problem::{Outcome, Problem};
use crate::game::{OpenGame, Scoring};
use crate::records::{
    Best, Entry, Facts, GameId, History, Placing, ReplayFile, Standings, TableId, Tables, Verdict,
};

/// In the order of their worth, for a disk that has room for only some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    History,
    Score,
    BestCopy,
    LastCopy,
}

/// A game that has ended, until all of it is stored.
pub(super) struct Ending {
    pub(super) id: GameId,
    pub(super) entry: Entry,
    /// As far as it is known yet.
    pub(super) verdict: Verdict,
    /// The tables as they were once it was entered, until someone takes them.
    pub(super) tables: Option<Tables>,
    facts: Facts,
    text: Arc<str>,
    notes: String,
    /// Of the same game, if it has ended before.
    earlier_files: Vec<ReplayFile>,
    steps_left: Vec<Step>,
}

impl Ending {
    /// It takes its own earlier endings out of `history`.
    pub(super) fn new<G: Scoring>(
        game: &OpenGame<G>,
        text: Arc<str>,
        account: &str,
        history: &mut History,
    ) -> Self {
        let (facts, date) = (game.facts(), seconds(SystemTime::now()));
        let name = if facts.player.is_empty() { account } else { &facts.player }.to_owned();
        let entry = Entry {
            name,
            account: account.to_owned(),
            stats: facts.stats,
            date,
            seed: facts.terms.seed,
        };
        let (placing, steps_left) = match facts.terms.practice() {
            Some(_) => (Placing::Practice, vec![Step::History, Step::LastCopy]),
            None if facts.stats.score == 0 => {
                (Placing::NoScore, vec![Step::History, Step::LastCopy])
            }
            None => (Placing::Failed, vec![Step::History, Step::Score, Step::LastCopy]),
        };
        let earlier = history.games.extract_if(.., |past| past.id == Some(game.id));
        Self {
            id: game.id,
            entry,
            verdict: Verdict { placing, best: Best::None },
            tables: None,
            facts,
            text,
            notes: notes::for_history(game),
            earlier_files: earlier.map(|past| past.file).collect(),
            steps_left,
        }
    }

    /// Settles whether it is a personal best.
    pub(super) fn compared_with(mut self, history: &History, table: &Standings) -> Self {
        let Facts { terms, stats, .. } = self.facts;
        self.verdict.best = match history.best(&self.entry.name, terms.way, table) {
            _ if !terms.is_whole_game() => Best::None,
            Some(best) if best.stats.rank_key() <= stats.rank_key() => {
                Best::Stands(best.stats.score)
            }
            _ if stats.score == 0 => Best::None,
            _ => Best::New,
        };
        if self.verdict.best == Best::New && terms.practice().is_none() {
            self.steps_left.insert(self.steps_left.len() - 1, Step::BestCopy);
        }
        self
    }

    pub(super) fn table(&self) -> TableId {
        self.facts.terms.way.table
    }

    /// Whether the game and its score would outlast its save.
    pub(super) fn is_safe(&self) -> bool {
        !self.steps_left.iter().any(|step| matches!(step, Step::History | Step::Score))
    }

    /// A later game is the last one now.
    pub(super) fn supersede(&mut self) {
        self.steps_left.retain(|&step| step != Step::LastCopy);
    }

    /// Tries each step that is left. It fails as the first did that is still left afterwards.
    pub(super) fn store<G: Scoring>(
        &mut self,
        history: &HistoryFolder<G>,
        scores: &mut ScoreBook,
        notices: &mut Vec<Problem>,
    ) -> Outcome {
        let mut outcome = Ok(());
        for step in std::mem::take(&mut self.steps_left) {
            let done = match step {
                Step::History => {
                    let text = [&self.text, self.notes.as_str()].concat();
                    history
                        .keep(text.as_bytes(), self.entry.date, &self.earlier_files)
                        .map_err(Into::into)
                }
                Step::Score => self.enter(scores),
                Step::BestCopy => {
                    history.copy_best(&self.entry.name, self.facts.terms.way, &self.text)
                }
                Step::LastCopy => history.copy_last(&self.text),
            };
            match done {
                Ok(()) => {}
                Err(WriteError::Refused(problem)) => notices.push(problem),
                Err(WriteError::Failed(problem)) => {
                    self.steps_left.push(step);
                    outcome = outcome.and(Err(problem));
                }
            }
        }
        outcome
    }

    fn enter(&mut self, scores: &mut ScoreBook) -> Result<(), WriteError> {
        let (table, entry) = (self.table(), &self.entry);
        let Filed::InTable(tables) = scores.file(table, entry)? else { return Ok(()) };
        self.verdict.placing = match (tables.rank_of(table, entry), tables.place_of(table, entry)) {
            (Some(rank), _) => Placing::Ranks(rank),
            (None, Some(_)) => Placing::Beaten,
            (None, None) => Placing::TooLow,
        };
        self.tables = Some(tables);
        Ok(())
    }
}
