//! What each input does at each stage.

use xclassics_screen::{Chord, KeyPress, Zoom};

use super::{Effect, InputGate, Live, Motion, Overlay, Playable, Shell, Stage};
use crate::model::controls::{Next, Prompt};
use crate::model::input::Input;
use crate::model::keys::{Action, When};
use crate::model::settings::{Value, common};
use crate::model::storage::{GameInHand, Request};

impl<G: Playable> Shell<G> {
    /// Handles an input, at the time of the last tick.
    pub(super) fn handle(&mut self, input: Input) {
        match input {
            _ if self.is_closed => {}
            Input::Key(press) => self.press(press),
            Input::FocusLost if !self.setup.preferences.is_on(&common::PAUSE_ON_FOCUS_LOSS) => {}
            Input::Hidden | Input::FocusLost => self.pause(),
            Input::Closed => self.close(),
        }
        self.follow_through();
    }

    fn when(&self) -> When {
        match &self.stage {
            Stage::Between(_) if !self.is_leading_in() => When::Between,
            Stage::Live(live) if live.motion() == Motion::Paused => When::Paused,
            Stage::Live(_) | Stage::Between(_) => When::Playing,
            Stage::Watching(_) => When::Watching,
        }
    }

    fn press(&mut self, press: KeyPress) {
        if !matches!(self.gate, InputGate::From(moment) if moment <= self.now) {
            return;
        }
        match self.setup.preferences.keys.action(press, self.when()) {
            Some(action) if press.is_repeat => self.repeat(action),
            Some(Action::Help) => {
                self.pause();
                self.overlay =
                    if self.overlay == Overlay::Help { Overlay::None } else { Overlay::Help };
            }
            Some(Action::Theme) => {
                self.setup.look.theme = self.setup.look.theme.next();
                let theme = Value::Text(self.setup.look.theme.to_string());
                let change = self.setup.preferences.change(&common::THEME, Some(theme));
                self.effects.push_back(Effect::Store(Request::Keep(change)));
            }
            Some(Action::Fullscreen) => self.effects.push_back(Effect::ToggleFullscreen),
            Some(Action::ZoomIn) => self.effects.push_back(Effect::Zoom(Zoom::In)),
            Some(Action::ZoomOut) => self.effects.push_back(Effect::Zoom(Zoom::Out)),
            Some(Action::Repaint) => self.effects.push_back(Effect::Repaint),
            None if press.is_repeat
                || press.chord != Chord::None
                || press.meanings[0].is_media() => {}
            action => self.any_key(action),
        }
    }

    fn repeat(&mut self, action: Action) {
        match (&mut self.stage, G::key_for(action)) {
            (Stage::Live(live), Some(key)) if live.is_running() => live.repeat(key),
            (Stage::Watching(viewer), _)
                if matches!(action, Action::Step | Action::Back | Action::Forward) =>
            {
                viewer.act(action, self.now);
            }
            _ => {}
        }
    }

    /// A fresh press of a key that is not one of the window's own.
    fn any_key(&mut self, action: Option<Action>) {
        if self.is_leading_in() {
            return self.begin_game();
        }
        let overlay = std::mem::replace(&mut self.overlay, Overlay::None);
        match (&mut self.stage, action) {
            (Stage::Between(_) | Stage::Watching(_), Some(Action::Quit | Action::Decline)) => {
                self.close()
            }
            (Stage::Between(_), Some(Action::Scores)) => {
                let turns = if let Overlay::Scores { turns } = overlay { turns + 1 } else { 0 };
                self.overlay = Overlay::Scores { turns };
                self.effects.push_back(Effect::Store(Request::ReadScores(self.standings.table)));
            }
            // The key only uncovers the prompt: no game starts from behind an overlay.
            (Stage::Between(_), _) if overlay != Overlay::None => {}
            (Stage::Between(_), _) => self.answer_prompt(),

            (Stage::Live(live), Some(Action::Quit)) if live.motion() == Motion::Paused => {
                self.close()
            }
            (Stage::Live(_), Some(Action::Quit | Action::End)) => self.end_game(),
            (Stage::Live(live), Some(Action::Pause)) if live.is_running() => self.pause(),
            (Stage::Live(live), action) => {
                let before = live.motion();
                if !live.is_running() {
                    self.notices.clear();
                    live.resume(self.now);
                }
                // A game key is bound during a pause only where it should also act.
                if let Some(key) = action.and_then(G::key_for).filter(|_| before != Motion::Waiting)
                {
                    live.press(key);
                }
            }

            (Stage::Watching(viewer), Some(Action::TakeOver)) => {
                if let Some(recording) = viewer.take_over(&self.setup.player) {
                    let save = self.latest_save.advance();
                    let mut live = Live::paused(GameInHand { save, recording });
                    live.resume(self.now);
                    self.stage = Stage::Live(live);
                }
            }
            (Stage::Watching(viewer), Some(action)) => viewer.act(action, self.now),
            (Stage::Watching(_), None) => {}
        }
    }

    fn answer_prompt(&mut self) {
        let Stage::Between(between) = &mut self.stage else { return };
        match between.offer.take() {
            Some(save) => self.stage = Stage::Live(Live::paused(save)),
            None if between.prompt.answer(self.now) == Next::BeginGame => self.begin_game(),
            None => {}
        }
        if self.when() != When::Between {
            self.notices.clear();
        }
    }
}
