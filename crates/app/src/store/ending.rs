//! What is stored of a game that has ended, step by step, and the verdict on it.

use std::sync::Arc;
use std::time::SystemTime;

use xclassics_rules::GameId;

use super::history::HistoryFolder;
use super::notes;
use super::score_book::{Filed, ScoreBook};
use super::write::WriteError;
use crate::base::dates::seconds;
use crate::base::problem::{Outcome, Problem};
use crate::game::{OpenGame, Scoring};
use crate::records::{
    Best, CountsFor, Entry, GameSummary, History, PastGame, Placing, Standings, TableId, Tables,
    Verdict,
};

/// The steps come in the order of their worth, for a disk that has room for only some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum StoringStep {
    History,
    Score,
    BestCopy,
    LastCopy,
}

/// A game that has ended, until all of it is stored.
pub(super) struct Ending {
    pub(super) id: GameId,
    pub(super) entry: Entry,
    /// The verdict, as far as it is known yet.
    pub(super) verdict: Verdict,
    /// The tables as they were once it was entered, until someone takes them.
    pub(super) tables: Option<Tables>,
    summary: GameSummary,
    /// The text of its replay, for the copies.
    replay: Arc<str>,
    /// The text of its file among the past games.
    past_game: String,
    steps_left: Vec<StoringStep>,
}

impl Ending {
    /// Settles whether the game is a personal best, given what there was before it.
    pub(super) fn new<G: Scoring>(
        game: &OpenGame<G>,
        replay: Arc<str>,
        history: &History,
        table: &Standings,
    ) -> Self {
        let summary = game.summary();
        let entry = entry_for(&summary, seconds(SystemTime::now()), &table.account);
        let earlier = history.best(&entry.name, &summary.conditions, table);
        let best = Best::of(&summary.conditions, summary.stats, earlier.map(|best| best.stats));
        let placing = placing_until_entered(&summary);

        let mut steps_left = vec![StoringStep::History];
        if placing == Placing::Failed {
            steps_left.push(StoringStep::Score);
            if best == Best::New {
                steps_left.push(StoringStep::BestCopy);
            }
        }
        steps_left.push(StoringStep::LastCopy);
        Self {
            id: game.id(),
            entry,
            verdict: Verdict { placing, best },
            tables: None,
            summary,
            past_game: notes::with_rival(&replay, game),
            replay,
            steps_left,
        }
    }

    /// The ending of a save that outlived its game, which is `first` among the past games. That
    /// stays as it is, but a crash may have come before its score was entered.
    pub(super) fn repeated(id: GameId, first: &PastGame, account: &str) -> Self {
        let placing = placing_until_entered(&first.summary);
        Self {
            id,
            entry: entry_for(&first.summary, first.date, account),
            verdict: Verdict { placing, best: Best::None },
            tables: None,
            summary: first.summary.clone(),
            replay: Arc::default(),
            past_game: String::new(),
            steps_left: if placing == Placing::Failed {
                vec![StoringStep::Score]
            } else {
                Vec::new()
            },
        }
    }

    pub(super) fn table(&self) -> TableId {
        self.summary.conditions.variant.table
    }

    /// Whether the game and its score would outlast its save.
    pub(super) fn is_safe(&self) -> bool {
        !self
            .steps_left
            .iter()
            .any(|step| matches!(step, StoringStep::History | StoringStep::Score))
    }

    /// Gives up the copy of the last game, since a later game is the last one now.
    pub(super) fn supersede(&mut self) {
        self.steps_left.retain(|&step| step != StoringStep::LastCopy);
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
                StoringStep::History => history
                    .keep(self.past_game.as_bytes(), self.entry.date)
                    .map_err(WriteError::Failed),
                StoringStep::Score => self.enter(scores),
                StoringStep::BestCopy => history.copy_best(
                    &self.entry.name,
                    &self.summary.conditions.variant,
                    &self.replay,
                ),
                StoringStep::LastCopy => history.copy_last(&self.replay),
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
        let table = self.table();
        let Filed::InTable(tables) = scores.file(table, &self.entry)? else { return Ok(()) };
        self.verdict.placing = if let Some(rank) = tables.rank_of(table, &self.entry) {
            Placing::Ranks(rank)
        } else if tables.place_of(scores.ranking(), table, &self.entry).is_some() {
            Placing::Beaten
        } else {
            Placing::TooLow
        };
        self.tables = Some(tables);
        Ok(())
    }
}

fn entry_for(summary: &GameSummary, date: i64, account: &str) -> Entry {
    let name = if summary.player.is_empty() { account } else { &summary.player };
    Entry {
        name: name.to_owned(),
        account: account.to_owned(),
        stats: summary.stats,
        date,
        seed: summary.conditions.seed,
    }
}

/// A score that is to be entered counts as failed until it has been.
fn placing_until_entered(summary: &GameSummary) -> Placing {
    if summary.conditions.counts_for() != CountsFor::Table {
        Placing::Unranked
    } else if summary.stats.score == 0 {
        Placing::NoScore
    } else {
        Placing::Failed
    }
}
