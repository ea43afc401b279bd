//! The keys that are held in a running game, and when each next repeats.

use crate::game::Repeat;
use crate::input::{Control, Key, KeyPress, Moment};

/// What a press came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Key(Key),
    Pad(Control),
    Pointer,
}

impl Source {
    pub(super) fn of(press: KeyPress) -> Self {
        Self::Key(press.meanings[0])
    }
}

struct Hold<GameKey> {
    source: Source,
    key: GameKey,
    repeat: Repeat,
    due: Moment,
}

/// The latest key is last. Of the keys on one axis, only the latest repeats.
pub(super) struct HeldKeys<GameKey>(Vec<Hold<GameKey>>);

impl<GameKey: Copy> HeldKeys<GameKey> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn hold(&mut self, source: Source, key: GameKey, repeat: Repeat, now: Moment) {
        self.0.retain(|hold| hold.source != source);
        self.0.push(Hold { source, key, repeat, due: now + repeat.delay });
    }

    pub(super) fn release(&mut self, source: Source, now: Moment) {
        let Some(index) = self.0.iter().position(|hold| hold.source == source) else { return };
        let was_active = self.is_active(index);
        let axis = self.0.remove(index).repeat.axis;
        // The key that this one had held back goes on, but not in the very instant of the release.
        if let Some(hold) = self.0.iter_mut().rfind(|it| was_active && it.repeat.axis == axis) {
            hold.due = hold.due.max(now + hold.repeat.interval);
        }
    }

    pub(super) fn release_all(&mut self) {
        self.0.clear();
    }

    /// A repeat that is overdue waits for the game to change, which has a deadline of its own.
    pub(super) fn deadline(&self, now: Moment) -> Option<Moment> {
        let active = self.0.iter().enumerate().filter(|&(index, _)| self.is_active(index));
        active.map(|(_, hold)| hold.due).filter(|&due| due > now).min()
    }

    /// Offers each key that is due to `press`, which returns whether it took it.
    pub(super) fn repeat(&mut self, now: Moment, mut press: impl FnMut(GameKey) -> bool) {
        for index in 0..self.0.len() {
            if self.0[index].due <= now && self.is_active(index) && press(self.0[index].key) {
                let Hold { repeat, due, .. } = &mut self.0[index];
                // A tick that is a little late does not slow the pace.
                let is_on_time = now - *due < repeat.interval / 2;
                *due = if is_on_time { *due } else { now } + repeat.interval;
            }
        }
    }

    fn is_active(&self, index: usize) -> bool {
        self.0[index + 1..].iter().all(|later| later.repeat.axis != self.0[index].repeat.axis)
    }
}
