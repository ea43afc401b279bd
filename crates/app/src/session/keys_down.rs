//! The keys and buttons that are down, whatever is on the screen. They count whenever play begins
//! or goes on.

use std::time::Duration;

use super::Session;
use super::held::Source;
use crate::game::{Playable, Repeat};
use crate::input::{Action, Control, Input, KeyPress, Moment, PadInput, When};

#[derive(Clone, Copy)]
enum Pressed {
    Key(KeyPress),
    Pad(Control),
}

impl Pressed {
    fn source(self) -> Source {
        match self {
            Self::Key(press) => Source::of(press),
            Self::Pad(control) => Source::Pad(control),
        }
    }
}

/// Each key is kept with the moment at which it went down. The latest is last.
#[derive(Default)]
pub(super) struct KeysDown(Vec<(Pressed, Moment)>);

impl KeysDown {
    /// `has_releases` says whether the keyboard will tell when a key goes up.
    pub(super) fn follow(&mut self, input: &Input, has_releases: bool, now: Moment) {
        match *input {
            Input::Key(press) if has_releases => self.add(Pressed::Key(press), now),
            Input::Pad(PadInput::Down(control)) => self.add(Pressed::Pad(control), now),
            Input::Release(press) => self.remove(Source::of(press)),
            Input::Pad(PadInput::Up(control)) => self.remove(Source::Pad(control)),
            // The releases of these keys will go elsewhere.
            Input::FocusLost
            | Input::Hidden
            | Input::HasReleases(_)
            | Input::Pad(PadInput::Unplugged) => self.0.clear(),
            _ => {}
        }
    }

    fn add(&mut self, pressed: Pressed, now: Moment) {
        if self.0.iter().all(|(down, _)| down.source() != pressed.source()) {
            self.0.push((pressed, now));
        }
    }

    fn remove(&mut self, source: Source) {
        self.0.retain(|(down, _)| down.source() != source);
    }
}

impl<G: Playable> Session<G> {
    /// Lets the keys that are down repeat, as if the game had been running when they were pressed.
    pub(super) fn hold_keys_that_are_down(&mut self) {
        for (pressed, since) in self.keys_down.0.clone() {
            let Some(action) = self.action_in_play(pressed) else { continue };
            let Some(key) = G::key_for(action) else { continue };
            let Some(repeat) = G::repeat(key, &self.preferences) else { continue };
            let delay = if G::steers(action) {
                Duration::ZERO
            } else {
                repeat.delay.saturating_sub(self.clock.now.saturating_sub(since))
            };
            let now = self.clock.now;
            if let Some(live) = self.game_in_hand() {
                live.hold(pressed.source(), key, Some(Repeat { delay, ..repeat }), now);
            }
        }
    }

    /// Presses the latest key that is down among those that steer, which act even in a pause.
    pub(super) fn steer_by_keys_that_are_down(&mut self) {
        let mut actions =
            self.keys_down.0.iter().filter_map(|&(pressed, _)| self.action_in_play(pressed));
        let steering = actions.rfind(|&action| G::steers(action));
        if let (Some(key), Some(live)) = (steering.and_then(G::key_for), self.game_in_hand()) {
            live.press(key);
        }
    }

    fn action_in_play(&self, pressed: Pressed) -> Option<Action> {
        match pressed {
            Pressed::Key(press) => self.preferences.keys().action(press, When::Playing),
            Pressed::Pad(control) => G::action_of(control),
        }
    }
}
