//! Trying one moment of a review again. A try is no game: it is never saved, and counts for nothing.

use std::time::Duration;

use xclassics_rules::{Judgement, Recording, Replay, Speed, TurningPoint};

use super::live::{Advice, Live};
use crate::game::{Controls, OpenGame, Playable};
use crate::input::Moment;
use crate::settings::Preferences;

/// The end of a try stays in view for so long. Keys do nothing meanwhile, since they were meant for it.
const LAST_LOOK: Duration = Duration::from_millis(700);

pub(super) struct Trial<G: Controls> {
    /// The moment's place among those of the review.
    pub(super) index: usize,
    pub(super) moment: TurningPoint<G>,
    /// The position from which every try begins.
    start: Recording<G>,
    pub(super) live: Live<G>,
    pub(super) step: TrialStep<G>,
}

pub(super) enum TrialStep<G: Controls> {
    /// The board shows what went wrong in the game.
    Offered,
    /// The board shows the answer, because the player asked.
    Answered,
    Trying,
    /// The try has been decided, and its end is in view until this moment.
    JustJudged(Judgement<G>, Moment),
    Judged(Judgement<G>),
}

impl<G: Playable> Trial<G> {
    /// A try runs at the game's speed, or at the player's own if that is slower.
    pub(super) fn new(
        replay: &Replay<G>,
        index: usize,
        moment: TurningPoint<G>,
        speed: Speed,
    ) -> Self {
        let mut replay = replay.clone();
        replay.set_speed(speed.min(replay.speed()));
        let start = moment.start(&replay);
        Self { index, moment, live: at_start(&start), start, step: TrialStep::Offered }
    }

    pub(super) fn is_trying(&self) -> bool {
        matches!(self.step, TrialStep::Trying)
    }

    pub(super) fn is_passed(&self) -> bool {
        matches!(self.step, TrialStep::Judged(Judgement::Good | Judgement::Best))
    }

    pub(super) fn is_deaf(&self) -> bool {
        matches!(self.step, TrialStep::JustJudged(..))
    }

    /// The mistake that the board marks: the game's own, or that of the last try.
    pub(super) fn mistake_on_show(&self) -> Option<&G::Mistake> {
        match &self.step {
            TrialStep::Offered => Some(&self.moment.mistake),
            TrialStep::Judged(Judgement::Failed(mistake)) => Some(mistake),
            TrialStep::Answered
            | TrialStep::Trying
            | TrialStep::JustJudged(..)
            | TrialStep::Judged(_) => None,
        }
    }

    pub(super) fn offer_again(&mut self) {
        self.live = at_start(&self.start);
        self.step = TrialStep::Offered;
    }

    pub(super) fn show_answer(&mut self) {
        self.go_back_to_answer();
        self.step = TrialStep::Answered;
    }

    /// An answer that the player has asked for stays in view while they follow it.
    pub(super) fn begin(&mut self, now: Moment, preferences: &Preferences) {
        if !matches!(self.step, TrialStep::Answered) {
            self.live = at_start(&self.start);
        }
        self.live.resume(now, preferences);
        self.step = TrialStep::Trying;
    }

    pub(super) fn deadline(&self, now: Moment) -> Option<Moment> {
        match self.step {
            TrialStep::Trying => self.live.deadline(now),
            TrialStep::JustJudged(_, until) => Some(until),
            TrialStep::Offered | TrialStep::Answered | TrialStep::Judged(_) => None,
        }
    }

    /// Lets the try run up to `now`, and judges it as soon as that can be done.
    pub(super) fn advance(&mut self, now: Moment) {
        match &self.step {
            TrialStep::Trying => {
                self.live.advance(now);
                self.judge(now);
            }
            TrialStep::JustJudged(judgement, until) if *until <= now => {
                let judgement = judgement.clone();
                match judgement {
                    Judgement::Failed(_) => self.live = at_start(&self.start),
                    Judgement::Good => self.go_back_to_answer(),
                    Judgement::Best => {}
                }
                self.step = TrialStep::Judged(judgement);
            }
            TrialStep::Offered
            | TrialStep::Answered
            | TrialStep::JustJudged(..)
            | TrialStep::Judged(_) => {}
        }
    }

    pub(super) fn judge(&mut self, now: Moment) {
        if self.is_trying()
            && let Some(judgement) = self.moment.judge(self.live.recording())
        {
            self.live.pause();
            self.live.advice = None;
            self.step = TrialStep::JustJudged(judgement, now + LAST_LOOK);
        } else if self.is_trying() && self.live.is_over() {
            // The game's time limit has cut the try short.
            self.offer_again();
        }
    }

    fn go_back_to_answer(&mut self) {
        self.live = at_start(&self.start);
        let then = self.start.game().clone();
        self.live.advice = self.moment.answer.clone().map(|hint| Advice { hint, then });
    }
}

fn at_start<G: Playable>(start: &Recording<G>) -> Live<G> {
    Live::unsaved(OpenGame::new(start.clone(), None)).poised()
}
