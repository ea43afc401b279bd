//! Does the writing on a thread of its own, so that no disk or lock ever holds up a frame.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::Archive;
use crate::base::problem::Outcome;
use crate::model::scoring::Scoring;
use crate::model::storage::{Report, Request};

/// An [`Archive`] at work on its thread.
pub(crate) struct Keeper<G: Scoring> {
    requests: Sender<Request<G>>,
    reports: Receiver<Report>,
    thread: JoinHandle<Archive>,
}

impl<G: Scoring> Keeper<G> {
    /// It calls `wake` whenever it has something to report.
    pub(crate) fn start(
        mut archive: Archive,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        let (requests, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            for request in inbox {
                for report in archive.carry_out(request) {
                    let _ = outbox.send(report);
                    wake();
                }
            }
            archive
        })?;
        Ok(Self { requests, reports, thread })
    }

    pub(crate) fn send(&self, request: Request<G>) {
        // The thread lives as long as this sender does.
        let _ = self.requests.send(request);
    }

    pub(crate) fn reports(&self) -> impl Iterator<Item = Report> {
        self.reports.try_iter()
    }

    /// Waits for the jobs that are left. It fails if `--record` cannot be obeyed.
    pub(crate) fn finish(self, last_reports: impl FnMut(Report)) -> Outcome {
        drop(self.requests);
        self.reports.iter().for_each(last_reports);
        self.thread.join().map_or(Ok(()), Archive::close)
    }
}
