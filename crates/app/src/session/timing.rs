//! The passing of time, and the pauses that a stall or a lagging picture forces.

use std::ops::Range;
use std::time::Duration;

use super::games::Start;
use super::held::Source;
use super::live::Live;
use super::view_state::Glide;
use super::{Session, Stage};
use crate::base::problem::Notice;
use crate::game::{Next, Playable, Prompt};
use crate::input::{Input, Lag, Moment, PadInput};

/// A longer gap between two ticks means that the process or the machine was stopped.
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// Ticks come at least this often in play, or a stall could hide in a long sleep.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// With the picture this far behind, the player would die unseen.
const LONGEST_LAG: Duration = Duration::from_secs(1);
/// The game waits for a screen that takes a time in this range to draw.
const AWAITED_REDRAW: Range<Duration> = Duration::from_millis(100)..Duration::from_secs(10);
/// Keys pressed during a stall arrive within this time after it, and must not resume the game.
const STALE_KEYS: Duration = Duration::from_millis(150);
/// This is longer than from one refresh to the next, at 60 Hz.
const LONGEST_WAIT_FOR_REFRESH: Duration = Duration::from_millis(20);
const INSTANT: Duration = Duration::from_nanos(1);

impl<G: Playable> Session<G> {
    /// When the next tick is due, or `None` if only an input can change anything.
    pub(crate) fn deadline(&self) -> Option<Moment> {
        let is_board_in_front = self.overlays.page().is_none()
            && (self.overlays.viewer().is_some() || matches!(self.stage, Stage::Live(_)));
        let turns_are_seen = is_board_in_front && G::NOTICES_TAKE_TURNS;
        let next_notice = self.notices.deadline(self.clock.now).filter(|_| turns_are_seen);
        [self.deadline_of_play(), self.preview_deadline(), next_notice].into_iter().flatten().min()
    }

    fn deadline_of_play(&self) -> Option<Moment> {
        let due = match (self.overlays.viewer(), &self.stage) {
            (Some(_), _) if let Some(trial) = self.overlays.trial() => {
                trial.deadline(self.clock.now).filter(|_| self.overlays.page().is_none())
            }
            (Some(viewer), _) => viewer.deadline(self.clock.now),
            (None, Stage::Between(between)) => between.prompt.deadline(),
            (None, Stage::Live(live)) => live.deadline(self.clock.now),
        };
        due.map(|due| (due + self.wait_for_refresh()).min(self.clock.now + LONGEST_SLEEP))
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
            let due = self.deadline_of_play().filter(|_| have_waited);
            self.tick(due.map_or(now, |due| now.min(due.saturating_sub(INSTANT))), lag);
            for input in without_stale_repeats(inputs) {
                self.handle(input);
            }
        }
        self.tick(now, lag);
        self.work_on_review();
    }

    fn has_stalled(&self, now: Moment) -> bool {
        now.saturating_sub(self.clock.now) > LONGEST_GAP && self.deadline_of_play().is_some()
    }

    fn tick(&mut self, now: Moment, lag: Lag) {
        let has_stalled = self.has_stalled(now);
        let can_die =
            matches!(&self.stage, Stage::Live(live) if live.is_running() && live.game().can_die());
        self.clock.now = now;
        let is_awaited = matches!(lag, Lag::Redrawing(time) if AWAITED_REDRAW.contains(&time));
        let is_unseen = can_die && !is_awaited && lag.time() >= LONGEST_LAG;
        if has_stalled || is_unseen {
            self.pause();
            self.clock.inputs_from = None;
        }
        if is_unseen {
            self.notices.add(Notice::news("paused, since the picture fell behind the game"));
        }
        if self.clock.inputs_from.is_none() && lag.time() < LONGEST_LAG {
            self.clock.inputs_from = Some(now + STALE_KEYS);
        }
        if let Some(viewer) = self.overlays.viewer_in_front() {
            viewer.advance(now);
        }
        if let Some(trial) = self.overlays.trial_in_front() {
            trial.advance(now);
        }
        match &mut self.stage {
            Stage::Live(live) if is_awaited => live.stand_still(now),
            Stage::Live(live) => live.advance(now),
            Stage::Between(between) => {
                if between.prompt.advance(now) == Next::BeginGame {
                    self.start(Start::Again);
                }
            }
        }
        self.follow_through();
    }
}

/// Repeats pile up when each takes longer than the keyboard does to send the next, as a rewind of a
/// long game can. Only the latest of a pile counts, and none once its key has been let go.
fn without_stale_repeats(inputs: Vec<Input>) -> Vec<Input> {
    let mut have_later_news: Vec<Source> = Vec::new();
    let mut kept = Vec::with_capacity(inputs.len());
    for input in inputs.into_iter().rev() {
        let (source, is_repeat) = match input {
            Input::Key(press) => (Some(Source::of(press)), press.is_repeat),
            Input::Release(press) => (Some(Source::of(press)), false),
            Input::Pad(PadInput::Repeat(control)) => (Some(Source::Pad(control)), true),
            Input::Pad(PadInput::Up(control)) => (Some(Source::Pad(control)), false),
            _ => (None, false),
        };
        let is_superseded = source.is_some_and(|source| have_later_news.contains(&source));
        if !is_superseded {
            have_later_news.extend(source);
        }
        if !(is_repeat && is_superseded) {
            kept.push(input);
        }
    }
    kept.reverse();
    kept
}

/// A step that is to be drawn smoothly.
struct SmoothStep<'a, G> {
    game: &'a G,
    length: Duration,
    time_left: Duration,
    is_running: bool,
}

/// Smooth motion. The next step is taken on a copy, so the game and its clock know nothing of it.
impl<G: Playable> Session<G> {
    /// Whether there would be a new picture for each refresh of the monitor.
    pub(crate) fn wants_refreshes(&self) -> bool {
        self.smooth_step().is_some_and(|step| step.is_running)
    }

    /// Says whether refreshes come, each with a tick. Without them, frames are plain.
    pub(crate) fn set_refreshes(&mut self, has_refreshes: bool) {
        self.clock.has_refreshes = has_refreshes;
    }

    /// A pause keeps things where they were, even between two steps.
    pub(super) fn glide(&self) -> Option<Glide<G>> {
        let step =
            self.smooth_step().filter(|step| self.clock.has_refreshes || !step.is_running)?;
        let mut next = step.game.clone();
        next.step();
        Some(Glide { next, share: 1.0 - step.time_left.div_duration_f32(step.length) })
    }

    /// How long a step that is due may wait for the tick of a refresh, which saves a wake-up. It is
    /// less than a step, and so much is always made up.
    pub(super) fn wait_for_refresh(&self) -> Duration {
        match self.smooth_step() {
            Some(step) if self.clock.has_refreshes => {
                LONGEST_WAIT_FOR_REFRESH.min(step.length * 3 / 4)
            }
            Some(_) | None => Duration::ZERO,
        }
    }

    fn smooth_step<'a>(&'a self) -> Option<SmoothStep<'a, G>> {
        let of_live = |live: &'a Live<G>| {
            let recording = live.recording();
            (recording.game(), recording.replay(), recording.clock(), live.is_running())
        };
        let (game, replay, clock, is_running) = match (self.overlays.viewer(), &self.stage) {
            (None, Stage::Live(live)) => of_live(live),
            (Some(_), _) if let Some(trial) = self.overlays.trial() => of_live(&trial.live),

            (Some(viewer), _) => {
                let playback = viewer.playback();
                playback.next_change()?;
                (playback.game(), playback.replay(), playback.clock(), viewer.is_playing())
            }
            (None, Stage::Between(_)) => return None,
        };
        let length = game.glide_time(&replay.settings, &self.preferences)?;
        let time_left = game.next_step()?.saturating_sub(clock);
        Some(SmoothStep { game, length, time_left, is_running })
    }
}
