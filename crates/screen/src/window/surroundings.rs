//! Monitors and window managers come and go, so they are asked about again.

use x11rb::protocol::Event;
use x11rb::protocol::randr::{ConnectionExt as _, GetMonitorsReply};
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, GetPropertyReply, GetWindowAttributesReply,
    TranslateCoordinatesReply, Window,
};

use crate::error::Outcome;
use crate::link::{Link, Pending};
use crate::server::{Desktop, LONGEST_PROPERTY_WORDS, Manager, bounds};
use crate::{Point, Rect};

struct Questions {
    /// A server without RANDR cannot be asked.
    monitors: Option<Pending<GetMonitorsReply>>,
    root: Pending<GetWindowAttributesReply>,
    supported: Pending<GetPropertyReply>,
    corner: Pending<TranslateCoordinatesReply>,
}

#[derive(Default)]
pub(super) struct SurroundingsWatch {
    is_stale: bool,
    asked: Option<Questions>,
}

impl SurroundingsWatch {
    pub(super) fn observe(&mut self, event: &Event, desktop: &mut Desktop) {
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
    pub(super) fn doubt(&mut self) {
        self.is_stale = true;
    }

    pub(super) fn is_current(&self) -> bool {
        !self.is_stale && self.asked.is_none()
    }

    /// Returns whether it asked.
    pub(super) fn ask(&mut self, link: &Link, desktop: &Desktop, window: Window) -> Outcome<bool> {
        if !self.is_stale || self.asked.is_some() {
            return Ok(false);
        }
        let (conn, root, name) = (&link.conn, desktop.root, desktop.atoms._NET_SUPPORTED);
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
    pub(super) fn answer(&mut self, link: &Link, desktop: &mut Desktop) -> Outcome<Option<Point>> {
        let Some(asked) = self.asked.take_if(|asked| asked.corner.has_arrived(link)) else {
            return Ok(None);
        };
        if let Some(monitors) = asked.monitors
            && let Some(reply) = monitors.take(link)?
        {
            desktop.monitors = reply.monitors.iter().map(bounds).collect();
        }
        if let (Some(root), Some(supported)) = (asked.root.take(link)?, asked.supported.take(link)?)
        {
            desktop.manager = Manager::of(root.all_event_masks, &supported, &desktop.atoms);
        }
        Ok(asked.corner.take(link)?.map(|it| Point::new(it.dst_x.into(), it.dst_y.into())))
    }
}
