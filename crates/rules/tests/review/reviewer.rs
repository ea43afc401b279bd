//! What the reviews of both games have in common.

use std::fs;
use std::path::Path;
use std::time::Duration;

use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::{Square, Tt, Well};
use xclassics_rules::{Coach, Game, Playback, Replay, Reviewer};

use crate::{replay, review};

fn conformance_replays<G: Game>() -> Vec<Replay<G>> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/conformance").join(G::NAME);
    let mut replays = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "replay") {
            replays.push(fs::read_to_string(path).unwrap().parse().unwrap());
        }
    }
    assert!(replays.len() > 20);
    replays
}

fn stack_height(game: &Tt) -> u64 {
    let well = game.well();
    let is_empty =
        |&row: &i32| (0..well.width()).all(|column| well.get(Square { row, column }).is_none());
    (-4..Well::DEPTH).skip_while(is_empty).count().min(Well::DEPTH as usize) as u64
}

fn check_against_playback<G: Coach>(plotted: fn(&G) -> u64) {
    for replay in conformance_replays::<G>() {
        let review = review(&replay);
        let mut playback = Playback::new(replay);
        for (&value, step) in review.plot.iter().zip(0..) {
            playback.seek(review.length * step / 239);
            assert_eq!(value, plotted(playback.game()));
        }
        assert_eq!((playback.next_change(), playback.clock()), (None, review.length));
    }
}

#[test]
fn the_length_and_the_plot_are_those_that_a_playback_shows() {
    check_against_playback::<Tt>(stack_height);
    check_against_playback::<Chomp>(Chomp::score);
}

/// Returns the number of slices.
fn check_slices<G: Coach>(replay: Replay<G>) -> usize {
    let mut reviewer = Reviewer::new(replay.clone());
    let mut percents = Vec::new();
    let sliced = loop {
        percents.push(reviewer.percent_done());
        if let Some(review) = reviewer.work() {
            break review;
        }
    };
    assert!(percents.is_sorted() && percents[0] == 0 && !percents.contains(&100));
    assert_eq!(reviewer.percent_done(), 100);
    assert_eq!(reviewer.work().as_ref(), Some(&sliced));
    assert_eq!(review(&replay.to_string().parse().unwrap()), sliced);
    percents.len()
}

#[test]
fn work_comes_in_slices_and_always_gives_the_same_review() {
    let tt = include_str!("../../../../tests/conformance/tt-x/05-clockwise.replay");
    let chomp = include_str!("../../../../tests/conformance/xchomp/04-one-game.replay");
    assert!(check_slices::<Tt>(tt.parse().unwrap()) > 3);
    assert!(check_slices::<Chomp>(chomp.parse().unwrap()) > 3);
}

#[test]
fn even_keys_of_one_instant_are_taken_in_slices() {
    let keys = "0 left\n".repeat(100_000);
    assert!(check_slices::<Tt>(replay(&format!("{keys}end 0"))) > 3);
    assert!(check_slices::<Chomp>(replay(&format!("{keys}end 0"))) > 3);
}

#[test]
fn a_game_that_never_began_has_an_empty_review() {
    let tt = review::<Tt>(&replay("end 0"));
    assert_eq!((tt.length, tt.findings.accuracy), (Duration::ZERO, None));
    assert_eq!((tt.plot, tt.turning_points), (vec![0; 240], vec![]));
    let chomp = review::<Chomp>(&replay("end 0"));
    assert_eq!((chomp.findings, chomp.turning_points), (Default::default(), vec![]));
}
