//! A 4K screen, a game on it, and somebody to play it.

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use xclassics_harness::{Desktop, Home, Line, Manager, Process, Window, Wire};
use xclassics_screen::Size;

pub const XCHOMP: &str = env!("CARGO_BIN_EXE_xchomp");
pub const TT_X: &str = env!("CARGO_BIN_EXE_tt-x");
pub const SAFE_MAZE: &str = include_str!("../../../../tests/mazes/safe.txt");
/// On the safe maze five figures move, as in any game, and nobody is ever caught.
pub const ENDLESS: &str = "--mazes safe --seed 1";
pub const MEMORY_TARGET: &str = "under 12 MB";
/// The time from the first key until both games are in play, with time to spare.
const OPENING: Duration = Duration::from_millis(4700);
const BETWEEN_KEYS: Duration = Duration::from_millis(200);

pub struct Stage {
    pub desktop: Desktop,
    pub home: Home,
}

impl Stage {
    pub fn new() -> Self {
        Self::on(Desktop::with_screen(Manager::None, Size::new(3840, 2200), 24))
    }

    /// A stage whose monitor refreshes so many times a second, and not 60.
    pub fn at_rate(hertz: u32) -> Self {
        Self::on(Desktop::with_options(&format!("-fakescreenfps {hertz}")))
    }

    pub fn on(desktop: Desktop) -> Self {
        let home = Home::default();
        home.write("safe", SAFE_MAZE);
        Self { desktop, home }
    }

    pub fn open(&self, program: &str, arguments: &str) -> Window<'_> {
        self.desktop.launch(&mut self.home.command(program, arguments))
    }

    pub fn open_through(&self, line: Line, program: &str, arguments: &str) -> (Window<'_>, Wire) {
        let wire = Wire::to(&self.desktop.display, line);
        (self.open(program, &format!("{arguments} --display {}", wire.display())), wire)
    }

    pub fn begin(&self) {
        self.desktop.tap("x");
        sleep(OPENING);
    }

    /// Presses one of `keys` at random, five times a second.
    pub fn play(&self, keys: &[&str], seconds: u64) {
        let mut random = StdRng::seed_from_u64(1);
        let began = Instant::now();
        while began.elapsed().as_secs() < seconds {
            self.desktop.tap(keys.choose(&mut random).unwrap());
            sleep(BETWEEN_KEYS);
        }
    }
}

pub const ARROWS: [&str; 4] = ["Left", "Right", "Up", "Down"];
pub const MOVES: [&str; 3] = ["Left", "Right", "Up"];

/// A number from `/proc/PID/status`.
fn status(text: &str, field: &str) -> u64 {
    let line = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
    line.unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

pub fn megabytes(process_id: u32, field: &str) -> f64 {
    let text = fs::read_to_string(format!("/proc/{process_id}/status")).unwrap();
    status(&text, field) as f64 * 1024.0 / 1e6
}

/// The sum of a figure over all the threads of a process.
fn over_threads(process_id: u32, file: &str, figure: impl Fn(&str) -> u64) -> u64 {
    let threads = fs::read_dir(format!("/proc/{process_id}/task")).unwrap();
    threads
        .map(|thread| figure(&fs::read_to_string(thread.unwrap().path().join(file)).unwrap()))
        .sum()
}

pub fn wake_ups(process_id: u32) -> u64 {
    over_threads(process_id, "status", |it| status(it, "voluntary_ctxt_switches"))
}

/// The time on a core, from the text of a thread's `schedstat`.
pub fn busy_nanoseconds(schedstat: &str) -> u64 {
    schedstat.split(' ').next().unwrap().parse().unwrap()
}

pub fn busy_seconds(process: &Process) -> f64 {
    over_threads(process.id(), "schedstat", busy_nanoseconds) as f64 / 1e9
}
