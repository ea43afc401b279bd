//! How fast the rules run with no display.

use std::hint::black_box;
use std::time::{Duration, Instant};

use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::Tt;
use xclassics_rules::{Game, Playback, Replay};

use crate::row;
use crate::stage::SAFE_MAZE;

pub const TT_GAME: &str =
    include_str!("../../../../tests/conformance/tt-x/04-to-zero-fall-time.replay");
const RUNS: usize = 5;

/// The least time to read and play a replay, and how long the game lasts.
fn run<G: Game>(text: &str) -> (Duration, Duration) {
    let once = |_| {
        let began = Instant::now();
        let mut playback = Playback::new(black_box(text).parse::<Replay<G>>().unwrap());
        playback.finish();
        (began.elapsed(), black_box(playback).clock())
    };
    (0..RUNS).map(once).min().unwrap()
}

/// The text of a replay with two keys a second.
pub fn chomp_game(hours: u32) -> String {
    let keys = (0..hours * 7200)
        .map(|key| format!("{} {}\n", 20 * key, ["left", "right"][key as usize % 2]));
    format!("xchomp replay 1\nmaze\n{SAFE_MAZE}{}", keys.collect::<String>())
}

pub fn speed() {
    let hour = run::<Chomp>(&chomp_game(1));
    let ten_hours = run::<Chomp>(&chomp_game(10));
    for (name, (time, length)) in [("xchomp", hour), ("tt-x", run::<Tt>(TT_GAME))] {
        let measured = format!("{:.0},000×", length.as_secs_f64() / time.as_secs_f64() / 1e3);
        row(&format!("{name}: rules against real time"), "at least 50,000×", &measured);
    }
    let measured =
        format!("{:.1} ms, {:.1} ms", hour.0.as_secs_f64() * 1e3, ten_hours.0.as_secs_f64() * 1e3);
    row("xchomp: reading and playing one hour, and ten", "in proportion", &measured);
}
