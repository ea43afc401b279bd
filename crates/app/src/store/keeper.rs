//! Does the writing on a thread of its own, so that no disk or lock ever holds up a frame.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use super::inbox::Inbox;
use super::{Archive, RecordFile};
use crate::base::problem::Outcome;
use crate::model::scoring::Scoring;
use crate::model::storage::{Report, Request};

/// An [`Archive`] at work on its thread.
pub(crate) struct Keeper<G: Scoring> {
    inbox: Arc<Inbox<G>>,
    reports: Receiver<Report<G>>,
    thread: JoinHandle<Archive<G>>,
}

/// What is left when the store has closed.
pub(crate) struct Closed<G: Scoring> {
    pub(crate) reports: Vec<Report<G>>,
    /// It fails if something could not be written even then.
    pub(crate) stored: Outcome,
    /// It is still to be closed, which may wait for a reader.
    pub(crate) record: Option<RecordFile>,
}

impl<G: Scoring> Keeper<G> {
    /// It calls `wake` whenever it has something to report.
    pub(crate) fn start(
        mut archive: Archive<G>,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        let (inbox, (outbox, reports)) = (Arc::new(Inbox::new()), mpsc::channel());
        let requests = Arc::clone(&inbox);
        let thread = thread::Builder::new().spawn(move || {
            while let Some(request) = requests.take() {
                let reports = archive.carry_out(request);
                if reports.into_iter().filter_map(|report| outbox.send(report).ok()).count() > 0 {
                    wake();
                }
            }
            archive
        })?;
        Ok(Self { inbox, reports, thread })
    }

    pub(crate) fn send(&self, request: Request<G>) {
        self.inbox.put(request);
    }

    pub(crate) fn reports(&self) -> impl Iterator<Item = Report<G>> {
        self.reports.try_iter()
    }

    /// Waits for the requests that are left, and tries once more what could not be written.
    pub(crate) fn finish(self) -> Closed<G> {
        self.inbox.close();
        let archive = self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let (last_reports, stored, record) = archive.close();
        Closed { reports: self.reports.try_iter().chain(last_reports).collect(), stored, record }
    }
}
