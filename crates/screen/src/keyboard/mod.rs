//! Which keys are down, and what they mean while the layout changes under them.

mod key;
mod keymap;

pub use key::{Chord, Key, KeyPress};

use std::collections::VecDeque;

use x11rb::cookie::Cookie;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, BoolCtrl, ConnectionExt, EventType, GetMapReply, MapPart};
use x11rb::protocol::xproto::{KeyButMask, Keycode};

use crate::error::Outcome;
use crate::link::{Link, Pending};
use crate::socket::Conn;
use keymap::Keymap;

/// KeymapNotify leaves out the codes below this, which no key has.
const FIRST_CODE: usize = 8;

#[derive(Clone, Copy)]
struct RawPress {
    code: Keycode,
    state: KeyButMask,
    is_repeat: bool,
}

pub(crate) struct Keyboard {
    keymap: Keymap,
    is_stale: bool,
    next_keymap: Option<Pending<GetMapReply>>,
    is_down: [bool; 256],
    /// Presses that wait here while the map that explains them is on its way.
    presses: VecDeque<RawPress>,
}

fn device() -> xkb::DeviceSpec {
    xkb::ID::USE_CORE_KBD.into()
}

fn map_parts() -> MapPart {
    MapPart::KEY_TYPES | MapPart::KEY_SYMS
}

fn ask_for_keymap(conn: &Conn) -> Outcome<Cookie<'_, Conn, GetMapReply>> {
    let (full, none, no_mods) = (map_parts(), MapPart::default(), xkb::VMod::default());
    Ok(conn.xkb_get_map(device(), full, none, 0, 0, 0, 0, 0, 0, 0, 0, no_mods, 0, 0, 0, 0, 0, 0)?)
}

impl Keyboard {
    /// Takes one round trip.
    pub(crate) fn new(conn: &Conn) -> Outcome<Self> {
        conn.xkb_use_extension(1, 0)?;
        // Without this, auto-repeat looks like a release and a fresh press.
        let (flag, none) = (xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT, BoolCtrl::default());
        conn.xkb_per_client_flags(device(), flag, flag, none, none, none)?;
        let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
        let (parts, details) = (map_parts(), xkb::SelectEventsAux::new());
        conn.xkb_select_events(device(), EventType::default(), changes, parts, parts, &details)?;
        Ok(Self {
            keymap: Keymap::new(ask_for_keymap(conn)?.reply()?),
            is_stale: false,
            next_keymap: None,
            is_down: [false; _],
            presses: VecDeque::new(),
        })
    }

    pub(crate) fn observe(&mut self, event: &Event) {
        match event {
            Event::KeyPress(key) => {
                let is_repeat = std::mem::replace(&mut self.is_down[usize::from(key.detail)], true);
                self.presses.push_back(RawPress { code: key.detail, state: key.state, is_repeat });
            }
            Event::KeyRelease(key) => self.is_down[usize::from(key.detail)] = false,
            // It comes with the focus, and tells what went up or down in the meantime.
            Event::KeymapNotify(now) => {
                for (index, is_down) in self.is_down[FIRST_CODE..].iter_mut().enumerate() {
                    *is_down = now.keys[index / 8] & (1 << (index % 8)) != 0;
                }
            }
            Event::XkbMapNotify(_) | Event::XkbNewKeyboardNotify(_) => self.is_stale = true,
            _ => {}
        }
    }

    /// Takes in a new map that has arrived. Returns whether it asked for another.
    pub(crate) fn refresh(&mut self, link: &Link) -> Outcome<bool> {
        if let Some(pending) = self.next_keymap.take_if(|pending| pending.has_arrived(link))
            && let Some(reply) = pending.take(link)?
        {
            self.keymap = Keymap::new(reply);
        }
        let asks = self.is_stale && self.next_keymap.is_none();
        if asks {
            self.is_stale = false;
            self.next_keymap = Some(Pending::new(ask_for_keymap(&link.conn)?));
        }
        Ok(asks)
    }

    /// The next press whose meaning is known. An arrow is an arrow on every layout.
    pub(crate) fn next_press(&mut self) -> Option<KeyPress> {
        let is_current = !self.is_stale && self.next_keymap.is_none();
        loop {
            let RawPress { code, state, is_repeat } = *self.presses.front()?;
            let meanings = self.keymap.meanings(code, state);
            if !is_current && !meanings.is_some_and(|[key, _]| key.is_arrow()) {
                return None;
            }
            self.presses.pop_front();
            if let Some(meanings) = meanings.filter(|[key, _]| !key.is_modifier()) {
                return Some(KeyPress { meanings, chord: keymap::chord(state), is_repeat });
            }
        }
    }
}
