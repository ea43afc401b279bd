//! A game in play or paused.

use std::time::Duration;

use xclassics_rules::{Coach, Cue, GameId, Recording};

use super::clock::{Pace, Rate};
use super::held::{HeldKeys, Source};
use super::race::Race;
use crate::base::theme::Layout;
use crate::game::{Controls, OpenGame, Playable, Prompt, Repeat, Statistic};
use crate::input::Moment;
use crate::records::{Conditions, CountsFor};
use crate::settings::Preferences;
use crate::store::requests::Request;

const COUNTS: u32 = 3;
const COUNT_TIME: Duration = Duration::from_millis(400);

/// A good move, and the game as it was when that was found.
pub(crate) struct Advice<G: Coach> {
    pub(crate) hint: G::Hint,
    pub(crate) then: G,
}

impl<G: Coach> Advice<G> {
    pub(super) fn find(game: &G, sees_next: bool) -> Option<Self> {
        Some(Self { hint: game.hint(sees_next)?, then: game.clone() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Running(Pace),
    Paused,
    /// Paused, to ask whether a game that counts is to end for a rewind. It holds the moment of the key that asked.
    Asking(Moment),
    /// Paused with the board in view, to go on after a countdown.
    Poised,
    /// A countdown has so many counts left, and the present one ends at this moment.
    Counting(u32, Moment),
    /// The game has not begun, and waits for a key.
    Waiting,
}

impl Motion {
    /// Whether the board is in view before play goes on.
    pub(crate) fn is_poised(self) -> bool {
        matches!(self, Self::Poised | Self::Counting(..))
    }

    pub(crate) fn is_paused(self) -> bool {
        matches!(self, Self::Paused | Self::Asking(_) | Self::Poised)
    }
}

/// How much of a game the store has been given.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keeping {
    /// The player has pressed none of its keys, so there is nothing worth a save.
    Unplayed {
        presses: usize,
    },
    Played,
    Ended,
}

pub(super) struct Live<G: Controls> {
    id: GameId,
    recording: Recording<G>,
    conditions: Conditions,
    race: Option<Race<G>>,
    pub(super) motion: Motion,
    /// What a pause during the countdown goes back to. It must not open a board that was hidden.
    before_countdown: Motion,
    pub(super) advice: Option<Advice<G>>,
    held: HeldKeys<G::Key>,
    /// How many times faster the clock runs while the player only waits.
    haste: u32,
    saved_milestone: u64,
    keeping: Keeping,
    /// These are taken when the game ends, and are empty until then.
    statistics: Vec<Statistic>,
}

impl<G: Controls> Live<G> {
    pub(super) fn id(&self) -> GameId {
        self.id
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.motion, Motion::Running(_))
    }

    /// Whether it runs, or is about to by itself.
    pub(super) fn is_under_way(&self) -> bool {
        matches!(self.motion, Motion::Running(_) | Motion::Counting(..))
    }
}

impl<G: Playable> Live<G> {
    /// The game begins paused.
    pub(super) fn unsaved(game: OpenGame<G>) -> Self {
        let id = game.id();
        let conditions = game.summary().conditions;
        let OpenGame { recording, rival, .. } = game;
        Self {
            id,
            conditions,
            statistics: Vec::new(),
            race: rival.map(|rival| Race::new(rival, &recording)),
            saved_milestone: recording.game().milestone(),
            keeping: Keeping::Unplayed { presses: recording.replay().presses().len() },
            recording,
            motion: Motion::Paused,
            before_countdown: Motion::Paused,
            advice: None,
            held: HeldKeys::new(),
            haste: 1,
        }
    }

    pub(super) fn saved(game: OpenGame<G>) -> Self {
        Self { keeping: Keeping::Played, ..Self::unsaved(game) }
    }

    /// The same game with its board in view, to go on after a countdown.
    pub(super) fn poised(self) -> Self {
        Self { motion: Motion::Poised, ..self }
    }

    pub(super) fn begin(&mut self, now: Moment, preferences: &Preferences) {
        if G::Prompt::holds(self.game()) {
            self.motion = Motion::Waiting;
        } else {
            self.resume(now, preferences);
        }
    }

    pub(super) fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    pub(super) fn counts_for(&self) -> CountsFor {
        self.conditions.counts_for()
    }

    pub(super) fn statistics(&self) -> &[Statistic] {
        &self.statistics
    }

    pub(super) fn recording(&self) -> &Recording<G> {
        &self.recording
    }

    pub(super) fn game(&self) -> &G {
        self.recording.game()
    }

    pub(super) fn take_cues(&mut self) -> impl Iterator<Item = Cue> + use<G> {
        self.recording.take_cues()
    }

    pub(super) fn race(&self) -> Option<&Race<G>> {
        self.race.as_ref()
    }

    /// Brings the rival to its end, since the final scores decide a race.
    pub(super) fn finish_race(&mut self) {
        if let Some(race) = &mut self.race {
            race.finish();
        }
    }

    /// The game at the moment at which it was taken over, if it was.
    pub(super) fn back_at_takeover(&self) -> Option<Recording<G>> {
        let replay = self.recording.replay();
        Some(Recording::taken_over(replay.clone(), replay.help.taken_over?))
    }

    /// Shows a hint, and puts that on the game's record. The one on show is not counted again.
    pub(super) fn show_advice(&mut self, advice: Advice<G>) {
        if self.advice.as_ref().is_none_or(|shown| shown.hint != advice.hint) {
            self.recording.note_hint();
            self.conditions = self.copy().summary().conditions;
        }
        self.advice = Some(advice);
    }

    pub(super) fn deadline(&self, now: Moment) -> Option<Moment> {
        let pace = match self.motion {
            Motion::Running(pace) => pace,
            Motion::Counting(_, next) => return Some(next),
            _ => return None,
        };
        let step = pace.moment_of(self.game().next_step()?);
        // Where keys wait for the step anyway, so do their repeats.
        let repeat = self.held.deadline(now).filter(|_| !self.game().do_keys_wait_for_step());
        Some(repeat.map_or(step, |repeat| repeat.min(step)))
    }

    pub(super) fn is_over(&self) -> bool {
        self.game().next_step().is_none() || self.recording.is_full()
    }

    pub(super) fn advance(&mut self, now: Moment) {
        match self.motion {
            Motion::Counting(1, next) if next <= now => self.run_from(now),
            Motion::Counting(left, next) if next <= now => {
                self.motion = Motion::Counting(left - 1, next + COUNT_TIME)
            }
            _ => {}
        }
        let Motion::Running(mut pace) = self.motion else { return };
        let Some(step) = self.game().next_step() else { return };
        let furthest = step + G::catch_up(&self.recording.replay().settings);
        if pace.clock_at(now) > furthest {
            pace = Pace::new(now, furthest, pace.rate);
        }
        // The steps are taken one by one, since each may begin or end a wait that is hurried.
        while let Some(step) = self.game().next_step().filter(|&step| step <= pace.clock_at(now))
            && !self.recording.is_full()
        {
            self.recording.advance_to(step);
            if self.rate() != pace.rate {
                pace = Pace::new(pace.moment_of(step), step, self.rate());
            }
        }
        self.recording.advance_to(pace.clock_at(now));
        self.motion = Motion::Running(pace);
        self.held.repeat(now, |key| {
            // Only at the instant of the press is it known whether the key would be taken at once.
            self.recording.round_up();
            let takes_it = self.recording.game().takes_repeat(key);
            if takes_it {
                self.recording.press(key);
            }
            takes_it
        });
        if let Some(race) = &mut self.race {
            race.follow(&self.recording);
        }
        self.look_for_cheat();
        self.advice.take_if(|it| !self.recording.game().keeps_hint(&it.hint, &it.then));
    }

    /// Lets the time up to `now` pass the game by.
    pub(super) fn stand_still(&mut self, now: Moment) {
        if let Motion::Running(pace) = &mut self.motion {
            *pace = Pace::new(now, self.recording.clock(), pace.rate);
        }
    }

    pub(super) fn pause(&mut self) {
        self.held.release_all();
        self.motion = match self.motion {
            Motion::Running(_) | Motion::Asking(_) => Motion::Paused,
            Motion::Counting(..) => self.before_countdown,
            still => still,
        };
    }

    pub(super) fn resume(&mut self, now: Moment, preferences: &Preferences) {
        self.haste = G::haste(preferences);
        let is_poised = self.motion == Motion::Poised;
        let needs_countdown = if self.recording.clock().is_zero() {
            self.race.is_some()
        } else {
            G::PAUSE_HIDES_BOARD && preferences.look().layout == Layout::Modern
        };
        if is_poised || needs_countdown {
            self.before_countdown = if is_poised { Motion::Poised } else { Motion::Paused };
            self.motion = Motion::Counting(COUNTS, now + COUNT_TIME);
        } else {
            self.run_from(now);
        }
    }

    fn run_from(&mut self, now: Moment) {
        self.motion = Motion::Running(Pace::new(now, self.recording.clock(), self.rate()));
    }

    fn rate(&self) -> Rate {
        let percent = u32::from(self.recording.replay().speed().percent());
        // A wait is not slowed for anyone.
        Rate::of_percent(if self.game().can_die() { percent } else { 100 * self.haste })
    }

    pub(super) fn press(&mut self, key: G::Key) {
        self.recording.press(key);
        self.look_for_cheat();
    }

    fn look_for_cheat(&mut self) {
        if self.game().has_cheated() {
            self.conditions.note_cheat();
        }
    }

    pub(super) fn hold(
        &mut self,
        source: Source,
        key: G::Key,
        repeat: Option<Repeat>,
        now: Moment,
    ) {
        if let Some(repeat) = repeat.filter(|_| self.is_under_way()) {
            self.held.hold(source, key, repeat, now);
        }
    }

    pub(super) fn held(&mut self) -> &mut HeldKeys<G::Key> {
        &mut self.held
    }

    pub(super) fn is_unplayed(&self) -> bool {
        self.keeping == Keeping::Unplayed { presses: self.recording.replay().presses().len() }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.keeping == Keeping::Ended
    }

    /// A score is stored as soon as it is final.
    pub(super) fn is_due_for_storing(&self) -> bool {
        self.game().is_lost() || self.game().milestone() != self.saved_milestone
    }

    /// Saves the game as it stands or, if it is lost, ends it.
    pub(super) fn store(&mut self) -> Option<Request<G>> {
        self.saved_milestone = self.game().milestone();
        if self.game().is_lost() || self.has_ended() {
            return self.end();
        }
        (!self.is_unplayed()).then(|| Request::Save(self.copy()))
    }

    /// Only the first time is there anything to store.
    pub(super) fn end(&mut self) -> Option<Request<G>> {
        if std::mem::replace(&mut self.keeping, Keeping::Ended) == Keeping::Ended {
            return None;
        }
        self.recording.finish();
        self.look_for_cheat();
        self.statistics = G::statistics(&self.recording);
        Some(Request::End(self.copy()))
    }

    pub(super) fn copy(&self) -> Box<OpenGame<G>> {
        let rival = self.race().map(|race| race.rival().clone());
        Box::new(OpenGame::with_id(self.id, self.recording.clone(), rival))
    }
}
