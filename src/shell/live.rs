//! A game in play or paused.

use xclassics_rules::{Game, Recording};

use super::pace::{Moment, Pace, Speed};
use crate::model::cabinet::{Cabinet, GameKey};
use crate::store::Request;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Running(Pace),
    Paused,
    /// It has not begun, and shows "Continue".
    Prompting,
}

pub(crate) struct Live<C: Cabinet> {
    recording: Recording<C::Game>,
    motion: Motion,
    /// The one key whose auto-repeat can count: not one that was held through a pause.
    freshly_pressed: Option<GameKey<C>>,
    saved_milestone: u64,
    is_finished: bool,
}

impl<C: Cabinet> Live<C> {
    pub(super) fn paused(recording: Recording<C::Game>) -> Self {
        let saved_milestone = C::milestone(recording.game());
        Self {
            recording,
            motion: Motion::Paused,
            freshly_pressed: None,
            saved_milestone,
            is_finished: false,
        }
    }

    pub(super) fn begin(recording: Recording<C::Game>, now: Moment) -> Self {
        let mut live = Self::paused(recording);
        if C::opens_with_prompt(live.game()) {
            live.motion = Motion::Prompting;
        } else {
            live.resume(now);
        }
        live
    }

    pub(crate) fn game(&self) -> &C::Game {
        self.recording.game()
    }

    pub(crate) fn motion(&self) -> Motion {
        self.motion
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.motion, Motion::Running(_))
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        let Motion::Running(pace) = self.motion else { return None };
        Some(pace.moment_of(self.game().next_step()?))
    }

    pub(super) fn is_over(&self) -> bool {
        self.game().next_step().is_none() || self.recording.is_full()
    }

    pub(super) fn advance(&mut self, now: Moment) {
        let (Motion::Running(pace), Some(step)) =
            (&mut self.motion, self.recording.game().next_step())
        else {
            return;
        };
        let furthest = step + C::catch_up(&self.recording.replay().settings);
        if pace.clock_at(now) > furthest {
            *pace = Pace::new(now, furthest, Speed::default());
        }
        self.recording.advance_to(pace.clock_at(now));
    }

    /// Returns whether it was running.
    pub(super) fn pause(&mut self) -> bool {
        let was_running = self.is_running();
        if was_running {
            self.motion = Motion::Paused;
        }
        was_running
    }

    pub(super) fn resume(&mut self, now: Moment) {
        self.motion = Motion::Running(Pace::new(now, self.recording.clock(), Speed::default()));
        self.freshly_pressed = None;
    }

    pub(super) fn press(&mut self, key: GameKey<C>) {
        self.freshly_pressed = Some(key);
        self.recording.press(key);
    }

    pub(super) fn repeat(&mut self, key: GameKey<C>) {
        if self.freshly_pressed == Some(key) {
            // Only now is it known whether the key would be taken at once.
            self.recording.round_up();
            if C::takes_repeat(self.game(), key) {
                self.recording.press(key);
            }
        }
    }

    /// What has become due for storing. A score is stored as soon as it is final.
    pub(super) fn due_request(&mut self) -> Option<Request<C::Game>> {
        let is_due = self.game().is_lost() || C::milestone(self.game()) != self.saved_milestone;
        is_due.then(|| self.save())?
    }

    /// Stores the game as it stands.
    pub(super) fn save(&mut self) -> Option<Request<C::Game>> {
        if self.game().is_lost() {
            return self.finish();
        }
        self.saved_milestone = C::milestone(self.game());
        Some(Request::Save(self.recording.replay().clone()))
    }

    /// Ends the game. Only the first time is there anything to store.
    pub(super) fn finish(&mut self) -> Option<Request<C::Game>> {
        if std::mem::replace(&mut self.is_finished, true) {
            return None;
        }
        self.recording.finish();
        Some(Request::Finish(Box::new(self.recording.clone())))
    }
}
