//! Window managers.

use std::process::Command;

use x11rb::protocol::xproto::{ConnectionExt, EventMask};
use xclassics_screen::Size;

use crate::{Desktop, Home, Process, wait_until};

const TWM_SETTINGS: &str = "RandomPlacement\nNoGrabServer\nUsePPosition \"on\"\n\
    TitleFont \"fixed\"\nResizeFont \"fixed\"\nMenuFont \"fixed\"\nIconFont \"fixed\"\n\
    IconManagerFont \"fixed\"\n";
const I3_SETTINGS: &str = "# i3 config file (v4)\nfont fixed\n";

/// A window manager.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manager {
    /// None at all.
    #[default]
    None,
    /// One that follows EWMH.
    Openbox,
    /// One from before EWMH.
    Twm,
    /// One that tiles.
    I3,
    /// GNOME's. Only `.ci/run` installs it.
    Mutter,
    /// Xfce's, with its compositor. Only `.ci/run` installs it.
    Xfwm4,
}

/// A window manager that is running.
#[derive(Default)]
pub(crate) struct Session {
    pub(crate) kind: Manager,
    _processes: Vec<Process>,
}

impl Desktop {
    /// Ends the window manager, if there is one, and starts another.
    pub fn replace_manager(&self, kind: Manager) {
        drop(self.session.take());
        wait_until("the window manager to go", || !self.is_managed());
        let (program, arguments, settings) = match kind {
            Manager::None => return,
            Manager::Openbox => ("openbox", "--sm-disable --startup /bin/true", ""),
            Manager::Twm => ("twm", "-f settings", TWM_SETTINGS),
            Manager::I3 => ("i3", "-c settings", I3_SETTINGS),
            Manager::Mutter => ("mutter", "--x11 --sm-disable", ""),
            Manager::Xfwm4 => ("xfwm4", "--compositor=on --vblank=off --sm-client-disable", ""),
        };
        self.home.write("settings", settings);
        let mut command = self.command(program, arguments);
        let needs_bus = [Manager::Mutter, Manager::Xfwm4].contains(&kind);
        let bus = needs_bus.then(|| start_bus(&self.home, &mut command));
        let processes = [Process::start(&mut command)].into_iter().chain(bus).collect();
        self.session.replace(Session { kind, _processes: processes });
        self.wait_for_manager();
    }

    pub(crate) fn wait_for_manager(&self) {
        wait_until("the window manager to take over", || self.is_managed());
        // It is ready once it has dealt with a window.
        let probe = self.open_plain_window(Size::new(1, 1));
        let is_listed = || self.words(self.root, "_NET_CLIENT_LIST").contains(&probe);
        // xfwm4 would take the focus from the next window, if that came while this one is going.
        if self.session.borrow().kind == Manager::Xfwm4 {
            self.wait_for_focus(probe);
        }
        self.conn.destroy_window(probe).unwrap().check().unwrap();
        wait_until("the window manager to forget a window", || !is_listed());
    }

    fn is_managed(&self) -> bool {
        let root = self.conn.get_window_attributes(self.root).unwrap().reply().unwrap();
        root.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT)
    }
}

/// Starts a session bus for `user`, and keeps that from the machine's own.
pub(crate) fn start_bus(home: &Home, user: &mut Command) -> Process {
    let address = format!("unix:path={}", home.path("bus").display());
    let arguments = format!("--session --nofork --print-address --address={address}");
    let bus = Process::start(&mut home.command("dbus-daemon", &arguments));
    wait_until("the session bus", || bus.stdout().ends_with('\n'));
    user.env("XDG_RUNTIME_DIR", home.path("")).env("DBUS_SESSION_BUS_ADDRESS", address);
    user.env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:").env("GSETTINGS_BACKEND", "memory");
    user.env("NO_AT_BRIDGE", "1");
    bus
}
