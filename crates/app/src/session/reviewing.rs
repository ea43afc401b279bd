//! A game's review: its card, which is a page in front of the viewer, and the way through its moments.

use xclassics_rules::{Judgement, Replay};

use super::Session;
use super::trial::{Trial, TrialStep};
use super::viewer::{Purpose, Viewer};
use crate::base::dates::minutes;

use crate::game::Playable;
use crate::menu::{Command, MomentRow, PageId, ReviewCard, ReviewResult, Reviewed};
use crate::records::Accuracy;
use crate::store::requests::Request;

/// Past games plots the accuracy of so many of the latest games.
const GAMES_TO_MEASURE: usize = 100;

/// What is said beside a moment that is being tried.
pub(crate) struct TrialStatus {
    /// Which moment it is, as in "Moment 1 of 3, at 1:12".
    pub(crate) title: String,
    /// The same for a narrow place, as in "1/3".
    pub(crate) short_title: String,
    /// What the board shows, or how the try went. It may be empty.
    pub(crate) headline: String,
    /// What follows from the headline, for a layout that has room. It may be empty.
    pub(crate) detail: String,
}

impl<G: Playable> Session<G> {
    pub(super) fn open_review(&mut self, replay: Replay<G>) {
        let is_on_show = self
            .overlays
            .viewer_in_front()
            .is_some_and(|viewer| *viewer.playback().replay() == replay);
        if !is_on_show {
            self.watch(Viewer::new(replay).opened_for(Purpose::ReviewOnly));
        }
        self.run(Command::Open(PageId::Review));
    }

    /// The viewer works on its review even while the card is in front of it.
    pub(super) fn work_on_review(&mut self) {
        let Some(viewer) = self.overlays.viewer_mut() else { return };
        if viewer.review_progress().is_some() {
            viewer.work_on_review();
            if self.overlays.page().is_some_and(|page| matches!(page.id, PageId::Review)) {
                self.refresh();
            }
        }
    }

    pub(super) fn review_card(&self) -> Option<ReviewCard> {
        let viewer = self.overlays.viewer()?;
        let summary = viewer.summary();
        let game = G::LISTING.describe(summary);

        let heading =
            if summary.player.is_empty() { game } else { format!("{}: {game}", summary.player) };
        let Some(review) = viewer.review() else {
            return Some(ReviewCard { heading, state: Reviewed::SoFar(viewer.review_progress()?) });
        };
        let moments = review.turning_points.iter().enumerate().map(|(index, moment)| MomentRow {
            clock: moment.clock,
            mistake: moment.mistake.to_string(),
            can_be_tried: moment.answer.is_some(),
            is_passed: viewer.passed_moments.contains(&index),
        });
        let state = Reviewed::Whole(ReviewResult {
            findings: G::findings(&review.findings),
            plot_title: G::PLOT,
            plot: review.plot.clone(),
            length: review.length,
            deaths: review.deaths.clone(),
            moments: moments.collect(),
            task: G::TASK,
        });
        Some(ReviewCard { heading, state })
    }

    /// Leaves the card for the replay: from shortly before a moment, or from its start.
    pub(super) fn watch_reviewed(&mut self, moment: Option<usize>) {
        self.overlays.close_pages();
        let Some(viewer) = self.overlays.viewer_in_front() else { return };
        let moment = moment.and_then(|index| viewer.review()?.turning_points.get(index));
        viewer.lead_up_to(moment.map(|moment| moment.clock).unwrap_or_default());
        if viewer.purpose == Purpose::ReviewOnly {
            viewer.purpose = Purpose::Watching;
        }
        viewer.play(self.clock.now);
    }

    pub(super) fn try_moment(&mut self, index: usize) {
        let Some(viewer) = self.overlays.viewer() else { return };
        let Some(moment) = viewer.review().and_then(|review| review.turning_points.get(index))
        else {
            return;
        };
        let trial =
            Trial::new(viewer.playback().replay(), index, moment.clone(), self.preferences.speed());
        if let Some(card) = self.overlays.page_mut() {
            card.go_to(index);
        }
        self.notices.dismiss();
        self.overlays.open_trial(trial);
    }

    /// Takes "any key" at a moment: another try, or the next moment after one that is passed.
    pub(super) fn go_on_in_trial(&mut self) {
        let Some(trial) = self.overlays.trial_in_front() else { return };
        if trial.is_passed() {
            let index = trial.index;
            self.leave_trial();
            if let Some(next) = self.moment_after(index) {
                self.try_moment(next);
            }
        } else if !trial.is_deaf() {
            trial.begin(self.clock.now, &self.preferences);
            self.steer_by_keys_that_are_down();
            self.hold_keys_that_are_down();
        }
    }

    /// The next moment that can be tried.
    pub(super) fn moment_after(&self, index: usize) -> Option<usize> {
        let moments = &self.overlays.viewer()?.review()?.turning_points;
        (index + 1..moments.len()).find(|&next| moments[next].answer.is_some())
    }

    pub(super) fn leave_trial(&mut self) {
        let Some(trial) = self.overlays.trial_in_front() else { return };
        let passed = trial.is_passed().then_some(trial.index);
        self.overlays.close_front();
        if let (Some(index), Some(viewer)) = (passed, self.overlays.viewer_mut()) {
            viewer.passed_moments.insert(index);
        }
        self.refresh();
    }

    pub(super) fn offer_moment_again(&mut self) {
        if let Some(trial) = self.overlays.trial_in_front() {
            trial.offer_again();
        }
    }

    pub(super) fn show_answer(&mut self) {
        if let Some(trial) = self.overlays.trial_in_front().filter(|trial| !trial.is_passed()) {
            trial.show_answer();
        }
    }

    pub(super) fn trial_status(&self, trial: &Trial<G>) -> TrialStatus {
        let review = self.overlays.viewer().and_then(Viewer::review);
        let count = review.map_or(0, |review| review.turning_points.len());
        let number = trial.index + 1;
        let reason =
            trial.live.advice.as_ref().and_then(|advice| advice.then.reason_for(&advice.hint));
        let answer = match reason {
            Some(reason) => format!("{}: {reason}.", G::ANSWER),
            None => format!("{}.", G::ANSWER),
        };
        let (headline, detail) = match &trial.step {
            TrialStep::Offered => {
                (format!("{}.", G::describe(&trial.moment.mistake)), format!("{}.", G::TASK))
            }
            TrialStep::Answered => (answer, String::new()),
            TrialStep::Trying => (format!("{}.", G::TASK), String::new()),
            TrialStep::JustJudged(judgement, _) | TrialStep::Judged(judgement) => match judgement {
                Judgement::Failed(mistake) => {
                    ("Not yet.".to_owned(), format!("{}.", G::describe(mistake)))
                }
                Judgement::Good if trial.is_deaf() => ("A good move!".to_owned(), String::new()),
                Judgement::Good => ("A good move, but not the best.".to_owned(), answer),
                Judgement::Best => (G::SUCCESS.to_owned(), String::new()),
            },
        };
        TrialStatus {
            title: format!("Moment {number} of {count}, at {}", minutes(trial.moment.clock)),
            short_title: format!("{number}/{count}"),
            headline,
            detail,
        }
    }

    /// While Past games is open, the store reviews the games that it plots, one at a time.
    pub(super) fn measure_next_accuracy(&mut self) {
        let is_wanted = self.overlays.page().is_some_and(|page| matches!(page.id, PageId::History));
        if !G::HAS_ACCURACY || !is_wanted || self.records.is_measuring {
            return;
        }
        let unmeasured = self
            .records
            .history
            .of(self.preferences.player())
            .take(GAMES_TO_MEASURE)
            .find(|game| game.accuracy == Accuracy::NotMeasured);
        if let Some(file) = unmeasured.map(|game| game.file.clone()) {
            self.records.is_measuring = true;
            self.ask(Request::MeasureAccuracy(file));
        }
    }
}
