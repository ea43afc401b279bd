//! What crosses the wire, and when.

use std::thread::sleep;
use std::time::{Duration, Instant};

use xclassics_harness::{Line, Process, Signal, Wire, wait_until};
use xclassics_screen::{Point, Rect};

use crate::row;
use crate::stage::{ARROWS, ENDLESS, MOVES, Stage, TT_X, XCHOMP, megabytes};

/// At this size, no whole scale suits either game.
const FILLING: &str = "--geometry 1920x1080";

pub fn delayed(milliseconds: u64) -> Line {
    Line { round_trip: Duration::from_millis(milliseconds), kilobits: None }
}

pub fn frames_a_second(frames: &[Instant]) -> f64 {
    (frames.len() - 1) as f64 / (frames[frames.len() - 1] - frames[0]).as_secs_f64()
}

pub fn pace() {
    for (delay, seconds) in [(0, 60), (100, 15), (250, 15)] {
        let stage = Stage::new();
        let (_window, wire) = stage.open_through(delayed(delay), XCHOMP, ENDLESS);
        stage.begin();
        stage.play(&ARROWS, 1);
        wire.take_traffic();
        stage.play(&ARROWS, seconds);
        let traffic = wire.traffic();
        let figure =
            format!("xchomp: frames a second at a round trip of {delay} ms, over {seconds} s");
        row(&figure, "40, within 0.5%", &format!("{:.3}", frames_a_second(&traffic.frames)));
        if delay == 0 {
            row(
                "xchomp: replies from the server in that minute",
                "0",
                &traffic.replies.to_string(),
            );
        }
    }
}

pub fn bytes() {
    let looks =
        ["--scale 1", "--scale 8", "--scale 1 --theme dark", "--scale 8 --theme colour", FILLING];
    let costs = looks.map(|look| {
        let stage = Stage::new();
        let (_window, wire) =
            stage.open_through(Line::default(), XCHOMP, &format!("{ENDLESS} {look}"));
        stage.begin();
        wire.take_traffic();
        stage.play(&ARROWS, 10);
        let traffic = wire.traffic();
        (traffic.sent / traffic.frames.len()).to_string()
    });
    let figure = "xchomp: bytes a frame at 1×, 8×, 1× dark, 8× colour and filling";
    row(figure, "at most 400; aim below 271", &costs.join(", "));

    for (options, what) in [
        ("", "as it comes"),
        ("-5 -gN --theme colour", "with `-5 -gN`, in colour"),
        (&format!("-5 -gN --theme colour {FILLING}"), "the same, filling"),
    ] {
        let stage = Stage::new();
        let (_window, wire) =
            stage.open_through(Line::default(), TT_X, &format!("--seed 1 {options}"));
        stage.desktop.tap("x");
        sleep(Duration::from_millis(1100));
        wire.take_traffic();
        // The first piece is still falling at the end, so every write is a move or a fall.
        stage.play(&MOVES, 3);
        let writes = wire.traffic().writes;
        let mean = writes.iter().sum::<usize>() / writes.len();
        let most = writes.iter().max().unwrap();
        row(
            &format!("tt-x: bytes a move, {what}"),
            "under 300",
            &format!("mean {mean}, most {most}"),
        );
    }
}

/// The time from the start of the process to the first screen, and the bytes by then.
fn start_once(program: &str, delay: u64) -> (Duration, String) {
    let stage = Stage::new();
    let wire = Wire::to(&stage.desktop.display, delayed(delay));
    let arguments = format!("--scale 4 --geometry +0+0 --display {}", wire.display());
    let began = Instant::now();
    let _process = Process::start(&mut stage.home.command(program, &arguments));
    // The root is black, and the first screen is mostly white.
    wait_until("the first screen", || {
        let corner = stage.desktop.part(Rect::new(0, 0, 64, 64));
        corner.pixels().iter().any(|&colour| Some(colour) != corner.pixel(Point::default()))
    });
    let time = began.elapsed();
    sleep(Duration::from_millis(100 + 2 * delay));
    let traffic = wire.traffic();
    (
        time,
        format!(
            "{:.1} sent, {:.1} received",
            traffic.sent as f64 / 1e3,
            traffic.received as f64 / 1e3
        ),
    )
}

pub fn start() {
    for (name, program) in [("xchomp", XCHOMP), ("tt-x", TT_X)] {
        let [(near, kilobytes), (far, _), (farther, _)] =
            [0, 100, 500].map(|delay| start_once(program, delay));
        let trips = (farther - far).as_secs_f64() / 0.4;
        row(
            &format!("{name}: round trips to the first screen"),
            "at most 8",
            &format!("{trips:.1}"),
        );
        let times = format!("{} ms, {} ms", near.as_millis(), far.as_millis());
        row(
            &format!("{name}: time to it at 4×, local and at 100 ms"),
            "under 1.2 s at 100 ms",
            &times,
        );
        row(&format!("{name}: KB until then"), "at most 40", &kilobytes);
    }
}

pub fn backlog() {
    let stage = Stage::new();
    let line = Line { round_trip: Duration::ZERO, kilobits: Some(32) };
    let (window, wire) = stage.open_through(line, XCHOMP, ENDLESS);
    sleep(Duration::from_secs(5));
    stage.begin();
    stage.play(&ARROWS, 2);
    wire.take_traffic();
    stage.play(&ARROWS, 15);
    let traffic = wire.traffic();
    let rate = frames_a_second(&traffic.frames);
    let queue = traffic.longest_queue.as_millis();
    row(
        "xchomp at 32 kbit/s",
        "no backlog",
        &format!("{rate:.1} frames a second, none queued over {queue} ms"),
    );
    drop(window);

    let stage = Stage::new();
    let (window, wire) = stage.open_through(Line::default(), XCHOMP, ENDLESS);
    stage.begin();
    let before = megabytes(window.process.id(), "RssAnon");
    stage.desktop.server.suspend();
    wire.take_traffic();
    sleep(Duration::from_secs(10));
    let traffic = wire.traffic();
    let growth = megabytes(window.process.id(), "RssAnon") - before;
    stage.desktop.server.signal(Signal::CONT);
    let measured =
        format!("{} frames sent, {:.0} KB more memory", traffic.frames.len(), growth * 1e3);
    row("xchomp with the server stopped for 10 s", "no backlog", &measured);
}
