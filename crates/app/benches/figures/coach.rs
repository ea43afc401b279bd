//! How long a hint and a step back take, and how far the hints lead.

use std::hint::black_box;
use std::time::{Duration, Instant};

use xclassics_rules::chomp::{self, Chomp, Heading};
use xclassics_rules::tt::{self, PieceSet, Tt};
use xclassics_rules::{Coach, Game, Recording, Replay, Seed};

use crate::row;

const TARGET: &str = "under 50 ms";
const HOUR: Duration = Duration::from_secs(3600);
const GAMES: u32 = 5;
const STEPS_BACK: usize = 20;
const DEATHS: usize = 40;
/// This stops short of the 2,000 pieces at which the fall time is zero, and no key can be pressed.
const MOST_PIECES: u32 = 1900;

#[derive(Default)]
pub struct Times(Vec<Duration>);

impl Times {
    pub fn of<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let result = black_box(work());
        self.0.push(began.elapsed());
        result
    }

    fn report(self, figure: &str) {
        self.report_against(figure, TARGET);
    }

    pub fn report_against(mut self, figure: &str, target: &str) {
        self.0.sort();
        let [worst, median] =
            [self.0.len() - 1, self.0.len() / 2].map(|index| self.0[index].as_secs_f64() * 1e3);
        row(
            &format!("{figure}, worst and median"),
            target,
            &format!("{worst:.1} ms, {median:.1} ms"),
        );
    }
}

fn games<G: Game>(settings: G::Settings) -> impl Iterator<Item = Recording<G>> {
    let seeds = (1..=GAMES).map(|number| Seed::new(number).unwrap());
    seeds.map(move |seed| Recording::start(Replay::new(settings.clone(), seed)))
}

/// A rewind both finds the moment and plays the game up to it.
fn rewind<G: Coach>(live: &Recording<G>) -> Recording<G> {
    Recording::at(live.replay().clone(), G::step_back(live.replay(), live.clock()))
}

pub fn time_steps_back<G: Coach>(mut live: Recording<G>, figure: &str) {
    let mut times = Times::default();
    for _ in 0..STEPS_BACK {
        live = times.of(|| rewind(&live));
    }
    times.report(figure);
}

/// Follows each path to its end, until the last level is cleared or for an hour at most.
pub fn follow_paths(live: &mut Recording<Chomp>, last_level: u32, times: &mut Times) {
    while !live.game().is_lost() && live.game().level() <= last_level && live.clock() < HOUR {
        let Some(path) = times.of(|| live.game().hint(false)) else {
            live.step();
            continue;
        };
        for press in path.presses {
            while live.replay().end() < press.time {
                live.step();
            }
            live.press(press.key);
        }
        while live.replay().end() < path.end {
            live.step();
        }
    }
}

fn xchomp() {
    let mut hints = Times::default();
    let mut played: Vec<Recording<Chomp>> = games(chomp::Settings::default()).collect();
    for live in &mut played {
        follow_paths(live, u32::MAX, &mut hints);
    }
    hints.report("xchomp: a hint");
    let results = played.iter().map(Recording::game);
    let results = results.map(|game| format!("{} ({})", game.level(), game.lives_lost()));
    let figure = "xchomp: the level after an hour of hints (and lives lost)";
    row(figure, "", &Vec::from_iter(results).join(", "));

    let mut live = played.into_iter().max_by_key(Recording::clock).unwrap();
    time_steps_back(live.clone(), "xchomp: a step back after an hour");
    let mut times = Times::default();
    for key in Heading::ALL.into_iter().cycle().take(DEATHS) {
        let lives_lost = live.game().lives_lost();
        live.press(key);
        while live.game().lives_lost() == lives_lost && !live.game().is_lost() {
            live.step();
        }
        live = times.of(|| rewind(&live));
    }
    times.report("xchomp: a step back from a death after an hour");
}

/// Takes each place shown.
pub fn follow_placements(
    live: &mut Recording<Tt>,
    sees_next: bool,
    most_pieces: u32,
    times: &mut Times,
) {
    while live.game().pieces() < most_pieces {
        let Some(placement) = times.of(|| live.game().hint(sees_next)) else { return };
        let pieces = live.game().pieces();
        for press in placement.keys {
            live.advance_to(Duration::from_millis(press.time.0.into()));
            live.press(press.key);
        }
        while live.game().pieces() == pieces {
            live.step();
        }
    }
}

fn tt_x() {
    let mut hints = Times::default();
    for set in PieceSet::ALL {
        for (sees_next, how) in [(false, "unseen"), (true, "seen")] {
            let pieces = games(tt::Settings::new(set, 0).unwrap()).map(|mut live| {
                follow_placements(&mut live, sees_next, MOST_PIECES, &mut hints);
                live.game().pieces().to_string()
            });
            let figure = format!("tt-x: pieces placed by hints, set {}, next {how}", set.number());
            row(&figure, &format!("at most {MOST_PIECES}"), &Vec::from_iter(pieces).join(", "));
        }
    }
    hints.report("tt-x: a hint");
    // No game has more pieces to replay, since after these they fall at once.
    let longest = Recording::<Tt>::start(crate::rules::TT_GAME.parse().unwrap());
    time_steps_back(longest, "tt-x: a step back after 2,000 pieces");
}

pub fn figures() {
    xchomp();
    tt_x();
}
