//! Playing a replay.

use std::time::Duration;

use super::Replay;
use crate::{Cue, Game};

/// A replay, and how far it has been played.
#[derive(Clone, Debug)]
pub struct Playback<G: Game> {
    replay: Replay<G>,
    game: G,
    keys_pressed: usize,
    clock: Duration,
    /// The clock of the latest change.
    changed: Duration,
    /// The clock of the latest change that came earlier than `changed`.
    changed_before: Duration,
}

/// What comes next, and when.
#[derive(Clone, Copy)]
enum Due {
    Step(Duration),
    Key(Duration),
    End(Duration),
    /// A step past the end, which applies the consequences of the last event.
    Settling(Duration),
}

impl Due {
    fn clock(self) -> Duration {
        match self {
            Self::Step(at) | Self::Key(at) | Self::End(at) | Self::Settling(at) => at,
        }
    }
}

impl<G: Game> Playback<G> {
    /// The replay at its beginning.
    pub fn new(replay: Replay<G>) -> Self {
        let game = G::new(&replay.settings, replay.seed);
        Self {
            replay,
            game,
            keys_pressed: 0,
            clock: Duration::ZERO,
            changed: Duration::ZERO,
            changed_before: Duration::ZERO,
        }
    }

    /// Plays `replay` as far as `until`, and shows `watch` each change: the game, its clock and
    /// the event.
    pub(crate) fn survey(
        replay: &Replay<G>,
        until: Duration,
        mut watch: impl FnMut(&G, Duration, Option<G::Event>),
    ) {
        let mut playback = Self::new(replay.clone());
        while let Some(due) = playback.due()
            && due.clock() <= until
        {
            let event = playback.apply(due);
            watch(&playback.game, playback.clock, event);
        }
    }

    /// The replay being played.
    pub fn replay(&self) -> &Replay<G> {
        &self.replay
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// What has happened since the last call, in order. Only the latest 64 cues are kept.
    ///
    /// A [`seek`](Self::seek) leaves the cues of what it passed, for the caller to take or drop.
    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> + use<G> {
        self.game.take_cues()
    }

    /// How far the game's clock has run.
    pub fn clock(&self) -> Duration {
        self.clock
    }

    /// The clock at which something next happens, or `None` at the end.
    pub fn next_change(&self) -> Option<Duration> {
        self.due().map(Due::clock)
    }

    /// The clock to [`seek`](Self::seek) in order to undo the latest change, with any others of the
    /// same instant, or `None` at the beginning.
    pub fn previous_change(&self) -> Option<Duration> {
        if self.clock.is_zero() { None } else { Some(self.changed_before) }
    }

    /// Lets the next thing happen: one step or one key.
    pub fn change(&mut self) -> Option<G::Event> {
        self.apply(self.due()?)
    }

    /// Goes forwards or back to `clock`, or to the end if that comes first.
    pub fn seek(&mut self, clock: Duration) {
        if clock < self.clock {
            self.restart();
        }
        while let Some(at) = self.next_change() {
            if at > clock {
                self.clock = clock;
                return;
            }
            self.change();
        }
    }

    /// Goes back to before the first change, even one that comes at once.
    pub(crate) fn restart(&mut self) {
        self.game = G::new(&self.replay.settings, self.replay.seed);
        self.keys_pressed = 0;
        self.clock = Duration::ZERO;
        self.changed = Duration::ZERO;
        self.changed_before = Duration::ZERO;
    }

    /// Plays to the end.
    pub fn finish(&mut self) {
        self.seek(Duration::MAX);
    }

    /// The game as it stands, and its replay without the keys that were still to come.
    pub(super) fn stop(mut self) -> (G, Replay<G>) {
        self.replay.presses.truncate(self.keys_pressed);
        (self.game, self.replay)
    }

    /// Plays to where the player stopped, and no further: an interlude is still to come.
    pub(super) fn catch_up(&mut self) {
        while let Some(due) = self.due()
            && !matches!(due, Due::Settling(_))
        {
            self.apply(due);
        }
    }

    fn due(&self) -> Option<Due> {
        let step = self.game.next_step()?;
        if self.game.is_lost() {
            return Some(Due::Step(step));
        }
        let press = self.replay.presses.get(self.keys_pressed);
        let key_or_end = press.map_or(self.replay.end, |press| press.time);
        let Some(at) = self.game.clock_at(key_or_end) else { return Some(Due::Step(step)) };
        if step <= at {
            Some(Due::Step(step))
        } else if press.is_some() {
            Some(Due::Key(at))
        } else if self.clock < at {
            Some(Due::End(at))
        } else if self.game.is_settled() {
            None
        } else {
            Some(Due::Settling(step))
        }
    }

    fn apply(&mut self, due: Due) -> Option<G::Event> {
        self.clock = due.clock();
        if self.clock > self.changed {
            self.changed_before = self.changed;
            self.changed = self.clock;
        }
        match due {
            Due::Step(_) | Due::Settling(_) => self.game.step(),
            Due::Key(_) => {
                let press = self.replay.presses[self.keys_pressed];
                self.keys_pressed += 1;
                self.game.press(press.key, press.time)
            }
            Due::End(_) => None,
        }
    }
}
