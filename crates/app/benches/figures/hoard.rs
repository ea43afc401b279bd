//! What 10,000 past games and 10,000 saves cost.

use std::time::{Duration, Instant};

use xclassics_harness::{Process, wait_until};
use xclassics_screen::{Colour, Point, Rect};

use crate::row;
use crate::stage::{Stage, TT_X};

const COUNT: u32 = 10_000;
const PLAYER: &str = "keen";
const RUNS: usize = 7;

pub fn costs() {
    let stage = Stage::new();
    report("start with no stored games", "", start, &stage);

    store(&stage, "history", |number| format!("20260101-120000Z-{number:08x}"));
    report("start with 10,000 past games", "as with none", start, &stage);
    let unindexed = format!("{} ms", history(&stage).as_millis());
    row("tt-x: `--history` with 10,000, when the index has to be made", "", &unindexed);
    report("`--history` with 10,000", "under 200 ms", history, &stage);
    report("the page of 10,000 past games", "under 200 ms", page, &stage);

    store(&stage, "saves", |number| format!("00000000-{number:08x}"));
    report("start with those and 10,000 saves", "as with none", start, &stage);

    let stage = Stage::new();
    store(&stage, "saves", |number| format!("{number:08x}"));
    report("start with 10,000 saves whose names do not tell their kind", "", start, &stage);
}

/// Prints the median of several runs.
fn report(figure: &str, target: &str, time: fn(&Stage) -> Duration, stage: &Stage) {
    let mut times: Vec<Duration> = (0..RUNS).map(|_| time(stage)).collect();
    times.sort();
    row(&format!("tt-x: {figure}"), target, &format!("{} ms", times[RUNS / 2].as_millis()));
}

/// One player's games of 500 keys each.
fn store(stage: &Stage, folder: &str, name: impl Fn(u32) -> String) {
    let moves = ["left", "rotate", "right", "rotate"].iter().cycle();
    let keys: String =
        (1..=500).zip(moves).map(|(time, key)| format!("{time}00 {key}\n")).collect();
    for number in 1..=COUNT {
        let text = format!("tt-x replay 1\nseed {number}\nplayer {PLAYER}\n{keys}");
        stage
            .home
            .write(&format!(".local/share/xclassics/{folder}/tt-x-{}.replay", name(number)), text);
    }
}

/// The time to the first screen.
fn start(stage: &Stage) -> Duration {
    let is_blank = || {
        let corner = stage.desktop.part(Rect::new(0, 0, 64, 64));
        corner.pixels().iter().all(|&colour| Some(colour) == corner.pixel(Point::default()))
    };
    wait_until("the last window to go", is_blank);
    let mut command = stage.home.command(TT_X, "--scale 1 --geometry +0+0");
    let began = Instant::now();
    let _process = Process::start(command.env("DISPLAY", &stage.desktop.display));
    wait_until("the first screen", || !is_blank());
    began.elapsed()
}

/// From the key until the first row shows, in reverse.
fn page(stage: &Stage) -> Duration {
    let row = Rect::new(600, 7 * 16, 1, 1);
    let window = stage.open(TT_X, &format!("--scale 1 --geometry +0+0 --name {PLAYER}"));
    wait_until("the first screen", || window.part(row).pixels() == [Colour(0xffffff)]);
    let began = Instant::now();
    stage.desktop.tap("g");
    wait_until("the page", || window.part(row).pixels() == [Colour(0)]);
    began.elapsed()
}

fn history(stage: &Stage) -> Duration {
    let began = Instant::now();
    let listing = Process::run(&mut stage.home.command(TT_X, "--history")).cleanly();
    let time = began.elapsed();
    assert_eq!(listing.lines().count(), COUNT as usize);
    time
}
