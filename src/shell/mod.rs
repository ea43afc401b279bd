//! Everything around a game: prompts, pauses, recording and watching.
//!
//! It is a pure state machine. Inputs and the time go in, and [`Effect`]s come out.

mod glide;
mod input;
mod live;
mod pace;
#[cfg(test)]
pub(crate) mod rig;
mod setup;
mod showing;
#[cfg(test)]
mod tests;
mod viewer;

pub(crate) use glide::Glide;
pub(crate) use live::Motion;
pub(crate) use setup::{Seeds, Setup};
pub(crate) use showing::{Ended, Showing, Subject};
pub(crate) use viewer::{Progress, Viewer};

use std::collections::VecDeque;
use std::time::Duration;

use xclassics_rules::{Game, Recording};
use xclassics_screen::Zoom;

use crate::base::problem::Problem;
use crate::model::controls::{Controls, Next, Prompt};
use crate::model::input::{Input, Moment};
use crate::model::scoring::Scoring;
use crate::model::storage::{GameInHand, Report, Request, SaveId, Standings, Verdict};
use live::Live;

/// A longer gap between two ticks means that the process or the machine was stopped.
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// Ticks come at least this often in play, or a stall could hide in a long sleep.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);
/// With the picture this far behind, the player would die unseen.
const LONGEST_LAG: Duration = Duration::from_secs(1);
/// Keys pressed during a stall arrive within this time after it, and must not resume the game.
const STALE_KEYS: Duration = Duration::from_millis(150);
const INSTANT: Duration = Duration::from_nanos(1);

/// A game that the shell can run.
pub(crate) trait Playable: Controls + Scoring {}

impl<G: Controls + Scoring> Playable for G {}

#[derive(Debug)]
pub(crate) enum Effect<G: Game> {
    Store(Request<G>),
    ToggleFullscreen,
    Zoom(Zoom),
    Repaint,
}

/// What the program opens with.
pub(crate) enum Opening<G: Game> {
    Title,
    Offer(GameInHand<G>),
    Resume(GameInHand<G>),
    Watch(Viewer<G>),
}

enum Stage<G: Controls> {
    Between(Between<G>),
    Live(Live<G>),
    Watching(Viewer<G>),
}

struct Between<G: Controls> {
    prompt: G::Prompt,
    offer: Option<GameInHand<G>>,
    last: Option<G>,
}

impl<G: Controls> Stage<G> {
    fn first_screen(offer: Option<GameInHand<G>>) -> Self {
        Self::Between(Between { prompt: G::Prompt::default(), offer, last: None })
    }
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

pub(crate) struct Shell<G: Controls> {
    setup: Setup<G>,
    stage: Stage<G>,
    overlay: Overlay,
    standings: Standings,
    /// For the last game, once it is known.
    verdict: Option<Verdict>,
    /// The oldest first. They stay until the player goes on from a prompt or a pause.
    notices: Vec<String>,
    latest_save: SaveId,
    now: Moment,
    gate: InputGate,
    /// Whether each refresh of the monitor brings a tick.
    has_refreshes: bool,
    effects: VecDeque<Effect<G>>,
    is_closed: bool,
}

impl<G: Playable> Shell<G> {
    pub(crate) fn new(mut setup: Setup<G>, opening: Opening<G>, now: Moment) -> Self {
        let why_practice = |game: &Recording<G>| game.game().why_practice(game.replay());
        let (practice, stage) = match opening {
            Opening::Title => (why_practice(&setup.new_game()), Stage::first_screen(None)),
            Opening::Offer(save) => {
                (why_practice(&save.recording), Stage::first_screen(Some(save)))
            }
            Opening::Resume(save) => {
                // "Again?" means another game like that one.
                setup.rules = save.recording.replay().settings.clone();
                (why_practice(&save.recording), Stage::Live(Live::paused(save)))
            }
            Opening::Watch(mut viewer) => {
                viewer.play(now);
                (None, Stage::Watching(viewer))
            }
        };
        let notice = practice.map(|why| format!("practice: a game {why} makes no high score"));
        let table = G::table(&setup.rules);
        Self {
            setup,
            stage,
            overlay: Overlay::None,
            standings: Standings { table, entries: Vec::new(), marked: None },
            verdict: None,
            notices: Vec::from_iter(notice),
            latest_save: SaveId::OPENING,
            now,
            gate: InputGate::From(now),
            has_refreshes: false,
            effects: VecDeque::new(),
            is_closed: false,
        }
    }

    /// What the first screen needs from the store.
    pub(crate) fn first_request(&self) -> Request<G> {
        Request::ReadScores(self.standings.table)
    }

    pub(crate) fn next_effect(&mut self) -> Option<Effect<G>> {
        self.effects.pop_front()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// When the next tick is due, or `None` if only an input can change anything.
    pub(crate) fn deadline(&self) -> Option<Moment> {
        let due = match &self.stage {
            Stage::Between(between) => between.prompt.deadline(),
            Stage::Live(live) => live.deadline(),
            Stage::Watching(viewer) => viewer.deadline(self.now),
        };
        due.map(|due| (due + self.wait_for_refresh()).min(self.now + LONGEST_SLEEP))
    }

    /// Whether inputs need not be looked at before the deadline.
    pub(crate) fn can_inputs_wait(&self) -> bool {
        matches!(&self.stage, Stage::Live(live) if live.game().do_keys_wait_for_step())
            && !self.wants_refreshes()
    }

    /// Moves on to `now`, with the inputs of the sleep. `lag` is how far the picture is behind.
    pub(crate) fn wake(&mut self, now: Moment, lag: Duration, inputs: Vec<Input>) {
        // Inputs that were left to wait came before the step that is now due.
        let have_waited = self.can_inputs_wait() && !self.has_stalled(now);
        let due = self.deadline().filter(|_| have_waited);
        self.tick(due.map_or(now, |due| now.min(due.saturating_sub(INSTANT))), lag);
        inputs.into_iter().for_each(|input| self.handle(input));
        self.tick(now, lag);
    }

    fn has_stalled(&self, now: Moment) -> bool {
        self.deadline().is_some() && now.saturating_sub(self.now) > LONGEST_GAP
    }

    fn tick(&mut self, now: Moment, lag: Duration) {
        let has_stalled = self.has_stalled(now);
        let can_die = matches!(&self.stage, Stage::Live(live) if live.game().can_die());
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
            Stage::Between(between) => {
                if between.prompt.advance(now) == Next::BeginGame {
                    self.begin_game();
                }
            }
        }
        self.follow_through();
    }

    /// Returns a notice that was not on show already.
    pub(crate) fn on_report(&mut self, report: Report<G>) -> Option<Problem> {
        match report {
            Report::Verdict(verdict) => self.verdict = Some(verdict),
            Report::Standings(standings) => self.standings = standings,
            Report::Notice(problem) if self.notices.contains(&problem.brief()) => {}
            Report::Notice(problem) => {
                self.notices.push(problem.brief());
                return Some(problem);
            }
            Report::Unwritten(problem) => self.notices.extend(problem.map(|it| it.brief())),
            _ => {}
        }
        None
    }

    /// Saves the game in progress, if there is one, and takes no more inputs.
    pub(crate) fn close(&mut self) {
        if !std::mem::replace(&mut self.is_closed, true)
            && let Stage::Live(live) = &mut self.stage
        {
            self.effects.extend(live.save().map(Effect::Store));
        }
    }

    /// Does what the time or a key has made due.
    fn follow_through(&mut self) {
        if let Stage::Live(live) = &mut self.stage {
            self.effects.extend(live.due_request().map(Effect::Store));
            if live.is_over() {
                self.end_game();
            }
        }
    }

    fn begin_game(&mut self) {
        self.verdict = None;
        let game =
            GameInHand { save: self.latest_save.advance(), recording: self.setup.new_game() };
        self.stage = Stage::Live(Live::begin(game, self.now));
    }

    fn end_game(&mut self) {
        if let Stage::Live(live) = &mut self.stage {
            self.effects.extend(live.finish().map(Effect::Store));
            let (prompt, last) = (G::Prompt::after_game(), Some(live.game().clone()));
            self.stage = Stage::Between(Between { prompt, offer: None, last });
        }
    }

    /// Whether the player has asked for a game, and the prompt is still making way for it.
    fn is_leading_in(&self) -> bool {
        matches!(&self.stage, Stage::Between(between) if between.prompt.deadline().is_some())
    }

    fn pause(&mut self) {
        if self.is_leading_in() {
            self.begin_game();
        }
        match &mut self.stage {
            Stage::Live(live) => {
                let save = live.pause().then(|| live.save());
                self.effects.extend(save.flatten().map(Effect::Store));
            }
            Stage::Watching(viewer) => viewer.pause(),
            Stage::Between(_) => {}
        }
    }
}
