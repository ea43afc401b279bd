//! The window, and all that its owner can ask of it. `events` has what comes back.

mod activity;
mod events;
mod focus;
mod manager;
mod placement;
mod sizing;

pub use manager::Identity;
pub use placement::{Geometry, Placement};
pub use sizing::Zoom;

use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    self, ChangeWindowAttributesAux, ConnectionExt, CreateWindowAux, EventMask, Gravity, Rectangle,
    WindowClass,
};
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT};

use crate::clipboard::Clipboard;
use crate::connection::Conn;
use crate::desktop::{Desktop, DesktopWatch};
use crate::error::Outcome;
use crate::keyboard::WindowKeyboard;
use crate::link::Link;
use crate::paint::ScenePainter;
use crate::server::ConnectedServer;
use crate::{Bitmap, Error, Rect, Scale, Scaling, Scene, Size, Sprites};
use activity::Activity;
use focus::Focus;
use manager::WmStateWatch;
use sizing::Sizing;

/// Frames are skipped while the server is this far behind, so that no backlog builds.
const MOST_LAG: Duration = Duration::from_millis(100);

/// A window that shows scenes of one size, enlarged as its [`Scaling`] says, centred.
///
/// It never sleeps while it is open. Its owner polls it for reading, and then takes its [`Window::events`].
pub struct Window {
    id: xproto::Window,
    link: Link,
    desktop: Desktop,
    desktop_watch: DesktopWatch,
    wm_state: WmStateWatch,
    keyboard: WindowKeyboard,
    painter: ScenePainter,
    clipboard: Clipboard,
    sizing: Sizing,
    focus: Focus,
    activity: Activity,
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
        let ConnectedServer { link, desktop, keyboard, technique } =
            ConnectedServer::connect(placement.display.as_deref())?;
        let side = |length: i32| length.clamp(1, Bitmap::LONGEST_SIDE);
        let natural = Size::new(side(natural.width), side(natural.height));

        let conn = &link.conn;
        let id = link.conn.generate_id()?;
        let (sizing, place) = Sizing::new(&desktop, id, natural, placement);
        create(conn, id, desktop.root, place.rect)?;
        identity.declare(conn, &desktop, id, placement.iconic)?;
        sizing.declare(conn, &desktop, place)?;
        let painter = ScenePainter::new(conn, technique, id, natural, sprites)?;
        conn.map_window(id)?;
        let monitor_changes =
            ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY);
        conn.change_window_attributes(desktop.root, &monitor_changes)?;
        Ok(Self {
            id,
            link,
            desktop,
            desktop_watch: DesktopWatch::default(),
            wm_state: WmStateWatch::default(),
            keyboard,
            painter,
            clipboard: Clipboard::new(id),
            sizing,
            focus: Focus::default(),
            activity: Activity::default(),
            is_in_view: false,
            follows_pointer: false,
            wants_show: true,
        })
    }

    /// Shows a scene. It costs nothing if that is on show already.
    ///
    /// While the server lags, the scene is skipped. [`Window::needs_showing`] says when it has
    /// caught up.
    pub fn show(&mut self, scene: Scene) -> Result<(), Error> {
        self.wants_show = self.lag() > MOST_LAG;
        if !self.wants_show {
            self.painter.paint(&mut self.link, scene, self.sizing.size())?;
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
        &mut self.painter.sprites
    }

    /// Whether [`Window::show`] has work to do even with the same scene: the window was exposed,
    /// it skipped a scene and the server has now caught up, or [`Window::keep_awake`] has run out.
    pub fn needs_showing(&self) -> bool {
        (self.wants_show || self.painter.is_exposed()) && self.lag() <= MOST_LAG
    }

    /// Sends what is due.
    pub fn flush(&mut self) -> Result<(), Error> {
        Ok(self.link.conn.flush()?)
    }

    /// Chooses how scenes are fitted to the window, from the next [`Window::show`] on. A server
    /// that cannot blend keeps to whole scales.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.painter.set_scaling(scaling);
    }

    /// While this is on, each [`Window::show`] asks to hear of the monitor's next refresh, which
    /// makes [`Window::needs_showing`] true. Turn it off whenever nothing moves.
    ///
    /// Returns whether refreshes come soon enough to draw by. They do not on a slow link, or from
    /// a server without the Present extension, so keep a clock of your own.
    pub fn follow_refreshes(&mut self, is_wanted: bool) -> bool {
        self.painter.refreshes.are_wanted = is_wanted;
        self.painter.refreshes.are_flowing()
    }

    /// The largest whole scale that fits the window when it is not fullscreen.
    pub fn scale(&self) -> Scale {
        self.sizing.scale()
    }

    /// Asks for the size of the next scale, unless the window is fullscreen. One that has outgrown
    /// its monitor grows no more.
    pub fn zoom(&mut self, zoom: Zoom) -> Result<(), Error> {
        self.sizing.zoom(&self.link.conn, &self.desktop, zoom)
    }

    /// Whether it fills its monitor. That changes a moment after it is asked for.
    pub fn is_fullscreen(&self) -> bool {
        self.sizing.is_fullscreen()
    }

    /// Asks to fill the monitor, or to stop filling it.
    pub fn toggle_fullscreen(&mut self) -> Result<(), Error> {
        self.sizing.queue_fullscreen_toggle();
        self.desktop_watch.doubt();
        self.ask_questions()
    }

    /// Whether keys come here. They do not while another client has grabbed the keyboard.
    pub fn has_focus(&self) -> bool {
        self.focus.is_ours()
    }

    /// Whether the pointer's motion is reported, and so wakes the program. At first it is not.
    pub fn follow_pointer(&mut self, follows: bool) -> Result<(), Error> {
        if self.follows_pointer != follows {
            self.follows_pointer = follows;
            let motion = if follows { EventMask::POINTER_MOTION } else { EventMask::NO_EVENT };
            let change = ChangeWindowAttributesAux::new().event_mask(usual_events() | motion);
            self.link.conn.change_window_attributes(self.id, &change)?;
        }
        Ok(())
    }

    /// Holds the screen saver off for a moment, however short its timeout.
    ///
    /// Call it with every [`Window::show`] for as long as that is wanted. It sends four bytes at
    /// most twice a second, and [`Window::needs_showing`] asks for the next call in time.
    pub fn keep_awake(&mut self) -> Result<(), Error> {
        self.activity.reset_screen_saver(&self.link.conn)
    }

    /// An untrusted client must leave the clipboard alone: whoever pasted would wait for ever.
    pub fn can_copy(&self) -> bool {
        self.desktop.takes_messages
    }

    /// Puts text on the clipboard, until something else is copied or the window goes.
    pub fn copy(&mut self, text: String) -> Result<(), Error> {
        if !self.can_copy() {
            return Ok(());
        }
        self.clipboard.copy(&self.link.conn, &self.desktop.atoms, text, self.activity.server_time())
    }

    /// Asks for the clipboard's text, unless it is on its way.
    /// [`Event::Pasted`](crate::Event::Pasted) always follows.
    pub fn paste(&mut self) -> Result<(), Error> {
        self.clipboard.paste(&self.link, &self.desktop.atoms, self.activity.server_time())
    }

    /// Takes the window away. Unlike dropping it, this leaves what was copied with the desktop's
    /// clipboard manager, for which it waits two seconds at most.
    pub fn close(mut self) -> Result<(), Error> {
        self.link.conn.unmap_window(self.id)?;
        self.clipboard.hand_over(&mut self.link, &self.desktop.atoms, self.activity.server_time())
    }

    /// Asks about whatever has gone stale. The fence's return shows that the answers are in.
    fn ask_questions(&mut self) -> Outcome {
        let asked_state = self.wm_state.ask(&self.link, &self.desktop, self.id)?;
        let asked_desktop = self.desktop_watch.ask(&self.link, &self.desktop, self.id)?;
        let asked_keymap = self.keyboard.refresh(&self.link)?;
        if asked_state || asked_desktop || asked_keymap {
            self.link.fence()?;
        }
        Ok(())
    }
}

/// The connection to the server, to be polled for reading.
impl AsFd for Window {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.link.conn.stream().as_fd()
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

fn create(conn: &Conn, id: xproto::Window, root: xproto::Window, rect: Rect) -> Outcome {
    // With no background the server never clears the window, which is what flickers.
    let attributes = CreateWindowAux::new().event_mask(usual_events()).bit_gravity(Gravity::CENTER);
    let Rectangle { x, y, width, height } = rect.on_wire();
    let depth = COPY_DEPTH_FROM_PARENT;
    let class = WindowClass::INPUT_OUTPUT;
    let visual = COPY_FROM_PARENT;
    conn.create_window(depth, id, root, x, y, width, height, 0, class, visual, &attributes)?;
    Ok(())
}
