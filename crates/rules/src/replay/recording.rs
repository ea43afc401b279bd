//! Playing a game while writing it down.

use std::time::Duration;

use super::{GameId, Help, Origin, Playback, Replay};
use crate::{Cue, Game, Press};

/// This limit keeps the text of any recording under the 64 MiB that the programs read.
pub(super) const MOST_PRESSES: usize = 3_000_000;

const MILLISECOND: Duration = Duration::from_millis(1);

/// A game in play. Whatever is done to it, its [`replay`](Self::replay) gives the same game.
#[derive(Clone, Debug)]
pub struct Recording<G: Game> {
    replay: Replay<G>,
    game: G,
    clock: Duration,
}

impl<G: Game> Playback<G> {
    /// Hands the game as it stands to a player. It forgets the keys that were still to come, and
    /// those that were waiting to take effect.
    pub fn take_over(self) -> Recording<G> {
        let mut recording = self.go_on();
        recording.game.forget_waiting_keys(&mut recording.replay.presses);
        recording
    }

    fn go_on(self) -> Recording<G> {
        let clock = self.clock();
        let (mut game, mut replay) = self.stop();
        // What happened before the player took over must not be heard now.
        game.take_cues();
        replay.is_whole = true;
        replay.end = game.time_at(clock).min(G::TIME_LIMIT);
        Recording { replay, game, clock }
    }
}

impl<G: Game> Recording<G> {
    /// Goes on from where `replay` ends, which for [`Replay::new`] is the beginning.
    /// Keys that were waiting there still wait.
    pub fn start(replay: Replay<G>) -> Self {
        let mut playback = Playback::new(replay);
        playback.catch_up();
        playback.go_on()
    }

    /// [Takes over](Playback::take_over) `replay` at `clock`, or at its end if that comes first.
    pub fn at(replay: Replay<G>, clock: Duration) -> Self {
        let mut playback = Playback::new(replay);
        playback.seek(clock);
        playback.take_over()
    }

    /// Another game, which is that of `replay` until `clock` and the player's own from there on.
    ///
    /// Taking the result over at its [`Help::taken_over`] gives the same position again.
    pub fn taken_over(mut replay: Replay<G>, clock: Duration) -> Self {
        let moment = whole_milliseconds(clock);
        replay.origin = Origin::Takeover;
        replay.help = Help { taken_over: Some(moment), ..Help::default() };
        replay.id = None;
        let mut recording = Self::at(replay, moment);
        // The player's first key must not share its time with one that came before.
        recording.advance_to(moment + MILLISECOND);
        recording
    }

    /// This game as it was at `clock`, with one more rewind on its record.
    pub fn rewound_to(&self, clock: Duration) -> Self {
        let mut replay = self.replay.clone();
        replay.help.rewinds = replay.help.rewinds.saturating_add(1);
        if let Some(taken_over) = &mut replay.help.taken_over {
            *taken_over = whole_milliseconds(clock).min(*taken_over);
        }
        Self::at(replay, clock)
    }

    /// Puts it on record that the player has been shown a hint.
    pub fn note_hint(&mut self) {
        self.replay.help.hints = self.replay.help.hints.saturating_add(1);
    }

    /// Gives the game its identity.
    pub fn identify(&mut self, id: GameId) {
        self.replay.id = Some(id);
    }

    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game so far.
    pub fn replay(&self) -> &Replay<G> {
        &self.replay
    }

    /// Changes who the replay says is playing, and where its seed came from.
    pub fn credit(&mut self, player: Option<String>, origin: Origin) {
        self.replay.player = player;
        self.replay.origin = origin;
    }

    /// What has happened since the last call, in order. Only the latest 64 cues are kept.
    ///
    /// A recording begins with none, however far the game had been played before.
    pub fn take_cues(&mut self) -> impl Iterator<Item = Cue> + use<G> {
        self.game.take_cues()
    }

    /// How far the game's clock has run.
    pub fn clock(&self) -> Duration {
        self.clock
    }

    /// Whether the game is as long as a replay can be. It then takes no more keys or time.
    pub fn is_full(&self) -> bool {
        self.replay.end >= G::TIME_LIMIT || self.replay.presses.len() >= MOST_PRESSES
    }

    /// Takes every step that is due by `clock`. The clock never runs back.
    pub fn advance_to(&mut self, clock: Duration) {
        while self.clock <= clock && !self.is_full() {
            let was_lost = self.game.is_lost();
            let step = self.game.next_step().filter(|&step| step <= clock);
            self.clock = step.unwrap_or(clock);
            if step.is_some() {
                self.game.step();
            }
            // The steps that only show the loss add nothing to the replay.
            if !was_lost {
                self.replay.end = self.game.time_at(self.clock).min(G::TIME_LIMIT);
            }
            if step.is_none() {
                return;
            }
        }
    }

    /// Runs the clock to the next step and takes it, with any others of the same instant.
    pub fn step(&mut self) {
        if let Some(clock) = self.game.next_step() {
            self.advance_to(clock);
        }
    }

    /// Presses a key now.
    pub fn press(&mut self, key: G::Key) {
        self.round_up();
        if !self.game.is_lost() && !self.is_full() {
            let time = self.replay.end;
            self.replay.presses.push(Press { time, key });
            self.game.press(key, time);
        }
    }

    /// Stops now, leaving the game as its replay will leave it.
    pub fn finish(&mut self) {
        self.round_up();
        while !self.game.is_settled() {
            self.clock = self.game.next_step().unwrap_or(self.clock);
            self.game.step();
        }
    }

    /// Moves on to the next instant that a replay can name, as every press does first.
    pub fn round_up(&mut self) {
        if let Some(instant) = self.game.clock_at(self.replay.end) {
            while self.game.next_step().is_some_and(|step| step <= instant) {
                self.game.step();
            }
            self.clock = self.clock.max(instant);
        }
    }
}

/// The next clock that a replay can hold.
fn whole_milliseconds(clock: Duration) -> Duration {
    Duration::from_millis(clock.as_micros().div_ceil(MILLISECOND.as_micros()) as u64)
}
