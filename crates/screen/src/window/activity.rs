//! Telling the desktop that somebody is there.

use std::time::{Duration, Instant};

use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver, Timestamp, Window};

use super::manager;
use crate::connection::Conn;
use crate::desktop::Atoms;
use crate::error::Outcome;

/// This is half the shortest timeout that a screen saver can have.
const BETWEEN_RESETS: Duration = Duration::from_millis(500);
/// Each change wakes the window manager, so it is not told of every key.
const BETWEEN_USER_TIMES_MS: u32 = 1000;

#[derive(Default)]
pub(super) struct Activity {
    server_time: Timestamp,
    /// What `_NET_WM_USER_TIME` says.
    user_time: Option<Timestamp>,
    /// When the screen saver was reset, for as long as that will do.
    reset_at: Option<Instant>,
}

impl Activity {
    /// The time of the latest event that had one.
    pub(super) fn server_time(&self) -> Timestamp {
        self.server_time
    }

    /// How long until the screen saver needs another reset.
    pub(super) fn timeout(&self) -> Option<Duration> {
        self.reset_at.map(|at| BETWEEN_RESETS.saturating_sub(at.elapsed()))
    }

    /// Whether the last reset has run out. It says so once.
    pub(super) fn take_lapse(&mut self) -> bool {
        self.reset_at.take_if(|at| at.elapsed() >= BETWEEN_RESETS).is_some()
    }

    pub(super) fn reset_screen_saver(&mut self, conn: &Conn) -> Outcome {
        if self.timeout().is_none_or(|left| left.is_zero()) {
            conn.force_screen_saver(ScreenSaver::RESET)?;
            self.reset_at = Some(Instant::now());
        }
        Ok(())
    }

    pub(super) fn observe(
        &mut self,
        conn: &Conn,
        atoms: &Atoms,
        window: Window,
        event: &Event,
    ) -> Outcome {
        let (now, is_user) = match event {
            Event::KeyPress(key) => (key.time, true),
            Event::ButtonPress(button) => (button.time, true),
            Event::PropertyNotify(change) => (change.time, false),
            _ => return Ok(()),
        };
        self.server_time = now;
        let is_old = |told: Timestamp| now.wrapping_sub(told) >= BETWEEN_USER_TIMES_MS;
        if is_user && self.user_time.is_none_or(is_old) {
            self.user_time = Some(now);
            manager::declare_user_time(conn, atoms, window, now)?;
        }
        Ok(())
    }
}
