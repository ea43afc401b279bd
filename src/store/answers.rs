//! What each request leads to.

use super::Archive;
use crate::model::scoring::Scoring;
use crate::model::storage::{Report, Request};

impl<G: Scoring> Archive<G> {
    /// Every request is also a chance to write what could not be written before.
    pub(crate) fn carry_out(&mut self, request: Request<G>) -> Vec<Report> {
        match request {
            Request::Save(save, replay) => self.owe_save(save, &replay),
            Request::Finish(game) => self.owe_ending(&game),
            Request::Keep(change) => self.owe_change(change),
            Request::ReadScores(table) => match self.scores.read() {
                Ok(tables) => self.show(table, &tables),
                Err(problem) => self.notify([problem]),
            },
        }
        self.write_owed();
        std::mem::take(&mut self.reports)
    }
}
