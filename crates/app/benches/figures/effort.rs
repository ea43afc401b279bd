//! What one of xchomp's frames costs the client: instructions, and CPU beside other programs.

use std::env;
use std::fs;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, Rectangle};
use xclassics_harness::{Line, Process, wait_for};

use crate::row;
use crate::stage::{ARROWS, ENDLESS, Stage, XCHOMP, busy_nanoseconds, busy_seconds};

/// What `instructions` counts for xchomp 0.1.0, built by Rust 1.95 for x86-64.
const FIRST_RELEASE: u64 = 84_600;
/// Names another build of xchomp, whose instructions are counted instead, and whose CPU is compared.
const OTHER_BUILD: &str = "XCHOMP";
const FRAME: Duration = Duration::from_millis(25);
/// With its head, a request for so many rectangles is as long as a frame.
const RECTANGLES: usize = 31;
const TURNS: usize = 3;
const SECONDS_A_TURN: u64 = 4;

pub fn instructions() {
    let stage = Stage::new();
    let program = env::var(OTHER_BUILD).unwrap_or(XCHOMP.to_owned());
    let options = "--tool=callgrind --callgrind-out-file=counts --vgdb-prefix=vgdb";
    let arguments = format!("{options} {program} {ENDLESS} --scale 2");
    let (window, wire) = stage.open_through(Line::default(), "valgrind", &arguments);
    // Each dump has what was counted since the one before.
    let dump = || {
        let arguments = format!("--vgdb-prefix=vgdb --pid={} dump", window.process.id());
        assert!(Process::run(&mut stage.home.command("vgdb", &arguments)).status.success());
        wire.take_traffic().frames.len() as u64
    };
    stage.begin();
    stage.play(&ARROWS, 1);
    dump();
    stage.play(&ARROWS, 15);
    let frames = dump();
    let total: u64 = wait_for("the counts", || {
        let counts = fs::read_to_string(stage.home.path("counts.2")).ok()?;
        counts.lines().find_map(|line| line.strip_prefix("totals: ")?.parse().ok())
    });
    let target = format!("at most half of 0.1.0's {FIRST_RELEASE}");
    row("xchomp: instructions a plain frame", &target, &(total / frames).to_string());
}

/// The least that a frame can cost: wake, and send as many bytes. Returns its share of a core.
fn bare_client(display: &str, seconds: u64) -> f64 {
    let (conn, _) = x11rb::connect(Some(display)).unwrap();
    let target = conn.generate_id().unwrap();
    let pen = conn.generate_id().unwrap();
    conn.create_pixmap(24, target, conn.setup().roots[0].root, 16, 16).unwrap();
    conn.create_gc(pen, target, &CreateGCAux::new()).unwrap();
    let rectangles = [Rectangle { x: 0, y: 0, width: 16, height: 16 }; RECTANGLES];
    let busy = || busy_nanoseconds(&fs::read_to_string("/proc/thread-self/schedstat").unwrap());
    let before = busy();
    let began = Instant::now();
    for frame in (1..).take_while(|&frame| (FRAME * frame).as_secs() < seconds) {
        sleep((began + FRAME * frame).saturating_duration_since(Instant::now()));
        conn.poly_fill_rectangle(target, pen, &rectangles).unwrap();
        conn.flush().unwrap();
    }
    (busy() - before) as f64 / began.elapsed().as_nanos() as f64
}

/// The shares of a core of xchomp, and of a bare client in the same seconds.
fn side_by_side((program, option): (&str, &str)) -> [f64; 2] {
    let stage = Stage::new();
    let window = stage.open(program, &format!("{ENDLESS} --scale 2 {option}"));
    stage.begin();
    let display = &stage.desktop.display;
    thread::scope(|scope| {
        let bare = scope.spawn(|| bare_client(display, SECONDS_A_TURN));
        let before = busy_seconds(&window.process);
        let began = Instant::now();
        stage.play(&ARROWS, SECONDS_A_TURN);
        let busy = busy_seconds(&window.process) - before;
        [busy / began.elapsed().as_secs_f64(), bare.join().unwrap()]
    })
}

pub fn shares() {
    // The builds take turns, so that both meet the same noise.
    let other = env::var(OTHER_BUILD).ok();
    let runs =
        [(XCHOMP, ""), (XCHOMP, "--smooth")].into_iter().chain(other.as_deref().map(|it| (it, "")));
    let turns = [(); TURNS].map(|()| Vec::from_iter(runs.clone().map(side_by_side)));
    let mean = |mode: usize, who: usize| {
        100.0 * turns.iter().map(|turn| turn[mode][who]).sum::<f64>() / TURNS as f64
    };
    let plain = mean(0, 0);
    let bare = mean(0, 1);
    let smooth = mean(1, 0);
    row(
        "xchomp: client CPU, plain, beside a bare client that sends as much as often",
        "",
        &format!("{plain:.2}%, {bare:.2}%: {:.2} times", plain / bare),
    );
    row(
        "xchomp: client CPU, smooth at 60 Hz, against plain",
        "at most 1.8 times",
        &format!("{smooth:.2}%: {:.2} times", smooth / plain),
    );
    if other.is_some() {
        let measured = format!("{:.2}%: {:.2} times", mean(2, 0), plain / mean(2, 0));
        row("xchomp: the other build's client CPU, and ours against it", "at most 0.75", &measured);
    }
}
