//! Asking the server for its keyboard map, through XKB or else by the core protocol.

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::xkb::{self, BoolCtrl, ConnectionExt as _, EventType, GetMapReply, MapPart};
use x11rb::protocol::xproto::{
    ConnectionExt as _, GetKeyboardMappingReply, GetModifierMappingReply, Setup,
};

use super::core_map;
use super::keymap::{Description, Keymap, ModeSwitch};
use crate::connection::Conn;
use crate::error::Outcome;
use crate::link::{Link, Pending};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Xkb,
    Core,
}

impl Protocol {
    pub(super) fn choose(conn: &Conn) -> Outcome<Self> {
        if conn.extension_information(xkb::X11_EXTENSION_NAME)?.is_none() {
            return Ok(Self::Core);
        }
        conn.xkb_use_extension(1, 0)?;
        // Without this, auto-repeat looks like a release and a fresh press.
        let (flag, none) = (xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT, BoolCtrl::default());
        conn.xkb_per_client_flags(device(), flag, flag, none, none, none)?;
        let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
        let (parts, details) = (map_parts(), xkb::SelectEventsAux::new());
        conn.xkb_select_events(device(), EventType::default(), changes, parts, parts, &details)?;
        Ok(Self::Xkb)
    }

    pub(super) fn ask_for_keymap(self, conn: &Conn) -> Outcome<PendingKeymap> {
        if self == Self::Core {
            let Setup { min_keycode, max_keycode, .. } = *conn.setup();
            let count = max_keycode.saturating_sub(min_keycode).saturating_add(1);
            let symbols = Pending::new(conn.get_keyboard_mapping(min_keycode, count)?);
            return Ok(PendingKeymap::Core(symbols, Pending::new(conn.get_modifier_mapping()?)));
        }
        let (full, none, no_mods) = (map_parts(), MapPart::default(), xkb::VMod::default());
        let map = conn.xkb_get_map(
            device(),
            full,
            none,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            no_mods,
            0,
            0,
            0,
            0,
            0,
            0,
        )?;
        Ok(PendingKeymap::Xkb(Pending::new(map)))
    }
}

fn device() -> xkb::DeviceSpec {
    xkb::ID::USE_CORE_KBD.into()
}

fn map_parts() -> MapPart {
    MapPart::KEY_TYPES | MapPart::KEY_SYMS | MapPart::MODIFIER_MAP
}

/// A map that is on its way.
pub(super) enum PendingKeymap {
    Xkb(Pending<GetMapReply>),
    Core(Pending<GetKeyboardMappingReply>, Pending<GetModifierMappingReply>),
}

impl PendingKeymap {
    pub(super) fn has_arrived(&self, link: &Link) -> bool {
        match self {
            Self::Xkb(map) => map.has_arrived(link),
            Self::Core(_, last) => last.has_arrived(link),
        }
    }

    /// The map, or `None` if the server refused. It waits for one that has not arrived.
    pub(super) fn take(self, conn: &Conn) -> Outcome<Option<Keymap>> {
        let description = match self {
            Self::Xkb(map) => map.take(conn)?.map(|reply| Description {
                first_code: reply.first_key_sym,
                types: reply.map.types_rtrn.unwrap_or_default(),
                keys: reply.map.syms_rtrn.unwrap_or_default(),
                modifier_keys: reply.map.modmap_rtrn.unwrap_or_default(),
                mode_switch: ModeSwitch::default(),
            }),
            Self::Core(symbols, modifiers) => {
                let (symbols, modifiers) =
                    (symbols.take(conn)?, modifiers.take(conn)?.unwrap_or_default());
                symbols.map(|it| core_map::describe(conn.setup().min_keycode, &it, &modifiers))
            }
        };
        Ok(description.map(Keymap::new))
    }
}
