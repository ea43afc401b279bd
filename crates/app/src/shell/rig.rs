//! For tests: a shell with a made-up clock and no display.

use std::time::Duration;

use xclassics_rules::{Recording, Seed};
use xclassics_screen::{Chord, Key, KeyPress};

use super::{Effect, Motion, Opening, Playable, Seeds, Setup, Shell, Subject};
use crate::model::input::{Device, Input};
use crate::model::lag::Lag;
use crate::model::settings::Preferences;
use crate::model::storage::Request;

pub(crate) const MS: Duration = Duration::from_millis(1);

pub(crate) struct Rig<G: Playable> {
    pub(crate) shell: Shell<G>,
    pub(crate) lag: Lag,
}

pub(crate) fn key(name: &str) -> KeyPress {
    KeyPress { meanings: [Key::named(name).unwrap(); 2], chord: Chord::None, is_repeat: false }
}

impl<G: Playable> Rig<G> {
    /// `settings` is the text of the file.
    pub(crate) fn new(settings: &str, opening: Opening<G>) -> Self {
        Self::with_seeds(settings, opening, Seeds::Fresh(|| Seed::FIRST))
    }

    pub(super) fn with_seeds(settings: &str, opening: Opening<G>, seeds: Seeds) -> Self {
        let (preferences, faults) = Preferences::parse(settings, G::SECTION, &[G::SECTION]);
        assert_eq!(faults, []);
        let setup = Setup::new(preferences, seeds, "me".to_owned(), Device::Window);
        Self { shell: Shell::new(setup.unwrap(), opening, Duration::ZERO), lag: Lag::default() }
    }

    /// Ticks at each deadline, as the loop does.
    pub(crate) fn wait(&mut self, milliseconds: u32) {
        let until = self.shell.now + milliseconds * MS;
        while self.shell.now < until {
            let due = self.shell.deadline().map_or(until, |due| due.min(until));
            self.shell.wake(due, self.lag, Vec::new());
        }
    }

    pub(crate) fn stall(&mut self, milliseconds: u32) {
        self.shell.wake(self.shell.now + milliseconds * MS, self.lag, Vec::new());
    }

    pub(crate) fn send(&mut self, name: &str, chord: Chord, is_repeat: bool) {
        self.shell.handle(Input::Key(KeyPress { chord, is_repeat, ..key(name) }));
    }

    pub(crate) fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.hold(name);
            self.release(name);
        }
    }

    pub(crate) fn hold(&mut self, name: &str) {
        self.send(name, Chord::None, false);
    }

    pub(crate) fn release(&mut self, name: &str) {
        self.shell.handle(Input::Release(key(name)));
    }

    pub(crate) fn repeat(&mut self, name: &str, times: usize) {
        (0..times).for_each(|_| self.send(name, Chord::None, true));
    }

    pub(crate) fn keys_mut(&mut self) -> &mut crate::model::keys::Bindings {
        &mut self.shell.setup.preferences.keys
    }

    pub(crate) fn game(&self) -> &G {
        match self.shell.showing().subject {
            Subject::Live { game, .. } | Subject::Watching { game, .. } => game,
            Subject::Between { .. } => panic!("no game is on"),
        }
    }

    pub(crate) fn prompt(&self) -> &G::Prompt {
        let Subject::Between { prompt, .. } = self.shell.showing().subject else {
            panic!("a game is on")
        };
        prompt
    }

    pub(crate) fn motion(&self) -> Motion {
        let Subject::Live { motion, .. } = self.shell.showing().subject else {
            panic!("no game is in hand")
        };
        motion
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.motion() == Motion::Paused
    }

    pub(crate) fn requests(&mut self) -> Vec<Request<G>> {
        let effects = std::iter::from_fn(|| self.shell.next_effect());
        effects.filter_map(|it| if let Effect::Store(it) = it { Some(it) } else { None }).collect()
    }

    pub(crate) fn finished(&mut self) -> Vec<Recording<G>> {
        let requests = self.requests().into_iter();
        requests
            .filter_map(|it| if let Request::Finish(it) = it { Some(it.recording) } else { None })
            .collect()
    }
}
