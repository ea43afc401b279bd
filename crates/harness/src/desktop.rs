//! An X server of one's own: its window manager, windows, monitors and clipboard.

use std::cell::RefCell;
use std::process::Command;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo};
use x11rb::protocol::screensaver::ConnectionExt as _;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, InputFocus,
    MapState, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};
use xclassics_screen::{Rect, Size};

use crate::x_server::{connect, start_bus, start_mutter, start_xvfb};
use crate::{Home, Image, Manager, Process, wait_until};

/// The server's number for a window.
pub type WindowId = u32;

/// A window manager that is running.
#[derive(Default)]
struct RunningManager {
    kind: Manager,
    _processes: Vec<Process>,
}

/// An X server, with a window manager or without.
pub struct Desktop {
    /// A connection of the harness's own.
    pub conn: RustConnection,
    /// The root window.
    pub root: WindowId,
    /// The value for `DISPLAY`.
    pub display: String,
    manager: RefCell<RunningManager>,
    /// Xvfb itself, or the Wayland compositor.
    pub server: Process,
    /// The compositor needs it to the end.
    _bus: Option<Process>,
    pub(crate) home: Home,
}

impl Desktop {
    /// The size of the screen, unless another is asked for.
    pub const SIZE: Size = Size::new(1400, 1100);

    /// A desktop of the usual size and depth.
    pub fn new(manager: Manager) -> Self {
        Self::with_screen(manager, Self::SIZE, 24)
    }

    /// A desktop of any size and depth.
    pub fn with_screen(kind: Manager, size: Size, depth: u8) -> Self {
        Self::start(kind, &format!("-screen 0 {}x{}x{depth}", size.width, size.height))
    }

    /// A desktop of the usual size with no manager, and with more of Xvfb's options.
    pub fn with_options(options: &str) -> Self {
        let Size { width, height } = Self::SIZE;
        Self::start(Manager::None, &format!("-screen 0 {width}x{height}x24 {options}"))
    }

    /// A desktop of the usual size: Xwayland, under a mutter with no monitor.
    /// Only `.ci/release` installs those.
    pub fn on_wayland() -> Self {
        let home = Home::default();
        let Size { width, height } = Self::SIZE;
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
        Self { conn, root, display, manager: RefCell::default(), server, _bus: bus, home }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.home.command(program, arguments);
        command.env("DISPLAY", &self.display);
        command
    }

    /// Runs a tool such as `setxkbmap` on this display, to its successful end.
    pub fn run(&self, program: &str, arguments: &str) {
        let ended = Process::run(&mut self.command(program, arguments));
        assert!(ended.status.success(), "{ended:?}");
    }

    /// The window of a process, once it is on show.
    pub fn window_id_of(&self, process: u32) -> Option<WindowId> {
        self.any_window_id_of(process).filter(|&id| self.is_viewable(id))
    }

    /// The window of a process, on show or not.
    pub fn any_window_id_of(&self, process: u32) -> Option<WindowId> {
        self.find(self.root, process)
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
        let id = self.conn.generate_id().unwrap();
        let blue = CreateWindowAux::new().background_pixel(0x80);
        let width = size.width as u16;
        let height = size.height as u16;
        let class = WindowClass::INPUT_OUTPUT;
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
        Image::read(&self.conn, self.root, rect).unwrap_or_default()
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

    /// Gives a window the keyboard.
    pub fn focus(&self, window: WindowId) {
        self.conn
            .set_input_focus(InputFocus::PARENT, window, CURRENT_TIME)
            .unwrap()
            .check()
            .unwrap();
    }

    /// Waits until a window has the keyboard.
    pub fn wait_for_focus(&self, window: WindowId) {
        wait_until("the focus", || {
            self.conn.get_input_focus().unwrap().reply().unwrap().focus == window
        });
    }

    pub(crate) fn manager(&self) -> Manager {
        self.manager.borrow().kind
    }

    /// Ends the window manager, if there is one, and starts another.
    pub fn replace_manager(&self, kind: Manager) {
        drop(self.manager.take());
        wait_until("the window manager to go", || !self.is_managed());
        if kind != Manager::None {
            let processes = kind.start(&self.home, &self.display);
            self.manager.replace(RunningManager { kind, _processes: processes });
            self.wait_for_manager();
        }
    }

    fn wait_for_manager(&self) {
        wait_until("the window manager to take over", || self.is_managed());
        // The manager is ready once it has dealt with a window.
        let probe = self.open_plain_window(Size::new(1, 1));
        let is_listed = || self.words(self.root, "_NET_CLIENT_LIST").contains(&probe);
        // xfwm4 would take the focus from the next window, if that came while this one is going.
        if self.manager() == Manager::Xfwm4 {
            self.wait_for_focus(probe);
        }
        self.conn.destroy_window(probe).unwrap().check().unwrap();
        wait_until("the window manager to forget a window", || !is_listed());
    }

    fn is_managed(&self) -> bool {
        let root = self.conn.get_window_attributes(self.root).unwrap().reply().unwrap();
        root.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT)
    }

    /// Shares the screen out among monitors, in place of those that there were.
    pub fn set_monitors(&self, rects: &[Rect]) {
        let conn = &self.conn;
        let root = self.root;
        let old = conn.randr_get_monitors(root, false).unwrap().reply().unwrap().monitors;
        for monitor in old.iter().filter(|monitor| !monitor.automatic) {
            conn.randr_delete_monitor(root, monitor.name).unwrap();
        }
        // An output that belongs to no monitor would be one itself.
        let mut outputs = conn.randr_get_screen_resources(root).unwrap().reply().unwrap().outputs;
        for (index, rect) in rects.iter().enumerate() {
            let monitor = MonitorInfo {
                name: self.atom(&format!("monitor-{index}")),
                x: rect.x as i16,
                y: rect.y as i16,
                width: rect.width as u16,
                height: rect.height as u16,
                outputs: std::mem::take(&mut outputs),
                ..MonitorInfo::default()
            };
            conn.randr_set_monitor(root, monitor).unwrap().check().unwrap();
        }
    }

    /// How long the screen saver takes the user to have been away.
    pub fn idle_time(&self) -> Duration {
        let info = self.conn.screensaver_query_info(self.root).unwrap().reply().unwrap();
        Duration::from_millis(info.ms_since_user_input.into())
    }

    /// Puts text on the clipboard, for as long as the process that it returns is kept. That is
    /// xclip, which shares no code with the games.
    #[must_use]
    pub fn copy(&self, text: impl AsRef<[u8]>) -> Process {
        let before = self.clipboard_owner();
        self.home.write("copied", text);
        let owner =
            Process::start(&mut self.command("xclip", "-quiet -selection clipboard copied"));
        wait_until("xclip to take the clipboard", || {
            ![before, NONE].contains(&self.clipboard_owner())
        });
        owner
    }

    /// The clipboard's text, once it has an owner.
    pub fn pasted(&self) -> String {
        self.start_pasting("UTF8_STRING").wait().cleanly()
    }

    /// A process that prints the clipboard in one of its forms, once it has an owner.
    pub fn start_pasting(&self, target: &str) -> Process {
        wait_until("something to be copied", || self.clipboard_owner() != NONE);
        Process::start(
            &mut self.command("xclip", &format!("-out -selection clipboard -target {target}")),
        )
    }

    /// The window that has the clipboard, or 0.
    pub fn clipboard_owner(&self) -> WindowId {
        self.conn.get_selection_owner(self.atom("CLIPBOARD")).unwrap().reply().unwrap().owner
    }
}
