//! A program's window.

use std::process::Command;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask,
};
use x11rb::wrapper::ConnectionExt as _;
use xclassics_screen::{Point, Rect, Size};

use crate::x_server::{AUTHORITY, connect};
use crate::{Button, Desktop, Ended, Image, Manager, Process, WindowId, wait_for, wait_until};

/// A running program and its window.
pub struct Window<'a> {
    /// Where it is.
    pub desktop: &'a Desktop,
    /// Its number.
    pub id: WindowId,
    /// The program.
    pub process: Process,
}

impl Desktop {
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
        if self.manager() == Manager::Twm {
            self.focus(id);
        }
        self.wait_for_focus(id);
        window
    }
}

impl Window<'_> {
    /// Its place on the screen, without any frame.
    pub fn rect(&self) -> Rect {
        let conn = &self.desktop.conn;
        let root = self.desktop.root;
        let size = conn.get_geometry(self.id).unwrap().reply().expect("the window has gone");
        let corner = conn.translate_coordinates(self.id, root, 0, 0).unwrap().reply().unwrap();
        Rect::new(corner.dst_x.into(), corner.dst_y.into(), size.width.into(), size.height.into())
    }

    /// What it shows, or nothing while it is unmapped or not wholly on the screen.
    pub fn image(&self) -> Image {
        self.part(self.rect().size().at(Point::default()))
    }

    /// A part of what it shows.
    pub fn part(&self, rect: Rect) -> Image {
        Image::read(&self.desktop.conn, self.id, rect).unwrap_or_default()
    }

    /// Waits until it shows something, and returns that. A failure leaves the picture in a file.
    #[track_caller]
    pub fn wait_to_show(&self, what: &str, shows: impl Fn(&Image) -> bool) -> Image {
        let mut evidence = Evidence(Image::default());
        wait_for(what, || {
            evidence.0 = self.image();
            shows(&evidence.0).then(|| evidence.0.clone())
        })
    }

    /// Imposes a size, as a window manager might.
    pub fn resize(&self, size: Size) {
        let change = ConfigureWindowAux::new().width(size.width as u32).height(size.height as u32);
        self.desktop.conn.configure_window(self.id, &change).unwrap().check().unwrap();
    }

    /// Sends it one of the messages of WM_PROTOCOLS.
    pub fn send_protocol(&self, name: &str) {
        let data = [self.desktop.atom(name), 0, self.id, 0, 0];
        let message = ClientMessageEvent::new(32, self.id, self.desktop.atom("WM_PROTOCOLS"), data);
        self.desktop
            .conn
            .send_event(false, self.id, EventMask::NO_EVENT, message)
            .unwrap()
            .check()
            .unwrap();
    }

    /// Waits until it has handled all that has been sent to it so far.
    pub fn ping(&self) {
        self.desktop.conn.sync().unwrap();
        let listener = connect(&self.desktop.display, &self.desktop.home);
        let listen = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        listener.change_window_attributes(self.desktop.root, &listen).unwrap().check().unwrap();
        self.send_protocol("_NET_WM_PING");
        wait_until("the answer to a ping", || {
            let event = listener.poll_for_event().unwrap();
            matches!(event, Some(Event::ClientMessage(it)) if it.data.as_data32()[2] == self.id)
        });
    }

    /// Moves the pointer to one of its pixels.
    pub fn point_at(&self, pixel: Point) {
        self.desktop.move_pointer(self.rect().corner().moved(pixel.x, pixel.y));
    }

    /// Clicks one of its pixels.
    pub fn click(&self, pixel: Point) {
        self.point_at(pixel);
        self.ping();
        self.desktop.let_focus_settle();
        self.desktop.press(Button::Main);
    }

    /// Presses its close button, and waits for the program to end.
    #[track_caller]
    pub fn close(mut self) -> Ended {
        self.send_protocol("WM_DELETE_WINDOW");
        self.process.wait()
    }

    /// Taps the keys that should end the program, and waits for that.
    #[track_caller]
    pub fn quit_with(mut self, keys: &str) -> Ended {
        self.desktop.tap(keys);
        self.process.wait()
    }
}

struct Evidence(Image);

impl Drop for Evidence {
    fn drop(&mut self) {
        if std::thread::panicking() && self.0 != Image::default() {
            let test = std::thread::current().name().unwrap_or("main").replace("::", "-");
            let path = std::env::temp_dir().join(format!("xclassics-{test}.png"));
            self.0.save_png(&path);
            eprintln!("the window as last seen is in {}", path.display());
        }
    }
}
