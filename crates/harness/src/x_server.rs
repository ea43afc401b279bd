//! Starting an X server and a window manager, and connecting.

use std::fs::{self, Permissions};
use std::ops::Range;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

use x11rb::rust_connection::{DefaultStream, RustConnection};

use crate::{Home, Process, wait_for, wait_until};

const SOCKETS: &str = "/tmp/.X11-unix";
const SOCKETS_MODE: u32 = 0o1777;
const DISPLAYS: Range<u32> = 100..2000;
const MOST_ATTEMPTS: usize = 20;
pub(crate) const COOKIE_BYTES: usize = 16;
/// Where a server that asks for a cookie has it, in its home.
pub(crate) const AUTHORITY: &str = ".Xauthority";
const TWM_SETTINGS: &str = "RandomPlacement\nNoGrabServer\nUsePPosition \"on\"\n\
    TitleFont \"fixed\"\nResizeFont \"fixed\"\nMenuFont \"fixed\"\nIconFont \"fixed\"\n\
    IconManagerFont \"fixed\"\n";
const I3_SETTINGS: &str = "# i3 config file (v4)\nfont fixed\n";

/// A window manager.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manager {
    /// No window manager at all.
    #[default]
    None,
    /// A manager that follows EWMH.
    Openbox,
    /// A manager from before EWMH.
    Twm,
    /// A manager that tiles.
    I3,
    /// GNOME's manager. Only `.ci/release` installs it.
    Mutter,
    /// Xfce's manager, with its compositor. Only `.ci/release` installs it.
    Xfwm4,
}

impl Manager {
    /// Starts it on a display. Returns the processes that it consists of.
    pub(crate) fn start(self, home: &Home, display: &str) -> Vec<Process> {
        let (program, arguments, settings) = match self {
            Self::None => return Vec::new(),
            Self::Openbox => ("openbox", "--sm-disable --startup /bin/true", ""),
            Self::Twm => ("twm", "-f settings", TWM_SETTINGS),
            Self::I3 => ("i3", "-c settings", I3_SETTINGS),
            Self::Mutter => ("mutter", "--x11 --sm-disable", ""),
            Self::Xfwm4 => ("xfwm4", "--compositor=on --vblank=off --sm-client-disable", ""),
        };
        home.write("settings", settings);
        let mut command = home.command(program, arguments);
        command.env("DISPLAY", display);
        let needs_bus = [Self::Mutter, Self::Xfwm4].contains(&self);
        let bus = needs_bus.then(|| start_bus(home, &mut command));
        [Process::start(&mut command)].into_iter().chain(bus).collect()
    }
}

/// Starts a session bus for `user`, and keeps that from the machine's own.
pub fn start_bus(home: &Home, user: &mut Command) -> Process {
    let address = format!("unix:path={}", home.path("bus").display());
    let arguments = format!("--session --nofork --print-address --address={address}");
    let bus = Process::start(&mut home.command("dbus-daemon", &arguments));
    wait_until("the session bus", || bus.stdout().ends_with('\n'));
    user.env("XDG_RUNTIME_DIR", home.path("")).env("DBUS_SESSION_BUS_ADDRESS", address);
    user.env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:").env("GSETTINGS_BACKEND", "memory");
    user.env("NO_AT_BRIDGE", "1");
    bus
}

/// Of two servers that make this folder at once, one would go on without a socket in it.
fn make_sockets_folder() {
    fs::create_dir_all(SOCKETS).unwrap();
    // This fails if the folder is another account's, which has then done this.
    let _ = fs::set_permissions(SOCKETS, Permissions::from_mode(SOCKETS_MODE));
}

/// Xvfb on a number that this process has not used, unless that is taken. Left to choose, it would
/// take the number of one that is just ending, and which then removes its socket.
pub(crate) fn start_xvfb(home: &Home, options: &str) -> (Process, String) {
    static STARTED: AtomicU32 = AtomicU32::new(0);
    make_sockets_folder();
    let mut cause = String::new();
    for _ in 0..MOST_ATTEMPTS {
        let turn = std::process::id().wrapping_mul(211) + STARTED.fetch_add(1, Ordering::Relaxed);
        let display = format!(":{}", DISPLAYS.start + turn % DISPLAYS.len() as u32);
        let arguments = format!("{display} -displayfd 1 -noreset -nolisten tcp {options}");
        let mut server = Process::start(&mut home.command("Xvfb", &arguments));
        wait_until("Xvfb to start", || server.stdout().ends_with('\n') || !server.is_running());
        if server.is_running() {
            return (server, display);
        }
        cause = server.stderr();
    }
    panic!("Xvfb failed: {cause}")
}

/// Mutter on Wayland, and the display that it picks for Xwayland.
pub(crate) fn start_mutter(home: &Home, command: &mut Command) -> (Process, String) {
    make_sockets_folder();
    let mut server = Process::start(command);
    let display = wait_for("mutter to start", || {
        assert!(server.is_running(), "mutter ended: {}", server.stderr());
        let log = server.stderr();
        // By this line, it has written the cookie.
        let (before, _) = log.split_once("Using Wayland display name")?;
        Some(before.split_once("Using public X11 display ")?.1.split_once(',')?.0.to_owned())
    });
    let mut files = fs::read_dir(home.path("")).unwrap().map(|entry| entry.unwrap().path());
    let authority = files.find(|path| path.to_string_lossy().contains("Xwaylandauth")).unwrap();
    fs::copy(authority, home.path(AUTHORITY)).unwrap();
    (server, display)
}

/// Connects to a local display, with the cookie in `home` if there is one.
pub(crate) fn connect(display: &str, home: &Home) -> RustConnection {
    let socket = UnixStream::connect(socket_of(display)).unwrap();
    let (stream, _) = DefaultStream::from_unix_stream(socket).unwrap();
    let (method, cookie) = match fs::read(home.path(AUTHORITY)) {
        Ok(file) => (b"MIT-MAGIC-COOKIE-1".to_vec(), file[file.len() - COOKIE_BYTES..].to_vec()),
        Err(_) => Default::default(),
    };
    RustConnection::connect_to_stream_with_auth_info(stream, 0, method, cookie).unwrap()
}

/// The socket of a local display, such as `:7`.
pub(crate) fn socket_of(display: &str) -> String {
    format!("{SOCKETS}/X{}", &display[1..])
}
