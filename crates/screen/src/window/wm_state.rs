//! Whether the window manager has hidden the window without unmapping it, or made it fullscreen.

use x11rb::protocol::Event;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, GetPropertyReply, Window};

use crate::error::Outcome;
use crate::link::{Link, Pending};
use crate::server::{Desktop, words};

const ON_ALL_WORKSPACES: u32 = u32::MAX;
/// In WM_STATE, as opposed to withdrawn or iconic.
const NORMAL: u32 = 1;
const MOST_WORDS: u32 = 256;

#[derive(Clone, Copy)]
pub(super) struct WmState {
    pub(super) is_hidden: bool,
    pub(super) is_fullscreen: bool,
}

#[derive(Default)]
pub(super) struct WmStateWatch {
    is_stale: bool,
    asked: Option<[Pending<GetPropertyReply>; 5]>,
}

impl WmStateWatch {
    pub(super) fn observe(&mut self, event: &Event, Desktop { atoms, .. }: &Desktop) {
        let watched = [atoms.WM_STATE, atoms._NET_WM_STATE, atoms._NET_WM_DESKTOP];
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
                .get_property(false, owner, name, AtomEnum::ANY, 0, MOST_WORDS)
                .map(Pending::new)
        };
        self.is_stale = false;
        self.asked = Some([
            ask(window, desktop.atoms.WM_STATE)?,
            ask(window, desktop.atoms._NET_WM_STATE)?,
            ask(window, desktop.atoms._NET_WM_DESKTOP)?,
            ask(desktop.root, desktop.atoms._NET_CURRENT_DESKTOP)?,
            ask(desktop.root, desktop.atoms._NET_DESKTOP_VIEWPORT)?,
        ]);
        Ok(true)
    }

    pub(super) fn answer(&mut self, link: &Link, desktop: &Desktop) -> Outcome<Option<WmState>> {
        let Some([icccm_state, states, own, current, viewports]) =
            self.asked.take_if(|[.., last]| last.has_arrived(link))
        else {
            return Ok(None);
        };
        let read = |pending: Pending<GetPropertyReply>| -> Outcome<Vec<u32>> {
            Ok(pending.take(link)?.iter().flat_map(words).collect())
        };
        let is_put_away = read(icccm_state)?.first().is_some_and(|&state| state != NORMAL);
        let (states, viewports) = (read(states)?, read(viewports)?);
        let is_elsewhere = match (read(own)?.first(), read(current)?.first()) {
            (Some(&own), Some(&current)) => displaces(current, own, &viewports),
            _ => false,
        };
        let hiding = [desktop.atoms._NET_WM_STATE_HIDDEN, desktop.atoms._NET_WM_STATE_SHADED];
        Ok(Some(WmState {
            is_hidden: is_put_away || is_elsewhere || hiding.iter().any(|it| states.contains(it)),
            is_fullscreen: states.contains(&desktop.atoms._NET_WM_STATE_FULLSCREEN),
        }))
    }
}

/// Whether the current workspace takes the place of the window's own. i3 shows one on each
/// monitor, and gives that monitor's corner as its viewport.
fn displaces(current: u32, own: u32, viewports: &[u32]) -> bool {
    let corner = |workspace: u32| viewports.as_chunks::<2>().0.get(workspace as usize);
    let are_apart = corner(own).zip(corner(current)).is_some_and(|(one, other)| one != other);
    own != current && own != ON_ALL_WORKSPACES && !are_apart
}
