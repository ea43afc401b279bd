//! Where a rewind of xchomp lands, and what its timeline marks.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Chomp, Event, Findings, Mistake, Path};
use crate::coach::push_within;
use crate::game::TypeAhead;
use crate::{Coach, Mark, MarkKind, Playback, Replay};

const STEP_BACK: Duration = Duration::from_secs(2);
pub(super) const TIME_TO_REACT: Duration = Duration::from_millis(500);
const BETWEEN_SNAPSHOTS: Duration = Duration::from_millis(250);
/// These cover sixteen seconds of play, which is longer than any trap takes to close.
const MOST_SNAPSHOTS: usize = 64;

impl Coach for Chomp {
    type Hint = Path;
    type Findings = Findings;
    type Mistake = Mistake;

    fn hint(&self, _sees_next: bool) -> Option<Path> {
        Path::find(self)
    }

    fn step_back(replay: &Replay<Self>, clock: Duration) -> Duration {
        let mut past = Past::new(replay.settings.frame_time());
        Playback::survey(replay, clock, |game, _, event| past.note(game, event));
        past.landing().unwrap_or_default()
    }

    fn marks(replay: &Replay<Self>) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut level = replay.settings.level();
        Playback::survey(replay, Duration::MAX, |game, clock, _| {
            if game.level > level {
                level = game.level;
                marks.push(Mark { clock, kind: MarkKind::Good });
            }
        });
        marks
    }
}

/// How many frames fill `time`: at least one.
fn frames_in(time: Duration, frame_time: Duration) -> usize {
    time.as_micros().div_ceil(frame_time.as_micros()) as usize
}

/// The latest stretch of play. It counts only frames in which everyone moved, so no landing is in
/// an interlude.
struct Past {
    frames_back: usize,
    frames_between_snapshots: usize,
    frames: usize,
    /// The clocks of the latest frame and of the `frames_back` before it.
    clocks: VecDeque<Duration>,
    snapshots: VecDeque<Snapshot>,
    frames_before_death: Option<usize>,
}

struct Snapshot {
    frames: usize,
    game: Chomp,
}

impl Past {
    fn new(frame_time: Duration) -> Self {
        Self {
            frames_back: frames_in(STEP_BACK, frame_time),
            frames_between_snapshots: frames_in(BETWEEN_SNAPSHOTS, frame_time),
            frames: 0,
            clocks: VecDeque::new(),
            snapshots: VecDeque::new(),
            frames_before_death: None,
        }
    }

    fn note(&mut self, game: &Chomp, event: Option<Event>) {
        match event {
            Some(Event::Moved) => {
                self.frames += 1;
                push_within(self.frames_back + 1, &mut self.clocks, game.clock);
                if self.frames.is_multiple_of(self.frames_between_snapshots) {
                    let snapshot = Snapshot { frames: self.frames, game: game.clone() };
                    push_within(MOST_SNAPSHOTS, &mut self.snapshots, snapshot);
                }
            }
            Some(Event::Caught) => self.frames_before_death = Some(self.frames),
            Some(Event::Cleared) | None => {}
        }
    }

    /// The clock at which a rewind lands, or `None` for the start of the game.
    fn landing(&self) -> Option<Duration> {
        if let Some(death) = self.frames_before_death
            && self.frames - death <= self.frames_back
        {
            self.landing_before(death)
        } else if self.frames > self.frames_back {
            self.clocks.front().copied()
        } else {
            None
        }
    }

    /// The latest snapshot that is a whole step before a death and has a way out. If none has one,
    /// the latest will do.
    fn landing_before(&self, death: usize) -> Option<Duration> {
        let is_early_enough = |snapshot: &&Snapshot| snapshot.frames + self.frames_back <= death;
        let latest_first = || self.snapshots.iter().rev().filter(is_early_enough);
        let with_way_out = latest_first().find(|snapshot| can_get_away(&snapshot.game));
        let snapshot = with_way_out.or_else(|| latest_first().next())?;
        Some(snapshot.game.clock)
    }
}

/// Whether a player who takes over here has a way out, both at once and after time to react.
fn can_get_away(game: &Chomp) -> bool {
    let mut game = game.clone();
    game.forget_waiting_keys(&mut Vec::new());
    let mut later = game.clone();
    for _ in 0..frames_in(TIME_TO_REACT, game.settings.frame_time()) {
        if later.play_frame() == Event::Caught {
            return false;
        }
    }
    Path::find(&later).is_some() && Path::find(&game).is_some()
}
