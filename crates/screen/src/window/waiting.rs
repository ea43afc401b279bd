//! Sending, sleeping and reading: in parts for a loop with a `poll` of its own, and in one piece.

use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use x11rb::connection::Connection;

use super::{Event, MOST_LAG, Window};
use crate::Error;
use crate::clipboard::Paste;
use crate::error::Failure;

/// The connection to the server, to be polled for reading.
impl AsFd for Window {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.link.conn.stream().as_fd()
    }
}

impl Window {
    /// Sends what is due.
    pub fn flush(&mut self) -> Result<(), Error> {
        Ok(self.link.conn.flush().map_err(Failure::from)?)
    }

    /// What has happened. It never waits, and reads the connection only if that `is_readable`.
    ///
    /// Sending reads ahead, and what has been read would not end a `poll`. So a loop calls
    /// [`Window::flush`], then this with `false`, and sleeps only if there are no events and
    /// [`Window::needs_showing`] says no, for at most [`Window::timeout`].
    pub fn events(&mut self, is_readable: bool) -> Result<Vec<Event>, Error> {
        // Before giving up on something, see whether it has come.
        if is_readable || self.timeout() == Some(Duration::ZERO) {
            self.link.conn.stream().expect_input();
        }
        let mut events = Vec::new();
        while self.take_events(&mut events)? {
            self.flush()?;
        }
        events.extend(self.focus.take_long_grab().then_some(Event::Hidden));
        events.extend(self.end_overdue_paste());
        events.extend(self.take_resizing());
        self.wants_show |= self.activity.take_lapse();
        Ok(events)
    }

    /// Whether [`Window::show`] has work to do even with the same scene: the window was exposed,
    /// it skipped a scene and the server has now caught up, or [`Window::keep_awake`] has run out.
    pub fn needs_showing(&self) -> bool {
        (self.wants_show || self.painter.is_exposed()) && self.lag() <= MOST_LAG
    }

    /// How soon [`Window::events`] must be called even if nothing arrives.
    pub fn timeout(&self) -> Option<Duration> {
        let paste = self.paste.as_ref().and_then(Paste::timeout);
        [self.focus.timeout(), self.activity.timeout(), paste].into_iter().flatten().min()
    }

    /// Sends what is due, and sleeps until there is an event, the scene must be shown again,
    /// `alarm` can be read, or the time is up.
    pub fn wait(
        &mut self,
        timeout: Option<Duration>,
        alarm: BorrowedFd<'_>,
    ) -> Result<Vec<Event>, Error> {
        let began = Instant::now();
        let left = || timeout.map(|timeout| timeout.saturating_sub(began.elapsed()));
        self.flush()?;
        let mut events = self.events(false)?;
        // Mostly it is only a frame's fence that has come back.
        while events.is_empty() && !self.needs_showing() {
            let sleep = left().into_iter().chain(self.timeout()).min();
            let [is_readable, has_rung] = sleep_on([self.as_fd(), alarm], sleep);
            events = self.events(is_readable)?;
            if has_rung || left() == Some(Duration::ZERO) {
                break;
            }
        }
        Ok(events)
    }

    /// As [`Window::wait`], but events do not cut the sleep short. Between two frames that are
    /// close together, that halves the wake-ups.
    pub fn doze(&mut self, timeout: Duration, alarm: BorrowedFd<'_>) -> Result<Vec<Event>, Error> {
        self.flush()?;
        sleep_on([alarm], Some(timeout));
        self.events(true)
    }
}

/// Returns which of the sources can be read.
fn sleep_on<const N: usize>(sources: [BorrowedFd<'_>; N], timeout: Option<Duration>) -> [bool; N] {
    let mut sources = sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    // An interrupted sleep is only a short one, and a dead socket shows when it is read.
    let _ = rustix::event::poll(&mut sources, timeout.as_ref());
    sources.map(|source| !source.revents().is_empty())
}
