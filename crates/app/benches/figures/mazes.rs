//! How long a new maze takes to make, and whether the hints lead through it.

use std::collections::HashSet;

use xclassics_rules::chomp::{Chomp, Maze, Mazes, Settings};
use xclassics_rules::{Recording, Replay, Seed};

use crate::coach::{Times, follow_paths, time_steps_back};
use crate::row;

const MAZES: u32 = 1000;
/// The frights repeat after so many levels, and some of those have next to none.
const LEVELS: u32 = 24;

fn start(mazes: Mazes, level: u32, seed: u32) -> Recording<Chomp> {
    let settings = Settings::default().with_mazes(mazes).with_level(level);
    Recording::start(Replay::new(settings, Seed::new(seed).unwrap()))
}

fn making() {
    let mut times = Times::default();
    let mut different: HashSet<String> = HashSet::new();
    for number in 0..MAZES {
        different.insert(times.of(|| Maze::generate(number.into())).to_string());
    }
    times.report_against("xchomp: making a maze", "under 20 ms");
    row("xchomp: different mazes", &format!("all {MAZES}"), &different.len().to_string());
}

/// Plays one level of each of many games.
fn clearing(mazes: &Mazes, which: &str) {
    let mut cleared = 0;
    let mut lives_lost = 0;
    for seed in 1..=MAZES {
        let level = 1 + seed % LEVELS;
        let mut live = start(mazes.clone(), level, seed);
        follow_paths(&mut live, level, &mut Times::default());
        if live.game().level() > level {
            cleared += 1;
        }
        lives_lost += live.game().lives_lost();
    }
    let figure = format!("xchomp: levels cleared by hints on {which} mazes (and lives lost)");
    row(&figure, &format!("all {MAZES}"), &format!("{cleared} ({lives_lost})"));
}

/// A step back plays the game from its start, and so makes all its mazes again.
fn rewinding() {
    let mut live = start(Mazes::always_new(), 1, 1);
    follow_paths(&mut live, u32::MAX, &mut Times::default());
    let level = live.game().level();
    time_steps_back(live, &format!("xchomp: a step back after {level} new mazes"));
}

pub fn figures() {
    making();
    rewinding();
    clearing(&Mazes::always_new(), "new");
    clearing(&Mazes::default(), "built-in");
}
