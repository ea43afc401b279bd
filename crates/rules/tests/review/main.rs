//! Reviews of games that bots played, and tries at their turning points with real keys.

mod chomp;
mod reviewer;
mod tt;

use std::time::Duration;

use proptest::test_runner::{RngAlgorithm, TestRng};
use xclassics_rules::{Coach, Game, Recording, Replay, Review, Reviewer, Seed};

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn chance() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

fn begin<G: Game>(settings: G::Settings, seed: u32) -> Recording<G> {
    Recording::start(Replay::new(settings, Seed::new(seed).unwrap()))
}

fn replay<G: Game>(body: &str) -> Replay<G> {
    format!("{} replay 1\n{body}\n", G::NAME).parse().unwrap()
}

/// Checks what holds of every review.
fn review<G: Coach>(replay: &Replay<G>) -> Review<G> {
    let review = Reviewer::new(replay.clone()).finish();
    assert_eq!(review.plot.len(), 240);
    assert!(review.turning_points.len() <= 5);
    assert!(review.turning_points.is_sorted_by(|earlier, later| earlier.clock < later.clock));
    for turning_point in &review.turning_points {
        assert!(turning_point.mistake.to_string().len() <= 28);
        assert_eq!(turning_point.start(replay).clock(), turning_point.clock);
        assert_eq!(turning_point.judge(&turning_point.start(replay)), None);
    }
    review
}
