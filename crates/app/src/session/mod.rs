//! Everything around a game: prompts, pauses, recording, watching, and the pages in front.
//!
//! A [`Session`] is a state machine. Inputs, reports and the time go in, and [`Effect`]s and a
//! [`ViewState`] come out.

mod bests;
mod clock;
mod commands;
mod controls;
mod games;
mod held;
mod inputs;
mod intents;
mod keys_down;
mod live;
mod next_game;
mod next_keys;
mod notices;
mod overlays;
mod pads;
mod players;
mod preview;
mod race;
mod reports;
mod result;
mod reviewing;
mod rewind;
mod sending;
mod silence;
mod stage;
mod startup;
mod status;
#[cfg(test)]
pub(crate) mod tests;
mod timeline;
mod timing;
mod trial;
mod view_state;
mod viewer;

pub(crate) use live::{Advice, Motion};
pub(crate) use next_game::Seeds;
pub(crate) use race::Race;
pub(crate) use result::GameResult;
pub(crate) use reviewing::TrialStatus;
pub(crate) use startup::{Opening, Startup};
pub(crate) use status::{Labelled, Saving, Status};
pub(crate) use timeline::Timeline;
pub(crate) use view_state::{Glide, Subject, ViewState};
pub(crate) use viewer::Viewer;

use std::collections::VecDeque;

use xclassics_rules::{Game, GameId, Replay};

use crate::game::sound::Occasion;
use crate::game::{Controls, Plan, Playable, SaveFilter};
use crate::input::{Moment, Zoom};
use crate::menu::{Command, PageId, Records};
use crate::records::{Standings, Verdict};
use crate::settings::Preferences;
use crate::store::requests::{Disk, List, Request};
use bests::Bests;
use clock::Clock;
use games::Start;
use keys_down::KeysDown;
use live::Live;
use next_game::NextGame;
use notices::Notices;
use overlays::Overlays;
use preview::Preview;
use sending::Outgoing;
use silence::Silence;
use stage::{Between, Stage};
use trial::Trial;
use viewer::Purpose;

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
    /// Asks for what is on the clipboard.
    Paste,
    /// Writes a GIF of the end of a game among the downloads.
    Gif(Box<Replay<G>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Life {
    Running,
    /// The store is renaming the player, and no game may begin under the old name.
    Renaming,
    /// The player has quit, and the store has yet to say that all is written.
    Leaving,
    Closed,
}

pub(crate) struct Session<G: Controls> {
    preferences: Preferences,
    next_game: NextGame<G>,
    /// Whether the first screen offers the choice of a style.
    is_first_start: bool,
    /// The saves that this run's arguments would find with `--resume`.
    resume_filter: SaveFilter<G>,
    stage: Stage<G>,
    overlays: Overlays<G>,
    records: Records,
    /// The store's latest verdict, and the game that it is about.
    verdict: Option<(GameId, Verdict)>,
    bests: Bests,
    preview: Option<Preview<G>>,
    outgoing: Option<Outgoing<G>>,
    /// What the player has asked to have left in the terminal, in place of the score.
    parting_line: Option<String>,
    keys_down: KeysDown,
    disk: Disk,
    silence: Silence,
    notices: Notices,
    clock: Clock,
    effects: VecDeque<Effect<G>>,
    life: Life,
}

impl<G: Playable> Session<G> {
    pub(crate) fn new(startup: Startup<G>, opening: Opening<G>, now: Moment) -> Self {
        let table = G::variant(&startup.plan().rules).table;
        let mut session = Self {
            silence: Silence::new(&startup.preferences),
            preferences: startup.preferences,
            next_game: startup.next_game,
            is_first_start: startup.is_first_start,
            resume_filter: startup.resume_filter,
            records: Records::new(Standings::empty(G::RANKING, table)),

            stage: Stage::first_screen(None),
            overlays: Overlays::default(),
            verdict: None,
            bests: Bests::default(),
            preview: None,
            outgoing: None,
            parting_line: None,
            keys_down: KeysDown::default(),
            disk: Disk::default(),
            notices: Notices::default(),
            clock: Clock::new(now),
            effects: VecDeque::new(),
            life: Life::Running,
        };
        session.read(vec![List::Scores(session.records.standings.table)]);
        match opening {
            Opening::Title => session.announce(),
            Opening::Offer(save) => {
                session.stage = Stage::first_screen(Some(save));
                session.announce();
            }
            Opening::Resume(save) => session.start(Start::Saved(save)),
            Opening::Watch(replay) => {
                session.watch(Viewer::new(replay).opened_for(Purpose::WholeRun))
            }
            Opening::Clip(viewer) => session.watch(*viewer),
        }
        // Finding the players takes memory that the past games can then use again.
        session.read(vec![List::Players, List::History]);
        if startup.asks_who_plays {
            session.run(Command::Open(PageId::WhoPlays));
        }
        session.refresh();
        session
    }

    pub(crate) fn next_effect(&mut self) -> Option<Effect<G>> {
        self.effects.pop_front()
    }

    pub(crate) fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.life == Life::Closed
    }

    /// Stores the game in progress, if there is one, and takes no more inputs.
    pub(crate) fn close(&mut self) {
        if std::mem::replace(&mut self.life, Life::Closed) == Life::Running {
            self.store_game();
        }
    }

    /// The game that the keys of play go to: a moment that is being tried, or else the player's own.
    fn game_in_hand(&mut self) -> Option<&mut Live<G>> {
        match self.overlays.trial_in_front() {
            Some(trial) => Some(&mut trial.live),
            None => self.stage.live(),
        }
    }

    /// Whether some game runs, or is about to by itself.
    fn is_in_play(&self) -> bool {
        self.stage.is_running() || self.overlays.trial().is_some_and(Trial::is_trying)
    }

    /// The plan of the next game.
    fn plan(&self) -> Plan<G> {
        self.next_game.plan(&self.preferences)
    }

    fn ask(&mut self, request: Request<G>) {
        self.effects.push_back(Effect::Store(request));
    }

    fn read(&mut self, lists: Vec<List>) {
        self.records.pending_reads += 1;
        self.ask(Request::Read(lists));
    }
}
