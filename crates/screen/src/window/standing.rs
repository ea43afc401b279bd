//! Whether the window manager has hidden the window without unmapping it, or made it fullscreen.

use x11rb::protocol::Event;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, GetPropertyReply, Window};

use crate::error::Outcome;
use crate::link::{Link, Pending};
use crate::server::{Desktop, words};

const ON_ALL_WORKSPACES: u32 = u32::MAX;
const MOST_STATES: u32 = 64;

#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) is_hidden: bool,
    pub(super) is_fullscreen: bool,
}

#[derive(Default)]
pub(super) struct StandingWatch {
    is_stale: bool,
    /// The window's states, its workspace, and the workspace on show.
    asked: Option<[Pending<GetPropertyReply>; 3]>,
}

impl StandingWatch {
    pub(super) fn observe(&mut self, event: &Event, desktop: &Desktop) {
        let watched = [desktop.atoms._NET_WM_STATE, desktop.atoms._NET_WM_DESKTOP];
        self.is_stale |= match event {
            Event::PropertyNotify(change) => watched.contains(&change.atom),
            // A change of workspace takes the focus. Watching the root instead would wake us
            // whenever any other window is clicked.
            Event::FocusOut(_) => true,
            _ => false,
        };
    }

    /// Returns whether it asked.
    pub(super) fn ask(&mut self, link: &Link, desktop: &Desktop, window: Window) -> Outcome<bool> {
        if !self.is_stale || self.asked.is_some() {
            return Ok(false);
        }
        let ask = |owner: Window, name: Atom| {
            link.conn
                .get_property(false, owner, name, AtomEnum::ANY, 0, MOST_STATES)
                .map(Pending::new)
        };
        self.is_stale = false;
        self.asked = Some([
            ask(window, desktop.atoms._NET_WM_STATE)?,
            ask(window, desktop.atoms._NET_WM_DESKTOP)?,
            ask(desktop.root, desktop.atoms._NET_CURRENT_DESKTOP)?,
        ]);
        Ok(true)
    }

    pub(super) fn answer(&mut self, link: &Link, desktop: &Desktop) -> Outcome<Option<Standing>> {
        let Some([states, own, shown]) = self.asked.take_if(|[.., last]| last.has_arrived(link))
        else {
            return Ok(None);
        };
        let read = |pending: Pending<GetPropertyReply>| -> Outcome<Vec<u32>> {
            Ok(pending.take(link)?.iter().flat_map(words).collect())
        };
        let states = read(states)?;
        let is_elsewhere = match (read(own)?.first(), read(shown)?.first()) {
            (Some(&own), Some(&shown)) => own != shown && own != ON_ALL_WORKSPACES,
            _ => false,
        };
        let hiding = [desktop.atoms._NET_WM_STATE_HIDDEN, desktop.atoms._NET_WM_STATE_SHADED];
        Ok(Some(Standing {
            is_hidden: is_elsewhere || hiding.iter().any(|state| states.contains(state)),
            is_fullscreen: states.contains(&desktop.atoms._NET_WM_STATE_FULLSCREEN),
        }))
    }
}
