//! What each request leads to.

use super::export::export;
use super::{Archive, History, read_replay, read_user_file, user_files};
use crate::base::problem::Outcome;
use crate::model::history::PastId;
use crate::model::scoring::Scoring;
use crate::model::storage::{Report, Request};

impl<G: Scoring> Archive<G> {
    /// Every request is also a chance to write what could not be written before.
    pub(crate) fn carry_out(&mut self, request: Request<G>) -> Vec<Report<G>> {
        let question = self.take_on(request);
        self.write_owed();
        if let Some(Err(problem)) = question.map(|question| self.answer(question)) {
            self.notify([problem]);
        }
        let notices = self.scores.take_notices();
        self.notify(notices);
        std::mem::take(&mut self.reports)
    }

    /// Adds a request to what is owed, or gives it back if it only asks something.
    fn take_on(&mut self, request: Request<G>) -> Option<Request<G>> {
        match request {
            Request::Save(save, replay, rival) => self.owe_save(save, &replay, rival.as_deref()),
            Request::Finish(game) => self.owe_ending(&game),
            Request::Keep(change) => self.owe_change(change),
            Request::Release(save) => self.saves.release(save),
            question => return Some(question),
        }
        None
    }

    fn answer(&mut self, question: Request<G>) -> Outcome {
        let mut notices = Vec::new();
        let answer = match question {
            Request::ReadScores(table) => {
                return self.scores.read().map(|tables| self.show(table, &tables));
            }
            Request::ReadHistory => {
                Report::History(History::<G>::new(&self.places).list(&mut notices))
            }
            Request::OpenPast(PastId(path), purpose) => {
                Report::Replay(Box::new(read_replay(&path)?), purpose)
            }
            Request::Export(replay) => Report::Exported(export(&self.places, *replay)?),
            Request::ListSaves => Report::Saves(self.saves.list::<G>()),
            Request::OpenSave(save, name) => {
                Report::Opened(Box::new(self.saves.open(save, &name)?))
            }
            Request::Offer(save, wanted) => {
                Report::Offered(save, self.saves.offer(save, &wanted, &mut notices).map(Box::new))
            }
            Request::ListFiles(folder) => {
                let (shown_as, names) = user_files::list(&self.places, folder)?;
                Report::Files { folder, shown_as, names }
            }
            Request::ReadFile(folder, name) => {
                Report::File { folder, text: read_user_file(&self.places, folder, &name)?, name }
            }
            Request::Settle => Report::Settled,
            Request::Save(..) | Request::Finish(_) | Request::Keep(_) | Request::Release(_) => {
                return Ok(());
            }
        };
        self.notify(notices);
        self.reports.push(answer);
        Ok(())
    }
}
