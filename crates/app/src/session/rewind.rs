//! Going back, trying again, and being shown a good move.

use std::time::Duration;

use super::Session;
use super::games::Start;
use super::live::{Advice, Motion};
use crate::base::problem::Notice;
use crate::game::{OpenGame, Playable};
use crate::input::{Action, When};
use crate::records::CountsFor;

/// Most terminals do not tell a held key from a fresh one. A held one has repeated within this time.
const LONGEST_REPEAT_DELAY: Duration = Duration::from_millis(750);

impl<G: Playable> Session<G> {
    /// Takes the game in play, or the one that has just ended, one step back.
    pub(super) fn rewind(&mut self, is_repeat: bool) {
        let Some(live) = self.stage.latest() else { return };
        if !live.has_ended() {
            if live.recording().clock().is_zero() {
                return self.pause();
            }
            // What the game counts for is kept by ending it as it stands.
            if let Some(what_is_kept) = what_ending_keeps(live.counts_for()) {
                if !self.is_confirmed(is_repeat) {
                    return self.ask_before_rewinding(what_is_kept);
                }
                let request = self.stage.live().and_then(|live| live.end());
                self.hand_to_store(request);
            }
        }

        let Some(live) = self.stage.latest() else { return };
        let earlier = G::step_back(live.recording().replay(), live.recording().clock());
        let recording = live.recording().rewound_to(earlier);
        let rival = live.race().map(|race| race.rival().clone());
        // A finished game never changes, so a rewind after it makes another.
        let game = if live.has_ended() {
            OpenGame::new(recording, rival)
        } else {
            OpenGame::with_id(live.id(), recording, rival)
        };
        self.start(Start::Rewound(game));
    }

    /// Whether this press is a fresh one, after the one that raised the question.
    fn is_confirmed(&self, is_repeat: bool) -> bool {
        let Some(Motion::Asking(asked)) = self.stage.latest().map(|live| live.motion) else {
            return false;
        };
        let was_released =
            self.preferences.has_releases() || self.clock.now > asked + LONGEST_REPEAT_DELAY;
        !is_repeat && was_released
    }

    fn ask_before_rewinding(&mut self, what_is_kept: &str) {
        self.pause();
        if let Some(live) = self.stage.live() {
            live.motion = Motion::Asking(self.clock.now);
        }
        let key = self.preferences.keys().label(Action::Rewind, When::Paused);
        self.tell(Notice::news(if self.preferences.has_releases() {
            format!("{key} again {what_is_kept}, then it is practice")
        } else {
            format!("after a second, {key} {what_is_kept}, then it is practice")
        }));
    }

    /// Ends the game as it stands, and begins another like it.
    pub(super) fn restart(&mut self) {
        self.end_game();
        match self.stage.latest().and_then(|live| live.back_at_takeover()) {
            Some(recording) => {
                self.start(Start::TakenOver(recording));
                self.resume();
            }
            None => self.start(Start::Again),
        }
    }

    pub(super) fn take_over(&mut self) {
        let preferences = &self.preferences;
        let Some(viewer) = self.overlays.viewer() else { return };
        match viewer.take_over(preferences.player(), preferences.speed()) {
            Some(recording) => self.start(Start::TakenOver(recording)),
            None => self.tell(Notice::news("this game is lost: go back to take over")),
        }
    }

    pub(super) fn show_hint(&mut self) {
        self.notices.dismiss();
        let sees_next = G::sees_next(&self.preferences);
        if let Some(viewer) = self.overlays.viewer_in_front() {
            viewer.pause();
            viewer.advice = Advice::find(viewer.game(), sees_next);
            if viewer.advice.is_none() {
                self.say_no_way_out(Action::Back, When::Watching);
            }
            return;
        }

        let Some(live) = self.stage.live() else { return };
        let counted_for = live.counts_for();
        if !counted_for.allows_hints() {
            return self
                .tell(Notice::news("no hints in a game that counts: rewind, and it is practice"));
        }
        live.motion = Motion::Poised;
        let Some(advice) = Advice::find(live.game(), sees_next) else {
            return self.say_no_way_out(Action::Rewind, When::Paused);
        };
        live.show_advice(advice);
        self.store_game();
        if counted_for.can_be_best() {
            self.tell(Notice::news("with a hint, this game cannot be your best"));
        }
    }

    fn say_no_way_out(&mut self, back: Action, when: When) {
        let key = self.preferences.keys().label(back, when);
        self.tell(Notice::news(format!("there is no way out from here: {key} goes back")));
    }
}

/// What ending a game does for the player, or `None` if a rewind would cost them nothing.
fn what_ending_keeps(counts_for: CountsFor) -> Option<&'static str> {
    match counts_for {
        CountsFor::Table => Some("enters the score"),
        CountsFor::PersonalBest(_) => Some("keeps the score"),
        CountsFor::Try(_) => Some("counts the try"),
        CountsFor::Nothing(_) => None,
    }
}
