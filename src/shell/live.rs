//! A game in play or paused.

use xclassics_rules::Recording;

use super::pace::{Pace, Speed};
use crate::model::controls::{Controls, Prompt};
use crate::model::input::Moment;
use crate::model::storage::{GameInHand, Request, SaveId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Running(Pace),
    Paused,
    /// It has not begun, and waits for a key.
    Waiting,
}

pub(super) struct Live<G: Controls> {
    save: SaveId,
    recording: Recording<G>,
    motion: Motion,
    /// The one key whose auto-repeat can count: not one that was held through a pause.
    freshly_pressed: Option<G::Key>,
    saved_milestone: u64,
    is_finished: bool,
}

impl<G: Controls> Live<G> {
    pub(super) fn paused(GameInHand { save, recording }: GameInHand<G>) -> Self {
        let saved_milestone = recording.game().milestone();
        Self {
            save,
            recording,
            motion: Motion::Paused,
            freshly_pressed: None,
            saved_milestone,
            is_finished: false,
        }
    }

    pub(super) fn begin(game: GameInHand<G>, now: Moment) -> Self {
        let mut live = Self::paused(game);
        if G::Prompt::holds(live.game()) {
            live.motion = Motion::Waiting;
        } else {
            live.resume(now);
        }
        live
    }

    pub(super) fn game(&self) -> &G {
        self.recording.game()
    }

    pub(super) fn recording(&self) -> &Recording<G> {
        &self.recording
    }

    pub(super) fn motion(&self) -> Motion {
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
        let furthest = step + G::catch_up(&self.recording.replay().settings);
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

    pub(super) fn press(&mut self, key: G::Key) {
        self.freshly_pressed = Some(key);
        self.recording.press(key);
    }

    pub(super) fn repeat(&mut self, key: G::Key) {
        if self.freshly_pressed == Some(key) {
            // Only now is it known whether the key would be taken at once.
            self.recording.round_up();
            if self.game().takes_repeat(key) {
                self.recording.press(key);
            }
        }
    }

    /// What has become due for storing. A score is stored as soon as it is final.
    pub(super) fn due_request(&mut self) -> Option<Request<G>> {
        let is_due = self.game().is_lost() || self.game().milestone() != self.saved_milestone;
        is_due.then(|| self.save())?
    }

    /// Stores the game as it stands.
    pub(super) fn save(&mut self) -> Option<Request<G>> {
        if self.game().is_lost() {
            return self.finish();
        }
        self.saved_milestone = self.game().milestone();
        Some(Request::Save(self.save, self.recording.replay().clone()))
    }

    /// Ends the game. Only the first time is there anything to store.
    pub(super) fn finish(&mut self) -> Option<Request<G>> {
        if std::mem::replace(&mut self.is_finished, true) {
            return None;
        }
        self.recording.finish();
        Some(Request::Finish(Box::new(GameInHand {
            save: self.save,
            recording: self.recording.clone(),
        })))
    }
}
