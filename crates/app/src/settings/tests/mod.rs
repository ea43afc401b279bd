//! The settings file.

mod manual;
mod pads;
mod reading;
mod writing;

use super::*;
use crate::games::{SECTIONS, chomp, tt};

const VERSION_1: &str = include_str!("../../../../../tests/formats/config-1.toml");

/// The preferences of the player "me", and the file's faults.
fn parse(text: impl AsRef<[u8]>, section: &'static Section) -> (Preferences, Vec<String>) {
    let (stored, faults) = read(text.as_ref(), section, SECTIONS);
    (
        Preferences::new(stored, Some("me".to_owned()), ""),
        faults.iter().map(ToString::to_string).collect(),
    )
}

fn sound(text: &str, section: &'static Section) -> Preferences {
    let (preferences, faults) = parse(text, section);
    assert!(faults.is_empty(), "{faults:?} in {text}");
    preferences
}

fn faults(text: &str) -> Vec<String> {
    parse(text, &chomp::settings::SECTION).1
}

/// It asks the library itself, and none of the code under test.
fn is_toml(text: &str) -> bool {
    text.parse::<toml_edit::DocumentMut>().is_ok()
}

/// A line for each setting and each action of both games.
fn in_force(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for game in SECTIONS {
        let (preferences, _faults) = parse(text, game);
        for setting in common::ALL.iter().chain(game.settings) {
            lines.push(format!("{}.{} {:?}", game.name, setting.name, preferences.value(setting)));
        }
        for spec in preferences.keys().actions() {
            let labels = preferences.keys().labels(spec.action, spec.times[0]);
            lines.push(format!("{}.keys.{} {labels}", game.name, spec.name));
        }
    }
    lines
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
