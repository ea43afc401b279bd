//! What each event does at each stage.

use xclassics_screen::{Chord, Event, KeyPress, Zoom};

use super::{Effect, InputGate, Live, Motion, Overlay, Prompt, Shell, Stage};
use crate::model::cabinet::Cabinet;
use crate::model::keys::{Action, When};
use crate::store::Request;

impl<C: Cabinet> Shell<C> {
    /// Handles an event, at the time of the last tick.
    pub(super) fn handle(&mut self, event: Event) {
        match event {
            _ if self.is_closed => {}
            Event::Key(press) => self.press(press),
            Event::Hidden => self.pause(),
            Event::FocusLost if self.setup.pause_on_focus_loss => self.pause(),
            Event::Closed => self.close(),
            _ => {}
        }
        self.follow_through();
    }

    fn when(&self) -> When {
        match &self.stage {
            Stage::Between(_) => When::Between,
            Stage::Live(live) if live.motion() == Motion::Paused => When::Paused,
            Stage::Live(_) | Stage::Sweep { .. } => When::Playing,
            Stage::Watching(_) => When::Watching,
        }
    }

    fn press(&mut self, press: KeyPress) {
        if !matches!(self.gate, InputGate::From(moment) if moment <= self.now) {
            return;
        }
        match self.setup.keys.action(press, self.when()) {
            Some(action) if press.is_repeat => self.repeat(action),
            Some(Action::Help) => {
                self.pause();
                self.overlay =
                    if self.overlay == Overlay::Help { Overlay::None } else { Overlay::Help };
            }
            Some(Action::Theme) => {
                self.setup.look.theme = self.setup.look.theme.next();
                self.effects.push_back(Effect::Store(Request::KeepTheme(self.setup.look.theme)));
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
        match (&mut self.stage, C::game_key(action)) {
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
            (Stage::Between(Prompt::Result(game)), _) => {
                self.stage = Stage::Between(Prompt::Again(game.clone()))
            }
            // The key only uncovers the prompt: no game starts from behind an overlay.
            (Stage::Between(_), _) if overlay != Overlay::None => {}
            (Stage::Between(_), _) => self.answer_prompt(),

            (Stage::Sweep { .. }, _) => self.begin_game(),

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
                if let Some(key) =
                    action.and_then(C::game_key).filter(|_| before != Motion::Prompting)
                {
                    live.press(key);
                }
            }

            (Stage::Watching(viewer), Some(Action::TakeOver)) => {
                if let Some(recording) = viewer.take_over(&self.setup.player) {
                    let mut live = Live::paused(recording);
                    live.resume(self.now);
                    self.stage = Stage::Live(live);
                }
            }
            (Stage::Watching(viewer), Some(action)) => viewer.act(action, self.now),
            (Stage::Watching(_), None) => {}
        }
    }

    fn answer_prompt(&mut self) {
        self.notices.clear();
        self.stage = match std::mem::replace(&mut self.stage, Stage::Between(Prompt::First)) {
            Stage::Between(Prompt::Offer(save)) => Stage::Live(Live::paused(save)),
            Stage::Between(Prompt::Again(game)) => {
                Stage::Sweep { last: Some(game), began: self.now }
            }
            _ => Stage::Sweep { last: None, began: self.now },
        };
    }
}
