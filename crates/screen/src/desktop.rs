//! The screen on which the window opens, with its monitors and its window manager.

use x11rb::protocol::Event;
use x11rb::protocol::randr::{ConnectionExt as _, GetMonitorsReply, MonitorInfo};
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, EventMask, GetPropertyReply, GetWindowAttributesReply,
    TranslateCoordinatesReply, Window,
};

use crate::error::Outcome;
use crate::link::{Link, Pending};
use crate::{Point, Rect};

pub(crate) const LONGEST_PROPERTY_WORDS: u32 = 64 * 1024;

/// The format of a property or a message that holds 32-bit words.
pub(crate) const WORD_FORMAT: u8 = 32;

x11rb::atom_manager! {
    pub(crate) Atoms: AtomsCookie {
        CLIPBOARD,
        CLIPBOARD_MANAGER,
        INCR,
        MULTIPLE,
        NULL,
        PLAIN_TEXT: b"text/plain",
        PLAIN_UTF8_TEXT: b"text/plain;charset=utf-8",
        SAVE_TARGETS,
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
        _XCLASSICS_SAVE,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manager {
    None,
    /// An old window manager such as twm, or any that our messages cannot reach.
    WithoutFullscreen,
    WithFullscreen,
}

pub(crate) struct Desktop {
    pub(crate) root: Window,
    pub(crate) atoms: Atoms,
    pub(crate) manager: Manager,
    /// Whether the server passes our messages on to other programs, as it does if it trusts us.
    pub(crate) takes_messages: bool,
    pub(crate) whole: Rect,
    pub(crate) monitors: Vec<Rect>,
    pub(crate) pointer: Point,
    pub(crate) dots_per_inch: Option<f64>,
}

impl Desktop {
    /// `root_events` is what all clients together ask of the root window.
    pub(crate) fn note_manager(&mut self, root_events: EventMask, supported: &GetPropertyReply) {
        let has_fullscreen =
            words(supported).any(|atom| atom == self.atoms._NET_WM_STATE_FULLSCREEN);
        self.manager = if !root_events.contains(EventMask::SUBSTRUCTURE_REDIRECT) {
            Manager::None
        } else if has_fullscreen && self.takes_messages {
            Manager::WithFullscreen
        } else {
            Manager::WithoutFullscreen
        };
    }

    pub(crate) fn monitor_at(&self, point: Point) -> Rect {
        let under = self.monitors.iter().find(|monitor| monitor.contains_point(point));
        *under.or(self.monitors.first()).unwrap_or(&self.whole)
    }
}

pub(crate) fn bounds(reply: &GetMonitorsReply) -> Vec<Rect> {
    let rect = |monitor: &MonitorInfo| {
        Rect::new(monitor.x.into(), monitor.y.into(), monitor.width.into(), monitor.height.into())
    };
    reply.monitors.iter().map(rect).collect()
}

/// The numbers or atoms in a property.
pub(crate) fn words(property: &GetPropertyReply) -> impl Iterator<Item = u32> {
    property.value32().into_iter().flatten()
}

struct Questions {
    /// A server without RANDR cannot be asked.
    monitors: Option<Pending<GetMonitorsReply>>,
    root: Pending<GetWindowAttributesReply>,
    supported: Pending<GetPropertyReply>,
    corner: Pending<TranslateCoordinatesReply>,
}

/// Monitors and window managers come and go, so they are asked about again.
#[derive(Default)]
pub(crate) struct DesktopWatch {
    is_stale: bool,
    asked: Option<Questions>,
}

impl DesktopWatch {
    pub(crate) fn observe(&mut self, event: &Event, desktop: &mut Desktop) {
        match event {
            // RANDR sends this for any change of monitors.
            Event::ConfigureNotify(change) if change.window == desktop.root => {
                desktop.whole = Rect::new(0, 0, change.width.into(), change.height.into());
                self.doubt();
            }
            Event::ReparentNotify(_) => self.doubt(),
            _ => {}
        }
    }

    /// A window manager can go without a word, so whatever depends on one asks first.
    pub(crate) fn doubt(&mut self) {
        self.is_stale = true;
    }

    pub(crate) fn is_current(&self) -> bool {
        !self.is_stale && self.asked.is_none()
    }

    /// Asks the server again if what is known is stale. Returns whether it asked.
    pub(crate) fn ask(&mut self, link: &Link, desktop: &Desktop, window: Window) -> Outcome<bool> {
        if !self.is_stale || self.asked.is_some() {
            return Ok(false);
        }
        let conn = &link.conn;
        let root = desktop.root;
        let name = desktop.atoms._NET_SUPPORTED;
        self.is_stale = false;
        self.asked = Some(Questions {
            monitors: conn.randr_get_monitors(root, true).ok().map(Pending::new),
            root: Pending::new(conn.get_window_attributes(root)?),
            supported: Pending::new(conn.get_property(
                false,
                root,
                name,
                AtomEnum::ANY,
                0,
                LONGEST_PROPERTY_WORDS,
            )?),
            corner: Pending::new(conn.translate_coordinates(window, root, 0, 0)?),
        });
        Ok(true)
    }

    /// Brings the desktop up to date, and returns where on it the window is.
    pub(crate) fn answer(&mut self, link: &Link, desktop: &mut Desktop) -> Outcome<Option<Point>> {
        let Some(asked) = self.asked.take_if(|asked| asked.corner.has_arrived(link)) else {
            return Ok(None);
        };
        if let Some(monitors) = asked.monitors
            && let Some(reply) = monitors.take(&link.conn)?
        {
            desktop.monitors = bounds(&reply);
        }
        if let (Some(root), Some(supported)) =
            (asked.root.take(&link.conn)?, asked.supported.take(&link.conn)?)
        {
            desktop.note_manager(root.all_event_masks, &supported);
        }
        let corner = asked.corner.take(&link.conn)?;
        Ok(corner.map(|reply| Point::new(reply.dst_x.into(), reply.dst_y.into())))
    }
}
