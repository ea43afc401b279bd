//! What crosses the wire, and what happens when nothing can. Speeds are for the benchmark.

use std::time::Duration;

use xclassics_harness::{Line, Signal, Wire, wait_until};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{Rig, SAFE_MAZE};

const FRAMES: usize = 200;

#[test]
fn play_waits_for_no_reply_and_costs_the_same_bytes_at_every_scale_and_in_every_theme() {
    let costs = ["--scale 1", "--scale 4 --theme colour", "--geometry 900x760"].map(|options| {
        let rig = Rig::new();
        rig.home.write("safe", SAFE_MAZE);
        let wire = Wire::to(&rig.desktop.display, Line::default());
        let play = rig
            .open(Chomp, &format!("--mazes safe --seed 1 {options} --display {}", wire.display()));
        wait_until("the title", || !wire.traffic().frames.is_empty());
        play.tap("x");
        wait_until("play", || wire.traffic().frames.len() > 12);
        wire.take_traffic();
        wait_until("more frames", || wire.traffic().frames.len() >= FRAMES);
        let traffic = wire.traffic();
        assert_eq!(traffic.replies, 0);
        traffic.sent / traffic.frames.len()
    });
    assert!(
        costs.iter().all(|&bytes| bytes < 271) && costs[0].abs_diff(costs[1]) <= 3,
        "{costs:?}"
    );
}

#[test]
fn a_move_in_tt_x_sends_under_300_bytes() {
    let rig = Rig::new();
    rig.home.write(
        "r",
        "tt-x replay 1\nset 5\n1410 left\n1420 rotate\n1430 right\n1440 rotate\nend 17000",
    );
    let wire = Wire::to(&rig.desktop.display, Line::default());
    let play = rig.open(Tt, &format!("--replay r -g --theme colour --display {}", wire.display()));
    play.tap("space Left").tap(&"period ".repeat(7)).see("Paused 0:01");
    for _ in 0..4 {
        let before = play.settled();
        wire.take_traffic();
        play.tap("period").window.wait_to_show("a move", |image| *image != before);
        assert!(wire.traffic().sent < 300, "{:?}", wire.traffic());
    }
}

#[test]
fn a_stopped_server_gets_no_backlog_and_the_game_pauses() {
    for game in Game::BOTH {
        let rig = Rig::new();
        let wire = Wire::to(&rig.desktop.display, Line::default());
        let play = rig.open(game, &format!("--display {}", wire.display()));
        play.score_and_pause();
        wait_until("the first save", || !rig.saves().is_empty());
        let save = || std::fs::read(&rig.saves()[0]).unwrap();
        let first = save();
        play.tap("x").see_running();

        rig.desktop.server.suspend();
        wire.take_traffic();
        // A pause saves the game, which shows without the server.
        wait_until("a pause", || save() != first);
        assert!(wire.traffic().frames.len() <= 6, "{:?}", wire.traffic());
        rig.desktop.server.signal(Signal::CONT);
        play.see_paused();
    }
}

#[test]
fn a_game_can_be_played_over_a_long_line() {
    let rig = Rig::new();
    let line = Line { round_trip: Duration::from_millis(250), kilobits: None };
    let wire = Wire::to(&rig.desktop.display, line);
    let play = rig.open(Chomp, &format!("--display {}", wire.display()));
    assert!(!Chomp.is_paused(&play.begin().see_score_above(80)));
}

#[test]
fn a_line_too_narrow_for_the_frames_skips_some_and_builds_no_backlog() {
    let rig = Rig::new();
    let wire = Wire::to(&rig.desktop.display, Line { kilobits: Some(32), ..Line::default() });
    let play = rig.open(Chomp, &format!("--display {}", wire.display()));
    play.begin().see_score_above(0);
    wire.take_traffic();
    // The next eight dots are 64 frames away. With a backlog, the game would pause before them.
    assert!(!Chomp.is_paused(&play.see_score_above(80)));
    assert!(wire.traffic().frames.len() < 64);
}
