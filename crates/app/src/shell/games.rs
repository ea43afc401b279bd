//! Beginning, pausing, putting away and ending games.

use std::time::Duration;

use super::live::Live;
use super::race::Race;
use super::viewer::Viewer;
use super::{Afterwards, Between, Effect, Layer, Playable, Shell, Stage};
use crate::base::problem::Problem;
use crate::model::contest::{Contest, challenge_of};
use crate::model::controls::{Next, Prompt};
use crate::model::input::Moment;
use crate::model::storage::{GameInHand, Request};

/// After a lost game, the keys of play count again when this long has passed without one.
pub(super) const DEAF_TIME: Duration = Duration::from_secs(1);

impl<G: Playable> Shell<G> {
    /// Does what the time or a key has made due.
    pub(super) fn follow_through(&mut self) {
        self.sound_cues();
        if let Stage::Live(live) = &mut self.stage {
            self.effects.extend(live.due_request().map(Effect::Store));
            if live.is_over() {
                self.end_game();
            }
        }
    }

    pub(super) fn begin_game(&mut self) {
        let game = self.setup.new_game(self.latest_save.advance());
        self.take_up(game);
        if let Stage::Live(live) = &mut self.stage {
            live.begin(self.now, &self.setup.preferences);
        }
        if self.is_running() {
            self.notices.dismiss();
        }
    }

    /// Makes a game the one in hand, paused, with nothing in front of it.
    pub(super) fn take_up(&mut self, game: GameInHand<G>) {
        self.put_game_away();
        self.layers.clear();
        self.show_table(G::table(&game.recording.replay().settings));
        self.stage = Stage::Live(Live::paused(game));
    }

    /// Leaves the game in hand or on offer in its save, and goes back to the first screen.
    pub(super) fn put_game_away(&mut self) {
        self.save();
        let save = match std::mem::replace(&mut self.stage, Stage::first_screen(None)) {
            Stage::Live(live) => Some(live.save_id()),
            Stage::Between(between) => between.offer.map(|offer| offer.save),
        };
        self.effects.extend(save.map(|save| Effect::Store(Request::Release(save))));
    }

    pub(super) fn save(&mut self) {
        if let Stage::Live(live) = &mut self.stage {
            self.effects.extend(live.save().map(Effect::Store));
        }
    }

    pub(super) fn end_game(&mut self) {
        if let Stage::Live(live) = &mut self.stage {
            self.effects.extend(live.finish().map(Effect::Store));
            self.stage = Stage::Between(Between {
                prompt: G::Prompt::after_game(),
                offer: None,
                deaf_until: if live.game().is_lost() { self.now + DEAF_TIME } else { Moment::ZERO },
                last: Some(GameInHand::alone(live.save_id(), live.recording().clone())),
                race: live.take_race().map(Race::finished),
            });
        }
    }

    /// Makes the save on offer the game in hand, if there is one. Returns whether there was.
    pub(super) fn take_offer(&mut self) -> bool {
        let Stage::Between(between) = &mut self.stage else { return false };
        between.offer.take().map(|save| self.stage = Stage::Live(Live::paused(save))).is_some()
    }

    /// "Any key", between games.
    pub(super) fn answer_prompt(&mut self) {
        if self.take_offer() {
            self.notices.dismiss();
        } else if let Stage::Between(between) = &mut self.stage {
            let next = between.prompt.answer(self.now);
            if next == Next::BeginGame || self.is_leading_in() {
                self.notices.dismiss();
            }
            if next == Next::BeginGame {
                self.begin_game();
            }
        }
    }

    /// The first row of the menu.
    pub(super) fn carry_on(&mut self) {
        self.close_pages();
        let now = self.now;
        if let Some(viewer) = self.viewer_in_front() {
            viewer.play(now);
        } else if matches!(self.stage, Stage::Live(_)) {
            self.resume();
        } else if !self.take_offer() {
            self.begin_game();
        }
    }

    pub(super) fn resume(&mut self) {
        if let Stage::Live(live) = &mut self.stage {
            self.notices.dismiss();
            live.resume(self.now, &self.setup.preferences);
        }
    }

    pub(super) fn pause(&mut self) {
        if self.is_leading_in() {
            self.begin_game();
        }
        if let Some(viewer) = self.viewer_in_front() {
            viewer.pause();
        }
        if matches!(&mut self.stage, Stage::Live(live) if live.is_running()) {
            self.save();
        }
        if let Stage::Live(live) = &mut self.stage {
            live.pause();
        }
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(&self.stage, Stage::Live(live) if live.is_running())
    }

    /// Whether the player has asked for a game, and the prompt is still making way for it.
    pub(super) fn is_leading_in(&self) -> bool {
        matches!(&self.stage, Stage::Between(between) if between.prompt.deadline().is_some())
    }

    /// Plays a replay in front of all else, in place of any other.
    pub(super) fn watch(&mut self, mut viewer: Viewer<G>, afterwards: Afterwards) {
        self.pause();
        if let Some(other) = self.layers.iter().position(|it| matches!(it, Layer::Viewer(..))) {
            self.layers.drain(..=other);
        }
        viewer.play(self.now);
        if afterwards == Afterwards::Return {
            self.notices.dismiss();
        }
        self.layers.push(Layer::Viewer(Box::new(viewer), afterwards));
    }

    pub(super) fn stop_watching(&mut self) {
        match self.layers.last() {
            Some(Layer::Viewer(_, Afterwards::Quit)) => self.quit(),
            _ => self.go_back(),
        }
    }

    pub(super) fn take_over(&mut self) {
        match self
            .viewer()
            .and_then(|viewer| viewer.take_over(&self.setup.player, self.setup.speed()))
        {
            Some(recording) => {
                let save = self.latest_save.advance();
                self.take_up(GameInHand::alone(save, recording));
            }
            None => {
                self.inform(Problem::new("this game is lost: go back to take over"));
            }
        }
    }

    pub(super) fn announce_next_game(&mut self) {
        self.announce(&self.setup.new_game(self.latest_save));
    }

    /// Says what sets a game apart from an ordinary one, if anything does.
    pub(super) fn announce(&mut self, GameInHand { recording, rival, .. }: &GameInHand<G>) {
        let (replay, game) = (recording.replay(), recording.game());
        let notice = match (rival, challenge_of(replay, game), game.why_practice(replay)) {
            (Some(rival), ..) => format!("a race against {}", rival.name()),
            (_, Some(day), _) => format!("the challenge of {day}: the same game for everyone"),
            (.., Some(why)) => format!("practice: a game {why} makes no high score"),
            _ => return,
        };
        self.notices.add(&Problem::new(notice));
    }

    /// As [`Self::take_up`], and "Again?" then means the same contest, if it was one.
    pub(super) fn take_up_saved(&mut self, game: GameInHand<G>) {
        let challenge = challenge_of(game.recording.replay(), game.recording.game());
        self.setup.contest =
            game.rival.clone().map(Contest::Race).or(challenge.map(Contest::Challenge));
        self.announce(&game);
        self.take_up(game);
    }
}
