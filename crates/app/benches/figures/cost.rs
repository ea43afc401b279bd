//! What the games cost the machine.

use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::protocol::xproto::ConnectionExt;
use xclassics_harness::{Home, Line, Process};

use crate::row;
use crate::stage::{
    ARROWS, ENDLESS, MEMORY_TARGET, MOVES, Stage, TT_X, XCHOMP, busy_seconds, megabytes, wake_ups,
};

const GAMES: [(&str, &str, &str, &[&str]); 2] =
    [("xchomp", XCHOMP, ENDLESS, &ARROWS), ("tt-x", TT_X, "-gN", &MOVES)];
const FRAMES_AN_HOUR: usize = 40 * 3600;

pub fn idle() {
    for (name, program, arguments, _) in GAMES {
        let stage = Stage::new();
        let (window, wire) = stage.open_through(Line::default(), program, arguments);
        let wakes = || wake_ups(window.process.id());
        let watch = || {
            sleep(Duration::from_millis(500));
            let before = wakes();
            wire.take_traffic();
            sleep(Duration::from_secs(3));
            format!("{}, {}", wakes() - before, wire.traffic().sent)
        };
        let first = watch();
        stage.desktop.tap("x x space");
        let paused = watch();
        stage.desktop.tap("x");
        stage.desktop.conn.unmap_window(window.id).unwrap().check().unwrap();
        let figure =
            format!("{name}: wake-ups and bytes in 3 s on the first screen; paused; hidden");
        row(&figure, "none", &[first, paused, watch()].join("; "));
    }
}

pub fn cpu() {
    for (name, program, arguments, keys) in GAMES {
        for (size, option) in [("1×", "--scale 1"), ("fullscreen", "--fullscreen")] {
            let stage = Stage::new();
            let window = stage.open(program, &format!("{arguments} --theme colour {option}"));
            stage.begin();
            let busy = || [&window.process, &stage.desktop.server].map(busy_seconds);
            let before = busy();
            let began = Instant::now();
            stage.play(keys, 10);
            let [client, server] =
                [0, 1].map(|it| 100.0 * (busy()[it] - before[it]) / began.elapsed().as_secs_f64());
            let peak = megabytes(window.process.id(), "VmHWM");
            let figure = format!("{name}: CPU of client and server in play, {size}");
            row(&figure, "client under 1%", &format!("{client:.2}%, {server:.2}%"));
            row(&format!("{name}: peak memory, {size}"), MEMORY_TARGET, &format!("{peak:.1} MB"));
        }
    }
}

/// An hour's frames, at a hundred times the speed.
pub fn memory() {
    let stage = Stage::new();
    let (window, wire) =
        stage.open_through(Line::default(), XCHOMP, &format!("250 {ENDLESS} --scale 1"));
    stage.begin();
    let first = megabytes(window.process.id(), "VmRSS");
    let mut frames = 0;
    while frames < FRAMES_AN_HOUR {
        // The player only goes to and fro, or the maze would be cleared. That is two keys a
        // second of play.
        stage.desktop.tap("Left Right");
        sleep(Duration::from_millis(10));
        frames += wire.take_traffic().frames.len();
    }
    let measured = format!("{first:.2} MB, {:.2} MB", megabytes(window.process.id(), "VmRSS"));
    row("xchomp: memory before and after an hour's frames", "flat", &measured);
}

pub fn libraries() {
    let listing = Process::run(&mut Home::default().command("ldd", XCHOMP)).cleanly();
    let names: Vec<&str> =
        listing.lines().filter_map(|line| Some(line.split_once(" =>")?.0.trim())).collect();
    row("libraries", "those of an empty Rust program", &names.join(", "));
}
