//! What the session does with the store's answers.

use super::games::Start;
use super::{Effect, Life, Session, Stage};
use crate::base::problem::{Notice, Problem};
use crate::game::Playable;
use crate::game::sound::Occasion;
use crate::menu::{Command, PageId};
use crate::records::{Best, Verdict};
use crate::store::requests::{Disk, Report, Request, Use};

impl<G: Playable> Session<G> {
    /// Returns a problem that was not on show already, for standard error.
    pub(crate) fn on_report(&mut self, report: Report<G>) -> Option<Problem> {
        let latest = self.stage.latest().map(|live| live.id());
        let records = &mut self.records;
        let mut news = None;
        match report {
            Report::Notice(problem) => news = self.notify(problem),
            Report::Disk(disk) => self.note_disk(disk),
            Report::Verdict(id, verdict) if latest == Some(id) => {
                self.verdict = Some((id, verdict));
                if verdict.best == Best::New {
                    self.effects.push_back(Effect::Sound(vec![Occasion::NewBest]));
                }
            }
            Report::Standings(it) if it.table == records.standings.table => records.standings = it,
            Report::Verdict(..) | Report::Standings(_) => {}
            Report::History(history) => records.history = history,
            Report::Accuracy(file, accuracy) => {
                records.is_measuring = false;
                if let Some(game) = records.history.games.iter_mut().find(|game| game.file == file)
                {
                    game.accuracy = accuracy;
                }
            }
            Report::Saves(saves) => records.saves = saves,
            Report::Players(names) => records.names = names,
            Report::Renamed(renaming, stored) => {
                self.take_new_name(&renaming, *stored);
                self.stop_waiting_for_rename();
            }
            Report::NameTaken(other) => {
                self.stop_waiting_for_rename();
                self.run(Command::Open(PageId::Join(other)));
            }
            Report::NotRenamed(problem) => {
                self.stop_waiting_for_rename();
                news = self.notify(problem);
            }
            Report::Files(folder) => records.files = Some(folder),
            Report::Downloads(folder) => records.downloads = Some(folder),
            Report::Read => records.pending_reads = records.pending_reads.saturating_sub(1),
            Report::Replay(_, Use::Watch | Use::Review | Use::Race) if !self.take_awaited() => {}
            Report::Replay(replay, purpose) => {
                if matches!(self.overlays.page(), Some(page) if matches!(page.id, PageId::Friends))
                {
                    self.keep_friends_try(&replay);
                }
                self.use_replay(*replay, purpose);
            }
            Report::Exported(path) => {
                self.tell(Notice::news(format!("a copy to send is in {path}")))
            }
            Report::Opened(save) if self.take_awaited() => {
                let player = self.preferences.player().to_owned();
                self.notices.dismiss();
                self.start(Start::Saved(*save));
                if self.preferences.player() != player {
                    self.remember_player();
                }
            }
            Report::Offered(plan, save)
                if self.stage.is_first_screen()
                    && self.stage.open_game().is_none()
                    && *plan == self.plan() =>
            {
                self.stage = Stage::first_screen(Some(*save));
            }
            Report::Opened(save) | Report::Offered(_, save) => {
                self.ask(Request::Release(save.id()))
            }
            Report::Flushed => self.leave_or_ask(),
        }
        self.refresh();
        news
    }

    /// Shows a problem, on the page in front too. Returns it unless it was on show already.
    fn notify(&mut self, problem: Problem) -> Option<Problem> {
        if let Some(page) = self.overlays.page_mut() {
            page.message = Some(problem.clone().into());
        }

        self.notices.add(problem.clone().into()).then_some(problem)
    }

    /// Standard error hears of a failed write only if it still fails at the end.
    fn note_disk(&mut self, disk: Disk) {
        let earlier = std::mem::replace(&mut self.disk, disk).problem().cloned().map(Notice::from);
        self.notices.on_show.retain(|notice| Some(notice) != earlier.as_ref());
        if let Some(problem) = self.disk.problem().cloned() {
            self.notify(problem);
        }
    }

    /// Whether the player is still on the page on which they asked for what has now come.
    fn take_awaited(&mut self) -> bool {
        self.overlays.page_mut().is_some_and(|page| std::mem::take(&mut page.awaits_game))
    }

    fn leave_or_ask(&mut self) {
        if self.life != Life::Leaving {
            return;
        }
        if self.disk.problem().is_none() {
            self.life = Life::Closed;
            return;
        }
        self.life = Life::Running;
        if self.overlays.page().is_some_and(|page| matches!(page.id, PageId::Unsaved)) {
            self.run(Command::Say("It still cannot be saved.".to_owned()));
        } else {
            self.run(Command::Open(PageId::Unsaved));
        }
    }

    /// What became of the game that has just ended, once that is known.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        let (id, verdict) = self.verdict?;
        (self.stage.latest()?.id() == id).then_some(verdict)
    }
}
