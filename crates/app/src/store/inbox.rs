//! The requests that wait for the store's thread.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use xclassics_rules::Game;

use crate::model::storage::Request;

/// A queue in which a save takes the place of an earlier one of the same game. Each is a whole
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
        let is_superseded = |earlier: &&mut Request<G>| match (&**earlier, &request) {
            (Request::Save(old, ..), Request::Save(new, ..)) => old == new,
            _ => false,
        };
        let mut queue = self.lock();
        match queue.requests.iter_mut().find(is_superseded) {
            Some(earlier) => *earlier = request,
            None => queue.requests.push_back(request),
        }
        drop(queue);
        self.has_changed.notify_one();
    }

    /// Waits for the next. There is none once it is closed and empty.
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
