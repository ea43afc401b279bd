//! Everything around a game: prompts, pauses, recording and watching.
//!
//! It is a pure state machine. Events and the time go in, and [`Effect`]s come out.

mod input;
mod live;
mod pace;
#[cfg(test)]
mod tests;
mod viewer;

pub(crate) use live::{Live, Motion};
pub(crate) use pace::Moment;
pub(crate) use viewer::Viewer;

use std::collections::VecDeque;
use std::time::Duration;

use xclassics_rules::{Game, Origin, Recording, Replay, Seed};
use xclassics_screen::{Event, Zoom};

use crate::base::problem::Problem;
use crate::base::theme::Look;
use crate::model::cabinet::{Cabinet, Settings};
use crate::model::keys::Bindings;
use crate::store::{Report, Request, Standings, Verdict};

/// A longer gap between two ticks means that the process or the machine was stopped.
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// Ticks come at least this often in play, or a stall could hide in a long sleep.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// With the picture this far behind, the player would die unseen.
const LONGEST_LAG: Duration = Duration::from_secs(1);
/// Keys pressed during a stall arrive within this time after it, and must not resume the game.
const STALE_KEYS: Duration = Duration::from_millis(150);
const INSTANT: Duration = Duration::from_nanos(1);
const SWEEP_ROW_TIME: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(crate) enum Effect<G: Game> {
    Store(Request<G>),
    ToggleFullscreen,
    Zoom(Zoom),
    Repaint,
}

/// Where the seeds of new games come from.
#[derive(Clone, Copy)]
pub(crate) enum Seeds {
    Chosen(Seed),
    Fresh(fn() -> Seed),
}

/// What the arguments, the environment and the settings file came to.
pub(crate) struct Setup<C: Cabinet> {
    pub(crate) settings: Settings<C>,
    pub(crate) seeds: Seeds,
    pub(crate) player: String,
    pub(crate) keys: Bindings,
    pub(crate) look: Look,
    pub(crate) pause_on_focus_loss: bool,
}

impl<C: Cabinet> Setup<C> {
    fn new_game(&self) -> Recording<C::Game> {
        let (seed, origin) = match self.seeds {
            Seeds::Chosen(seed) => (seed, Origin::ChosenSeed),
            Seeds::Fresh(draw) => (draw(), Origin::Fresh),
        };
        let mut recording = Recording::start(Replay::new(self.settings.clone(), seed));
        recording.credit(Some(self.player.clone()), origin);
        recording
    }

    /// Whether a saved game is one that these settings could have begun.
    pub(crate) fn matches(&self, save: &Replay<C::Game>) -> bool {
        let is_same_seed = match self.seeds {
            Seeds::Chosen(seed) => save.origin == Origin::ChosenSeed && save.seed == seed,
            Seeds::Fresh(_) => save.origin != Origin::ChosenSeed,
        };
        is_same_seed && save.settings == self.settings && save.player.as_ref() == Some(&self.player)
    }
}

/// What the program opens with.
pub(crate) enum Opening<G: Game> {
    Title,
    Offer(Recording<G>),
    Resume(Recording<G>),
    Watch(Viewer<G>),
}

/// What is asked between games.
pub(crate) enum Prompt<G: Game> {
    First,
    Offer(Recording<G>),
    Result(G),
    Again(G),
}

pub(crate) enum Stage<C: Cabinet> {
    Between(Prompt<C::Game>),
    /// A line wipes the last game away before the next begins.
    Sweep {
        last: Option<C::Game>,
        began: Moment,
    },
    Live(Live<C>),
    Watching(Viewer<C::Game>),
}

/// What is shown in front of the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlay {
    None,
    Help,
    /// The table, turned so many pages on from the one with the latest game.
    Scores {
        turns: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InputGate {
    From(Moment),
    /// Not until the picture has caught up.
    Suspended,
}

pub(crate) struct Shell<C: Cabinet> {
    pub(crate) setup: Setup<C>,
    pub(crate) stage: Stage<C>,
    pub(crate) overlay: Overlay,
    pub(crate) standings: Standings,
    /// For the last game, once it is known.
    pub(crate) verdict: Option<Verdict>,
    /// The oldest first. They stay until the player goes on from a prompt or a pause.
    pub(crate) notices: Vec<String>,
    now: Moment,
    gate: InputGate,
    effects: VecDeque<Effect<C::Game>>,
    is_closed: bool,
}

impl<C: Cabinet> Shell<C> {
    pub(crate) fn new(setup: Setup<C>, opening: Opening<C::Game>, now: Moment) -> Self {
        let why_practice = |game: &Recording<C::Game>| C::why_practice(game.replay(), game.game());
        let (practice, stage) = match opening {
            Opening::Title => (why_practice(&setup.new_game()), Stage::Between(Prompt::First)),
            Opening::Offer(save) => (why_practice(&save), Stage::Between(Prompt::Offer(save))),
            Opening::Resume(save) => (why_practice(&save), Stage::Live(Live::paused(save))),
            Opening::Watch(mut viewer) => {
                viewer.play(now);
                (None, Stage::Watching(viewer))
            }
        };
        let notices = Vec::from_iter(
            practice.map(|why| format!("practice: a game {why} makes no high score")),
        );
        let standings =
            Standings { table: C::table(&setup.settings), entries: Vec::new(), marked: None };
        let (overlay, gate, effects) = (Overlay::None, InputGate::From(now), VecDeque::new());
        Self {
            setup,
            stage,
            overlay,
            standings,
            verdict: None,
            notices,
            now,
            gate,
            effects,
            is_closed: false,
        }
    }

    pub(crate) fn next_effect(&mut self) -> Option<Effect<C::Game>> {
        self.effects.pop_front()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// When the next tick is due, or `None` if only an event can change anything.
    pub(crate) fn deadline(&self) -> Option<Moment> {
        let due = match &self.stage {
            Stage::Between(_) => None,
            Stage::Sweep { began, .. } => Some(*began + SWEEP_ROW_TIME * (self.rows_swept() + 1)),
            Stage::Live(live) => live.deadline(),
            Stage::Watching(viewer) => viewer.deadline(self.now),
        };
        due.map(|due| due.min(self.now + LONGEST_SLEEP))
    }

    pub(crate) fn rows_swept(&self) -> u32 {
        let Stage::Sweep { began, .. } = self.stage else { return 0 };
        (self.now.saturating_sub(began).as_millis() / SWEEP_ROW_TIME.as_millis()) as u32
    }

    /// Whether events need not be looked at before the deadline.
    pub(crate) fn can_events_wait(&self) -> bool {
        matches!(&self.stage, Stage::Live(live) if C::do_keys_wait_for_step(live.game()))
    }

    /// Moves on to `now`, with the events of the sleep. `lag` is how far the picture is behind.
    pub(crate) fn wake(&mut self, now: Moment, lag: Duration, events: Vec<Event>) {
        // Events that were left to wait came before the step that is now due.
        let have_waited = self.can_events_wait() && !self.has_stalled(now);
        let due = self.deadline().filter(|_| have_waited);
        self.tick(due.map_or(now, |due| now.min(due.saturating_sub(INSTANT))), lag);
        events.into_iter().for_each(|event| self.handle(event));
        self.tick(now, lag);
    }

    fn has_stalled(&self, now: Moment) -> bool {
        self.deadline().is_some() && now.saturating_sub(self.now) > LONGEST_GAP
    }

    fn tick(&mut self, now: Moment, lag: Duration) {
        let has_stalled = self.has_stalled(now);
        let can_die = matches!(&self.stage, Stage::Live(live) if C::can_die(live.game()));
        let is_unseen = lag >= LONGEST_LAG && can_die && self.deadline().is_some();
        self.now = now;
        if has_stalled || is_unseen {
            self.pause();
            self.gate = InputGate::Suspended;
        }
        if self.gate == InputGate::Suspended && lag < LONGEST_LAG {
            self.gate = InputGate::From(now + STALE_KEYS);
        }
        match &mut self.stage {
            Stage::Live(live) => live.advance(now),
            Stage::Watching(viewer) => viewer.advance(now),
            Stage::Sweep { .. } | Stage::Between(_) => {}
        }
        self.follow_through();
    }

    /// Returns a notice that was not on show already.
    pub(crate) fn on_report(&mut self, report: Report) -> Option<Problem> {
        match report {
            Report::Verdict(verdict) => self.verdict = Some(verdict),
            Report::Standings(standings) => self.standings = standings,
            Report::Notice(problem) if self.notices.contains(&problem.brief()) => {}
            Report::Notice(problem) => {
                self.notices.push(problem.brief());
                return Some(problem);
            }
        }
        None
    }

    /// Saves the game in progress, if there is one, and takes no more events.
    pub(crate) fn close(&mut self) {
        if !std::mem::replace(&mut self.is_closed, true)
            && let Stage::Live(live) = &mut self.stage
        {
            self.effects.extend(live.save().map(Effect::Store));
        }
    }

    /// Does what the time or a key has made due.
    fn follow_through(&mut self) {
        if matches!(self.stage, Stage::Sweep { .. }) && self.rows_swept() >= C::SWEEP_ROWS {
            self.begin_game();
        }
        if let Stage::Live(live) = &mut self.stage {
            self.effects.extend(live.due_request().map(Effect::Store));
            if live.is_over() {
                self.end_game();
            }
        }
    }

    fn begin_game(&mut self) {
        self.verdict = None;
        self.stage = Stage::Live(Live::begin(self.setup.new_game(), self.now));
    }

    fn end_game(&mut self) {
        if let Stage::Live(live) = &mut self.stage {
            self.effects.extend(live.finish().map(Effect::Store));
            let prompt = if C::PROMPTS_WITH_RESULT { Prompt::Result } else { Prompt::Again };
            self.stage = Stage::Between(prompt(live.game().clone()));
        }
    }

    fn pause(&mut self) {
        if let Stage::Sweep { .. } = self.stage {
            self.begin_game();
        }
        match &mut self.stage {
            Stage::Live(live) => {
                let save = live.pause().then(|| live.save());
                self.effects.extend(save.flatten().map(Effect::Store));
            }
            Stage::Watching(viewer) => viewer.pause(),
            Stage::Sweep { .. } | Stage::Between(_) => {}
        }
    }
}
