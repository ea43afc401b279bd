//! The window itself.

mod drawing;
mod events;
mod focus;
mod hints;
mod placement;
mod resizing;
mod standing;
mod waiting;

pub use events::Event;
pub use hints::Identity;
pub use placement::{Geometry, Placement, Scale};
pub use resizing::Zoom;

use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt, CreateWindowAux, EventMask, Gravity};
use x11rb::protocol::xproto::{PropMode, Rectangle, WindowClass};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT};

use crate::error::Outcome;
use crate::keyboard::Keyboard;
use crate::link::Link;
use crate::paint::Painter;
use crate::server::{Desktop, Manager, Server};
use crate::socket::Conn;
use crate::{Bitmap, Error, Rect, Scene, Size, Sprites};
use focus::Focus;
use resizing::Extent;
use standing::StandingWatch;

/// Frames are skipped while the server is this far behind, so that no backlog builds.
const MOST_LAG: Duration = Duration::from_millis(100);

/// A window that shows scenes of one size, enlarged as its [`Scaling`](crate::Scaling) says, centred.
pub struct Window {
    link: Link,
    desktop: Desktop,
    keyboard: Keyboard,
    painter: Painter,
    standing: StandingWatch,
    focus: Focus,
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
            focus: Focus::default(),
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

    /// The sprites, to add more. Those that are there must stay as they are.
    pub fn sprites_mut(&mut self) -> &mut Sprites {
        self.painter.sprites_mut()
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
