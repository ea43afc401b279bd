//! Telling auto-repeat from typing, on a server that does not.
//!
//! There a repeat is a release and a press of one key at one instant. So a release waits until the
//! next key event, or until no more have arrived.

use x11rb::protocol::xproto::{KeyPressEvent, KeyReleaseEvent, Keycode, Timestamp};

/// The server's clock may tick between the two halves of a repeat.
const ONE_INSTANT_MS: u32 = 1;
/// No key repeats sooner than this, but a program that types may press one again.
const SHORTEST_HOLD_MS: u32 = 5;

#[derive(Default)]
pub(super) struct Repeats {
    /// Only the key that was pressed last repeats.
    pressed: Option<(Keycode, Timestamp)>,
    /// When that key went up, if it may have done so only to repeat.
    released_at: Option<Timestamp>,
}

impl Repeats {
    /// Returns whether the release must wait.
    pub(super) fn holds_back(&mut self, release: &KeyReleaseEvent) -> bool {
        let may_repeat = self.pressed.is_some_and(|(code, since)| {
            code == release.detail && release.time.wrapping_sub(since) >= SHORTEST_HOLD_MS
        });
        self.released_at = may_repeat.then_some(release.time);
        may_repeat
    }

    /// Drops the waiting release, if this press shows it to be half of a repeat.
    pub(super) fn cancel_by(&mut self, press: &KeyPressEvent) {
        let is_same_key = self.pressed.is_some_and(|(code, _)| code == press.detail);
        let is_same_instant =
            self.released_at.is_some_and(|at| press.time.wrapping_sub(at) <= ONE_INSTANT_MS);
        if is_same_key && is_same_instant {
            self.released_at = None;
        }
    }

    /// The key whose release has been waiting.
    pub(super) fn take_release(&mut self) -> Option<Keycode> {
        let (code, _) = self.pressed?;
        let was_waiting = self.released_at.take().is_some();
        was_waiting.then_some(code)
    }

    pub(super) fn note_press(&mut self, press: &KeyPressEvent) {
        self.pressed = Some((press.detail, press.time));
    }
}
