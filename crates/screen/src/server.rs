//! Connecting, and learning all that is needed about the server in three round trips.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::randr::{self, ConnectionExt as _};
use x11rb::protocol::render::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt as _, GetPropertyReply, Screen};
use x11rb::protocol::{present, xkb};
use x11rb::resource_manager::Database;

use crate::connection::{self, Conn};
use crate::desktop::{Atoms, Desktop, LONGEST_PROPERTY_WORDS, Manager, bounds};
use crate::error::Outcome;
use crate::keyboard::Keyboard;
use crate::link::Link;
use crate::paint::Formats;
use crate::{Error, Point, Rect};

const PATIENCE: Duration = Duration::from_secs(10);
/// The first RENDER with solid fills.
const RENDER_VERSION: (u32, u32) = (0, 10);
/// The first RANDR that lists monitors.
const RANDR_VERSION: (u32, u32) = (1, 5);

pub(crate) struct Server {
    pub(crate) link: Link,
    pub(crate) desktop: Desktop,
    pub(crate) keyboard: Keyboard,
    pub(crate) formats: Formats,
}

impl Server {
    pub(crate) fn connect(display: Option<&str>) -> Outcome<Self> {
        let from_environment = || Some(std::env::var_os("DISPLAY")?.to_string_lossy().into_owned());
        let display = display.map(str::to_owned).or_else(from_environment);
        let display = display.filter(|name| !name.is_empty()).ok_or(Error::NoDisplay)?;

        // x11rb has no timeouts, so a thread waits, and is left behind if the server is silent.
        let (sender, receiver) = mpsc::channel();
        let name = display.clone();
        let started = thread::Builder::new().spawn(move || sender.send(Self::reach(&name)).is_ok());
        started.map_err(|error| cannot_open(&display, error))?;
        let silence = format!("no answer in {} seconds", PATIENCE.as_secs());
        receiver.recv_timeout(PATIENCE).map_err(|_| cannot_open(&display, silence))?
    }

    fn reach(display: &str) -> Outcome<Self> {
        let (conn, number) = connection::connect(display).map_err(|it| cannot_open(display, it))?;
        let screen = conn.setup().roots.get(number).cloned();
        let screen = screen.ok_or_else(|| cannot_open(display, "no such screen"))?;
        Self::survey(conn, &screen, display).map_err(|error| match error {
            Error::MissingExtension { .. } => error,
            _ => cannot_open(display, error),
        })
    }

    fn survey(conn: Conn, screen: &Screen, display: &str) -> Outcome<Self> {
        let root = screen.root;
        let property = |name: Atom| {
            conn.get_property(false, root, name, AtomEnum::ANY, 0, LONGEST_PROPERTY_WORDS)
        };

        let asked = Instant::now();
        for name in [render::X11_EXTENSION_NAME, xkb::X11_EXTENSION_NAME, randr::X11_EXTENSION_NAME]
        {
            conn.prefetch_extension_information(name)?;
        }
        conn.prefetch_extension_information(present::X11_EXTENSION_NAME)?;
        let atoms = Atoms::new(&conn)?;
        let resources = property(AtomEnum::RESOURCE_MANAGER.into())?;
        let pointer = conn.query_pointer(root)?.reply()?;
        let round_trip = asked.elapsed();
        let (atoms, resources) = (atoms.reply()?, resources.reply()?);
        for extension in [render::X11_EXTENSION_NAME, xkb::X11_EXTENSION_NAME] {
            if conn.extension_information(extension)?.is_none() {
                return Err(Error::MissingExtension { display: display.into(), extension });
            }
        }

        let version = conn.render_query_version(RENDER_VERSION.0, RENDER_VERSION.1)?;
        let formats = conn.render_query_pict_formats()?;
        let supported = property(atoms._NET_SUPPORTED)?;
        let monitors = conn.randr_query_version(RANDR_VERSION.0, RANDR_VERSION.1);
        let monitors = monitors.and_then(|_| conn.randr_get_monitors(root, true)).ok();
        let keyboard = Keyboard::new(&conn)?;

        let version = version.reply()?;
        if (version.major_version, version.minor_version) < RENDER_VERSION {
            return Err(lacks("RENDER 0.10"));
        }
        let formats = Formats::among(&formats.reply()?, screen);
        let formats = formats.ok_or_else(|| lacks("the usual RENDER formats"))?;
        let monitors = monitors.and_then(|cookie| cookie.reply().ok());
        let desktop = Desktop {
            root,
            atoms,
            manager: Manager::of(screen.current_input_masks, &supported.reply()?, &atoms),
            whole: Rect::new(0, 0, screen.width_in_pixels.into(), screen.height_in_pixels.into()),
            monitors: monitors.as_ref().map(bounds).unwrap_or_default(),
            pointer: Point::new(pointer.root_x.into(), pointer.root_y.into()),
            dots_per_inch: xft_dpi(&resources),
        };
        Ok(Self { link: Link::new(conn, root, round_trip)?, desktop, keyboard, formats })
    }
}

fn cannot_open(display: &str, cause: impl ToString) -> Error {
    Error::Open { display: display.to_owned(), cause: cause.to_string() }
}

fn lacks(what: &str) -> Error {
    Error::Server(format!("lacks {what}"))
}

fn xft_dpi(resources: &GetPropertyReply) -> Option<f64> {
    let database = Database::new_from_get_property_reply(resources)?;
    let dots: f64 = database.get_string("Xft.dpi", "Xft.Dpi")?.trim().parse().ok()?;
    (dots.is_finite() && dots > 0.0).then_some(dots)
}
