//! The session, with a made-up clock and no display.

mod contests;
mod counting;
mod daily;
mod family;
mod held;
mod menu;
mod pad;
mod players;
mod playing;
mod reviewing;
mod rewinding;
mod smooth;
mod sound;
mod styles;
mod with_store;

pub(crate) use with_store::SessionWithStore;

use std::time::Duration;

use xclassics_rules::tt::Tt;
use xclassics_rules::{Recording, Seed};

use super::*;
use crate::base::dates::Day;
use crate::base::problem::{Notice, Problem};
use crate::game::OpenGame;
use crate::games::SECTIONS;
use crate::games::tt::grid;
use crate::games::tt::prompt::TtPrompt;
use crate::input::{
    Action, Chord, Control, Device, Gesture, Input, Key, KeyPress, Lag, Move, PadInput, Shape,
    Target, When,
};
use crate::records::{Best, CountsFor, Placing};
use crate::settings::{self, Value, common};
use crate::store::requests::Report;

pub(crate) const MS: Duration = Duration::from_millis(1);

pub(crate) const TODAY: Day = Day::fixed(2027, 3, 10);

pub(crate) struct Rig<G: Playable> {
    pub(crate) session: Session<G>,
    pub(crate) lag: Lag,
}

pub(crate) fn key(name: &str) -> KeyPress {
    KeyPress { meanings: [Key::named(name).unwrap(); 2], chord: Chord::None, is_repeat: false }
}

fn screen(home: &SessionWithStore<Tt>) -> String {
    grid(&home.rig.session.view_state()).to_string()
}

fn result_lines<G: Playable>(home: &SessionWithStore<G>) -> Vec<String> {
    home.rig.session.view_state().status.result.unwrap().lines
}

impl<G: Playable> Rig<G> {
    /// `settings` is the text of the file.
    pub(crate) fn new(settings: &str, opening: Opening<G>) -> Self {
        Self::with_seeds(settings, opening, Seeds::Fresh(|| Seed::FIRST))
    }

    pub(super) fn with_seeds(settings: &str, opening: Opening<G>, seeds: Seeds) -> Self {
        let (stored, faults) = settings::read(settings.as_bytes(), G::SECTION, SECTIONS);
        assert_eq!(faults, []);
        let mut startup = Startup::new(Preferences::new(stored, None, "me"), seeds, None).unwrap();
        startup.next_game.today = || TODAY;
        Self { session: Session::new(startup, opening, Duration::ZERO), lag: Lag::default() }
    }

    /// Ticks at each deadline, as the loop does.
    pub(crate) fn wait(&mut self, milliseconds: u32) {
        let until = self.session.clock.now + milliseconds * MS;
        while self.session.clock.now < until {
            let due = self.session.deadline().map_or(until, |due| due.min(until));
            self.session.wake(due, self.lag, Vec::new());
        }
    }

    pub(crate) fn stall(&mut self, milliseconds: u32) {
        self.session.wake(self.session.clock.now + milliseconds * MS, self.lag, Vec::new());
    }

    pub(crate) fn send(&mut self, name: &str, chord: Chord, is_repeat: bool) {
        self.session.handle(Input::Key(KeyPress { chord, is_repeat, ..key(name) }));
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
        self.session.handle(Input::Release(key(name)));
    }

    pub(crate) fn repeat(&mut self, name: &str, times: usize) {
        for _ in 0..times {
            self.send(name, Chord::None, true);
        }
    }

    pub(crate) fn preferences(&mut self) -> &mut Preferences {
        &mut self.session.preferences
    }

    pub(crate) fn notices(&self) -> Vec<String> {
        self.session.view_state().notices.iter().map(Notice::brief).collect()
    }

    pub(crate) fn game(&self) -> &G {
        match self.session.view_state().subject {
            Subject::Live { game, .. }
            | Subject::Trial { game, .. }
            | Subject::Watching { game, .. } => game,
            Subject::Between { .. } => panic!("no game is on"),
        }
    }

    pub(crate) fn prompt(&self) -> &G::Prompt {
        let Subject::Between { prompt, .. } = self.session.view_state().subject else {
            panic!("a game is on")
        };
        prompt
    }

    pub(crate) fn motion(&self) -> Motion {
        let Subject::Live { motion, .. } = self.session.view_state().subject else {
            panic!("no game is in hand")
        };
        motion
    }

    /// The day whose challenge the latest game is a try at.
    pub(crate) fn challenge(&self) -> Option<Day> {
        match self.session.stage.latest()?.counts_for() {
            CountsFor::Try(day) => Some(day),
            _ => None,
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.motion().is_paused()
    }

    /// Those that write something.
    pub(crate) fn requests(&mut self) -> Vec<Request<G>> {
        let effects = std::iter::from_fn(|| self.session.next_effect());
        let requests =
            effects.filter_map(|it| if let Effect::Store(it) = it { Some(it) } else { None });
        requests.filter(|it| !matches!(it, Request::Read(_))).collect()
    }

    pub(crate) fn finished(&mut self) -> Vec<Recording<G>> {
        let requests = self.requests().into_iter();
        requests
            .filter_map(|it| if let Request::End(it) = it { Some(it.recording) } else { None })
            .collect()
    }
}
