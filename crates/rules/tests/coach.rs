//! Hints, rewinds, take-overs and marks, tried with real keys.

mod common;

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::TestRng;
use xclassics_rules::chomp::{self, Chomp, Heading, Mazes, Path, Phase};
use xclassics_rules::tt::{self, Key, PieceSet, Placement, Rotation, Tt};
use xclassics_rules::{Coach, Game, Mark, MarkKind, Playback, Recording, Replay, Time};

use common::{begin, chance, ms, replay};

const FRAME: Duration = Duration::from_millis(25);
const TT_KEYS: [Key; 6] = [Key::Left, Key::Left, Key::Right, Key::Right, Key::Rotate, Key::Drop];
const TO_ZERO_FALL_TIME: &str =
    include_str!("../../../tests/conformance/tt-x/04-to-zero-fall-time.replay");
const WITH_ONE_FOUR: &str = include_str!("../../../tests/conformance/tt-x/30-corner.replay");

fn rewind<G: Coach>(live: &Recording<G>) -> Recording<G> {
    Recording::at(live.replay().clone(), G::step_back(live.replay(), live.clock()))
}

fn step_until<G: Game>(live: &mut Recording<G>, is_done: impl Fn(&Recording<G>) -> bool) {
    while !is_done(live) {
        assert!(live.game().next_step().is_some(), "{}", live.replay());
        live.step();
    }
}

fn press_at_random<G: Game>(live: &mut Recording<G>, keys: &[G::Key], chance: &mut TestRng) {
    let wait = chance.next_u64() % [1000, 400_000][chance.next_u32() as usize % 2];
    live.advance_to(live.clock() + Duration::from_micros(wait));
    live.press(keys[chance.next_u32() as usize % keys.len()]);
}

/// Checks that the player goes just where the path says, and lives.
fn follow(live: &mut Recording<Chomp>, path: &Path) {
    let lives_lost = live.game().lives_lost();
    step_until(live, |it| matches!(it.game().phase(), Phase::Poised | Phase::Playing));
    for &point in &path.points {
        let time = live.replay().end();
        if let Some(press) = path.presses.iter().find(|press| press.time == time) {
            live.press(press.key);
        }
        live.step();
        step_until(live, |it| !matches!(it.game().phase(), Phase::Feast { .. }));
        assert_eq!((live.game().player().position, live.game().lives_lost()), (point, lives_lost));
    }
    assert_eq!(live.replay().end(), path.end);
}

/// Checks that the piece rests just where the placement says, and that no key is left over.
fn place(live: &mut Recording<Tt>, placement: &Placement) {
    let mut well = live.game().well().clone();
    let pieces = live.game().pieces();
    assert!(well.fits(placement.piece) && !well.fits(placement.piece.lowered()));
    well.lock(placement.piece);
    for press in &placement.keys {
        assert!(ms(press.time.0.into()) >= live.clock());
        live.advance_to(ms(press.time.0.into()));
        live.press(press.key);
    }
    step_until(live, |it| it.game().pieces() > pieces);
    assert_eq!(live.game().well(), &well, "{placement:?}");
}

fn has_waiting_keys<G: Game>(live: &Recording<G>) -> bool {
    Recording::at(live.replay().clone(), Duration::MAX).replay().presses()
        != live.replay().presses()
}

#[test]
fn from_where_a_rewind_lands_the_path_survives_each_of_200_deaths() {
    let mut chance = chance();
    for death in 0..200 {
        let mut live = begin::<Chomp>(chomp::Settings::default().with_level(1 + death % 24), death);
        while live.game().lives_lost() <= death % 3 {
            press_at_random(&mut live, &Heading::ALL, &mut chance);
        }
        let caught = live.replay().end();
        // The wait runs from no time at all to the first second of the next life.
        live.advance_to(live.clock() + ms(chance.next_u64() % 10_500));

        let mut live = rewind(&live);
        assert_eq!((live.game().phase(), live.game().lives_lost()), (Phase::Playing, death % 3));
        assert!(live.replay().end().0 + 80 < caught.0);
        live.advance_to(live.clock() + ms(500) * (death % 2));
        let path = live.game().hint(false).unwrap();
        assert!(path.points.len() > 150);
        follow(&mut live, &path);
    }
}

#[test]
fn paths_clear_new_mazes() {
    for level in 1..=24 {
        let settings = chomp::Settings::default().with_mazes(Mazes::always_new()).with_level(level);
        let mut live = begin::<Chomp>(settings, level);
        step_until(&mut live, |it| it.game().phase() == Phase::Ready);
        while live.game().maze().dots_left() > 0 && live.game().level() == level {
            assert!(live.clock() < Duration::from_secs(300), "{}", live.replay());
            let path = live.game().hint(false).unwrap();
            follow(&mut live, &path);
        }
        assert_eq!(live.game().lives_lost(), 0);
    }
}

#[test]
fn paths_clear_a_level_from_ready_on_and_seldom_reverse() {
    let mut live = begin::<Chomp>(chomp::Settings::default(), 1);
    step_until(&mut live, |it| it.game().phase() == Phase::Ready);
    assert_eq!(live.game().hint(false), live.game().hint(true));
    let mut paths = 0;
    while live.game().level() == 1 {
        let path = live.game().hint(false).unwrap();
        follow(&mut live, &path);
        paths += 1;
        assert!(paths < 20);
    }
    let turns = live.replay().presses().windows(2);
    assert!(turns.filter(|pair| pair[0].key == pair[1].key.reversed()).count() < paths);
}

#[test]
fn there_is_no_path_just_before_being_caught_nor_any_hint_in_a_lost_game() {
    let mut live = begin::<Chomp>(chomp::Settings::default(), 1);
    step_until(&mut live, |it| it.game().lives_lost() == 1);
    assert_eq!(Recording::at(live.replay().clone(), live.clock() - FRAME).game().hint(false), None);
    step_until(&mut live, |it| it.game().is_lost());
    assert_eq!(live.game().hint(false), None);

    let mut live = begin::<Tt>(tt::Settings::default(), 1);
    step_until(&mut live, |it| it.game().is_lost());
    assert_eq!(live.game().hint(true), None);
}

#[test]
fn xchomp_steps_back_two_seconds_of_play_and_at_last_to_the_start() {
    let mut live = begin::<Chomp>(chomp::Settings::default(), 1);
    step_until(&mut live, |it| it.replay().end() == Time(100));
    let back = rewind(&live);
    assert_eq!((back.replay().end(), back.clock()), (Time(20), live.clock() - ms(2000)));
    assert_eq!(rewind(&back).clock(), Duration::ZERO);
}

#[test]
fn interludes_do_not_count_in_a_step_back_and_marks_show_levels() {
    let mut live = begin::<Chomp>(chomp::Settings::default(), 1);
    while live.game().phase() != Phase::Cleared {
        let path = live.game().hint(false).unwrap();
        follow(&mut live, &path);
    }
    let cleared = live.replay().end();
    step_until(&mut live, |it| it.game().level() == 2);
    let level = Mark { clock: live.clock(), kind: MarkKind::Good };
    step_until(&mut live, |it| it.replay().end().0 == cleared.0 + 10);
    let back = rewind(&live);
    assert_eq!((back.replay().end().0, back.game().phase()), (cleared.0 - 71, Phase::Playing));

    step_until(&mut live, |it| it.game().lives_lost() == 1);
    assert_eq!(Chomp::marks(live.replay()), [level]);
}

#[test]
fn real_keys_reach_each_place_shown_in_every_set_from_part_of_the_way_down() {
    let mut chance = chance();
    let mut late_slides = 0;
    for set in PieceSet::ALL {
        for (rotation, level) in [(Rotation::Anticlockwise, 6), (Rotation::Clockwise, -3)] {
            let settings = tt::Settings::new(set, 0).unwrap().with_rotation(rotation);
            let mut live = begin::<Tt>(settings.with_level(level).unwrap(), chance.next_u32() / 2);
            for piece in 0..20 {
                for _ in 0..piece % 8 {
                    press_at_random(&mut live, &TT_KEYS[..5], &mut chance);
                }
                let Some(placement) = live.game().hint(piece % 2 == 0) else { break };
                place(&mut live, &placement);
                assert!(piece % 8 > 0 || !has_waiting_keys(&live));
                late_slides +=
                    placement.keys.windows(2).filter(|it| it[0].time < it[1].time).count();
            }
            assert!(live.game().pieces() > 15);
        }
    }
    assert!(late_slides > 0);
}

#[test]
fn real_keys_reach_each_place_shown_when_a_row_takes_under_a_millisecond() {
    let mut playback = Playback::<Tt>::new(TO_ZERO_FALL_TIME.parse().unwrap());
    while playback.game().pieces() < 1985 {
        playback.change();
    }
    let mut live = playback.take_over();
    while live.game().pieces() < 1999 {
        live.round_up();
        let placement = live.game().hint(true).unwrap();
        place(&mut live, &placement);
    }
}

#[test]
fn the_next_piece_counts_only_for_a_player_who_sees_it() {
    let games = (1..60).map(|seed| begin::<Tt>(tt::Settings::default(), seed).game().clone());
    let first = begin::<Tt>(tt::Settings::default(), 1).game().piece();
    let alike: Vec<Tt> = games.filter(|game| game.piece().kind() == first.kind()).collect();
    let places = |sees_next: bool| {
        let squares = |game: &Tt| {
            let piece = game.hint(sees_next).unwrap().piece;
            (game.piece().orientation(), Vec::from_iter(piece.squares()))
        };
        std::collections::HashSet::<_>::from_iter(alike.iter().map(squares)).len()
    };
    assert!(places(false) <= 4 && places(false) < places(true));
}

#[test]
fn tt_steps_back_to_where_the_last_piece_that_locked_came_in() {
    let game = replay::<Tt>("level 3\n500 drop\n1000 drop\n1500 drop\nend 1700");
    let landings = [1700, 1500, 1499, 1000, 500, 0].map(|at| Tt::step_back(&game, ms(at)));
    assert_eq!(landings, [1000, 1000, 500, 500, 0, 0].map(ms));
    assert_eq!(Recording::at(game, Duration::ZERO).game().pieces(), 3);
}

#[test]
fn a_step_back_from_a_game_lost_in_one_instant_lands_before_it() {
    let mut live = Recording::<Tt>::start(replay("500 drop\n1000 cheat\nend 1000"));
    live.advance_to(ms(5000));
    assert!(live.game().is_lost());
    let back = rewind(&live);
    assert_eq!((back.clock(), back.game().cheated()), (ms(500), false));
}

#[test]
fn tt_marks_its_fours_and_nothing_else() {
    let mut live = begin::<Tt>(tt::Settings::default(), 1);
    step_until(&mut live, |it| it.game().is_lost());
    assert_eq!(Tt::marks(live.replay()), []);

    let mut playback = Playback::<Tt>::new(WITH_ONE_FOUR.parse().unwrap());
    while playback.game().fours() == 0 && playback.next_change().is_some() {
        playback.change();
    }
    let marks = Tt::marks(playback.replay());
    assert_eq!(marks, [Mark { clock: playback.clock(), kind: MarkKind::Good }]);
}

#[test]
fn a_take_over_forgets_the_waiting_keys_of_tt_and_resuming_keeps_them() {
    let game = replay::<Tt>(&format!("{}450 drop\nend 460", "450 rotate\n".repeat(4)));
    let mut taken = Recording::at(game.clone(), ms(460));
    let mut resumed = Recording::start(game);
    taken.advance_to(ms(1000));
    resumed.advance_to(ms(1000));
    assert_eq!((taken.game().pieces(), taken.replay().presses().len()), (0, 4));
    assert_eq!((resumed.game().pieces(), resumed.replay().presses().len()), (1, 5));
}

#[test]
fn a_take_over_forgets_xchomps_coming_key_and_a_turn_that_has_found_no_opening() {
    let game = replay::<Chomp>("0 right\n2 down\n4 left\nend 4");
    assert_eq!(Recording::start(game.clone()).replay().presses().len(), 3);
    let taken = Recording::at(game, Duration::MAX);
    let straight_on = Recording::<Chomp>::start(replay("0 right\nend 4"));
    assert_eq!((taken.replay(), taken.game()), (straight_on.replay(), straight_on.game()));
}

/// Plays, rewinds, takes over and resumes at random, and then rewinds to the start.
fn check_rewinds_keep_the_replay_true<G: Coach>(
    mut live: Recording<G>,
    keys: &[G::Key],
    chance: &mut TestRng,
) {
    let reread = |live: &Recording<G>| live.replay().to_string().parse::<Replay<G>>().unwrap();
    for _ in 0..30 {
        for _ in 0..chance.next_u32() % 60 {
            press_at_random(&mut live, keys, chance);
        }
        let earlier =
            live.clock().saturating_sub(Duration::from_micros(chance.next_u64() % 900_000));
        live = match chance.next_u32() % 3 {
            0 => rewind(&live),
            1 => Recording::at(reread(&live), earlier),
            _ => Recording::start(reread(&live)),
        };
        let mut stopped = live.clone();
        stopped.round_up();
        // A replay ends where an interlude begins, and a lost game's after its last picture.
        let mut game = stopped.game().clone();
        let mut replayed = Recording::start(reread(&live)).game().clone();
        while game.is_lost() && game.next_step().is_some() {
            game.step();
        }
        while replayed.next_step() < game.next_step() {
            assert!(replayed.step().is_none());
        }
        assert!(replayed == game, "{}", live.replay());
    }
    while !live.clock().is_zero() {
        let back = rewind(&live);
        assert!(back.clock() < live.clock() && !back.game().is_lost());
        live = back;
    }
    assert_eq!(live.replay().presses(), []);
}

#[test]
fn after_any_rewinds_the_live_game_equals_its_replay() {
    let mut chance = chance();
    for (seed, set) in (1..=12).zip(PieceSet::ALL.into_iter().cycle()) {
        let settings = tt::Settings::new(set, 0).unwrap().with_level(seed as i8 % 3).unwrap();
        check_rewinds_keep_the_replay_true::<Tt>(begin(settings, seed), &TT_KEYS, &mut chance);
        let settings = chomp::Settings::default().with_level(seed);
        check_rewinds_keep_the_replay_true::<Chomp>(
            begin(settings, seed),
            &Heading::ALL,
            &mut chance,
        );
    }
}

#[test]
fn going_to_the_previous_change_undoes_each_step_forwards() {
    let mut playback = Playback::<Tt>::new(replay("450 left\n450 left\n700 drop\nend 1000"));
    let mut seen = Vec::new();
    while let Some(next) = playback.next_change() {
        seen.push((playback.clock(), playback.game().clone()));
        playback.seek(next);
    }
    while let Some(previous) = playback.previous_change() {
        playback.seek(previous);
        assert_eq!(seen.pop(), Some((playback.clock(), playback.game().clone())));
    }
    assert_eq!(seen, []);
    playback.seek(ms(500));
    assert_eq!(playback.previous_change(), Some(ms(400)));
}
