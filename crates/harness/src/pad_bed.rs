//! Made-up input devices. umockdev answers a program's questions about them, and their events
//! come through a pseudo-terminal, whenever a test chooses.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write as _;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::termios::{self, OptionalActions};

use crate::{Home, Process, pseudo_terminal, wait_until};

/// A kind of event and a code, as Linux numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part(u16, u16);

const KEY: u16 = 1;
const AXIS: u16 = 3;

#[expect(missing_docs, reason = "each is named for what it is")]
impl Part {
    pub const SOUTH: Self = Self(KEY, 0x130);
    pub const EAST: Self = Self(KEY, 0x131);
    pub const START: Self = Self(KEY, 0x13b);
    pub const FIRST_BUTTON: Self = Self(KEY, 0x120);
    pub const LETTER_Q: Self = Self(KEY, 0x10);
    pub const STICK_X: Self = Self(AXIS, 0);
    pub const STICK_Y: Self = Self(AXIS, 1);
    pub const RIGHT_STICK_Y: Self = Self(AXIS, 5);
    pub const HAT_X: Self = Self(AXIS, 0x10);
    pub const HAT_Y: Self = Self(AXIS, 0x11);
    pub const PADDLES: [Self; 4] =
        [Self(KEY, 0x2c0), Self(KEY, 0x2c1), Self(KEY, 0x2c2), Self(KEY, 0x2c3)];

    /// A button of a [`Make::CountedPad`], from 0.
    pub const fn counted(number: u16) -> Self {
        Self(KEY, Self::SOUTH.1 + number)
    }
}

/// A make of device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Make {
    /// Named buttons, a hat, paddles, and a stick that runs from -100 to 100.
    Pad,
    /// A numbered button, and a d-pad that reports as the stick's axes.
    PlainPad,
    /// A keyboard that claims a pad's button too.
    Keyboard,
    /// Ten buttons that are counted off from the south button's code, a hat and two sticks.
    CountedPad,
    /// The virtual pad that repeats what a real one says.
    SteamsCopy,
    /// A pad that reports a keyboard too, as the Xbox Elite Series 2 does over Bluetooth.
    PadWithLetters,
}

impl Make {
    const ALL: [Self; 6] = [
        Self::Pad,
        Self::PlainPad,
        Self::Keyboard,
        Self::CountedPad,
        Self::SteamsCopy,
        Self::PadWithLetters,
    ];

    fn parts(self) -> Vec<Part> {
        use Part as P;
        let axes = [P::STICK_X, P::STICK_Y, P::HAT_X, P::HAT_Y];
        match self {
            Self::Pad | Self::SteamsCopy => {
                [&[P::SOUTH, P::EAST, P::START][..], &P::PADDLES, &axes].concat()
            }
            Self::PlainPad => vec![P::FIRST_BUTTON, P::STICK_X, P::STICK_Y],
            Self::Keyboard => vec![P::LETTER_Q, P::SOUTH],
            Self::PadWithLetters => [Self::Pad.parts(), vec![P::LETTER_Q]].concat(),
            Self::CountedPad => {
                (0..10).map(P::counted).chain(axes).chain([P::RIGHT_STICK_Y]).collect()
            }
        }
    }

    /// The bus, the vendor, the product and the version.
    fn identity(self) -> [u16; 4] {
        match self {
            Self::CountedPad => [3, 0x0f0d, 0x00c1, 1],
            Self::SteamsCopy => [3, 0x28de, 0x11ff, 1],
            _ => [3, 0x1234, self as u16, 1],
        }
    }

    fn name(self) -> String {
        format!("event{}", self as u8)
    }

    fn codes(self, kind: u16) -> impl Iterator<Item = u16> {
        self.parts().into_iter().filter(move |part| part.0 == kind).map(|part| part.1)
    }

    fn description(self) -> String {
        let name = self.name();
        let keys = self.capabilities(KEY);
        let axes = self.capabilities(AXIS);
        format!(
            "P: /devices/virtual/input/{name}\nN: input/{name}\n\
            E: DEVNAME=/dev/input/{name}\nE: SUBSYSTEM=input\n\
            A: device/capabilities/key={keys}\nA: device/capabilities/abs={axes}\n\n"
        )
    }

    /// Its codes of one kind, as the kernel lists them under `/sys`.
    fn capabilities(self, kind: u16) -> String {
        let word_bits = usize::BITS as u16;
        let last_word = self.codes(kind).max().unwrap_or(0) / word_bits;
        let mut words = vec![0_usize; usize::from(last_word) + 1];
        for code in self.codes(kind) {
            words[usize::from(code / word_bits)] |= 1 << (code % word_bits);
        }
        Vec::from_iter(words.iter().rev().map(|word| format!("{word:x}"))).join(" ")
    }

    /// umockdev's record of what it answers to each ioctl.
    fn answers(self) -> String {
        let set = |kind: u16, length: usize| {
            let mut bytes = vec![0; length];
            for code in self.codes(kind) {
                bytes[usize::from(code / 8)] |= 1 << (code % 8);
            }
            hexadecimal(bytes)
        };
        let mut text = format!("@DEV /dev/input/{}\nEVIOCGVERSION 0 01000100\n", self.name());
        writeln!(text, "EVIOCGBIT(1) 96 {}\nEVIOCGBIT(3) 8 {}", set(KEY, 96), set(AXIS, 8))
            .unwrap();
        let identity = self.identity().into_iter().flat_map(u16::to_ne_bytes);
        writeln!(text, "EVIOCGID 0 {}", hexadecimal(identity)).unwrap();
        for code in self.codes(AXIS) {
            let reach: i32 = if code < Part::HAT_X.1 { 100 } else { 1 };
            let state = [0, -reach, reach, 0, 0, 0].into_iter().flat_map(i32::to_ne_bytes);
            writeln!(text, "EVIOCGABS({code}) 0 {}", hexadecimal(state)).unwrap();
        }
        text
    }
}

fn hexadecimal(bytes: impl IntoIterator<Item = u8>) -> String {
    bytes.into_iter().map(|byte| format!("{byte:02X}")).collect()
}

/// A `/dev/input` with nothing plugged in.
pub struct PadBed {
    root: PathBuf,
    _umockdev: Process,
    _home: Home,
}

impl Default for PadBed {
    fn default() -> Self {
        let home = Home::default();
        home.write("devices", Make::ALL.map(Make::description).concat());
        let mut command = home.command("umockdev-run", "-d devices");
        for make in Make::ALL {
            home.write(&make.name(), make.answers());
            command.arg(format!("--ioctl=/dev/input/{0}={0}", make.name()));
        }
        // The programs under test are started apart, so that each is a child of the test.
        command.args(["--", "sh", "-c", "echo $UMOCKDEV_DIR; exec sleep infinity"]);
        let umockdev = Process::start(command.env("TMPDIR", home.path("")));
        wait_until("umockdev to start", || umockdev.stdout().ends_with('\n'));
        let root = PathBuf::from(umockdev.stdout().trim_end());
        fs::remove_dir_all(root.join("dev/input")).unwrap();
        fs::create_dir(root.join("dev/input")).unwrap();
        Self { root, _umockdev: umockdev, _home: home }
    }
}

impl PadBed {
    /// Makes a program see these devices and no others.
    pub fn surround<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("LD_PRELOAD", "libumockdev-preload.so.0").env("UMOCKDEV_DIR", &self.root)
    }

    /// Plugs in the one device of a make.
    pub fn plug(&self, make: Make) -> Device {
        let (line, far_end) = pseudo_terminal();
        let mut modes = termios::tcgetattr(&line).unwrap();
        modes.make_raw();
        termios::tcsetattr(&line, OptionalActions::Now, &modes).unwrap();
        let far_end = PathBuf::from(termios::ttyname(far_end, []).unwrap().into_string().unwrap());
        let node = self.root.join("dev/input").join(make.name());
        symlink(&far_end, &node).unwrap();
        Device { line, far_end, node }
    }
}

/// A device that is plugged in until it is dropped.
pub struct Device {
    line: File,
    far_end: PathBuf,
    node: PathBuf,
}

impl Device {
    /// Sends one report, in which these parts take these values.
    pub fn set(&self, changes: &[(Part, i32)]) {
        let end_of_report = (Part(0, 0), 0);
        let mut bytes = Vec::new();
        for &(Part(kind, code), value) in changes.iter().chain([&end_of_report]) {
            let time = [0; 2 * size_of::<usize>()];
            bytes.extend(
                [&time[..], &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()]
                    .concat(),
            );
        }
        (&self.line).write_all(&bytes).unwrap();
    }

    /// Moves a part to a value, and lets it go.
    pub fn flick(&self, part: Part, value: i32) {
        self.set(&[(part, value)]);
        self.set(&[(part, 0)]);
    }

    /// Presses a button, and lets it go.
    pub fn tap(&self, button: Part) {
        self.flick(button, 1);
    }

    /// Whether the process with this id has it open.
    pub fn is_open_in(&self, process: u32) -> bool {
        let files = fs::read_dir(Path::new("/proc").join(process.to_string()).join("fd"));
        files
            .unwrap()
            .flatten()
            .any(|it| fs::read_link(it.path()).is_ok_and(|to| to == self.far_end))
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.node);
    }
}
