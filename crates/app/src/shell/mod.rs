//! Everything around a game: prompts, pauses, recording, watching and the menu.
//!
//! It is a pure state machine. Inputs and the time go in, and [`Effect`]s come out.

#[cfg(test)]
mod contest_tests;
mod games;
mod glide;
mod held;
#[cfg(test)]
mod held_tests;
#[cfg(test)]
pub(crate) mod household;
mod input;
mod live;
mod notices;
mod pace;
mod pad;
mod pages;
mod race;
mod records;
#[cfg(test)]
pub(crate) mod rig;
mod settings;
mod setup;
mod sharing;
mod showing;
mod sound;
#[cfg(test)]
mod tests;
mod timing;
mod viewer;

pub(crate) use glide::Glide;
pub(crate) use live::Motion;
pub(crate) use pages::{Align, Figure, Hint, OpenPage, Page, Row};
pub(crate) use race::Race;
pub(crate) use setup::{Seeds, Setup};
pub(crate) use showing::{Ended, Showing, Subject};
pub(crate) use viewer::{Progress, Viewer};

use std::collections::{BTreeSet, VecDeque};

use xclassics_rules::Game;
use xclassics_screen::Zoom;

use crate::base::problem::Problem;
use crate::model::controls::Controls;
use crate::model::input::Moment;
use crate::model::scoring::Scoring;
use crate::model::settings::Preferences;
use crate::model::sound::{Audible, Occasion};
use crate::model::storage::{GameInHand, Request, SaveId, Verdict};
use live::Live;
use notices::Notices;
use records::Records;

/// A game that the shell can run.
pub(crate) trait Playable: Controls + Scoring + Audible {}

impl<G: Controls + Scoring + Audible> Playable for G {}

#[derive(Debug)]
pub(crate) enum Effect<G: Game> {
    Store(Request<G>),
    /// All that is to be heard of one moment.
    Sound(Vec<Occasion>),
    ToggleFullscreen,
    Zoom(Zoom),
    Repaint,
    /// Puts text on the clipboard.
    Copy(String),
    /// Asks for what is on it.
    Paste,
}

/// What the program opens with.
pub(crate) enum Opening<G: Game> {
    Title,
    Offer(GameInHand<G>),
    Resume(GameInHand<G>),
    Watch(Viewer<G>),
}

/// Where the player's own game has got to.
enum Stage<G: Controls> {
    Between(Between<G>),
    Live(Live<G>),
}

struct Between<G: Controls> {
    prompt: G::Prompt,
    /// The saved game that any key resumes.
    offer: Option<GameInHand<G>>,
    last: Option<GameInHand<G>>,
    /// If the last game was one.
    race: Option<Race<G>>,
    /// Until then, a key of play is taken for one that came too late for the game just lost.
    deaf_until: Moment,
}

impl<G: Controls> Stage<G> {
    fn first_screen(offer: Option<GameInHand<G>>) -> Self {
        let (prompt, deaf_until) = (G::Prompt::default(), Moment::ZERO);
        Self::Between(Between { prompt, offer, last: None, race: None, deaf_until })
    }
}

/// Something in front of the stage. Whatever is behind it is paused.
enum Layer<G: Game> {
    Page(Box<OpenPage>),
    Viewer(Box<Viewer<G>>, Afterwards),
}

/// What leaving a replay does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Afterwards {
    Return,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum InputGate {
    From(Moment),
    /// Not until the picture has caught up.
    Suspended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Life {
    Running,
    /// The player has quit, and the store has yet to say that all is written.
    Leaving,
    Closed,
}

pub(crate) struct Shell<G: Controls> {
    setup: Setup<G>,
    stage: Stage<G>,
    /// The last is in front.
    layers: Vec<Layer<G>>,
    records: Records,
    /// The latest that the store has given, and the game that it is about.
    verdict: Option<(SaveId, Verdict)>,
    /// Why something is not yet on the disk.
    unwritten: Option<Problem>,
    /// Whether the last save worked, or none has been tried in a home that can be written.
    can_save: bool,
    notices: Notices,
    former_players: BTreeSet<String>,
    latest_save: SaveId,
    now: Moment,
    /// Until then, or the first key, a change of size is the window manager's and not the player's.
    settles_at: Moment,
    gate: InputGate,
    /// The last key was for a name, so the character that it typed is too.
    awaits_typed: bool,
    /// Whether each refresh of the monitor brings a tick.
    has_refreshes: bool,
    effects: VecDeque<Effect<G>>,
    life: Life,
}

impl<G: Playable> Shell<G> {
    pub(crate) fn new(setup: Setup<G>, opening: Opening<G>, now: Moment) -> Self {
        let mut shell = Self {
            records: Records::new(G::table(&setup.rules)),
            setup,
            stage: Stage::first_screen(None),
            layers: Vec::new(),
            verdict: None,
            unwritten: None,
            can_save: true,
            notices: Notices::default(),
            former_players: BTreeSet::new(),
            latest_save: SaveId::OPENING,
            now,
            settles_at: now + settings::SETTLING_TIME,
            gate: InputGate::From(now),
            awaits_typed: false,
            has_refreshes: false,
            effects: VecDeque::new(),
            life: Life::Running,
        };
        match opening {
            Opening::Title => shell.announce_next_game(),
            Opening::Offer(save) => {
                shell.announce(&save);
                shell.stage = Stage::first_screen(Some(save));
            }
            Opening::Resume(save) => {
                let rules = save.recording.replay().settings.clone();
                shell.records = Records::new(G::table(&rules));
                shell.take_up_saved(save);
                // "Again?" means another game like that one.
                if shell.setup.contest.is_none() {
                    shell.setup.rules = rules;
                }
            }
            Opening::Watch(viewer) => shell.watch(viewer, Afterwards::Quit),
        }
        shell
    }

    /// What the first screen needs from the store.
    pub(crate) fn first_request(&self) -> Request<G> {
        Request::ReadScores(self.records.standings.table)
    }

    pub(crate) fn next_effect(&mut self) -> Option<Effect<G>> {
        self.effects.pop_front()
    }

    pub(crate) fn preferences(&self) -> &Preferences {
        &self.setup.preferences
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.life == Life::Closed
    }

    /// Saves the game in progress, if there is one, and takes no more inputs.
    pub(crate) fn close(&mut self) {
        if std::mem::replace(&mut self.life, Life::Closed) == Life::Running {
            self.save();
        }
    }

    /// Closes once the store has said that nothing would be lost.
    fn quit(&mut self) {
        self.save();
        self.ask(Request::Settle);
        self.life = Life::Leaving;
    }

    fn ask(&mut self, request: Request<G>) {
        self.effects.push_back(Effect::Store(request));
    }

    /// The replay that is being watched, even from behind a page.
    fn viewer(&self) -> Option<&Viewer<G>> {
        self.layers.iter().find_map(|layer| match layer {
            Layer::Viewer(viewer, _) => Some(&**viewer),
            Layer::Page(_) => None,
        })
    }

    /// The replay, if nothing is in front of it.
    fn viewer_in_front(&mut self) -> Option<&mut Viewer<G>> {
        if let Some(Layer::Viewer(viewer, _)) = self.layers.last_mut() {
            Some(viewer)
        } else {
            None
        }
    }
}
