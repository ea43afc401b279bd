//! The settings file.

mod manual;
mod pads;
mod reading;
mod writing;

use super::*;
use crate::games::{SECTIONS, chomp, tt};

const VERSION_1: &str = include_str!("../../../../../tests/formats/config-1.toml");

/// For the player "me".
fn parse(text: impl AsRef<[u8]>, section: &'static Section) -> (Preferences, Vec<String>) {
    let (stored, faults) = read(text.as_ref(), section, SECTIONS);
    (
        Preferences::new(stored, Some("me".to_owned()), ""),
        faults.iter().map(ToString::to_string).collect(),
    )
}

fn sound(text: &str, section: &'static Section) -> Preferences {
    let (preferences, faults) = parse(text, section);
    assert_eq!(faults, [""; 0], "{text}");
    preferences
}

fn faults(text: &str) -> Vec<String> {
    parse(text, &chomp::settings::SECTION).1
}

fn is_toml(text: &str) -> bool {
    text.parse::<toml_edit::DocumentMut>().is_ok()
}

/// A line for each setting and each action of both games.
fn in_force(text: &str) -> Vec<String> {
    let of_game = |&game: &&'static Section| {
        let (all, _) = parse(text, game);
        let settings = common::ALL.iter().chain(game.settings);
        let settings = settings.map(|it| format!("{} {:?}", it.name, all.value(it)));
        let keys = all
            .keys()
            .actions()
            .map(|it| format!("keys.{} {}", it.name, all.keys().labels(it.action, it.times[0])));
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
