//! Both games on a server without RENDER.

use std::thread::sleep;
use std::time::Duration;

use xclassics_harness::{Desktop, Line};

use crate::row;
use crate::stage::{ARROWS, ENDLESS, MOVES, Stage, TT_X, XCHOMP, wake_ups};
use crate::traffic::{delayed, frames_a_second};

fn stage() -> Stage {
    Stage::on(Desktop::with_options("-extension RENDER"))
}

pub fn figures() {
    pace_and_bytes();
    moves();
    idle();
}

fn pace_and_bytes() {
    for look in ["--scale 1", "--scale 4 --theme colour"] {
        let stage = stage();
        let (_window, wire) =
            stage.open_through(delayed(100), XCHOMP, &format!("{ENDLESS} {look}"));
        stage.begin();
        stage.play(&ARROWS, 1);
        let before = wire.take_traffic().sent;
        stage.play(&ARROWS, 15);
        let traffic = wire.traffic();
        let name = format!("xchomp without RENDER, `{look}`");
        let pace = format!("{:.3}", frames_a_second(&traffic.frames));
        row(
            &format!("{name}: frames a second at a round trip of 100 ms"),
            "40, within 0.5%",
            &pace,
        );
        let bytes = traffic.sent / traffic.frames.len();
        row(&format!("{name}: bytes a frame"), "under 600", &bytes.to_string());
        row(&format!("{name}: KB until a second into play"), "", &(before / 1000).to_string());
    }
}

fn moves() {
    let stage = stage();
    let (_window, wire) =
        stage.open_through(Line::default(), TT_X, "--seed 1 -5 -gN --theme colour");
    stage.desktop.tap("x");
    sleep(Duration::from_millis(1100));
    wire.take_traffic();
    stage.play(&MOVES, 3);
    let traffic = wire.traffic();
    let bytes = traffic.sent / traffic.frames.len();
    row(
        "tt-x without RENDER: bytes a move, with `-5 -gN`, in colour",
        "under 600",
        &bytes.to_string(),
    );
}

fn idle() {
    for (name, program, arguments) in [("xchomp", XCHOMP, ENDLESS), ("tt-x", TT_X, "-gN")] {
        let stage = stage();
        let (window, wire) = stage.open_through(Line::default(), program, arguments);
        let watch = || {
            sleep(Duration::from_millis(500));
            let before = wake_ups(window.process.id());
            wire.take_traffic();
            sleep(Duration::from_secs(3));
            format!("{}, {}", wake_ups(window.process.id()) - before, wire.traffic().sent)
        };
        let first = watch();
        stage.desktop.tap("x x space");
        let figure =
            format!("{name} without RENDER: wake-ups and bytes in 3 s on the first screen; paused");
        row(&figure, "none", &[first, watch()].join("; "));
    }
}
