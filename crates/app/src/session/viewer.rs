//! Watching a replay.

use std::collections::BTreeSet;
use std::time::Duration;

use xclassics_rules::{
    Coach, Cue, Mark, MarkKind, Origin, Playback, Recording, Replay, Review, Reviewer, Speed,
};

use super::clock::{Pace, Rate};
use super::live::Advice;
use super::timeline::Timeline;
use crate::base::text::tidy_name;
use crate::game::{Scoring, played, summary_of};
use crate::input::{Moment, Thousandths};
use crate::records::GameSummary;

const SLOWEST: Rate = Rate(Rate::REAL_TIME.0 / 8);
const FASTEST: Rate = Rate(Rate::REAL_TIME.0 * 32);
const SEEK: Duration = Duration::from_secs(5);
/// A mark is shown from so long before it, and a game's end from twice that.
const LEAD_IN: Duration = Duration::from_secs(3);
/// A replay sped up is not drawn more often than a screen can show it.
const SHORTEST_FAST_FRAME: Duration = Duration::from_millis(16);

const MARK_SLACK: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ViewerMove {
    TogglePause,
    Step,
    StepBack,
    Faster,
    Slower,
    Back,
    Forward,
    PreviousMark,
    NextMark,
    ToStart,
    ToEnd,
    To(Thousandths),
}

impl ViewerMove {
    /// Whether a held button goes on doing it.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::Back | Self::Forward | Self::PreviousMark | Self::NextMark)
    }
}

pub(crate) struct Viewer<G: Coach> {
    playback: Playback<G>,
    length: Duration,
    summary: GameSummary,
    /// The good moments, and the review's as soon as that is done.
    pub(super) marks: Vec<Mark>,
    review: ReviewState<G>,
    /// The places among the review's moments of those that the player has tried and passed.
    pub(super) passed_moments: BTreeSet<usize>,
    pub(super) advice: Option<Advice<G>>,
    speed: Rate,
    /// This is `None` while the replay is paused.
    pace: Option<Pace>,
    pub(super) purpose: Purpose,
}

/// Why a replay was opened, which decides what leaving it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Watching,
    /// The arguments named the replay, so the program ends with it.
    WholeRun,
    /// Only its review was asked for, so the viewer goes when that is closed.
    ReviewOnly,
    /// It is filmed for a GIF, which shows the game as its player saw it.
    Clip,
}

enum ReviewState<G: Coach> {
    Working(Box<Reviewer<G>>),
    Done(Review<G>),
    /// A GIF has no use for one.
    NotWanted,
}

impl<G: Coach + Scoring> Viewer<G> {
    /// The whole replay is played once, to learn its length.
    pub(crate) fn new(mut replay: Replay<G>) -> Self {
        replay.player = replay.player.as_deref().and_then(tidy_name);
        let mut playback = played(replay);
        let length = playback.clock();
        let summary = summary_of(playback.replay(), playback.game());
        playback.seek(Duration::ZERO);
        let marks = G::marks(playback.replay());
        Self {
            review: ReviewState::Working(Box::new(Reviewer::new(playback.replay().clone()))),
            playback,
            length,
            summary,
            marks,
            advice: None,
            speed: Rate::REAL_TIME,
            pace: None,
            purpose: Purpose::Watching,
            passed_moments: BTreeSet::new(),
        }
    }

    pub(super) fn opened_for(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    pub(crate) fn for_a_clip(self) -> Self {
        Self { review: ReviewState::NotWanted, purpose: Purpose::Clip, ..self }
    }

    pub(super) fn review(&self) -> Option<&Review<G>> {
        if let ReviewState::Done(review) = &self.review { Some(review) } else { None }
    }

    /// How many per cent of the review are done, while it is being worked on.
    pub(super) fn review_progress(&self) -> Option<u8> {
        if let ReviewState::Working(reviewer) = &self.review {
            Some(reviewer.percent_done())
        } else {
            None
        }
    }

    /// Does a little more of the review, so little that no frame has to wait for it.
    pub(super) fn work_on_review(&mut self) {
        let ReviewState::Working(reviewer) = &mut self.review else { return };
        let Some(review) = reviewer.work() else { return };
        let moments = review.turning_points.iter();
        self.marks.extend(moments.map(|moment| Mark { clock: moment.clock, kind: MarkKind::Bad }));
        self.marks.sort_by_key(|mark| mark.clock);
        self.review = ReviewState::Done(review);
    }

    pub(super) fn near_its_end(mut self) -> Self {
        // The dying and the last words come after the moment that matters.
        let decisive = G::step_back(self.playback.replay(), self.length);
        self.seek(decisive.saturating_sub(2 * LEAD_IN));
        self
    }

    pub(crate) fn at(mut self, clock: Duration) -> Self {
        self.seek(clock);
        self
    }

    pub(crate) fn length(&self) -> Duration {
        self.length
    }

    /// Goes to a little before a clock, so that the way there is seen too.
    pub(super) fn lead_up_to(&mut self, clock: Duration) {
        self.seek(clock.saturating_sub(LEAD_IN));
    }

    pub(super) fn game(&self) -> &G {
        self.playback.game()
    }

    pub(super) fn playback(&self) -> &Playback<G> {
        &self.playback
    }

    pub(super) fn is_playing(&self) -> bool {
        self.pace.is_some()
    }

    /// Only play at normal speed is heard.
    pub(super) fn take_cues(&mut self) -> impl Iterator<Item = Cue> + use<G> {
        let is_heard = self.is_playing() && self.speed == Rate::REAL_TIME;
        self.playback.take_cues().filter(move |_| is_heard)
    }

    pub(super) fn summary(&self) -> &GameSummary {
        &self.summary
    }

    pub(super) fn timeline(&self) -> Timeline<'_> {
        Timeline {
            clock: self.playback.clock(),
            length: self.length,
            marks: &self.marks,
            speed: self.speed,
            is_playing: self.is_playing(),
            has_ended: self.playback.next_change().is_none(),
        }
    }

    pub(super) fn deadline(&self, now: Moment) -> Option<Moment> {
        if self.review_progress().is_some() {
            return Some(now);
        }
        let due = self.pace?.moment_of(self.playback.next_change()?);
        Some(if self.speed > Rate::REAL_TIME { due.max(now + SHORTEST_FAST_FRAME) } else { due })
    }

    pub(super) fn advance(&mut self, now: Moment) {
        if let Some(pace) = self.pace {
            self.playback.seek(pace.clock_at(now));
        }
    }

    pub(super) fn play(&mut self, now: Moment) {
        self.pace = Some(Pace::new(now, self.playback.clock(), self.speed));
        self.advice = None;
    }

    pub(super) fn pause(&mut self) {
        self.pace = None;
    }

    pub(super) fn take(&mut self, step: ViewerMove, now: Moment) {
        let clock = self.playback.clock();
        let plays_on = match step {
            ViewerMove::TogglePause => !self.is_playing(),
            ViewerMove::Step | ViewerMove::StepBack => false,
            _ => self.is_playing(),
        };
        match step {
            ViewerMove::TogglePause => {}
            ViewerMove::Step => self.seek(self.playback.next_change().unwrap_or(clock)),
            ViewerMove::StepBack => self.seek(self.playback.previous_change().unwrap_or(clock)),
            ViewerMove::Faster => self.speed = Rate(self.speed.0 * 2).min(FASTEST),
            ViewerMove::Slower => self.speed = Rate(self.speed.0 / 2).max(SLOWEST),
            ViewerMove::Back => self.seek(clock.saturating_sub(SEEK)),
            ViewerMove::Forward => self.seek(clock + SEEK),
            ViewerMove::PreviousMark => {
                // In play, the mark that was just gone to is already a little way back.
                let slack = if plays_on { MARK_SLACK } else { Duration::ZERO };
                let mark = self.lead_ins().rfind(|&mark| mark + slack < clock);
                self.seek(mark.unwrap_or_default());
            }
            ViewerMove::NextMark => {
                let mark = self.lead_ins().find(|&mark| mark > clock);
                self.seek(mark.unwrap_or(self.length));
            }
            ViewerMove::ToStart => self.seek(Duration::ZERO),
            ViewerMove::ToEnd => self.seek(self.length),
            ViewerMove::To(Thousandths(place)) => {
                self.seek(self.length * place.into() / Thousandths::WHOLE.into())
            }
        }
        if plays_on { self.play(now) } else { self.pause() }
    }

    /// The clocks from which the marks are shown.
    fn lead_ins(&self) -> impl DoubleEndedIterator<Item = Duration> {
        self.marks.iter().map(|mark| mark.clock.saturating_sub(LEAD_IN))
    }

    /// What is passed over makes no sound.
    fn seek(&mut self, clock: Duration) {
        self.playback.seek(clock);
        self.take_cues().for_each(drop);
        self.advice = None;
    }

    /// The game on show, for `player` to go on with, unless it is lost.
    pub(super) fn take_over(&self, player: &str, speed: Speed) -> Option<Recording<G>> {
        if self.game().is_lost() {
            return None;
        }
        let mut replay = self.playback.replay().clone();
        replay.set_speed(speed);
        let mut recording = Recording::taken_over(replay, self.playback.clock());
        recording.credit(Some(player.to_owned()), Origin::Takeover);
        Some(recording)
    }
}
