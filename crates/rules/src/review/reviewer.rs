//! Making a review, a slice at a time.

use std::time::Duration;

use super::{Conclusions, Effort, Examiner, Review};
use crate::{Coach, Playback, Replay};

const PLOT_VALUES: usize = 240;
/// So much work takes a few milliseconds.
const SLICE: Effort = Effort(40_000);
const ONE_CHANGE: Effort = Effort(1);
/// Only a long game of xchomp shows progress for long, and its two passes take about as long.
const PERCENT_FOR_MEASURING: u8 = 40;
const PERCENT_FOR_EXAMINING: u8 = 59;

/// A review in the making.
///
/// The replay is played twice, since the plot's steps follow from the game's length.
#[derive(Clone, Debug)]
pub struct Reviewer<G: Coach> {
    playback: Playback<G>,
    pass: Pass,
    length: Duration,
    plot: Vec<u64>,
    examiner: G::Examiner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pass {
    Measuring,
    Examining,
    Done,
}

impl<G: Coach> Reviewer<G> {
    /// A reviewer that has done no work yet.
    pub fn new(replay: Replay<G>) -> Self {
        let playback = Playback::new(replay);
        let examiner = G::Examiner::new(playback.game());
        Self { playback, pass: Pass::Measuring, length: Duration::ZERO, plot: Vec::new(), examiner }
    }

    /// Works for a few milliseconds, and returns the review once it is done.
    pub fn work(&mut self) -> Option<Review<G>> {
        let mut spent = 0;
        while spent < SLICE.0 {
            let Effort(effort) = match self.pass {
                Pass::Measuring => self.measure(),
                Pass::Examining => self.examine(),
                Pass::Done => return Some(self.review()),
            };
            spent += effort;
        }
        None
    }

    /// How far the work has come. It never goes back, and is 100 only when all is done.
    pub fn percent_done(&self) -> u8 {
        let clock = self.playback.clock();
        match self.pass {
            Pass::Measuring => {
                let now = self.playback.game().time_at(clock);
                let end = self.playback.replay().end();
                share_of(PERCENT_FOR_MEASURING, now.0.into(), end.0.into())
            }
            Pass::Examining => {
                PERCENT_FOR_MEASURING
                    + share_of(PERCENT_FOR_EXAMINING, clock.as_micros(), self.length.as_micros())
            }
            Pass::Done => 100,
        }
    }

    /// Does all the work that is left.
    pub fn finish(mut self) -> Review<G> {
        loop {
            if let Some(review) = self.work() {
                return review;
            }
        }
    }

    fn measure(&mut self) -> Effort {
        if self.playback.next_change().is_some() {
            self.playback.change();
        } else {
            self.length = self.playback.clock();
            self.playback.restart();
            self.pass = Pass::Examining;
        }
        ONE_CHANGE
    }

    fn examine(&mut self) -> Effort {
        if let Some(effort) = self.examiner.think() {
            return effort;
        }
        if let Some(clock) = self.playback.next_change() {
            self.plot_before(clock);
            let event = self.playback.change();
            self.examiner.note(self.playback.game(), event);
        } else {
            self.plot_before(Duration::MAX);
            self.pass = Pass::Done;
        }
        ONE_CHANGE
    }

    /// Plots the game as it stands for each step of the plot that comes before `clock`.
    fn plot_before(&mut self, clock: Duration) {
        let steps = PLOT_VALUES as u128 - 1;
        while self.plot.len() < PLOT_VALUES
            && self.length.as_nanos() * (self.plot.len() as u128) < clock.as_nanos() * steps
        {
            self.plot.push(self.playback.game().plotted());
        }
    }

    fn review(&self) -> Review<G> {
        let Conclusions { findings, deaths, turning_points } = self.examiner.conclusions();
        Review { findings, length: self.length, plot: self.plot.clone(), deaths, turning_points }
    }
}

/// As much of `percent` as `part` is of `whole`.
fn share_of(percent: u8, part: u128, whole: u128) -> u8 {
    (u128::from(percent) * part.min(whole) / whole.max(1)) as u8
}
