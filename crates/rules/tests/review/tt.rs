//! Reviews of tt.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::TestRng;
use xclassics_rules::tt::{Key, Piece, PieceSet, Placement, Rotation, Settings, Square, Tt, Well};
use xclassics_rules::{Coach, Game, Judgement, Recording, Replay, TurningPoint};

use crate::{begin, chance, ms, replay, review};

/// Some turns, then some moves to the right or, if negative, to the left, and then a drop.
#[derive(Clone, Copy, Debug)]
struct Throw {
    turns: usize,
    shift: i32,
}

impl Throw {
    const STRAIGHT: Self = Self { turns: 0, shift: 0 };

    fn all(well: &Well) -> Vec<Self> {
        let reach = well.width() / 2;
        (0..4).flat_map(|turns| (-reach..=reach).map(move |shift| Self { turns, shift })).collect()
    }

    fn random(well: &Well, chance: &mut TestRng) -> Self {
        let all = Self::all(well);
        all[chance.next_u32() as usize % all.len()]
    }

    /// Presses each key as soon as it is taken, so that none is left for the next piece.
    fn play(self, live: &mut Recording<Tt>) {
        let pieces = live.game().pieces();
        let sideways = if self.shift < 0 { Key::Left } else { Key::Right };
        let shifts = vec![sideways; self.shift.unsigned_abs() as usize];
        for key in [vec![Key::Rotate; self.turns], shifts, vec![Key::Drop]].concat() {
            while !live.game().takes_keys() && live.game().pieces() == pieces {
                live.step();
            }
            if live.game().pieces() == pieces {
                live.press(key);
            }
        }
    }
}

fn place(live: &mut Recording<Tt>, placement: &Placement) {
    let pieces = live.game().pieces();
    for press in &placement.keys {
        assert!(ms(press.time.0.into()) >= live.clock());
        live.advance_to(ms(press.time.0.into()));
        live.press(press.key);
    }
    while live.game().pieces() == pieces {
        live.step();
    }
}

fn follow_hints(live: &mut Recording<Tt>, sees_next: bool, pieces: u32) {
    for _ in 0..pieces {
        let Some(hint) = live.game().hint(sees_next) else { return };
        place(live, &hint);
    }
}

/// A game, and the clocks at which the pieces came in that went to a random place.
struct BotGame {
    replay: Replay<Tt>,
    blunders: Vec<Duration>,
}

/// Follows the hints, but for an even share of the pieces.
fn bot_game(settings: Settings, seed: u32, percent_random: u32, chance: &mut TestRng) -> BotGame {
    let mut live = begin::<Tt>(settings, seed);
    let mut blunders = Vec::new();
    for piece in 1..=120 {
        if live.game().is_lost() {
            break;
        }
        let is_random = piece * percent_random / 100 > (piece - 1) * percent_random / 100;
        match live.game().hint(false) {
            Some(hint) if !is_random => place(&mut live, &hint),
            Some(_) | None => {
                blunders.push(live.clock());
                Throw::random(live.game().well(), chance).play(&mut live);
            }
        }
    }
    BotGame { replay: live.replay().clone(), blunders }
}

/// Each set, with and without free pieces, modes and the other way of turning.
fn varied_settings() -> Vec<Settings> {
    let mut all = Vec::new();
    for set in PieceSet::ALL {
        all.push(Settings::new(set, 0).unwrap());
        all.push(Settings::new(set, 1).unwrap().with_level(5).unwrap());
        let clockwise = Settings::new(set, 0).unwrap().with_rotation(Rotation::Clockwise);
        all.push(clockwise.with_level(-2).unwrap());
    }
    all
}

/// Each turning point of some sloppy games, with its replay.
fn turning_points() -> Vec<(TurningPoint<Tt>, Replay<Tt>)> {
    let mut chance = chance();
    let mut all = Vec::new();
    for (settings, seed) in varied_settings().into_iter().zip(1..) {
        let replay = bot_game(settings, seed, 15, &mut chance).replay;
        all.extend(review(&replay).turning_points.into_iter().map(|it| (it, replay.clone())));
    }
    assert!(all.len() > 40);
    all
}

/// The turning points of games in which one piece went astray, so that even a slight one is found.
fn slight_turning_points() -> Vec<(TurningPoint<Tt>, Replay<Tt>)> {
    let mut chance = chance();
    let mut all = Vec::new();
    for seed in 1..=40 {
        let mut live = begin::<Tt>(Settings::default(), seed);
        follow_hints(&mut live, false, 3);
        Throw::random(live.game().well(), &mut chance).play(&mut live);
        let replay = live.replay();
        all.extend(review(replay).turning_points.into_iter().map(|it| (it, replay.clone())));
    }
    all
}

fn with_piece(well: &Well, piece: Piece) -> Well {
    let mut well = well.clone();
    well.lock(piece);
    well
}

/// What a player can count in a well once a piece has locked.
struct Counts {
    lines: u32,
    holes: usize,
    heights: Vec<i32>,
}

impl Counts {
    fn after(well: &Well, piece: Piece) -> Self {
        let mut well = well.clone();
        let mut counts = Self { lines: well.lock(piece), holes: 0, heights: Vec::new() };
        for column in 0..well.width() {
            let is_free = |&row: &i32| well.get(Square { row, column }).is_none();
            let from_top = || (-4..Well::DEPTH).skip_while(is_free);
            counts.heights.push(from_top().count() as i32);
            counts.holes += from_top().filter(is_free).count();
        }
        counts
    }

    fn height(&self) -> i32 {
        *self.heights.iter().max().unwrap()
    }

    fn has_gap(&self, depth: i32) -> bool {
        let with_walls = [&[i32::MAX][..], &self.heights, &[i32::MAX]].concat();
        with_walls.windows(3).any(|it| it[0].min(it[2]) - it[1] >= depth)
    }
}

#[test]
fn accuracy_falls_with_the_share_of_random_places_and_those_are_the_turning_points() {
    let mut chance = chance();
    for (seed, set) in (1..=12).zip(PieceSet::ALL.into_iter().cycle()) {
        let mut accuracies = Vec::new();
        for percent in [0, 5, 15, 40] {
            let game = bot_game(Settings::new(set, 0).unwrap(), seed, percent, &mut chance);
            let review = review(&game.replay);
            assert!(review.findings.mistakes as usize <= game.blunders.len());
            assert!(review.turning_points.iter().all(|it| game.blunders.contains(&it.clock)));
            assert_eq!(review.turning_points.is_empty(), percent == 0);
            assert!(percent < 40 || review.turning_points.len() == 5);
            accuracies.push(review.findings.accuracy.unwrap());
        }
        assert_eq!(accuracies[0], 100);
        assert!(accuracies.is_sorted_by(|more, less| more > less), "{seed}: {accuracies:?}");
    }
}

#[test]
fn following_either_hint_is_faultless_whatever_the_settings() {
    for (settings, seed) in varied_settings().into_iter().zip(1..) {
        for sees_next in [false, true] {
            let mut live = begin::<Tt>(settings, seed);
            follow_hints(&mut live, sees_next, 100);
            let review = review(live.replay());
            assert_eq!((review.findings.accuracy, review.findings.mistakes), (Some(100), 0));
            assert_eq!(review.findings.pieces, live.game().pieces() - settings.free_pieces());
            assert_eq!((review.turning_points, review.deaths), (vec![], vec![]));
        }
    }
}

#[test]
fn a_place_as_good_as_the_best_is_no_mistake() {
    // In mode 3 every piece is a square, and the two corners of an empty well are alike.
    for shift in [-5, 3] {
        let mut live = begin::<Tt>(Settings::new(PieceSet::Four, 3).unwrap(), 1);
        Throw { turns: 0, shift }.play(&mut live);
        assert_eq!(review(live.replay()).findings.accuracy, Some(100));
    }
}

#[test]
fn one_slip_in_a_long_game_is_found_and_does_not_round_to_100() {
    let mut live = begin::<Tt>(Settings::default(), 1);
    follow_hints(&mut live, false, 201);
    let slip = live.clock();
    Throw::STRAIGHT.play(&mut live);
    follow_hints(&mut live, false, 200);
    let review = review(live.replay());
    assert_eq!((review.findings.accuracy, review.findings.mistakes), (Some(99), 1));
    assert_eq!(Vec::from_iter(review.turning_points.iter().map(|it| it.clock)), [slip]);
}

#[test]
fn dropping_everything_in_the_middle_is_very_inaccurate() {
    for seed in 1..=10 {
        let mut live = begin::<Tt>(Settings::default(), seed);
        live.advance_to(ms(100_000));
        assert!(review(live.replay()).findings.accuracy.unwrap() < 20);
    }
}

#[test]
fn the_last_pieces_of_a_lost_game_do_not_crowd_out_the_blunders_that_lost_it() {
    let mut chance = chance();
    for seed in 1..=10 {
        let game = bot_game(Settings::default(), seed, 100, &mut chance);
        let last_three = game.blunders[game.blunders.len() - 3];
        let turning_points = review(&game.replay).turning_points;
        assert!(turning_points.iter().filter(|it| it.clock < last_three).count() >= 4);
    }
}

#[test]
fn free_pieces_and_those_that_the_cheat_drops_are_not_judged() {
    let review = review::<Tt>(&replay("level 3\n500 drop\n1000 cheat\nend 5000"));
    assert_eq!(review.findings.pieces, 1);
    assert!(review.turning_points.iter().all(|it| it.clock.is_zero()));
}

#[test]
fn a_piece_that_a_leftover_key_dropped_is_tried_without_that_key() {
    let mut live = begin::<Tt>(Settings::default(), 1);
    follow_hints(&mut live, false, 20);
    for press in live.game().hint(false).unwrap().keys {
        live.press(press.key);
    }
    live.press(Key::Drop);
    while live.game().pieces() < 22 {
        live.step();
    }
    let [turning_point] = &review(live.replay()).turning_points[..] else { panic!() };
    let mut attempt = turning_point.start(live.replay());
    assert_eq!(attempt.game().pieces(), 21);
    place(&mut attempt, turning_point.answer.as_ref().unwrap());
    assert_eq!(turning_point.judge(&attempt), Some(Judgement::Best));
}

#[test]
fn the_keys_of_an_answer_are_judged_best_however_long_the_game_runs_on() {
    for (turning_point, replay) in turning_points() {
        let answer = turning_point.answer.as_ref().unwrap();
        let mut attempt = turning_point.start(&replay);
        let well = with_piece(attempt.game().well(), answer.piece);
        assert!(attempt.game().merit_of(answer).to_string().len() <= 24);
        place(&mut attempt, answer);
        assert_eq!((attempt.game().well(), attempt.game().is_lost()), (&well, false));
        assert_eq!(turning_point.judge(&attempt), Some(Judgement::Best));
        attempt.advance_to(attempt.clock() + ms(100_000));
        assert_eq!(turning_point.judge(&attempt), Some(Judgement::Best));
    }
}

#[test]
fn playing_a_mistake_again_fails_in_the_same_words() {
    for (turning_point, replay) in turning_points() {
        let mut attempt = turning_point.start(&replay);
        let pieces = attempt.game().pieces();
        for press in &replay.presses()[attempt.replay().presses().len()..] {
            attempt.advance_to(ms(press.time.0.into()));
            if attempt.game().pieces() > pieces {
                break;
            }
            assert_eq!(turning_point.judge(&attempt), None);
            attempt.press(press.key);
        }
        attempt.advance_to(attempt.clock() + ms(5000));
        assert_eq!(turning_point.judge(&attempt), Some(Judgement::Failed(turning_point.mistake)));
    }
}

#[test]
fn any_try_passes_only_if_it_is_better_and_fails_in_words_that_are_true() {
    let mut seen = HashSet::new();
    for (turning_point, replay) in [turning_points(), slight_turning_points()].concat() {
        let start = turning_point.start(&replay);
        let well = start.game().well();
        let best = Counts::after(well, turning_point.answer.as_ref().unwrap().piece);
        for throw in Throw::all(well) {
            let mut attempt = start.clone();
            throw.play(&mut attempt);
            let judgement = turning_point.judge(&attempt).unwrap();
            let Judgement::Failed(mistake) = judgement else {
                assert_ne!(attempt.game().well(), &with_piece(well, turning_point.mistake.piece));
                assert!(!attempt.game().is_lost());
                seen.insert(format!("{judgement:?}"));
                continue;
            };
            assert_eq!(attempt.game().well(), &with_piece(well, mistake.piece));
            let tried = Counts::after(well, mistake.piece);
            let words = mistake.to_string();
            let is_true = match words.as_str() {
                "leaves a deep gap" => tried.has_gap(3),
                "leaves a narrow gap" => tried.has_gap(1),
                "builds the stack up" => tried.height() > best.height(),
                "crowds the top of the well" | "blocks the next piece" => tried.height() >= 17,
                about if about.contains("hole") => tried.holes > best.holes,
                about if about.contains("line") => tried.lines < best.lines,
                _ => true,
            };
            assert!(is_true && words.len() <= 28, "{words}: {throw:?}\n{well}");
            seen.insert(words);
        }
    }
    for expected in ["Good", "Best", "covers two holes", "leaves a deep gap", "is not much better"]
    {
        assert!(seen.contains(expected), "{expected}: {seen:?}");
    }
}

#[test]
fn one_step_back_from_a_lost_game_lands_where_hints_lead_out() {
    let mut chance = chance();
    for (settings, seed) in varied_settings().into_iter().zip(1..) {
        let mut untouched = begin::<Tt>(settings, seed);
        untouched.advance_to(ms(200_000));
        let careless = bot_game(settings, seed, 100, &mut chance).replay;
        for lost in [untouched.replay(), &careless] {
            let pieces_when_lost = Recording::start(lost.clone()).game().pieces();
            let back = Recording::at(lost.clone(), Tt::step_back(lost, Duration::MAX));
            assert!(back.game().pieces() + 10 > pieces_when_lost);
            for sees_next in [false, true] {
                let mut live = back.clone();
                follow_hints(&mut live, sees_next, 5);
                assert_eq!(live.game().pieces(), back.game().pieces() + 5);
            }
        }
    }
}
