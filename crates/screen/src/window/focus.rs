//! Who has the keyboard.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, InputFocus, NotifyDetail, NotifyMode, PropMode, Timestamp,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{Event, Window};
use crate::error::Outcome;

/// A volume key borrows the keyboard for less than this. A screen locker keeps it.
const LONGEST_BRIEF_GRAB: Duration = Duration::from_millis(300);
/// When, in milliseconds from the focus, the click that gave it may have been. Mostly it is before,
/// but Xwayland hears of the two by different ways.
const FOCUSING_CLICK: RangeInclusive<i32> = -10_000..=50;

#[derive(Default)]
pub(super) struct Focus {
    is_ours: bool,
    /// The server's time just after the focus came, once that is known.
    gained_at: Option<Timestamp>,
    grabbed_at: Option<Instant>,
}

impl Focus {
    /// Whether a click, in a window that has the focus, is the one that brought it.
    pub(super) fn came_with(&self, click: Timestamp) -> bool {
        self.gained_at
            .is_none_or(|at| FOCUSING_CLICK.contains(&click.wrapping_sub(at).cast_signed()))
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

impl Window {
    /// Whether keys come here. They do not while another client has grabbed the keyboard.
    pub fn has_focus(&self) -> bool {
        self.focus.is_ours
    }

    pub(super) fn follow_focus(&mut self, event: &XEvent) -> Outcome<Option<Event>> {
        let clock = self.desktop.atoms._XCLASSICS_CLOCK;
        match event {
            // Where the focus is left to the pointer, a key is all that tells of it.
            XEvent::FocusIn(_) | XEvent::KeyPress(_) if !self.focus.is_ours => {
                self.focus = Focus { is_ours: true, ..Focus::default() };
                // A change of focus carries no time, but a change of property does.
                self.link.conn.change_property8(
                    PropMode::APPEND,
                    self.id,
                    clock,
                    AtomEnum::STRING,
                    &[],
                )?;
            }
            XEvent::PropertyNotify(change) if change.atom == clock => {
                self.focus.gained_at = Some(change.time);
            }
            XEvent::FocusOut(change) if change.detail != NotifyDetail::INFERIOR => {
                let grabbed_at = (change.mode == NotifyMode::GRAB).then(Instant::now);
                self.focus = Focus { grabbed_at, ..Focus::default() };
                let is_lasting = ![NotifyMode::GRAB, NotifyMode::UNGRAB].contains(&change.mode)
                    && change.detail != NotifyDetail::POINTER;
                return Ok(is_lasting.then_some(Event::FocusLost));
            }
            _ => {}
        }
        Ok(None)
    }

    /// With no window manager to give the focus, keys would come only under the pointer.
    pub(super) fn take_focus(&self) -> Outcome {
        self.link.conn.set_input_focus(InputFocus::PARENT, self.id, self.activity.server_time())?;
        Ok(())
    }
}
