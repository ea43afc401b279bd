//! The window itself.

mod events;
mod hints;
mod placement;
mod resizing;
mod standing;

pub use events::Event;
pub use hints::Identity;
pub use placement::{Geometry, Placement, Scale};
pub use resizing::Zoom;

use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt, CreateWindowAux, EventMask, Gravity};
use x11rb::protocol::xproto::{PropMode, Rectangle, WindowClass};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT};

use crate::error::{Failure, Outcome};
use crate::keyboard::Keyboard;
use crate::link::Link;
use crate::paint::Painter;
use crate::server::{Desktop, Manager, Server};
use crate::socket::Conn;
use crate::{Bitmap, Error, Rect, Scene, Size, Sprites};
use resizing::Extent;
use standing::StandingWatch;

/// Frames are skipped while the server is this far behind, so that no backlog builds.
const MOST_LAG: Duration = Duration::from_millis(100);

/// A window that shows scenes of one size, at the largest whole scale that fits, centred.
pub struct Window {
    link: Link,
    desktop: Desktop,
    keyboard: Keyboard,
    painter: Painter,
    standing: StandingWatch,
    id: xproto::Window,
    natural: Size,
    rect: Rect,
    extent: Extent,
    /// Asked for and not yet answered, so that two quick steps add up.
    asked_scale: Option<Scale>,
    /// The window does not show the latest scene.
    is_behind: bool,
}

impl Window {
    /// Opens a window for scenes of the `natural` size, which is kept within that of a [`Bitmap`].
    pub fn open(
        identity: &Identity,
        natural: Size,
        sprites: Sprites,
        placement: &Placement,
    ) -> Result<Self, Error> {
        let server = Server::connect(placement.display.as_deref())?;
        let side = |length: i32| length.clamp(1, Bitmap::LONGEST_SIDE);
        let natural = Size::new(side(natural.width), side(natural.height));
        Ok(Self::open_on(server, identity, natural, sprites, placement)?)
    }

    fn open_on(
        Server { link, desktop, keyboard }: Server,
        identity: &Identity,
        natural: Size,
        sprites: Sprites,
        placement: &Placement,
    ) -> Outcome<Self> {
        let (conn, atoms) = (&link.conn, &desktop.atoms);
        let monitor = desktop.monitor_at(desktop.pointer);
        let mut frame =
            placement.frame(natural, desktop.whole.size(), monitor, desktop.dots_per_inch);
        let extent = match (placement.fullscreen, desktop.manager) {
            (false, _) => Extent::Windowed,
            (true, Manager::WithFullscreen) => Extent::Fullscreen,
            (true, _) => {
                frame.anchor = Some(Gravity::STATIC);
                Extent::MonitorSized { before: std::mem::replace(&mut frame.rect, monitor) }
            }
        };

        let id = create(conn, desktop.root, frame.rect)?;
        identity.declare(conn, atoms, id)?;
        hints::declare_frame(conn, id, frame, natural)?;
        if extent == Extent::Fullscreen {
            let states = [atoms._NET_WM_STATE_FULLSCREEN];
            conn.change_property32(
                PropMode::REPLACE,
                id,
                atoms._NET_WM_STATE,
                AtomEnum::ATOM,
                &states,
            )?;
        }
        let painter = Painter::new(conn, &desktop, id, natural, sprites)?;
        conn.map_window(id)?;
        let (standing, rect) = (StandingWatch::default(), frame.rect);
        Ok(Self {
            link,
            desktop,
            keyboard,
            painter,
            standing,
            id,
            natural,
            rect,
            extent,
            asked_scale: None,
            is_behind: true,
        })
    }

    /// Shows a scene. It costs nothing if that is on show already.
    ///
    /// While the server lags, the scene is skipped. [`Window::wait`] returns when it catches up,
    /// so show the scene of the moment after every wait.
    pub fn show(&mut self, scene: Scene) -> Result<(), Error> {
        self.is_behind = self.lag() > MOST_LAG;
        if !self.is_behind {
            self.painter.paint(&mut self.link, scene, self.rect.size())?;
        }
        Ok(())
    }

    /// Makes the next [`Window::show`] draw everything afresh.
    pub fn repaint(&mut self) {
        self.painter.forget();
    }

    /// How much longer than the best round trip the oldest unhandled frame has been on its way.
    pub fn lag(&self) -> Duration {
        self.link.lag()
    }

    /// Sends what is due, and sleeps until there is an event, the scene must be shown again,
    /// `alarm` can be read, or the time is up.
    pub fn wait(
        &mut self,
        timeout: Option<Duration>,
        alarm: BorrowedFd<'_>,
    ) -> Result<Vec<Event>, Error> {
        let (began, mut events) = (Instant::now(), Vec::new());
        loop {
            self.link.conn.flush().map_err(Failure::from)?;
            // x11rb reads ahead while it writes, and what it has read would not end the sleep.
            if !self.take_events(&mut events)? {
                let left = timeout.map(|timeout| timeout.saturating_sub(began.elapsed()));
                if !self.link.conn.stream().sleep(left, alarm) {
                    return Ok(events);
                }
                self.take_events(&mut events)?;
            }
            // Mostly it is only a frame's fence that has come back.
            if !events.is_empty() || self.is_behind || self.painter.is_exposed() {
                return Ok(events);
            }
        }
    }

    /// As [`Window::wait`], but events do not cut the sleep short. Between two frames that are
    /// close together, that halves the wake-ups.
    pub fn doze(&mut self, timeout: Duration, alarm: BorrowedFd<'_>) -> Result<Vec<Event>, Error> {
        let mut events = Vec::new();
        self.link.conn.flush().map_err(Failure::from)?;
        self.link.conn.stream().doze(timeout, alarm);
        self.take_events(&mut events)?;
        Ok(events)
    }
}

fn create(conn: &Conn, root: xproto::Window, rect: Rect) -> Outcome<xproto::Window> {
    let events = EventMask::EXPOSURE
        | EventMask::STRUCTURE_NOTIFY
        | EventMask::PROPERTY_CHANGE
        | EventMask::FOCUS_CHANGE
        | EventMask::KEYMAP_STATE
        | EventMask::KEY_PRESS
        | EventMask::KEY_RELEASE;
    // With no background the server never clears the window, which is what flickers.
    let attributes = CreateWindowAux::new().event_mask(events).bit_gravity(Gravity::CENTER);
    let (id, Rectangle { x, y, width, height }) = (conn.generate_id()?, rect.on_wire());
    let (depth, class, visual) =
        (COPY_DEPTH_FROM_PARENT, WindowClass::INPUT_OUTPUT, COPY_FROM_PARENT);
    conn.create_window(depth, id, root, x, y, width, height, 0, class, visual, &attributes)?;
    Ok(id)
}
