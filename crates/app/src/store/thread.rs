//! Does the writing on a thread of its own, so that no disk or lock ever holds up a frame.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use xclassics_rules::Game;

use super::Store;
use super::record::RecordFile;
use super::requests::{Report, Request};
use crate::base::problem::Outcome;
use crate::game::Playable;

pub(crate) struct StoreThread<G: Playable> {
    inbox: Arc<Inbox<G>>,
    reports: Receiver<Report<G>>,
    thread: JoinHandle<Store<G>>,
}

/// What is left when the store has closed.
pub(crate) struct Closed<G: Playable> {
    pub(crate) reports: Vec<Report<G>>,
    /// It fails if something could not be written even then.
    pub(crate) stored: Outcome,
    /// The file of `--record` is still to be closed, which may wait for a reader.
    pub(crate) record: Option<RecordFile>,
}

impl<G: Playable> StoreThread<G> {
    /// It calls `wake` whenever it has something to report.
    pub(crate) fn start(mut store: Store<G>, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        let inbox = Arc::new(Inbox::new());
        let (outbox, reports) = mpsc::channel();
        let requests = Arc::clone(&inbox);
        let thread = thread::Builder::new().spawn(move || {
            while let Some(request) = requests.take() {
                let mut has_reported = false;
                for report in store.carry_out(request) {
                    has_reported |= outbox.send(report).is_ok();
                }
                if has_reported {
                    wake();
                }
            }
            store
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
        let store = self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let closed = store.close();
        let unread = self.reports.try_iter();
        Closed { reports: unread.chain(closed.reports).collect(), ..closed }
    }
}

/// A queue in which a save takes the place of one of the same game just before it. Each is a whole
/// game, so behind a slow disk they would fill the memory.
pub(super) struct Inbox<G: Game> {
    queue: Mutex<Queue<G>>,
    has_changed: Condvar,
}

struct Queue<G: Game> {
    requests: VecDeque<Request<G>>,
    is_closed: bool,
}

impl<G: Game> Inbox<G> {
    pub(super) fn new() -> Self {
        let queue = Queue { requests: VecDeque::new(), is_closed: false };
        Self { queue: Mutex::new(queue), has_changed: Condvar::new() }
    }

    pub(super) fn put(&self, request: Request<G>) {
        let mut queue = self.lock();
        match (queue.requests.back_mut(), request) {
            (Some(Request::Save(old)), Request::Save(new)) if old.id() == new.id() => *old = new,
            (_, request) => queue.requests.push_back(request),
        }
        drop(queue);
        self.has_changed.notify_one();
    }

    /// Waits for the next request. There is none once the queue is closed and empty.
    pub(super) fn take(&self) -> Option<Request<G>> {
        let is_idle = |queue: &mut Queue<G>| queue.requests.is_empty() && !queue.is_closed;
        let queue = self.has_changed.wait_while(self.lock(), is_idle);
        queue.unwrap_or_else(PoisonError::into_inner).requests.pop_front()
    }

    pub(super) fn close(&self) {
        self.lock().is_closed = true;
        self.has_changed.notify_one();
    }

    fn lock(&self) -> MutexGuard<'_, Queue<G>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
