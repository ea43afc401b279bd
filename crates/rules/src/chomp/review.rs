//! The review of a game of xchomp: its deaths, and what was left uneaten.

use std::collections::VecDeque;
use std::task::Poll;
use std::time::Duration;

use super::escape::{Escape, EscapeSearch};
use super::goal::Goal;
use super::mistake::Witness;
use super::{Chomp, Event, Fruit, GhostState, Mistake, Phase};
use crate::coach::push_within;
use crate::cue::Cueing;
use crate::game::TypeAhead;
use crate::review::{Conclusions, Effort, Examiner, Reviewing};
use crate::{Judgement, Recording, TurningPoint};

/// So many frames take a quarter of a second at the usual speed.
const FRAMES_BETWEEN_STARTS: u32 = 10;
/// These cover 80 cells of the player's way, which is longer than any trap takes to close.
const MOST_STARTS: usize = 64;
/// A death that had no way out is shown from so long before it.
const LEAD_WITH_NO_WAY_OUT: Duration = Duration::from_secs(2);
const EFFORT_OF_A_SEARCH_STEP: Effort = Effort(4000);

/// The figures of a game of xchomp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// How often the player was caught.
    pub deaths: u32,
    /// How often a ghost turned blue, and was not eaten before its chance had passed.
    pub ghosts_missed: u32,
    /// How many fruit came and went uneaten.
    pub fruit_missed: u32,
}

impl Reviewing for Chomp {
    type Examiner = DeathExaminer;
    type Goal = Goal;

    fn plotted(&self) -> u64 {
        self.score
    }

    fn judge(goal: &Goal, attempt: &Recording<Self>) -> Option<Judgement<Self>> {
        goal.judge(attempt)
    }
}

/// A follower of a game, which looks into each death.
#[derive(Clone, Debug)]
pub struct DeathExaminer {
    /// The game before its first step.
    beginning: Chomp,
    findings: Findings,
    on_offer: OnOffer,
    witness: Witness,
    /// How many frames the present life has had on the present level.
    frames: u32,
    /// The latest moments of those frames, each as a take-over would leave it.
    starts: VecDeque<Chomp>,
    open_death: Option<OpenDeath>,
    /// A game has four lives at most, so every death has its turning point.
    turning_points: Vec<TurningPoint<Chomp>>,
}

/// What the player can eat besides dots.
#[derive(Clone, Copy, Debug, Default)]
struct OnOffer {
    ghosts: [bool; 4],
    fruit: bool,
}

impl OnOffer {
    fn of(game: &Chomp) -> Self {
        if !matches!(game.phase, Phase::Playing | Phase::Feast { .. }) {
            return Self::default();
        }
        Self {
            ghosts: game.ghosts.map(|ghost| ghost.state().is_scared()),
            fruit: game.fruit() == Some(Fruit::Ripe),
        }
    }
}

/// A death whose last way out is still being looked for.
#[derive(Clone, Debug)]
struct OpenDeath {
    caught: Chomp,
    mistake: Mistake,
    search: EscapeSearch,
}

impl OpenDeath {
    fn turning_point(&self, escape: Option<Escape>, beginning: &Chomp) -> TurningPoint<Chomp> {
        match escape {
            Some(Escape { start, path }) => TurningPoint {
                clock: start.clock,
                mistake: self.mistake,
                answer: Some(path),
                goal: Goal::new(start, &self.caught),
            },
            None => TurningPoint {
                clock: self.caught.clock.saturating_sub(LEAD_WITH_NO_WAY_OUT),
                mistake: self.mistake,
                answer: None,
                goal: Goal::new(beginning.clone(), &self.caught),
            },
        }
    }
}

impl Examiner<Chomp> for DeathExaminer {
    fn new(game: &Chomp) -> Self {
        Self {
            beginning: game.clone(),
            findings: Findings::default(),
            on_offer: OnOffer::default(),
            witness: Witness::new(game),
            frames: 0,
            starts: VecDeque::new(),
            open_death: None,
            turning_points: Vec::new(),
        }
    }

    fn note(&mut self, game: &Chomp, event: Option<Event>) {
        self.count_what_was_missed(game);
        match event {
            Some(Event::Moved) => self.note_frame(game),
            Some(Event::Caught) => {
                self.findings.deaths += 1;
                let search = EscapeSearch::new(Vec::from_iter(self.starts.drain(..)), game);
                let mistake = self.witness.mistake(game);
                self.open_death = Some(OpenDeath { caught: game.clone(), mistake, search });
                self.begin_afresh(game);
            }
            Some(Event::Cleared) => self.begin_afresh(game),
            None => {}
        }
    }

    fn think(&mut self) -> Option<Effort> {
        let death = self.open_death.as_mut()?;
        if let Poll::Ready(escape) = death.search.advance() {
            self.turning_points.push(death.turning_point(escape, &self.beginning));
            self.open_death = None;
        }
        Some(EFFORT_OF_A_SEARCH_STEP)
    }

    fn conclusions(&self) -> Conclusions<Chomp> {
        Conclusions {
            findings: self.findings,
            deaths: self.turning_points.iter().map(|it| it.mistake.caught_clock).collect(),
            turning_points: self.turning_points.clone(),
        }
    }
}

impl DeathExaminer {
    fn count_what_was_missed(&mut self, game: &Chomp) {
        let now = OnOffer::of(game);
        let before = std::mem::replace(&mut self.on_offer, now);
        for (index, ghost) in game.ghosts.iter().enumerate() {
            if before.ghosts[index] && !now.ghosts[index] && ghost.state() != GhostState::Eyes {
                self.findings.ghosts_missed += 1;
            }
        }
        if before.fruit && !now.fruit && game.fruit() != Some(Fruit::Value) {
            self.findings.fruit_missed += 1;
        }
    }

    fn note_frame(&mut self, game: &Chomp) {
        self.witness.watch(game);
        if self.frames.is_multiple_of(FRAMES_BETWEEN_STARTS) {
            let mut start = game.clone();
            start.forget_waiting_keys(&mut Vec::new());
            // Cues that were left would be cloned with every route of a search.
            start.take_cues();
            push_within(MOST_STARTS, &mut self.starts, start);
        }
        self.frames += 1;
    }

    /// Forgets the frames so far, since no try reaches back into another life or level.
    fn begin_afresh(&mut self, game: &Chomp) {
        self.witness = Witness::new(game);
        self.frames = 0;
        self.starts.clear();
    }
}
