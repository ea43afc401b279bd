//! A sound server of one's own, whose outputs lead nowhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::{Ear, Home, Process, wait_until};

const DEFAULT_SINK: &str = "null";
/// The longest cycle that PipeWire allows, in samples.
const LONG_CYCLE: u32 = 8192;
/// WirePlumber links streams and picks the default output, but looks for no hardware.
const PIPEWIRE_SETTINGS: [(&str, &str); 2] = [
    (
        ".config/wireplumber/main.lua.d/90-enable-all.lua",
        "load_module('metadata') device_defaults.enable() stream_defaults.enable()",
    ),
    (".config/wireplumber/bluetooth.lua.d/90-enable-all.lua", ""),
];

/// Which sound server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundSystem {
    /// PulseAudio.
    PulseAudio,
    /// PipeWire, with WirePlumber and its PulseAudio service.
    PipeWire,
}

impl SoundSystem {
    /// Both systems.
    pub const BOTH: [Self; 2] = [Self::PulseAudio, Self::PipeWire];
}

/// A real sound server. It touches no sound card and no message bus.
pub struct SoundServer {
    system: SoundSystem,
    /// The processes are ended in this order. The first is the one that programs talk to.
    processes: Vec<Process>,
    home: Home,
}

impl SoundServer {
    /// A server that is running.
    pub fn new(system: SoundSystem) -> Self {
        let mut server = Self { system, processes: Vec::new(), home: Home::default() };
        server.start();
        server
    }

    /// The value for a program's `XDG_RUNTIME_DIR`.
    pub fn runtime_folder(&self) -> PathBuf {
        self.home.path("run")
    }

    /// The value for a program's `PULSE_SERVER`.
    pub fn socket(&self) -> PathBuf {
        self.runtime_folder().join("pulse/native")
    }

    /// The process that programs talk to.
    pub fn process(&self) -> &Process {
        &self.processes[0]
    }

    /// Ends it.
    pub fn stop(&mut self) {
        self.processes.clear();
    }

    /// Starts it again, with an empty memory, and waits until it has its output.
    pub fn start(&mut self) {
        let _ = fs::remove_dir_all(self.runtime_folder());
        rustix::fs::mkdir(self.runtime_folder(), rustix::fs::Mode::RWXU).unwrap();
        match self.system {
            SoundSystem::PulseAudio => {
                let options = "-n --daemonize=no --exit-idle-time=-1 --use-pid-file=no";
                let modules = "-L module-stream-restore -L module-native-protocol-unix";
                self.spawn("pulseaudio", &format!("{options} {modules}"));
            }
            SoundSystem::PipeWire => {
                for (file, text) in PIPEWIRE_SETTINGS {
                    self.home.write(file, text);
                }
                self.spawn("pipewire", "");
                wait_until("PipeWire to listen", || self.try_tool("pw-cli", "info 0").is_some());
                self.spawn("wireplumber", "");
                self.spawn("pipewire-pulse", "");
            }
        }
        wait_until("the sound server to listen", || self.try_tool("pactl", "info").is_some());
        self.add_sink(DEFAULT_SINK);
        // PipeWire refuses this until its session manager has started.
        let choice = format!("set-default-sink {DEFAULT_SINK}");
        wait_until("the choice of an output", || self.try_tool("pactl", &choice).is_some());
        let is_default = format!("Default Sink: {DEFAULT_SINK}");
        wait_until("the default output", || self.control("info").contains(&is_default));
    }

    /// Gives it another output.
    pub fn add_sink(&self, name: &str) {
        // Without `norewinds`, PulseAudio's recording starts two seconds late.
        let options = format!("sink_name={name} rate={} channels=1 norewinds=1", Ear::RATE);
        self.control(&format!("load-module module-null-sink {options}"));
        wait_until("the output", || self.control("list short sinks").contains(name));
    }

    /// Makes PipeWire work in long cycles. It drops the sound of a cycle that ends late, as short
    /// ones do on a busy machine. PulseAudio catches up instead.
    pub fn lengthen_cycles(&self) {
        if self.system == SoundSystem::PipeWire {
            let setting = format!("-n settings 0 clock.force-quantum {LONG_CYCLE}");
            self.try_tool("pw-metadata", &setting).expect("pw-metadata failed");
        }
    }

    /// Runs `pactl`, and returns what it printed.
    pub fn control(&self, arguments: &str) -> String {
        self.try_tool("pactl", arguments).unwrap_or_else(|| panic!("pactl {arguments} failed"))
    }

    /// Makes PulseAudio take clients with this cookie on a local port. Returns whether it could.
    pub fn listen_on(&self, port: u16, cookie: &Path) -> bool {
        let options = format!("listen=127.0.0.1 port={port} auth-cookie={}", cookie.display());
        self.try_tool("pactl", &format!("load-module module-native-protocol-tcp {options}"))
            .is_some()
    }

    /// Whether the program of this name is connected.
    pub fn has_client(&self, program: &str) -> bool {
        self.control("list clients").contains(&format!("application.name = \"{program}\""))
    }

    /// Waits until no stream is playing.
    #[track_caller]
    pub fn wait_for_silence(&self) {
        wait_until("no stream", || self.control("list short sink-inputs").is_empty());
    }

    /// Begins to play endless silence, as a program of this name that says it is a game.
    pub fn play_as_game(&self, program: &str) -> Process {
        let arguments = format!("--client-name={program} --property=media.role=game /dev/zero");
        Process::start(&mut self.command("pacat", &arguments))
    }

    /// Begins to record the default output.
    pub fn listen(&self, latency: Duration) -> Ear {
        self.listen_to(DEFAULT_SINK, latency)
    }

    /// Begins to record an output.
    pub fn listen_to(&self, sink: &str, latency: Duration) -> Ear {
        let arguments = format!(
            "-d {sink}.monitor --raw --format=s16le --rate={} --channels=1 --latency-msec={} {sink}",
            Ear::RATE,
            latency.as_millis()
        );
        self.home.write(sink, "");
        Ear::new(Process::start(&mut self.command("parec", &arguments)), &self.home.path(sink))
    }

    fn spawn(&mut self, program: &str, arguments: &str) {
        self.processes.insert(0, Process::start(&mut self.command(program, arguments)));
    }

    fn try_tool(&self, program: &str, arguments: &str) -> Option<String> {
        let ended = Process::run(&mut self.command(program, arguments));
        ended.status.success().then_some(ended.stdout)
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.home.command(program, arguments);
        command
            .env("XDG_RUNTIME_DIR", self.runtime_folder())
            .env("PULSE_SERVER", self.socket())
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
        command
    }
}
