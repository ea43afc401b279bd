//! The settings file.

mod manual;
mod reading;
mod writing;

use super::*;
use crate::games::{SECTIONS, chomp, tt};

const VERSION_1: &str = include_str!("../../../../../../tests/formats/config-1.toml");

fn sound(text: &str, section: &'static Section) -> Preferences {
    let (preferences, faults) = Preferences::parse(text, section, SECTIONS);
    assert_eq!(faults, [], "{text}");
    preferences
}

fn faults(text: &str) -> Vec<String> {
    let (_, faults) = Preferences::parse(text, &chomp::settings::SECTION, SECTIONS);
    faults.iter().map(ToString::to_string).collect()
}

/// A line for each setting and each action of both games.
fn in_force(text: &str) -> Vec<String> {
    let of_game = |&game: &&'static Section| {
        let (all, _) = Preferences::parse(text, game, SECTIONS);
        let settings = common::ALL.iter().chain(game.settings);
        let settings = settings.map(|it| format!("{} {:?}", it.name, all.value(it)));
        let keys = all
            .keys
            .actions()
            .map(|it| format!("keys.{} {}", it.name, all.keys.labels(it.action, it.times[0])));
        Vec::from_iter(settings.chain(keys).map(|line| format!("{}.{line}", game.name)))
    };
    SECTIONS.iter().flat_map(of_game).collect()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2026);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
