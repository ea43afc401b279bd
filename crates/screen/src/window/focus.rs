//! Who has the keyboard.

use std::time::{Duration, Instant};

use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{NotifyDetail, NotifyMode};

use super::Event;

/// A volume key borrows the keyboard for less than this. A screen locker keeps it.
const LONGEST_BRIEF_GRAB: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(super) struct Focus {
    grabbed_at: Option<Instant>,
}

impl Focus {
    pub(super) fn observe(&mut self, event: &XEvent) -> Option<Event> {
        match event {
            XEvent::FocusIn(_) => self.grabbed_at = None,
            XEvent::FocusOut(change)
                if ![NotifyDetail::INFERIOR, NotifyDetail::POINTER].contains(&change.detail) =>
            {
                self.grabbed_at = (change.mode == NotifyMode::GRAB).then(Instant::now);
                let is_lasting = ![NotifyMode::GRAB, NotifyMode::UNGRAB].contains(&change.mode);
                return is_lasting.then_some(Event::FocusLost);
            }
            _ => {}
        }
        None
    }

    /// How long until another client's grab is no longer a brief one.
    pub(super) fn timeout(&self) -> Option<Duration> {
        self.grabbed_at.map(|began| LONGEST_BRIEF_GRAB.saturating_sub(began.elapsed()))
    }

    /// Whether a grab has gone on for too long. It says so once.
    pub(super) fn take_long_grab(&mut self) -> bool {
        self.grabbed_at.take_if(|began| began.elapsed() >= LONGEST_BRIEF_GRAB).is_some()
    }
}
