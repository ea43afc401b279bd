//! How long a review takes, and for how long it keeps its caller waiting at a time.

use std::hint::black_box;
use std::time::{Duration, Instant};

use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::{self, Tt};
use xclassics_rules::{Coach, Recording, Replay, Reviewer, Seed};

use crate::{coach, row};

const WITHIN_A_SECOND: &str = "under 1 s, under 20 ms";
const ANY_TIME: &str = "any time, under 20 ms";
const RUNS: usize = 5;
/// A bot that never hesitates places so many pieces in ten minutes.
const PIECES_IN_TEN_MINUTES: u32 = 1500;
const TEN_MINUTES_WITH_FOUR_DEATHS: &str =
    include_str!("../../../../tests/conformance/xchomp/11-levels-5-to-10.replay");
const FIVE_SQUARES: &str =
    include_str!("../../../../tests/conformance/tt-x/13-all-five-squares.replay");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Times {
    whole: Duration,
    longest_slice: Duration,
}

fn time_once<G: Coach>(replay: Replay<G>) -> Times {
    let began = Instant::now();
    let mut reviewer = Reviewer::new(replay);
    let mut longest_slice = Duration::ZERO;
    loop {
        let slice_began = Instant::now();
        let review = black_box(reviewer.work());
        longest_slice = longest_slice.max(slice_began.elapsed());
        if review.is_some() {
            return Times { whole: began.elapsed(), longest_slice };
        }
    }
}

/// Reports the median run.
fn report<G: Coach>(game: &str, target: &str, replay: &Replay<G>) {
    let mut runs = Vec::from_iter((0..RUNS).map(|_| time_once(replay.clone())));
    runs.sort();
    let Times { whole, longest_slice } = runs[RUNS / 2];
    let figure = format!("{}: a review of {game}, and its longest slice", G::NAME);
    let measured = format!("{} ms, {:.1} ms", whole.as_millis(), longest_slice.as_secs_f64() * 1e3);
    row(&figure, target, &measured);
}

fn ten_minutes_of_hints() -> Replay<Tt> {
    let mut live = Recording::<Tt>::start(Replay::new(tt::Settings::default(), Seed::FIRST));
    coach::follow_placements(&mut live, true, PIECES_IN_TEN_MINUTES, &mut coach::Times::default());
    assert_eq!(live.game().pieces(), PIECES_IN_TEN_MINUTES);

    live.replay().clone()
}

pub fn figures() {
    report("1,500 pieces", WITHIN_A_SECOND, &ten_minutes_of_hints());
    report::<Tt>("four minutes of set 5", WITHIN_A_SECOND, &FIVE_SQUARES.parse().unwrap());
    let with_deaths = TEN_MINUTES_WITH_FOUR_DEATHS.parse().unwrap();
    report::<Chomp>("ten minutes with four deaths", WITHIN_A_SECOND, &with_deaths);
    report::<Chomp>("ten hours", ANY_TIME, &crate::rules::chomp_game(10).parse().unwrap());
}
