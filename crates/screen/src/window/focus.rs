//! Who has the keyboard.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, InputFocus, NotifyDetail, NotifyMode, PropMode, Timestamp, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::Event;
use crate::connection::Conn;
use crate::desktop::Atoms;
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
    pub(super) fn is_ours(&self) -> bool {
        self.is_ours
    }

    /// Whether a click, in a window that has the focus, is the one that brought it.
    pub(super) fn came_with(&self, click: Timestamp) -> bool {
        let Some(gained_at) = self.gained_at else { return true };
        let after_focus = click.wrapping_sub(gained_at).cast_signed();
        FOCUSING_CLICK.contains(&after_focus)
    }

    /// How long until another client's grab is no longer a brief one.
    pub(super) fn timeout(&self) -> Option<Duration> {
        self.grabbed_at.map(|began| LONGEST_BRIEF_GRAB.saturating_sub(began.elapsed()))
    }

    /// Whether a grab has gone on for too long. It says so once.
    pub(super) fn take_long_grab(&mut self) -> bool {
        self.grabbed_at.take_if(|began| began.elapsed() >= LONGEST_BRIEF_GRAB).is_some()
    }

    pub(super) fn observe(
        &mut self,
        conn: &Conn,
        atoms: &Atoms,
        window: Window,
        event: &XEvent,
    ) -> Outcome<Option<Event>> {
        let clock = atoms._XCLASSICS_CLOCK;
        match event {
            // Where the focus is left to the pointer, a key is all that tells of it.
            XEvent::FocusIn(_) | XEvent::KeyPress(_) if !self.is_ours => {
                *self = Self { is_ours: true, ..Self::default() };
                // A change of focus carries no time, but a change of property does.
                conn.change_property8(PropMode::APPEND, window, clock, AtomEnum::STRING, &[])?;
            }
            XEvent::PropertyNotify(change) if change.atom == clock => {
                self.gained_at = Some(change.time);
            }
            XEvent::FocusOut(change) if change.detail != NotifyDetail::INFERIOR => {
                let grabbed_at = (change.mode == NotifyMode::GRAB).then(Instant::now);
                *self = Self { grabbed_at, ..Self::default() };
                let is_lasting = ![NotifyMode::GRAB, NotifyMode::UNGRAB].contains(&change.mode)
                    && change.detail != NotifyDetail::POINTER;
                if is_lasting {
                    return Ok(Some(Event::FocusLost));
                }
            }
            _ => {}
        }
        Ok(None)
    }
}

/// With no window manager to give the focus, keys would come only under the pointer.
pub(super) fn take(conn: &Conn, window: Window, now: Timestamp) -> Outcome {
    conn.set_input_focus(InputFocus::PARENT, window, now)?;
    Ok(())
}
