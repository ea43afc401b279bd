//! Asking the server for its keyboard map, through XKB or else by the core protocol.

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::xkb::{
    self, BoolCtrl, ConnectionExt as _, EventType, GetMapReply, GetMapRequest, MapPart,
};
use x11rb::protocol::xproto::{
    ConnectionExt as _, GetKeyboardMappingReply, GetModifierMappingReply, Setup,
};

use super::core_map;
use super::keymap::{Keymap, KeymapDescription, ModeSwitch};
use crate::connection::Conn;
use crate::error::Outcome;
use crate::link::{Link, Pending};

const XKB_VERSION: (u16, u16) = (1, 0);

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
        conn.xkb_use_extension(XKB_VERSION.0, XKB_VERSION.1)?;
        // Without this, auto-repeat looks like a release and a fresh press.
        let flag = xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT;
        let none = BoolCtrl::default();
        conn.xkb_per_client_flags(device(), flag, flag, none, none, none)?;
        let changes = EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY;
        let parts = map_parts();
        let details = xkb::SelectEventsAux::new();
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
        // The parts are asked for in full, so the request's many ranges stay empty.
        let request =
            GetMapRequest { device_spec: device(), full: map_parts(), ..GetMapRequest::default() };
        let map = conn.send_trait_request_with_reply(request)?;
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
            Self::Xkb(map) => map.take(conn)?.map(|reply| KeymapDescription {
                first_code: reply.first_key_sym,
                types: reply.map.types_rtrn.unwrap_or_default(),
                keys: reply.map.syms_rtrn.unwrap_or_default(),
                modifier_keys: reply.map.modmap_rtrn.unwrap_or_default(),
                mode_switch: ModeSwitch::default(),
            }),
            Self::Core(symbols, modifiers) => {
                let symbols = symbols.take(conn)?;
                let modifiers = modifiers.take(conn)?.unwrap_or_default();
                let first_code = conn.setup().min_keycode;
                symbols.map(|symbols| core_map::describe(first_code, &symbols, &modifiers))
            }
        };
        Ok(description.map(Keymap::new))
    }
}
