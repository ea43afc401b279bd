//! What the shell asks the store, and what it does with the answers.

use std::collections::BTreeMap;

use super::{Playable, Shell, Stage};
use crate::base::problem::Problem;
use crate::model::history::PastGame;
use crate::model::scores::TableId;
use crate::model::storage::{
    GameInHand, Report, Request, SaveId, SaveSummary, Standings, Use, Verdict,
};

/// What the store has said. A list is `None` while the answer is on its way.
pub(super) struct Records {
    pub(super) standings: Standings,
    pub(super) history: Option<Vec<PastGame>>,
    pub(super) saves: Option<Vec<SaveSummary>>,
    /// By the name of their folder.
    pub(super) files: BTreeMap<&'static str, Files>,
    /// The saves that have been asked for.
    pub(super) opening: BTreeMap<SaveId, Purpose>,
    /// The only search for a save to offer whose answer still counts.
    offer: Option<SaveId>,
}

/// Those that a setting can name.
pub(super) struct Files {
    /// The folder, as the player would write it.
    pub(super) place: String,
    pub(super) names: Vec<String>,
    /// The one that was chosen last, even if it could not be used.
    pub(super) tried: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Play,
    GiveUp,
}

impl Records {
    pub(super) fn new(table: TableId) -> Self {
        Self {
            standings: Standings { table, entries: Vec::new(), marked: None },
            history: None,
            saves: None,
            files: BTreeMap::new(),
            opening: BTreeMap::new(),
            offer: None,
        }
    }
}

impl<G: Playable> Shell<G> {
    /// Returns a notice that was not on show already.
    pub(crate) fn on_report(&mut self, report: Report<G>) -> Option<Problem> {
        match report {
            Report::Notice(problem) => return self.notify(problem),
            Report::Verdict(save, verdict) if self.latest_game() == Some(save) => {
                self.verdict = Some((save, verdict));
                self.sound_verdict(verdict);
            }
            Report::Standings(standings) if standings.table == self.records.standings.table => {
                self.records.standings = standings;
            }
            Report::Verdict(..) | Report::Standings(_) => {}
            Report::CannotSave => self.can_save = false,
            Report::Saved => self.can_save = true,
            Report::History(games) => self.records.history = Some(games),
            Report::Saves(saves) => self.records.saves = Some(saves),
            Report::Files { folder, shown_as, names } => {
                self.records.files.insert(folder, Files { place: shown_as, names, tried: None });
            }
            Report::File { folder, name, text } => self.take_file(folder, name, text),
            Report::Replay(_, Use::Watch | Use::Race) if !self.take_awaited() => {}
            Report::Replay(replay, purpose) => self.use_replay(*replay, purpose),
            Report::Exported(path) => {
                self.inform(Problem::new(format!("a copy to send is in {path}")))
            }
            Report::Opened(game) => self.take_save(*game),
            Report::Offered(save, game) => self.take_offered(save, game.map(|game| *game)),
            Report::Unwritten(problem) => {
                let earlier = std::mem::replace(&mut self.unwritten, problem.clone());
                earlier.iter().for_each(|earlier| self.notices.withdraw(earlier));
                // Standard error hears of it only if it is still so at the end.
                problem.and_then(|problem| self.notify(problem));
            }
            Report::Settled => self.leave_or_ask(),
        }
        self.refresh();
        None
    }

    /// Shows a notice, on the page in front too. Returns it if it is news.
    pub(super) fn notify(&mut self, problem: Problem) -> Option<Problem> {
        let is_news = self.notices.add(&problem);
        self.refresh();
        self.tell(problem.brief());
        is_news.then_some(problem)
    }

    pub(super) fn ask_for_history(&mut self) {
        self.records.history = None;
        self.ask(Request::ReadHistory);
    }

    pub(super) fn ask_for_saves(&mut self) {
        self.records.saves = None;
        self.ask(Request::ListSaves);
    }

    /// Lets go of the save on offer, and looks for one that suits the player and the rules.
    pub(super) fn ask_for_offer(&mut self) {
        if matches!(&self.stage, Stage::Between(between) if between.last.is_none()) {
            self.put_game_away();
            let save = self.latest_save.advance();
            self.records.offer = Some(save);
            self.ask(Request::Offer(save, self.setup.wanted()));
        }
    }

    pub(super) fn show_table(&mut self, table: TableId) {
        if table != self.records.standings.table {
            self.records.standings = Standings { table, entries: Vec::new(), marked: None };
            self.ask(Request::ReadScores(table));
        }
    }

    /// What became of the game that has just ended, once that is known.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.verdict.filter(|&(save, _)| self.latest_game() == Some(save)).map(|(_, it)| it)
    }

    fn latest_game(&self) -> Option<SaveId> {
        match &self.stage {
            Stage::Between(between) => between.last.as_ref().map(|last| last.save),
            Stage::Live(live) => Some(live.save_id()),
        }
    }

    /// Whether the player is still on the page on which they asked for what has now come.
    fn take_awaited(&mut self) -> bool {
        self.page_mut().is_some_and(|page| std::mem::take(&mut page.awaits_game))
    }

    fn take_save(&mut self, mut game: GameInHand<G>) {
        match self.records.opening.remove(&game.save) {
            Some(Purpose::GiveUp) => {
                game.recording.finish();
                self.ask(Request::Finish(Box::new(game)));
                self.ask_for_saves();
            }
            Some(Purpose::Play) if self.take_awaited() => {
                let owner = game.recording.replay().player.clone();
                self.notices.dismiss();
                self.take_up_saved(game);
                owner.into_iter().for_each(|name| self.set_player(&name));
            }
            _ => self.ask(Request::Release(game.save)),
        }
    }

    fn take_offered(&mut self, save: SaveId, game: Option<GameInHand<G>>) {
        match &mut self.stage {
            Stage::Between(between)
                if self.records.offer == Some(save) && between.last.is_none() =>
            {
                between.offer = game;
            }
            _ => self.ask(Request::Release(save)),
        }
    }
}
