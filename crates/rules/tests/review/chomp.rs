//! Reviews of xchomp.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::TestRng;
use xclassics_rules::chomp::{Chomp, Findings, Heading, Path, Phase, Settings};
use xclassics_rules::{
    Coach, Cue, Game, Judgement, Playback, Press, Recording, Replay, TurningPoint,
};

use crate::{begin, chance, ms, review};

/// Nobody is caught here, since the ghosts come out into a room of their own.
const APART: &str = "\
#####################
#####################
#####################
#####################
#####################
#########   #########
##########-##########
########     ########
########GGGG ########
#####################
#.....o...P........o#
#####################
#####################
#####################
#####################
#####################";

/// The ghosts come down one corridor, and the last dot is at its dead end behind the player.
const ONE_CORRIDOR: &str = "\
#####################
#####################
#####################
#####################
#####################
######     ##########
###### ###-##########
###### #     ########
###### #GGGG ########
###### ##############
######    P        .#
#####################
#####################
#####################
#####################
#####################";

fn on(maze: &str) -> Settings {
    Settings::default().with_mazes(maze.parse().unwrap())
}

fn careless_game(settings: Settings, seed: u32, chance: &mut TestRng) -> Replay<Chomp> {
    let frame_time = settings.frame_time();
    let mut live = begin::<Chomp>(settings, seed);
    while !live.game().is_lost() {
        for _ in 0..chance.next_u32() % 20 {
            live.step();
        }
        live.advance_to(live.clock() + frame_time / 2);
        live.press(Heading::ALL[chance.next_u32() as usize % 4]);
    }
    live.replay().clone()
}

/// Each turning point of some careless games, with its replay.
fn turning_points(games: u32) -> Vec<(TurningPoint<Chomp>, Replay<Chomp>)> {
    let mut chance = chance();
    let mut all = Vec::new();
    for (seed, frame_micros) in (1..=games).zip([25_000, 40_000, 15_000].into_iter().cycle()) {
        let settings = Settings::default().with_level(seed).with_frame_micros(frame_micros);
        let replay = careless_game(settings, seed, &mut chance);
        all.extend(review(&replay).turning_points.into_iter().map(|it| (it, replay.clone())));
    }
    assert!(all.len() >= 3 * games as usize);
    all
}

/// Takes one step, after any of `presses` that are for the coming frame.
fn step_with(live: &mut Recording<Chomp>, presses: &[Press<Heading>]) {
    let time = live.replay().end();
    for press in presses.iter().filter(|press| press.time == time) {
        live.press(press.key);
    }
    live.step();
}

/// Follows a path until the try is judged or the path ends.
fn follow(
    turning_point: &TurningPoint<Chomp>,
    attempt: &mut Recording<Chomp>,
    path: &Path,
) -> Option<Judgement<Chomp>> {
    let is_feasting = |it: &Recording<Chomp>| matches!(it.game().phase(), Phase::Feast { .. });
    while attempt.replay().end() < path.end || is_feasting(attempt) {
        step_with(attempt, &path.presses);
        if let Some(judgement) = turning_point.judge(attempt) {
            return Some(judgement);
        }
    }
    None
}

fn follow_hints(
    turning_point: &TurningPoint<Chomp>,
    attempt: &mut Recording<Chomp>,
) -> Judgement<Chomp> {
    let mut judgement = turning_point.judge(attempt);
    while judgement.is_none() {
        let hint = attempt.game().hint(false).unwrap();
        judgement = follow(turning_point, attempt, &hint);
    }
    judgement.unwrap()
}

#[test]
fn every_death_is_survived_by_a_player_who_takes_half_a_second_and_then_follows_hints() {
    for (turning_point, replay) in turning_points(18) {
        let mut attempt = turning_point.start(&replay);
        attempt.advance_to(attempt.clock() + ms(500));
        assert_eq!(follow_hints(&turning_point, &mut attempt), Judgement::Best);
        assert!(attempt.clock() > turning_point.mistake.caught_clock);
    }
}

#[test]
fn an_answer_holds_from_the_start_and_a_later_death_does_not_undo_it() {
    for (turning_point, replay) in turning_points(6) {
        let answer = turning_point.answer.as_ref().unwrap();
        let mut attempt = turning_point.start(&replay);
        assert_eq!(follow(&turning_point, &mut attempt, answer), Some(Judgement::Best));

        let mut attempt = turning_point.start(&replay);
        for &point in &answer.points {
            step_with(&mut attempt, &answer.presses);
            while matches!(attempt.game().phase(), Phase::Feast { .. }) {
                attempt.step();
            }
            assert_eq!(attempt.game().player().position, point);
        }
        attempt.advance_to(attempt.clock() + ms(600_000));
        assert!(attempt.game().is_lost());
        assert_eq!(turning_point.judge(&attempt), Some(Judgement::Best));
    }
}

#[test]
fn playing_a_death_again_fails_in_the_same_words_at_the_same_place() {
    let mut words = HashSet::new();
    for (turning_point, replay) in turning_points(18) {
        let mistake = turning_point.mistake;
        let mut attempt = turning_point.start(&replay);
        // The take-over has forgotten any turn that was still waiting.
        for press in &replay.presses()[attempt.replay().presses().len()..] {
            if press.time < attempt.replay().end() {
                attempt.press(press.key);
            }
        }
        while attempt.game().phase() != Phase::Caught {
            assert_eq!(turning_point.judge(&attempt), None);
            step_with(&mut attempt, replay.presses());
        }
        assert_eq!(attempt.game().player().position, mistake.caught_at);
        assert_eq!(attempt.clock(), mistake.caught_clock);
        assert_eq!(turning_point.judge(&attempt), Some(Judgement::Failed(mistake)));
        attempt.advance_to(attempt.clock() + ms(20_000));
        assert_eq!(turning_point.judge(&attempt), Some(Judgement::Failed(mistake)));
        words.insert(mistake.to_string());
    }
    assert!(words.len() >= 4, "{words:?}");
}

/// The first death in [`ONE_CORRIDOR`] of a player who waits at the corner and then presses `key`.
fn caught_in_the_corridor(key: Heading) -> (TurningPoint<Chomp>, Replay<Chomp>) {
    let mut live = begin::<Chomp>(on(ONE_CORRIDOR), 1);
    let is_in_sight = |game: &Chomp| game.ghosts().iter().any(|it| it.position().x == 6 * 16);
    while !is_in_sight(live.game()) {
        live.step();
    }
    live.press(key);
    while live.game().lives_lost() == 0 {
        live.step();
    }
    (review(live.replay()).turning_points.remove(0), live.replay().clone())
}

#[test]
fn the_words_say_how_the_player_met_the_ghost() {
    let words = |key: Heading| caught_in_the_corridor(key).0.mistake.to_string();
    assert_eq!(words(Heading::Left), "caught standing still");
    assert_eq!(words(Heading::Up), "caught head-on");
}

#[test]
fn clearing_the_level_is_getting_away() {
    let (turning_point, replay) = caught_in_the_corridor(Heading::Left);
    let mut attempt = turning_point.start(&replay);
    let answer = turning_point.answer.as_ref().unwrap();
    assert_eq!(follow(&turning_point, &mut attempt, answer), Some(Judgement::Best));
    while attempt.game().level() == 1 {
        step_with(&mut attempt, &answer.presses);
        assert_eq!(turning_point.judge(&attempt), Some(Judgement::Best));
    }
}

#[test]
fn a_player_who_outlives_the_death_in_a_trap_has_not_got_away() {
    // With the dot moved away, the corridor behind the player is only a dead end.
    let dead_end =
        ONE_CORRIDOR.replace("   .#", "    #").replace("######     ####", "######    .####");
    let mut live = begin::<Chomp>(on(&dead_end), 1);
    while live.game().lives_lost() == 0 {
        live.step();
    }
    let turning_point = review(live.replay()).turning_points.remove(0);

    let mut attempt = turning_point.start(live.replay());
    attempt.press(Heading::Right);
    while attempt.game().lives_lost() == 0 {
        assert_eq!(turning_point.judge(&attempt), None);
        attempt.step();
    }
    assert!(attempt.clock() > live.clock() + ms(2000));
    assert!(matches!(turning_point.judge(&attempt), Some(Judgement::Failed(_))));
}

#[test]
fn a_game_too_fast_for_anyone_has_deaths_but_no_answers() {
    let replay = careless_game(Settings::default().with_frame_micros(1), 1, &mut chance());
    let review = review(&replay);
    assert_eq!((review.findings.deaths, review.turning_points.len()), (3, 3));
    for turning_point in review.turning_points {
        assert_eq!(turning_point.answer, None);
        assert_eq!(turning_point.clock + ms(2000), turning_point.mistake.caught_clock);
        let lives_lost = turning_point.start(&replay).game().lives_lost();
        let as_played = Recording::at(replay.clone(), turning_point.mistake.caught_clock);
        assert_eq!(as_played.game().lives_lost(), lives_lost + 1);
        let judgement = turning_point.judge(&as_played);
        assert_eq!(judgement, Some(Judgement::Failed(turning_point.mistake)));
    }
}

#[test]
fn ghosts_and_fruit_count_as_missed_once_their_chance_has_passed() {
    let mut live = begin::<Chomp>(on(APART), 1);
    let mut findings_at = |seconds: u64| {
        live.advance_to(ms(seconds * 1000));
        review(live.replay()).findings
    };
    assert_eq!(findings_at(8), Findings::default());
    assert_eq!(findings_at(20), Findings { deaths: 0, ghosts_missed: 4, fruit_missed: 0 });
    assert_eq!(findings_at(100), Findings { deaths: 0, ghosts_missed: 4, fruit_missed: 2 });
}

#[test]
fn what_was_eaten_is_not_missed_and_every_death_is_listed() {
    let text = include_str!("../../../../tests/conformance/xchomp/04-one-game.replay");
    let mut playback = Playback::<Chomp>::new(text.parse().unwrap());
    let mut deaths = Vec::new();
    let mut ghosts_turned_blue = 0;
    let mut fruit_shown = 0;
    while playback.next_change().is_some() {
        let before = playback.game().clone();
        playback.change();
        if playback.take_cues().any(|cue| cue == Cue::Death) {
            deaths.push(playback.clock());
        }
        for (before, now) in before.ghosts().iter().zip(playback.game().ghosts()) {
            ghosts_turned_blue += u32::from(!before.state().is_scared() && now.state().is_scared());
        }
        fruit_shown += u32::from(before.fruit().is_none() && playback.game().fruit().is_some());
    }
    let game = playback.game();
    assert!(game.ghosts_eaten() > 0 && game.fruit_eaten() > 0);
    let findings = Findings {
        deaths: game.lives_lost(),
        ghosts_missed: ghosts_turned_blue - game.ghosts_eaten(),
        fruit_missed: fruit_shown - game.fruit_eaten(),
    };
    let review = review(playback.replay());
    assert_eq!((review.findings, review.deaths), (findings, deaths));
}
