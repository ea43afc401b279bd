//! Going back, trying again, and being shown a good move.

use std::time::Duration;

use xclassics_rules::{Origin, Recording};

use super::games::Start;
use super::live::{Advice, Motion};
use super::{Effect, Session};
use crate::base::problem::Notice;
use crate::game::{OpenGame, Playable};
use crate::input::{Action, When};
use crate::records::{Best, GameId};

/// Most terminals do not tell a held key from a fresh one. A held one has repeated within this time.
const LONGEST_REPEAT_DELAY: Duration = Duration::from_millis(750);

impl<G: Playable> Session<G> {
    /// Takes the game in play, or the one that has just ended, one step back.
    pub(super) fn rewind(&mut self, is_repeat: bool) {
        let Some(live) = self.stage.latest() else { return };
        let (terms, clock) = (live.terms(), live.recording().clock());
        let earlier = G::step_back(live.recording().replay(), clock);
        let is_ranked = terms.practice().is_none();
        if earlier >= clock && !live.has_ended() {
            return self.pause();
        }
        if is_ranked && !live.has_ended() && !self.is_confirmed(is_repeat) {
            return;
        }
        if is_ranked {
            let request = self.stage.live().and_then(|live| live.end());
            self.effects.extend(request.map(Effect::Store));
        }
        // A result that has counted stays a past game of its own.
        let may_be_best =
            terms.is_whole_game() && self.verdict().is_none_or(|it| it.best == Best::New);
        let Some(live) = self.stage.latest() else { return };
        let has_counted =
            live.has_ended() && (is_ranked || may_be_best || terms.challenge().is_some());
        let OpenGame { id, recording, rival } = *live.copy();
        let mut recording = Recording::at(recording.replay().clone(), earlier);
        recording.credit(recording.replay().player.clone(), Origin::Takeover);
        let id = if has_counted { GameId::new() } else { id };
        self.start(Start::Rewound(OpenGame { id, recording, rival }));
    }

    /// Pauses and asks, unless this press is a fresh one after that.
    fn is_confirmed(&mut self, is_repeat: bool) -> bool {
        let (now, has_releases) = (self.clock.now, self.setup.preferences.has_releases());
        let is_fresh = |asked| !is_repeat && (has_releases || now > asked + LONGEST_REPEAT_DELAY);
        if self
            .stage
            .live()
            .is_some_and(|it| matches!(it.motion, Motion::Asking(asked) if is_fresh(asked)))
        {
            return true;
        }
        self.pause();
        self.stage.live().into_iter().for_each(|live| live.motion = Motion::Asking(now));
        let key = self.setup.preferences.keys().label(Action::Rewind, When::Paused);
        self.tell(Notice::news(if has_releases {
            format!("{key} again ends this game, enters its score, and goes on as practice")
        } else {
            format!("after a second, {key} enters this score and goes on as practice")
        }));
        false
    }

    /// Ends the game as it stands, and begins another like it.
    pub(super) fn restart(&mut self) {
        self.end_game();
        self.start(self.setup.takeover.clone().map_or(Start::Again, Start::TakenOver));
        if self.setup.takeover.is_some() {
            self.resume();
        }
    }

    pub(super) fn take_over(&mut self) {
        let preferences = &self.setup.preferences;
        match self
            .overlays
            .viewer()
            .and_then(|it| it.take_over(preferences.player(), preferences.speed()))
        {
            Some(recording) => self.start(Start::TakenOver(recording)),
            None => self.tell(Notice::news("this game is lost: go back to take over")),
        }
    }

    pub(super) fn show_hint(&mut self) {
        let preferences = &self.setup.preferences;
        let advise = |game: &G| {
            Some(Advice { hint: game.hint(G::sees_next(preferences))?, then: game.clone() })
        };
        let (is_found, back) = if let Some(viewer) = self.overlays.viewer_in_front() {
            viewer.pause();
            viewer.advice = advise(viewer.game());
            (viewer.advice.is_some(), preferences.keys().label(Action::Back, When::Watching))
        } else if let Some(live) = self.stage.live() {
            if !live.takes_hints() {
                return self.tell(Notice::news(
                    "no hints in a game that counts: rewind, and it is practice",
                ));
            }
            (live.motion, live.advice) = (Motion::Poised, advise(live.game()));
            (live.advice.is_some(), preferences.keys().label(Action::Rewind, When::Paused))
        } else {
            return;
        };
        self.notices.dismiss();
        if !is_found {
            self.tell(Notice::news(format!("there is no way out from here: {back} goes back")));
        }
    }
}
