//! What the tests of the coach and of reviews begin with.

use std::time::Duration;

use proptest::test_runner::{RngAlgorithm, TestRng};
use xclassics_rules::{Game, Recording, Replay, Seed};

pub fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

pub fn chance() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

pub fn begin<G: Game>(settings: G::Settings, seed: u32) -> Recording<G> {
    Recording::start(Replay::new(settings, Seed::new(seed).unwrap()))
}

pub fn replay<G: Game>(body: &str) -> Replay<G> {
    format!("{} replay 1\n{body}\n", G::NAME).parse().unwrap()
}
