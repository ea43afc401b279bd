//! Reviews of games that bots played, and tries at their turning points with real keys.

mod chomp;
#[path = "../common/mod.rs"]
mod common;
mod reviewer;
mod tt;

use xclassics_rules::{Coach, Replay, Review, Reviewer};

use common::{begin, chance, ms, replay};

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
