//! What the window tells a window manager about itself, and hears back, by ICCCM and EWMH.

use x11rb::properties::{WmHints, WmHintsState, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, GetPropertyReply, PropMode,
    Timestamp, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use super::placement::{PositionChoice, WantedPlace};
use crate::connection::Conn;
use crate::desktop::{Atoms, Desktop, words};
use crate::error::Outcome;
use crate::link::{Link, Pending};
use crate::{Bitmap, Colour, Point, Size, stencil};

const OPAQUE: u32 = 0xff00_0000;
const ON_ALL_WORKSPACES: u32 = u32::MAX;
/// The WM_STATE of a window that is neither withdrawn nor iconic.
const NORMAL: u32 = 1;
const MOST_WORDS: u32 = 256;

/// Who a window belongs to.
#[derive(Clone, Debug)]
pub struct Identity {
    /// The program's name, which is also that of its desktop entry.
    pub name: &'static str,
    /// The class in WM_CLASS.
    pub class: &'static str,
    /// The text in the title bar, in ASCII.
    pub title: &'static str,
    /// The layers of the icon, the lowest first, all of one size. The lowest is its ground.
    pub icon: Vec<(Bitmap, Colour)>,
}

impl Identity {
    /// The width, the height and the pixels, as in `_NET_WM_ICON`.
    fn icon_words(&self) -> Vec<u32> {
        let size = self.icon.first().map(|(bitmap, _)| bitmap.size()).unwrap_or_default();
        let pixels = size.at_origin().points().map(|point| {
            let top = self.icon.iter().rfind(|(bitmap, _)| bitmap.is_ink(point));
            top.map_or(0, |(_, Colour(colour))| OPAQUE | colour)
        });
        [size.width as u32, size.height as u32].into_iter().chain(pixels).collect()
    }

    /// The icon in one bit, for a window manager as old as twm: all that lies on its ground.
    fn plain_icon(&self) -> Option<Bitmap> {
        let ((ground, _), layers) = self.icon.split_first()?;
        let is_ink = |point: Point| layers.iter().any(|(bitmap, _)| bitmap.is_ink(point));
        Some(Bitmap::from_fn(ground.size(), is_ink))
    }

    pub(super) fn declare(
        &self,
        conn: &Conn,
        desktop: &Desktop,
        window: Window,
        is_iconic: bool,
    ) -> Outcome {
        let atoms = &desktop.atoms;
        let text = |name: Atom, kind: Atom, value: &[u8]| {
            conn.change_property8(PropMode::REPLACE, window, name, kind, value)
        };
        let words = |name: Atom, kind: AtomEnum, value: &[u32]| {
            conn.change_property32(PropMode::REPLACE, window, name, kind, value)
        };
        let latin_1 = AtomEnum::STRING.into();
        let class = format!("{}\0{}\0", self.name, self.class);
        text(AtomEnum::WM_CLASS.into(), latin_1, class.as_bytes())?;
        text(AtomEnum::WM_NAME.into(), latin_1, self.title.as_bytes())?;
        text(AtomEnum::WM_ICON_NAME.into(), latin_1, self.name.as_bytes())?;
        text(atoms._NET_WM_NAME, atoms.UTF8_STRING, self.title.as_bytes())?;
        // A process id means nothing without its machine.
        let machine = rustix::system::uname();
        text(AtomEnum::WM_CLIENT_MACHINE.into(), latin_1, machine.nodename().to_bytes())?;
        words(atoms._NET_WM_PID, AtomEnum::CARDINAL, &[std::process::id()])?;
        words(atoms._NET_WM_ICON, AtomEnum::CARDINAL, &self.icon_words())?;
        words(atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM, &[atoms._NET_WM_WINDOW_TYPE_NORMAL])?;
        let mut protocols = vec![atoms.WM_DELETE_WINDOW];
        // A window whose answer to a ping never came would be taken for hung.
        if desktop.takes_messages {
            protocols.push(atoms._NET_WM_PING);
        }
        words(atoms.WM_PROTOCOLS, AtomEnum::ATOM, &protocols)?;
        let icon_pixmap = match self.plain_icon() {
            Some(icon) => Some(stencil::create(conn, window, &icon, 1)?),
            None => None,
        };
        let state = if is_iconic { WmHintsState::Iconic } else { WmHintsState::Normal };
        let hints = WmHints {
            input: Some(true),
            initial_state: Some(state),
            icon_pixmap,
            ..WmHints::new()
        };
        hints.set(conn, window)?;
        if let Some(time) = launch_time() {
            declare_user_time(conn, atoms, window, time)?;
        }
        Ok(())
    }
}

/// When the user chose the program from a menu, if the launcher says. Zero would refuse the focus.
fn launch_time() -> Option<Timestamp> {
    let id = std::env::var("DESKTOP_STARTUP_ID").ok()?;
    let (_, digits) = id.rsplit_once("_TIME")?;
    digits.parse().ok().filter(|&time| time != 0)
}

/// By this a window manager decides whether a new window may take the focus.
pub(super) fn declare_user_time(
    conn: &Conn,
    atoms: &Atoms,
    window: Window,
    time: Timestamp,
) -> Outcome {
    let name = atoms._NET_WM_USER_TIME;
    conn.change_property32(PropMode::REPLACE, window, name, AtomEnum::CARDINAL, &[time])?;
    Ok(())
}

/// The hints have no increments or aspect, since those would make a window manager leave gaps.
pub(super) fn declare_place(
    conn: &Conn,
    window: Window,
    place: WantedPlace,
    natural: Size,
) -> Outcome {
    use WmSizeHintsSpecification::{ProgramSpecified, UserSpecified};
    let WantedPlace { rect, is_size_chosen, position } = place;
    let chooser = if is_size_chosen { UserSpecified } else { ProgramSpecified };
    let (placer, anchor) = match position {
        PositionChoice::Free => (None, None),
        PositionChoice::Suggested => (Some(ProgramSpecified), None),
        PositionChoice::Chosen(anchor) => (Some(UserSpecified), Some(anchor)),
    };
    let hints = WmSizeHints {
        position: placer.map(|placer| (placer, rect.x, rect.y)),
        size: Some((chooser, rect.width, rect.height)),
        min_size: Some((natural.width.min(rect.width), natural.height.min(rect.height))),
        win_gravity: anchor,
        ..WmSizeHints::new()
    };
    hints.set_normal_hints(conn, window)?;
    Ok(())
}

/// Sends the window manager a message.
pub(super) fn tell(conn: &Conn, desktop: &Desktop, message: ClientMessageEvent) -> Outcome {
    let listeners = EventMask::SUBSTRUCTURE_NOTIFY | EventMask::SUBSTRUCTURE_REDIRECT;
    conn.send_event(false, desktop.root, listeners, message)?;
    Ok(())
}

/// Whether the window manager has hidden the window without unmapping it, or made it fullscreen.
#[derive(Clone, Copy)]
pub(super) struct WmState {
    pub(super) is_hidden: bool,
    pub(super) is_fullscreen: bool,
}

#[derive(Default)]
pub(super) struct WmStateWatch {
    is_stale: bool,
    asked: Option<StateQuestions>,
}

/// The properties that were asked for, in the order of the requests.
struct StateQuestions {
    icccm_state: Pending<GetPropertyReply>,
    states: Pending<GetPropertyReply>,
    own_workspace: Pending<GetPropertyReply>,
    current_workspace: Pending<GetPropertyReply>,
    viewports: Pending<GetPropertyReply>,
}

impl WmStateWatch {
    pub(super) fn observe(&mut self, event: &Event, desktop: &Desktop) {
        let atoms = &desktop.atoms;
        let watched = [atoms.WM_STATE, atoms._NET_WM_STATE, atoms._NET_WM_DESKTOP];
        self.is_stale |= match event {
            Event::PropertyNotify(change) => watched.contains(&change.atom),
            // A change of workspace takes the focus. Watching the root instead would wake us
            // whenever any other window is clicked.
            Event::FocusOut(_) => true,
            _ => false,
        };
    }

    /// Asks the server again if what is known is stale. Returns whether it asked.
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
        self.asked = Some(StateQuestions {
            icccm_state: ask(window, desktop.atoms.WM_STATE)?,
            states: ask(window, desktop.atoms._NET_WM_STATE)?,
            own_workspace: ask(window, desktop.atoms._NET_WM_DESKTOP)?,
            current_workspace: ask(desktop.root, desktop.atoms._NET_CURRENT_DESKTOP)?,
            viewports: ask(desktop.root, desktop.atoms._NET_DESKTOP_VIEWPORT)?,
        });
        Ok(true)
    }

    pub(super) fn answer(&mut self, link: &Link, desktop: &Desktop) -> Outcome<Option<WmState>> {
        let Some(asked) = self.asked.take_if(|asked| asked.viewports.has_arrived(link)) else {
            return Ok(None);
        };
        let read = |pending: Pending<GetPropertyReply>| -> Outcome<Vec<u32>> {
            Ok(pending.take(&link.conn)?.iter().flat_map(words).collect())
        };
        let is_put_away = read(asked.icccm_state)?.first().is_some_and(|&state| state != NORMAL);
        let states = read(asked.states)?;
        let viewports = read(asked.viewports)?;
        let own = read(asked.own_workspace)?;
        let current = read(asked.current_workspace)?;
        let is_elsewhere = match (own.first(), current.first()) {
            (Some(&own), Some(&current)) => displaces(current, own, &viewports),
            _ => false,
        };
        let hiding = [desktop.atoms._NET_WM_STATE_HIDDEN, desktop.atoms._NET_WM_STATE_SHADED];
        let has_hiding_state = hiding.iter().any(|state| states.contains(state));
        Ok(Some(WmState {
            is_hidden: is_put_away || is_elsewhere || has_hiding_state,
            is_fullscreen: states.contains(&desktop.atoms._NET_WM_STATE_FULLSCREEN),
        }))
    }
}

/// Whether the current workspace takes the place of the window's own. i3 shows one on each
/// monitor, and gives that monitor's corner as its viewport.
fn displaces(current: u32, own: u32, viewports: &[u32]) -> bool {
    let (corners, _) = viewports.as_chunks::<2>();
    let are_apart = match (corners.get(own as usize), corners.get(current as usize)) {
        (Some(own_corner), Some(current_corner)) => own_corner != current_corner,
        _ => false,
    };
    own != current && own != ON_ALL_WORKSPACES && !are_apart
}
