//! The passing of time, and the pauses that a stall or a lagging picture forces.

use std::ops::Range;
use std::time::Duration;

use super::{InputGate, Playable, Shell, Stage};
use crate::base::problem::Problem;
use crate::model::controls::{Next, Prompt};
use crate::model::input::{Input, Moment};
use crate::model::lag::Lag;

/// A longer gap between two ticks means that the process or the machine was stopped.
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// Ticks come at least this often in play, or a stall could hide in a long sleep.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// With the picture this far behind, the player would die unseen.
const LONGEST_LAG: Duration = Duration::from_secs(1);
/// The game waits for a screen that takes longer than the first to draw, for up to the second.
const AWAITED_REDRAW: Range<Duration> = Duration::from_millis(100)..Duration::from_secs(10);
/// Keys pressed during a stall arrive within this time after it, and must not resume the game.
const STALE_KEYS: Duration = Duration::from_millis(150);
const INSTANT: Duration = Duration::from_nanos(1);

impl<G: Playable> Shell<G> {
    /// When the next tick is due, or `None` if only an input can change anything.
    pub(crate) fn deadline(&self) -> Option<Moment> {
        let due = match (self.viewer(), &self.stage) {
            (Some(viewer), _) => viewer.deadline(self.now),
            (None, Stage::Between(between)) => between.prompt.deadline(),
            (None, Stage::Live(live)) => live.deadline(self.now),
        };
        due.map(|due| (due + self.wait_for_refresh()).min(self.now + LONGEST_SLEEP))
    }

    /// Whether inputs need not be looked at before the deadline.
    pub(crate) fn can_inputs_wait(&self) -> bool {
        matches!(&self.stage, Stage::Live(live) if live.is_running() && live.game().do_keys_wait_for_step())
            && !self.wants_refreshes()
    }

    /// Moves on to `now`, with the inputs of the sleep.
    pub(crate) fn wake(&mut self, now: Moment, lag: Lag, inputs: Vec<Input>) {
        if !inputs.is_empty() {
            // Inputs that were left to wait came before the step that is now due.
            let have_waited = self.can_inputs_wait() && !self.has_stalled(now);
            let due = self.deadline().filter(|_| have_waited);
            self.tick(due.map_or(now, |due| now.min(due.saturating_sub(INSTANT))), lag);
            inputs.into_iter().for_each(|input| self.handle(input));
        }
        self.tick(now, lag);
    }

    fn has_stalled(&self, now: Moment) -> bool {
        now.saturating_sub(self.now) > LONGEST_GAP && self.deadline().is_some()
    }

    fn tick(&mut self, now: Moment, lag: Lag) {
        let has_stalled = self.has_stalled(now);
        let can_die =
            matches!(&self.stage, Stage::Live(live) if live.is_running() && live.game().can_die());
        self.now = now;
        let is_awaited = matches!(lag, Lag::Redrawing(time) if AWAITED_REDRAW.contains(&time));
        let is_unseen = can_die && !is_awaited && lag.time() >= LONGEST_LAG;
        if has_stalled || is_unseen {
            self.pause();
            self.gate = InputGate::Suspended;
        }
        if is_unseen {
            self.notices.add(&Problem::new("paused, since the picture fell behind the game"));
        }
        if self.gate == InputGate::Suspended && lag.time() < LONGEST_LAG {
            self.gate = InputGate::From(now + STALE_KEYS);
        }
        if let Some(viewer) = self.viewer_in_front() {
            viewer.advance(now);
        }
        match &mut self.stage {
            Stage::Live(live) if is_awaited => live.stand_still(now),
            Stage::Live(live) => live.advance(now),
            Stage::Between(between) => {
                if between.prompt.advance(now) == Next::BeginGame {
                    self.begin_game();
                }
            }
        }
        self.follow_through();
    }
}
