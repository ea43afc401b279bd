//! Connecting, and learning all that is needed about the server in three round trips.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::randr::{self, ConnectionExt as _};
use x11rb::protocol::render::{self, ConnectionExt as _, Pictformat, QueryPictFormatsReply};
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt as _, EventMask, Screen, Window};
use x11rb::protocol::xproto::{GetPropertyReply, Visualid};
use x11rb::protocol::{present, xkb};
use x11rb::resource_manager::Database;

use crate::error::{Failure, Outcome};
use crate::keyboard::Keyboard;
use crate::link::Link;
use crate::socket::Conn;
use crate::{Error, Point, Rect, display};

const PATIENCE: Duration = Duration::from_secs(10);
/// The first RENDER with solid fills.
const RENDER_VERSION: (u32, u32) = (0, 10);
/// The first RANDR that lists monitors.
const RANDR_VERSION: (u32, u32) = (1, 5);
pub(crate) const LONGEST_PROPERTY_WORDS: u32 = 64 * 1024;

x11rb::atom_manager! {
    pub(crate) Atoms: AtomsCookie {
        CLIPBOARD,
        INCR,
        PLAIN_TEXT: b"text/plain",
        PLAIN_UTF8_TEXT: b"text/plain;charset=utf-8",
        TARGETS,
        TEXT,
        TIMESTAMP,
        UTF8_STRING,
        WM_DELETE_WINDOW,
        WM_PROTOCOLS,
        WM_STATE,
        _NET_CURRENT_DESKTOP,
        _NET_DESKTOP_VIEWPORT,
        _NET_SUPPORTED,
        _NET_WM_DESKTOP,
        _NET_WM_ICON,
        _NET_WM_NAME,
        _NET_WM_PID,
        _NET_WM_PING,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_HIDDEN,
        _NET_WM_STATE_SHADED,
        _NET_WM_USER_TIME,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_NORMAL,
        _XCLASSICS_CLOCK,
        _XCLASSICS_PASTE,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manager {
    None,
    /// Such as twm.
    WithoutFullscreen,
    WithFullscreen,
}

#[derive(Clone, Copy)]
pub(crate) struct Formats {
    pub(crate) one_bit: Pictformat,
    pub(crate) true_colour: Pictformat,
    pub(crate) window: Pictformat,
}

/// The screen on which the window opens.
pub(crate) struct Desktop {
    pub(crate) root: Window,
    pub(crate) atoms: Atoms,
    pub(crate) formats: Formats,
    pub(crate) manager: Manager,
    pub(crate) whole: Rect,
    pub(crate) monitors: Vec<Rect>,
    pub(crate) pointer: Point,
    pub(crate) dots_per_inch: Option<f64>,
}

impl Desktop {
    pub(crate) fn monitor_at(&self, point: Point) -> Rect {
        let under = self.monitors.iter().find(|monitor| monitor.contains_point(point));
        *under.or(self.monitors.first()).unwrap_or(&self.whole)
    }
}

pub(crate) struct Server {
    pub(crate) link: Link,
    pub(crate) desktop: Desktop,
    pub(crate) keyboard: Keyboard,
}

impl Server {
    pub(crate) fn connect(display: Option<&str>) -> Result<Self, Error> {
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

    fn reach(display: &str) -> Result<Self, Error> {
        let (conn, number) = display::connect(display).map_err(|it| cannot_open(display, it))?;
        let screen = conn.setup().roots.get(number).cloned();
        let screen = screen.ok_or_else(|| cannot_open(display, "no such screen"))?;
        Self::survey(conn, &screen, display).map_err(|Failure(error)| match error {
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
                return Err(Failure(Error::MissingExtension {
                    display: display.into(),
                    extension,
                }));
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
        let formats = Formats::among(&formats.reply()?, screen.root_visual);
        let monitors = monitors.and_then(|cookie| cookie.reply().ok()).map(|reply| reply.monitors);
        let desktop = Desktop {
            root,
            atoms,
            formats: formats.ok_or_else(|| lacks("the usual RENDER formats"))?,
            manager: Manager::of(screen.current_input_masks, &supported.reply()?, &atoms),
            whole: Rect::new(0, 0, screen.width_in_pixels.into(), screen.height_in_pixels.into()),
            monitors: monitors.into_iter().flatten().map(|monitor| bounds(&monitor)).collect(),
            pointer: Point::new(pointer.root_x.into(), pointer.root_y.into()),
            dots_per_inch: xft_dpi(&resources),
        };
        Ok(Self { link: Link::new(conn, round_trip), desktop, keyboard })
    }
}

fn cannot_open(display: &str, cause: impl ToString) -> Error {
    Error::Open { display: display.to_owned(), cause: cause.to_string() }
}

fn lacks(what: &str) -> Failure {
    Failure(Error::Server(format!("lacks {what}")))
}

pub(crate) fn bounds(monitor: &randr::MonitorInfo) -> Rect {
    Rect::new(monitor.x.into(), monitor.y.into(), monitor.width.into(), monitor.height.into())
}

fn xft_dpi(resources: &GetPropertyReply) -> Option<f64> {
    let database = Database::new_from_get_property_reply(resources)?;
    let dots: f64 = database.get_string("Xft.dpi", "Xft.Dpi")?.trim().parse().ok()?;
    (dots.is_finite() && dots > 0.0).then_some(dots)
}

/// The numbers or atoms in a property.
pub(crate) fn words(property: &GetPropertyReply) -> impl Iterator<Item = u32> {
    property.value32().into_iter().flatten()
}

impl Manager {
    /// `root_events` is what all clients together ask of the root window.
    pub(crate) fn of(root_events: EventMask, supported: &GetPropertyReply, atoms: &Atoms) -> Self {
        if !root_events.contains(EventMask::SUBSTRUCTURE_REDIRECT) {
            Self::None
        } else if words(supported).any(|atom| atom == atoms._NET_WM_STATE_FULLSCREEN) {
            Self::WithFullscreen
        } else {
            Self::WithoutFullscreen
        }
    }
}

impl Formats {
    fn among(reply: &QueryPictFormatsReply, visual: Visualid) -> Option<Self> {
        let direct = |depth: u8, alpha_mask: u16, [alpha_shift, red_shift]: [u16; 2]| {
            let found = reply.formats.iter().find(|format| {
                (format.type_, format.depth) == (render::PictType::DIRECT, depth)
                    && format.direct.alpha_mask == alpha_mask
                    && [format.direct.alpha_shift, format.direct.red_shift]
                        == [alpha_shift, red_shift]
            });
            found.map(|format| format.id)
        };
        let depths = reply.screens.iter().flat_map(|screen| &screen.depths);
        let window = depths.flat_map(|depth| &depth.visuals).find(|it| it.visual == visual)?.format;
        Some(Self {
            one_bit: direct(1, 1, [0, 0])?,
            true_colour: direct(32, 0xff, [24, 16])?,
            window,
        })
    }
}
