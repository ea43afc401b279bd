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
mod keys_down;
mod live;
mod next_keys;
mod notices;
mod pads;
mod players;
mod race;
mod reports;
mod rewind;
mod sending;
mod setup;
mod status;
#[cfg(test)]
pub(crate) mod tests;
mod timeline;
mod timing;
mod view_state;
mod viewer;

pub(crate) use live::{Advice, Motion};
pub(crate) use race::Race;
pub(crate) use setup::{Seeds, Setup};
pub(crate) use status::{GameResult, Labelled, Saving, Status};
pub(crate) use timeline::Timeline;
pub(crate) use view_state::{Glide, Subject, ViewState};
pub(crate) use viewer::Viewer;

use std::collections::VecDeque;

use xclassics_rules::{Coach, Game, GameId, Replay};

use crate::game::sound::Occasion;
use crate::game::{Controls, OpenGame, Playable};
use crate::input::{Moment, Zoom};
use crate::menu::{OpenPage, Records};
use crate::records::{Standings, Verdict};
use crate::settings::Preferences;
use crate::store::requests::{Disk, List, Request};
use bests::Bests;
use clock::Clock;
use games::Start;
use keys_down::KeysDown;
use live::Live;
use notices::Notices;
use sending::Outgoing;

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
    /// Writes a GIF of its end among the downloads.
    Gif(Box<Replay<G>>),
}

/// What the program opens with.
pub(crate) enum Opening<G: Coach> {
    Title,
    Offer(OpenGame<G>),
    Resume(OpenGame<G>),
    Watch(Replay<G>),
    /// A replay from where its viewer stands.
    Clip(Box<Viewer<G>>),
}

/// Where the player's own game has got to.
enum Stage<G: Controls> {
    Between(Between<G>),
    Live(Box<Live<G>>),
}

struct Between<G: Controls> {
    prompt: G::Prompt,
    /// The saved game that any key resumes.
    offer: Option<Box<OpenGame<G>>>,
    /// The game that has just ended.
    last: Option<Box<Live<G>>>,
    /// Until then, a key of play is taken for one that came too late for the game just lost.
    deaf_until: Moment,
}

impl<G: Controls> Stage<G> {
    fn first_screen(offer: Option<OpenGame<G>>) -> Self {
        let (prompt, deaf_until) = (G::Prompt::default(), Moment::ZERO);
        Self::Between(Between { prompt, offer: offer.map(Box::new), last: None, deaf_until })
    }

    fn is_first_screen(&self) -> bool {
        matches!(self, Self::Between(Between { last: None, .. }))
    }

    /// The game in play or on offer.
    fn open_game(&self) -> Option<GameId> {
        match self {
            Self::Live(live) => Some(live.id()),
            Self::Between(between) => between.offer.as_deref().map(OpenGame::id),
        }
    }

    /// The game in play or just ended.
    fn latest(&self) -> Option<&Live<G>> {
        match self {
            Self::Live(live) => Some(live),
            Self::Between(between) => between.last.as_deref(),
        }
    }

    fn live(&mut self) -> Option<&mut Live<G>> {
        if let Self::Live(live) = self { Some(live) } else { None }
    }

    fn is_running(&self) -> bool {
        matches!(self, Self::Live(live) if live.is_under_way())
    }
}

/// What is in front of the stage, with the last in front of all. Whatever is behind is paused.
struct Overlays<G: Coach>(Vec<Overlay<G>>);

enum Overlay<G: Coach> {
    Page(Box<OpenPage>),
    Viewer(Box<Viewer<G>>),
}

impl<G: Coach> Overlays<G> {
    /// The page in front, if it is a page that is in front.
    fn page(&self) -> Option<&OpenPage> {
        if let Some(Overlay::Page(page)) = self.0.last() { Some(page) } else { None }
    }

    fn page_mut(&mut self) -> Option<&mut OpenPage> {
        if let Some(Overlay::Page(page)) = self.0.last_mut() { Some(page) } else { None }
    }

    /// The replay that is being watched, even from behind a page.
    fn viewer(&self) -> Option<&Viewer<G>> {
        self.0
            .iter()
            .find_map(|it| if let Overlay::Viewer(viewer) = it { Some(&**viewer) } else { None })
    }

    fn viewer_in_front(&mut self) -> Option<&mut Viewer<G>> {
        if let Some(Overlay::Viewer(viewer)) = self.0.last_mut() { Some(viewer) } else { None }
    }

    /// Closes every page in front of the game or the replay.
    fn close_pages(&mut self) {
        while self.page().is_some() {
            self.0.pop();
        }
    }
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
    setup: Setup<G>,
    stage: Stage<G>,
    overlays: Overlays<G>,
    records: Records,
    /// The latest that the store has given, and the game that it is about.
    verdict: Option<(GameId, Verdict)>,
    bests: Bests,
    outgoing: Option<Outgoing<G>>,
    keys_down: KeysDown,
    disk: Disk,
    notices: Notices,
    clock: Clock,
    effects: VecDeque<Effect<G>>,
    life: Life,
}

impl<G: Playable> Session<G> {
    pub(crate) fn new(setup: Setup<G>, opening: Opening<G>, now: Moment) -> Self {
        let mut session = Self {
            records: Records::new(Standings::empty(
                G::RANKING,
                G::variant(&setup.plan().rules).table,
            )),
            setup,
            stage: Stage::first_screen(None),
            overlays: Overlays(Vec::new()),
            verdict: None,
            bests: Bests::default(),
            outgoing: None,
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
            Opening::Watch(replay) => session.watch(Viewer::new(replay).until_exit()),
            Opening::Clip(viewer) => session.watch(*viewer),
        }
        session.read(vec![List::History, List::Players]);
        session.refresh();
        session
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

    /// Stores the game in progress, if there is one, and takes no more inputs.
    pub(crate) fn close(&mut self) {
        if std::mem::replace(&mut self.life, Life::Closed) == Life::Running {
            self.store_game();
        }
    }

    fn ask(&mut self, request: Request<G>) {
        self.effects.push_back(Effect::Store(request));
    }

    fn read(&mut self, lists: Vec<List>) {
        self.records.pending_reads += 1;
        self.ask(Request::Read(lists));
    }
}
