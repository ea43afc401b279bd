//! What each input does at each stage.

use std::time::Duration;

use xclassics_screen::{Chord, KeyPress, Zoom};

use super::games::DEAF_TIME;
use super::held::Source;
use super::live::Motion;
use super::pages::PageId;
use super::{Effect, InputGate, Life, Playable, Shell, Stage};
use crate::model::controls::Repeat;
use crate::model::input::{Device, Gesture, Input, Target};
use crate::model::keys::{Action, When};
use crate::model::pad::PadInput;
use crate::model::settings::common;
use crate::model::storage::Use;

impl<G: Playable> Shell<G> {
    /// Handles an input, at the time of the last tick.
    pub(super) fn handle(&mut self, input: Input) {
        let awaits_typed = std::mem::take(&mut self.awaits_typed);
        match input {
            Input::Closed => self.close(),
            _ if self.life != Life::Running => {}
            Input::Release(press) => self.release(Source::of(press)),
            Input::Pad(PadInput::Up(control)) => self.release(Source::Pad(control)),
            Input::Pasted(text) => self.take_pasted(text),
            Input::Resized(shape) => self.note_shape(shape),
            Input::FocusLost if !self.setup.preferences.is_on(&common::PAUSE_ON_FOCUS_LOSS) => {
                self.release_all();
            }
            Input::Hidden | Input::FocusLost | Input::Pad(PadInput::Unplugged) => self.pause(),
            _ if !matches!(self.gate, InputGate::From(moment) if moment <= self.now) => {}
            Input::Key(press) => self.press(press),
            Input::Pad(PadInput::Down(control)) => self.press_control(control),
            Input::Pad(PadInput::Repeat(control)) => self.repeat_control(control),
            Input::Typed(character) if awaits_typed => {
                // A dead key and the key after it may type two.
                self.awaits_typed = true;
                self.type_into_name(&character.to_string());
            }
            Input::Typed(_) => {}
            Input::Pointer(gesture, target) => self.point(gesture, target),
        }
        self.follow_through();
    }

    pub(super) fn when(&self) -> When {
        match &self.stage {
            _ if self.viewer().is_some() => When::Watching,
            Stage::Between(_) if !self.is_leading_in() => When::Between,
            Stage::Live(live) if live.motion() == Motion::Paused => When::Paused,
            Stage::Live(_) | Stage::Between(_) => When::Playing,
        }
    }

    fn press(&mut self, press: KeyPress) {
        self.settles_at = self.now;
        if self.page().is_some() {
            return self.press_on_page(press);
        }
        let keys = &self.setup.preferences.keys;
        let action = keys.action(press, self.when());
        let key_at = |when: When| keys.action(press, when).and_then(G::key_for);
        let (in_play, steers) = (key_at(When::Playing), key_at(When::Paused));
        match action {
            _ if in_play.is_some() && self.is_too_late() => {}
            Some(action) if !press.is_repeat || action.repeats() => {
                self.act(Some(action), Source::of(press))
            }
            _ if press.is_repeat || press.chord != Chord::None || press.meanings[0].is_media() => {}
            _ => {
                self.act(None, Source::of(press));
                // A direction that begins a game and stays down counts as held.
                if let (Stage::Live(live), Some(key)) = (&mut self.stage, steers) {
                    let repeat = G::repeat(key, &self.setup.preferences);
                    let at_once = repeat.map(|repeat| Repeat { delay: Duration::ZERO, ..repeat });
                    live.hold(Source::of(press), key, at_once, self.now);
                }
            }
        }
        // A terminal never says when a key goes up.
        if self.setup.device == Device::Terminal {
            self.release_all();
        }
    }

    /// Whether a key of play is still meant for the game that has just been lost.
    pub(super) fn is_too_late(&mut self) -> bool {
        let (Stage::Between(between), true) = (&mut self.stage, self.layers.is_empty()) else {
            return false;
        };
        let is_too_late = self.now < between.deaf_until;
        if is_too_late {
            between.deaf_until = self.now + DEAF_TIME;
        }
        is_too_late
    }

    /// A fresh press with no page in front. With no action it is "any key".
    pub(super) fn act(&mut self, action: Option<Action>, source: Source) {
        match (self.when(), action) {
            (_, Some(action)) if action.always_works() => self.do_at_any_time(action),
            _ if self.is_leading_in() => self.begin_game(),

            (_, Some(Action::Paste)) => self.effects.push_back(Effect::Paste),

            (When::Watching, Some(Action::Race)) => self.use_watched(Use::Race),
            (When::Watching, Some(Action::Export)) => self.use_watched(Use::Export),
            (When::Watching, Some(Action::Copy)) => self.use_watched(Use::Copy),
            (When::Watching, Some(Action::Quit)) => self.stop_watching(),
            (When::Watching, Some(Action::TakeOver)) => self.take_over(),
            (When::Watching, action) => {
                self.notices.dismiss();
                let now = self.now;
                self.viewer_in_front()
                    .zip(action)
                    .into_iter()
                    .for_each(|(it, action)| it.act(action, now));
            }

            (When::Between, Some(Action::Quit | Action::Decline)) => self.quit(),
            (When::Between, Some(Action::Scores)) => self.open(PageId::Scores),
            (When::Between, Some(Action::History)) => self.open(PageId::History),
            (When::Between, _) => self.answer_prompt(),

            (When::Paused, Some(Action::Quit)) => self.quit(),
            (_, Some(Action::Quit | Action::End)) => self.end_game(),
            (_, Some(Action::Pause)) if self.is_running() => self.pause(),
            (when, action) => {
                // A game key is bound during a pause only where it should also act.
                let key = action
                    .and_then(G::key_for)
                    .filter(|_| self.is_running() || when == When::Paused);
                if !self.is_running() {
                    self.resume();
                }
                if let (Stage::Live(live), Some(key)) = (&mut self.stage, key) {
                    live.press(key);
                    live.hold(source, key, G::repeat(key, &self.setup.preferences), self.now);
                }
            }
        }
    }

    pub(super) fn do_at_any_time(&mut self, action: Action) {
        let page = self.page().map(|page| &page.id);
        match action {
            Action::Menu if page.is_some() => self.close_pages(),
            Action::Menu => self.open(PageId::Menu),
            Action::Help if matches!(page, Some(PageId::Help)) => self.go_back(),
            Action::Help => self.open(PageId::Help),
            Action::Theme => self.next_theme(),
            Action::Sound => self.toggle_sound(),
            Action::Fullscreen => self.effects.push_back(Effect::ToggleFullscreen),
            Action::ZoomIn => self.effects.push_back(Effect::Zoom(Zoom::In)),
            Action::ZoomOut => self.effects.push_back(Effect::Zoom(Zoom::Out)),
            Action::Repaint => self.effects.push_back(Effect::Repaint),
            _ => {}
        }
    }

    fn point(&mut self, gesture: Gesture, target: Option<Target>) {
        self.settles_at = self.now;
        if self.page().is_some() {
            self.point_on_page(gesture, target);
        } else if gesture == Gesture::Click && !self.is_running() {
            self.open(PageId::Menu);
        }
    }

    fn release(&mut self, source: Source) {
        if let Stage::Live(live) = &mut self.stage {
            live.held().release(source, self.now);
        }
    }

    fn release_all(&mut self) {
        if let Stage::Live(live) = &mut self.stage {
            live.held().release_all();
        }
    }
}
