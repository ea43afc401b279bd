//! A game in play or paused.

use xclassics_rules::{Cue, Recording};

use super::held::{Held, Source};
use super::pace::{Pace, Rate};
use super::race::Race;
use crate::model::contest::Rival;
use crate::model::controls::{Controls, Prompt, Repeat};
use crate::model::input::Moment;
use crate::model::settings::Preferences;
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
    race: Option<Race<G>>,
    motion: Motion,
    held: Held<G::Key>,
    /// How many times faster the clock runs while the player only waits.
    haste: u32,
    saved_milestone: u64,
    is_finished: bool,
}

impl<G: Controls> Live<G> {
    pub(super) fn paused(GameInHand { save, recording, rival }: GameInHand<G>) -> Self {
        Self {
            save,
            race: rival.map(|rival| Race::new(rival, &recording)),
            saved_milestone: recording.game().milestone(),
            recording,
            motion: Motion::Paused,
            held: Held::new(),
            haste: 1,
            is_finished: false,
        }
    }

    pub(super) fn begin(&mut self, now: Moment, preferences: &Preferences) {
        if G::Prompt::holds(self.game()) {
            self.motion = Motion::Waiting;
        } else {
            self.resume(now, preferences);
        }
    }

    pub(super) fn save_id(&self) -> SaveId {
        self.save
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

    pub(super) fn take_race(&mut self) -> Option<Race<G>> {
        self.race.take()
    }

    fn rival(&self) -> Option<Rival<G>> {
        self.race().map(|race| race.rival().clone())
    }

    pub(super) fn motion(&self) -> Motion {
        self.motion
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.motion, Motion::Running(_))
    }

    pub(super) fn deadline(&self, now: Moment) -> Option<Moment> {
        let Motion::Running(pace) = self.motion else { return None };
        let step = pace.moment_of(self.game().next_step()?);
        // Where keys wait for the step anyway, so do their repeats.
        let repeat = self.held.deadline(now).filter(|_| !self.game().do_keys_wait_for_step());
        Some(repeat.map_or(step, |repeat| repeat.min(step)))
    }

    pub(super) fn is_over(&self) -> bool {
        self.game().next_step().is_none() || self.recording.is_full()
    }

    pub(super) fn advance(&mut self, now: Moment) {
        let (Motion::Running(mut pace), Some(step)) = (self.motion, self.game().next_step()) else {
            return;
        };
        let furthest = step + G::catch_up(&self.recording.replay().settings);
        if pace.clock_at(now) > furthest {
            pace = Pace::new(now, furthest, pace.rate);
        }
        // Step by step, since each may begin or end a wait that is hurried.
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
        self.race.iter_mut().for_each(|race| race.follow(&self.recording));
    }

    /// Lets the time up to `now` pass the game by.
    pub(super) fn stand_still(&mut self, now: Moment) {
        if let Motion::Running(pace) = &mut self.motion {
            *pace = Pace::new(now, self.recording.clock(), pace.rate);
        }
    }

    pub(super) fn pause(&mut self) {
        self.held.release_all();
        if self.is_running() {
            self.motion = Motion::Paused;
        }
    }

    pub(super) fn resume(&mut self, now: Moment, preferences: &Preferences) {
        self.haste = G::haste(preferences);
        self.motion = Motion::Running(Pace::new(now, self.recording.clock(), self.rate()));
    }

    fn rate(&self) -> Rate {
        let percent = u32::from(self.recording.replay().speed().percent());
        // A wait is not slowed for anyone.
        Rate::of_percent(if self.game().can_die() { percent } else { 100 * self.haste })
    }

    pub(super) fn press(&mut self, key: G::Key) {
        self.recording.press(key);
    }

    pub(super) fn hold(
        &mut self,
        source: Source,
        key: G::Key,
        repeat: Option<Repeat>,
        now: Moment,
    ) {
        if let Some(repeat) = repeat.filter(|_| self.is_running()) {
            self.held.hold(source, key, repeat, now);
        }
    }

    pub(super) fn held(&mut self) -> &mut Held<G::Key> {
        &mut self.held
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
        Some(Request::Save(self.save, self.recording.replay().clone(), self.rival().map(Box::new)))
    }

    /// Ends the game. Only the first time is there anything to store.
    pub(super) fn finish(&mut self) -> Option<Request<G>> {
        if std::mem::replace(&mut self.is_finished, true) {
            return None;
        }
        self.recording.finish();
        let ended =
            GameInHand { save: self.save, recording: self.recording.clone(), rival: self.rival() };
        Some(Request::Finish(Box::new(ended)))
    }
}
