//! An X server of one's own.

use std::cell::RefCell;
use std::process::Command;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, MapState,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;
use xclassics_screen::{Rect, Size};

use crate::manager::{Session, start_bus};
use crate::server::{AUTHORITY, connect, start_mutter, start_xvfb};
use crate::{Home, Image, Manager, Process, Window, WindowId, wait_for, wait_until};

/// An X server, with a window manager or without.
pub struct Desktop {
    /// A connection of the harness's own.
    pub conn: RustConnection,
    /// The root window.
    pub root: WindowId,
    /// The value for `DISPLAY`.
    pub display: String,
    pub(crate) session: RefCell<Session>,
    /// Xvfb itself, or the Wayland compositor.
    pub server: Process,
    /// The compositor needs it to the end.
    _bus: Option<Process>,
    pub(crate) home: Home,
}

impl Desktop {
    /// The size of the screen, unless another is asked for.
    pub const SIZE: Size = Size::new(1400, 1100);

    /// One of the usual size and depth.
    pub fn new(manager: Manager) -> Self {
        Self::with_screen(manager, Self::SIZE, 24)
    }

    /// One of any size and depth.
    pub fn with_screen(kind: Manager, size: Size, depth: u8) -> Self {
        Self::start(kind, &format!("-screen 0 {}x{}x{depth}", size.width, size.height))
    }

    /// One of the usual size with no manager, and with more of Xvfb's options.
    pub fn with_options(options: &str) -> Self {
        let Size { width, height } = Self::SIZE;
        Self::start(Manager::None, &format!("-screen 0 {width}x{height}x24 {options}"))
    }

    /// One of the usual size: Xwayland, under a mutter with no monitor. Only `.ci/run` installs those.
    pub fn on_wayland() -> Self {
        let (home, Size { width, height }) = (Home::default(), Self::SIZE);
        let options =
            format!("--wayland --headless --virtual-monitor {width}x{height} --sm-disable");
        let mut command = home.command("mutter", &options);
        let bus = start_bus(&home, &mut command);
        let desktop = Self::on(start_mutter(&home, &mut command), Some(bus), home);
        desktop.wait_for_manager();
        desktop
    }

    fn start(kind: Manager, options: &str) -> Self {
        let home = Home::default();
        let desktop = Self::on(start_xvfb(&home, options), None, home);
        desktop.replace_manager(kind);
        desktop
    }

    fn on((server, display): (Process, String), bus: Option<Process>, home: Home) -> Self {
        let conn = connect(&display, &home);
        let root = conn.setup().roots[0].root;
        Self { conn, root, display, session: RefCell::default(), server, _bus: bus, home }
    }

    pub(crate) fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.home.command(program, arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    /// Runs a tool such as `setxkbmap` on this display, to its successful end.
    pub fn run(&self, program: &str, arguments: &str) {
        let ended = Process::run(&mut self.command(program, arguments));
        assert!(ended.status.success(), "{ended:?}");
    }

    /// Starts a program on this display, and waits until its window takes keys.
    pub fn launch(&self, command: &mut Command) -> Window<'_> {
        let authority = Some(self.home.path(AUTHORITY)).filter(|path| path.exists());
        command.env("DISPLAY", &self.display).envs(authority.map(|path| ("XAUTHORITY", path)));
        self.window_of(Process::start(command))
    }

    /// Waits until the window of a program that has been started takes keys.
    pub fn window_of(&self, mut process: Process) -> Window<'_> {
        let id = wait_for("a window", || {
            assert!(process.is_running(), "it ended: {}", process.stderr());
            self.window_id_of(process.id())
        });
        let window = Window { desktop: self, id, process };
        if self.session.borrow().kind == Manager::Twm {
            self.focus(id);
        }
        self.wait_for_focus(id);
        window
    }

    /// The window of a process, once it is on show.
    pub fn window_id_of(&self, process: u32) -> Option<WindowId> {
        self.find(self.root, process).filter(|&id| self.is_viewable(id))
    }

    fn find(&self, under: WindowId, process: u32) -> Option<WindowId> {
        if self.words(under, "_NET_WM_PID") == [process] {
            return Some(under);
        }
        let children = self.conn.query_tree(under).unwrap().reply().ok()?.children;
        children.into_iter().find_map(|child| self.find(child, process))
    }

    /// Whether a window and all its parents are mapped.
    pub fn is_viewable(&self, window: WindowId) -> bool {
        let attributes = self.conn.get_window_attributes(window).unwrap().reply();
        attributes.is_ok_and(|it| it.map_state == MapState::VIEWABLE)
    }

    /// Shows a plain window at the top left.
    pub fn open_plain_window(&self, size: Size) -> WindowId {
        let (id, blue) =
            (self.conn.generate_id().unwrap(), CreateWindowAux::new().background_pixel(0x80));
        let (width, height, class) =
            (size.width as u16, size.height as u16, WindowClass::INPUT_OUTPUT);
        self.conn.create_window(0, id, self.root, 0, 0, width, height, 0, class, 0, &blue).unwrap();
        // Asking again covers a request that a window manager dropped while it was starting.
        wait_until("a plain window", || {
            self.conn.map_window(id).unwrap();
            self.is_viewable(id)
        });
        id
    }

    /// What a part of the screen shows.
    pub fn part(&self, rect: Rect) -> Image {
        Image::read(self, self.root, rect).unwrap_or_default()
    }

    /// The atom with a name.
    pub fn atom(&self, name: &str) -> Atom {
        self.conn.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    /// The bytes of a property, or none if it or the window is missing.
    pub fn property(&self, window: WindowId, name: &str) -> Vec<u8> {
        let asked =
            self.conn.get_property(false, window, self.atom(name), AtomEnum::ANY, 0, 1 << 16);
        asked.unwrap().reply().map(|reply| reply.value).unwrap_or_default()
    }

    /// The numbers or atoms of a property.
    pub fn words(&self, window: WindowId, name: &str) -> Vec<u32> {
        self.property(window, name).as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect()
    }

    /// Asks something of the window manager, as a panel would.
    pub fn ask_manager(&self, window: WindowId, request: &str, data: [u32; 5]) {
        let message = ClientMessageEvent::new(32, window, self.atom(request), data);
        let listeners = EventMask::SUBSTRUCTURE_NOTIFY | EventMask::SUBSTRUCTURE_REDIRECT;
        self.conn.send_event(false, self.root, listeners, message).unwrap().check().unwrap();
    }
}
