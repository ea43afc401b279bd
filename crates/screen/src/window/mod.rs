//! The window itself.

mod activity;
mod drawing;
mod events;
mod focus;
mod fullscreen;
mod hints;
mod placement;
mod pointer;
mod resizing;
mod surroundings;
mod text;
mod waiting;
mod wm_state;

pub use events::Event;
pub use hints::Identity;
pub use placement::{Geometry, Placement, Scale};
pub use pointer::{Pointer, PointerAction};
pub use resizing::Zoom;

use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt, CreateWindowAux, EventMask, Gravity};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, PropMode, Rectangle, WindowClass};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT};

use crate::clipboard::{Offer, Paste};
use crate::error::Outcome;
use crate::keyboard::Keyboard;
use crate::link::Link;
use crate::paint::Painter;
use crate::server::{Desktop, Manager, Server};
use crate::socket::Conn;
use crate::{Bitmap, Error, Pasted, Rect, Scene, Size, Sprites};
use activity::Activity;
use focus::Focus;
use placement::Position;
use resizing::{Extent, Sizing};
use surroundings::SurroundingsWatch;
use wm_state::WmStateWatch;

/// Frames are skipped while the server is this far behind, so that no backlog builds.
const MOST_LAG: Duration = Duration::from_millis(100);

/// A window that shows scenes of one size, enlarged as its [`Scaling`](crate::Scaling) says, centred.
pub struct Window {
    link: Link,
    desktop: Desktop,
    keyboard: Keyboard,
    painter: Painter,
    wm_state: WmStateWatch,
    surroundings: SurroundingsWatch,
    focus: Focus,
    activity: Activity,
    offer: Offer,
    paste: Option<Paste>,
    pasted: Pasted,
    id: xproto::Window,
    natural: Size,
    rect: Rect,
    sizing: Sizing,
    is_in_view: bool,
    follows_pointer: bool,
    /// A scene was skipped, or the screen saver needs another reset.
    wants_show: bool,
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
        let screen = desktop.whole.size();
        let monitor = desktop.monitor_at(placement.chosen_point(screen).unwrap_or(desktop.pointer));
        let mut frame = placement.frame(natural, screen, monitor, desktop.dots_per_inch);
        let windowed = frame.rect;
        let extent = match (placement.fullscreen, desktop.manager) {
            (false, _) => Extent::Windowed,
            (true, Manager::WithFullscreen) => Extent::Fullscreen,
            (true, _) => {
                (frame.rect, frame.position) = (monitor, Position::Chosen(Gravity::STATIC));
                Extent::MonitorSized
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
        let monitor_changes =
            ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY);
        conn.change_window_attributes(desktop.root, &monitor_changes)?;
        Ok(Self {
            link,
            desktop,
            keyboard,
            painter,
            wm_state: WmStateWatch::default(),
            surroundings: SurroundingsWatch::default(),
            focus: Focus::default(),
            activity: Activity::default(),
            offer: Offer::new(id),
            paste: None,
            pasted: Pasted::Nothing,
            id,
            natural,
            rect: frame.rect,
            sizing: Sizing::new(extent, windowed, natural),
            is_in_view: false,
            follows_pointer: false,
            wants_show: true,
        })
    }

    /// Shows a scene. It costs nothing if that is on show already.
    ///
    /// While the server lags, the scene is skipped. [`Window::wait`] returns when it catches up,
    /// so show the scene of the moment after every wait.
    pub fn show(&mut self, scene: Scene) -> Result<(), Error> {
        self.wants_show = self.lag() > MOST_LAG;
        if !self.wants_show {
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

    /// Whether the display is reached by a host's name, as it is through ssh.
    pub fn is_remote(&self) -> bool {
        self.link.conn.stream().is_remote
    }

    /// The sprites, to add more. Those that are there must stay as they are.
    pub fn sprites_mut(&mut self) -> &mut Sprites {
        self.painter.sprites_mut()
    }
}

fn usual_events() -> EventMask {
    EventMask::EXPOSURE
        | EventMask::VISIBILITY_CHANGE
        | EventMask::STRUCTURE_NOTIFY
        | EventMask::PROPERTY_CHANGE
        | EventMask::FOCUS_CHANGE
        | EventMask::KEYMAP_STATE
        | EventMask::KEY_PRESS
        | EventMask::KEY_RELEASE
        | EventMask::BUTTON_PRESS
}

fn create(conn: &Conn, root: xproto::Window, rect: Rect) -> Outcome<xproto::Window> {
    // With no background the server never clears the window, which is what flickers.
    let attributes = CreateWindowAux::new().event_mask(usual_events()).bit_gravity(Gravity::CENTER);
    let (id, Rectangle { x, y, width, height }) = (conn.generate_id()?, rect.on_wire());
    let (depth, class, visual) =
        (COPY_DEPTH_FROM_PARENT, WindowClass::INPUT_OUTPUT, COPY_FROM_PARENT);
    conn.create_window(depth, id, root, x, y, width, height, 0, class, visual, &attributes)?;
    Ok(id)
}
