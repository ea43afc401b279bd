//! Connecting, and learning all that is needed about the server in three round trips.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::randr::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, EventMask,
    GetPropertyReply, Screen, Window,
};
use x11rb::protocol::{Event, present, render, xkb};
use x11rb::resource_manager::Database;

use crate::connection::{self, Conn};
use crate::desktop::{Atoms, Desktop, LONGEST_PROPERTY_WORDS, Manager, WORD_FORMAT, bounds};
use crate::error::{Outcome, unless_refused};
use crate::keyboard::WindowKeyboard;
use crate::link::Link;
use crate::paint::{RenderQuestions, Technique};
use crate::{Error, Point, Rect};

const PATIENCE: Duration = Duration::from_secs(10);
/// The first RANDR that lists monitors.
const RANDR_VERSION: (u32, u32) = (1, 5);
/// Each of these is used if the server has it.
const EXTENSIONS: [&str; 4] = [
    render::X11_EXTENSION_NAME,
    xkb::X11_EXTENSION_NAME,
    randr::X11_EXTENSION_NAME,
    present::X11_EXTENSION_NAME,
];

pub(crate) struct ConnectedServer {
    pub(crate) link: Link,
    pub(crate) desktop: Desktop,
    pub(crate) keyboard: WindowKeyboard,
    pub(crate) technique: Technique,
}

impl ConnectedServer {
    pub(crate) fn connect(display: Option<&str>) -> Outcome<Self> {
        let display = match display {
            Some(name) => Some(name.to_owned()),
            None => std::env::var_os("DISPLAY").map(|name| name.to_string_lossy().into_owned()),
        };
        let display = display.filter(|name| !name.is_empty()).ok_or(Error::NoDisplay)?;

        // x11rb has no timeouts, so a thread waits, and is left behind if the server is silent.
        let (sender, receiver) = mpsc::channel();
        let name = display.clone();
        let started = thread::Builder::new().spawn(move || sender.send(Self::reach(&name)).is_ok());
        started.map_err(|error| cannot_open(&display, error))?;
        let silence = format!("no answer in {} seconds", PATIENCE.as_secs());
        match receiver.recv_timeout(PATIENCE) {
            Ok(outcome) => outcome,
            Err(_) => Err(cannot_open(&display, silence)),
        }
    }

    fn reach(display: &str) -> Outcome<Self> {
        let (conn, number) =
            connection::connect(display).map_err(|error| cannot_open(display, error))?;
        let screen = conn.setup().roots.get(number).cloned();
        let screen = screen.ok_or_else(|| cannot_open(display, "no such screen"))?;
        Self::survey(conn, &screen).map_err(|error| cannot_open(display, error))
    }

    fn survey(conn: Conn, screen: &Screen) -> Outcome<Self> {
        let root = screen.root;
        let property = |name: Atom| {
            conn.get_property(false, root, name, AtomEnum::ANY, 0, LONGEST_PROPERTY_WORDS)
        };

        let asked = Instant::now();
        for name in EXTENSIONS {
            conn.prefetch_extension_information(name)?;
        }
        let atoms = Atoms::new(&conn)?;
        let resources = property(AtomEnum::RESOURCE_MANAGER.into())?;
        send_echo(&conn, root)?;
        let pointer = unless_refused(conn.query_pointer(root)?.reply())?;
        let round_trip = asked.elapsed();
        let takes_messages = has_echo(&conn)?;
        let atoms = atoms.reply()?;
        let resources = unless_refused(resources.reply())?;

        let render = RenderQuestions::ask(&conn)?;
        let supported = property(atoms._NET_SUPPORTED)?;
        let randr = conn.randr_query_version(RANDR_VERSION.0, RANDR_VERSION.1);
        let monitors = randr.and_then(|_| conn.randr_get_monitors(root, true)).ok();
        let keyboard = WindowKeyboard::new(&conn)?;

        let technique = render.choose(&conn, screen)?;
        let supported = unless_refused(supported.reply())?.unwrap_or_default();
        let monitors = monitors.and_then(|cookie| cookie.reply().ok());
        let mut desktop = Desktop {
            root,
            atoms,
            manager: Manager::None,
            takes_messages,
            whole: Rect::new(0, 0, screen.width_in_pixels.into(), screen.height_in_pixels.into()),
            monitors: monitors.as_ref().map(bounds).unwrap_or_default(),
            pointer: pointer
                .map(|reply| Point::new(reply.root_x.into(), reply.root_y.into()))
                .unwrap_or_default(),
            dots_per_inch: resources.as_ref().and_then(xft_dpi),
        };
        desktop.note_manager(screen.current_input_masks, &supported);
        Ok(Self { link: Link::new(conn, root, round_trip)?, desktop, keyboard, technique })
    }
}

/// Sends ourselves a message by way of the root window. A server drops those of an untrusted client
/// without a word, so only the echo tells.
fn send_echo(conn: &Conn, root: Window) -> Outcome {
    // Window managers do not listen for this.
    let mask = EventMask::KEYMAP_STATE;
    let listen = |mask: EventMask| ChangeWindowAttributesAux::new().event_mask(mask);
    conn.change_window_attributes(root, &listen(mask))?;
    let message = ClientMessageEvent::new(WORD_FORMAT, root, AtomEnum::NONE, [0_u32; 5]);
    conn.send_event(false, root, mask, message)?;
    conn.change_window_attributes(root, &listen(EventMask::NO_EVENT))?;
    Ok(())
}

/// Whether the echo has come. That is known only once a later request has had its reply.
fn has_echo(conn: &Conn) -> Outcome<bool> {
    let mut has_come = false;
    while let Some(event) = conn.poll_for_event()? {
        has_come |= matches!(event, Event::ClientMessage(_));
    }
    Ok(has_come)
}

fn cannot_open(display: &str, cause: impl ToString) -> Error {
    Error::Open { display: display.to_owned(), cause: cause.to_string() }
}

fn xft_dpi(resources: &GetPropertyReply) -> Option<f64> {
    let database = Database::new_from_get_property_reply(resources)?;
    let dots: f64 = database.get_string("Xft.dpi", "Xft.Dpi")?.trim().parse().ok()?;
    (dots.is_finite() && dots > 0.0).then_some(dots)
}
