//! Where every input comes in. What the player asks for becomes an intent, and the rest is news of
//! the devices.

use super::held::Source;
use super::intents::Intent;
use super::{Life, Session};
use crate::base::message;
use crate::base::problem::{Notice, Outcome, Problem};
use crate::game::Playable;
use crate::input::{Input, PadInput, Shape};
use crate::menu::PageInput;
use crate::settings::{Change, Value, common};
use crate::store::requests::Use;

impl<G: Playable> Session<G> {
    /// Handles an input, at the time of the last tick.
    pub(super) fn handle(&mut self, input: Input) {
        if matches!(input, Input::Key(_) | Input::Pointer(..) | Input::Pad(PadInput::Down(_))) {
            self.clock.settles_at = self.clock.now;
        }
        self.keys_down.follow(&input, self.preferences.has_releases(), self.clock.now);
        if input == Input::Closed {
            self.close();
        } else if self.life == Life::Running {
            self.take_input(input);
        }
        self.follow_through();
    }

    fn take_input(&mut self, input: Input) {
        match input {
            Input::Key(press) => {
                if let Some(page) = self.overlays.page_mut() {
                    page.forget_typing_key();
                }
                self.obey_if_awake(self.intent_of_key(press));
                if !self.preferences.has_releases() {
                    self.release_all();
                }
            }
            Input::Pad(PadInput::Down(control)) => {
                self.obey_if_awake(self.intent_of_button(control))
            }
            Input::Pad(PadInput::Repeat(control)) => {
                self.obey_if_awake(self.intent_of_held_button(control))
            }
            Input::Pointer(gesture, target) => {
                self.obey_if_awake(self.intent_of_pointer(gesture, target))
            }
            Input::Typed(character) => {
                self.obey_if_awake(Some(Intent::OnPage(PageInput::Typed(character))))
            }
            Input::ModifierTapped => {
                self.obey_if_awake(Some(Intent::OnPage(PageInput::ModifierTapped)))
            }

            Input::Release(press) => self.release(Source::of(press)),
            Input::Pad(PadInput::Up(control)) => self.release(Source::Pad(control)),
            Input::HasReleases(has_releases) => {
                self.preferences.set_has_releases(has_releases);
                self.refresh();
            }
            Input::FocusLost if !self.preferences.is_on(&common::PAUSE_ON_FOCUS_LOSS) => {
                self.release_all()
            }
            Input::FocusLost | Input::Hidden | Input::Pad(PadInput::Unplugged) => self.pause(),
            Input::Resized(shape) => self.note_shape(shape),
            Input::Pasted(text) => self.take_pasted(text),
            Input::CopyRefused => {
                let cause =
                    "nothing is copied, since the display does not trust us: write a file instead";
                self.tell(Notice::from(Problem::new(cause)));
            }
            Input::Pad(PadInput::Doubtful) => self.offer_teaching(),
            Input::Pad(PadInput::TwoHeld) if self.clock.takes_inputs() => {
                self.begin_or_leave_teaching()
            }
            Input::Pad(PadInput::Touched(pad, part)) if self.clock.takes_inputs() => {
                self.teach(pad, part)
            }
            Input::Pad(PadInput::TwoHeld | PadInput::Touched(..)) | Input::Closed => {}
        }
    }

    /// What was pressed during a stall was meant for a picture that the player never saw.
    fn obey_if_awake(&mut self, intent: Option<Intent>) {
        if let Some(intent) = intent
            && self.clock.takes_inputs()
        {
            self.obey(intent);
        }
    }

    fn release(&mut self, source: Source) {
        let now = self.clock.now;
        if let Some(live) = self.game_in_hand() {
            live.held().release(source, now);
        }
    }

    fn release_all(&mut self) {
        if let Some(live) = self.game_in_hand() {
            live.held().release_all();
        }
    }

    /// A replay is watched, and any other text goes into a name that is being typed.
    fn take_pasted(&mut self, pasted: Outcome<String>) {
        // The player has not waited for it, or did not mean it.
        if self.is_in_play() {
            return;
        }
        let text = match pasted {
            Ok(text) => text,
            Err(problem) => return self.tell(problem.into()),
        };
        let about_clipboard =
            |cause: String| Notice::from(Problem::new(format!("the clipboard: {cause}")));
        match message::read_replay::<G>(text.as_bytes()) {
            Ok((replay, doubts)) => {
                self.keep_friends_try(&replay);
                self.use_replay(replay, Use::Watch);
                for doubt in doubts {
                    self.notices.add(about_clipboard(doubt.to_string()));
                }
            }
            Err(_) if self.overlays.page().is_some_and(|page| page.has_name_field()) => {
                self.give_to_page(PageInput::Pasted(text.trim().to_owned()));
            }
            Err(error) => self.tell(about_clipboard(error.to_string())),
        }
    }

    /// What the player made of the window is remembered, and how it first opened is not.
    fn note_shape(&mut self, Shape { scale, is_fullscreen }: Shape) {
        let values = [
            (&common::SCALE, Value::Number(scale.into())),
            (&common::FULLSCREEN, Value::Switch(is_fullscreen)),
        ];
        for (setting, value) in values {
            if self.clock.now < self.clock.settles_at {
                self.preferences.overrule(setting, Some(value));
            } else if self.preferences.value(setting).as_ref() != Some(&value) {
                self.change(Change::Set(setting, Some(value)));
            }
        }
        self.refresh();
    }
}
