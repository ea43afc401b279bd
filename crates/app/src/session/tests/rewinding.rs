//! Going back, restarting, hints and the timeline.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::Tt;
use xclassics_rules::{Game, Help, MarkKind};

use super::menu::play;
use super::*;
use crate::game::SaveFilter;

/// The countdown, and a little more.
const COUNTDOWN: u32 = 1210;

/// Its games count for nothing, so that a rewind acts at the first press.
fn practice<G: Playable>() -> SessionWithStore<G> {
    let mut home = SessionWithStore::new("");
    home.rig.session.next_game.seeds = Seeds::Chosen(Seed::FIRST);
    home
}

fn table<G: Playable>(home: &mut SessionWithStore<G>) -> Vec<u64> {
    home.tap("F10 s F10");
    home.rig.session.records.standings.entries.iter().map(|it| it.stats.score).collect()
}

fn restart(home: &mut SessionWithStore<impl Playable>) {
    home.rig.send("r", Chord::Ctrl, false);
    home.serve();
}

#[test]
fn a_ranked_game_ends_only_at_a_second_and_fresh_press_and_goes_on_as_a_copy() {
    let mut home = SessionWithStore::<Tt>::new("[tt-x]\nmode = 3");
    play(&mut home, 3);
    home.tap("x BackSpace");
    home.rig.repeat("BackSpace", 5);
    assert!(home.rig.is_paused() && home.rig.game().pieces() == 3);
    assert!(home.rig.notices()[0].ends_with("then it is practice"));
    home.tap("x BackSpace");
    assert_eq!((home.rig.game().pieces(), home.past_games().len()), (3, 0));
    home.tap("BackSpace");
    assert_eq!((home.rig.game().pieces(), home.rig.motion()), (2, Motion::Poised));
    let saves = Vec::from_iter(home.saves().iter().map(|it| it.help.rewinds));
    assert_eq!((home.past_games().len(), saves), (1, vec![1]));
    home.tap("x");
    home.wait(COUNTDOWN);
    home.tap("Down Down Down");
    home.wait(2000);
    home.tap("q");
    assert_eq!((table(&mut home), home.past_games().len()), (vec![12], 2));
}

#[test]
fn in_a_terminal_a_held_key_does_not_confirm() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.rig.preferences().set_device(Device::Terminal);
    play(&mut home, 2);
    for wait in [0, 660, 30, 30] {
        home.wait(wait);
        home.tap("BackSpace");
    }
    assert_eq!(home.rig.game().pieces(), 2);
    home.wait(800);
    home.tap("BackSpace");
    assert_eq!(home.rig.game().pieces(), 1);
}

#[test]
fn held_it_goes_to_the_start_and_play_goes_on_after_a_countdown() {
    let mut home = practice::<Tt>();
    play(&mut home, 4);
    home.tap("BackSpace");
    home.rig.repeat("BackSpace", 9);
    assert_eq!((home.rig.game().pieces(), home.rig.session.deadline()), (0, None));
    let before = home.rig.game().clone();
    home.tap("x Left");
    home.wait(1100);
    assert!(*home.rig.game() == before && screen(&home).contains("Ready: 1"));
    home.wait(1000);
    assert!(*home.rig.game() != before);
}

#[test]
fn a_game_that_is_rewound_again_and_again_is_one_save_and_one_past_game() {
    let mut home = practice::<Tt>();
    play(&mut home, 2);
    for _ in 0..50 {
        home.tap("BackSpace x");
        home.wait(COUNTDOWN + 500);
        home.tap("Down");
    }
    assert_eq!((home.saves().len(), home.past_games().len()), (1, 0));
    home.tap("q");
    assert_eq!((home.saves().len(), home.past_games()[0].help.rewinds), (0, 50));
}

#[test]
fn after_a_death_the_hint_from_where_a_rewind_lands_saves_the_life() {
    let mut home = practice::<Chomp>();
    home.tap("x");
    while home.rig.game().lives() == 3 {
        home.wait(25);
    }
    home.wait(1000);
    home.tap("BackSpace question");
    let path = home.rig.session.view_state().advice.unwrap().hint.clone();
    let frame = |home: &SessionWithStore<Chomp>| home.rig.game().time_at(Duration::ZERO);
    let mut presses = path.presses.iter().peekable();
    let end = frame(&home).0 + path.points.len() as u32 - 2;
    home.tap("x");
    while frame(&home).0 < end {
        while let Some(press) = presses.next_if(|it| it.time <= frame(&home)) {
            home.tap(&format!("{:?}", press.key));
        }
        assert!(home.rig.session.view_state().advice.is_some());
        home.rig.wait(5);
    }
    assert_eq!(home.rig.game().lives(), 3);
}

#[test]
fn a_ranked_game_and_a_try_get_no_hint_and_a_rewound_challenge_is_no_try() {
    let mut home = SessionWithStore::<Tt>::new("");
    for keys in ["x", "Escape d Return"] {
        home.tap(keys);
        home.wait(400);
        home.tap("Down space question");
        assert!(
            home.rig.session.view_state().advice.is_none()
                && home.rig.notices()[0].starts_with("No hints")
        );
    }
    home.tap("BackSpace BackSpace question");
    assert!(screen(&home).contains("::"));
    home.tap("r Escape d");
    assert_eq!(home.rig.session.records.history.tries()[0].count, Some(1));
}

#[test]
fn after_a_lost_game_one_rewind_lands_where_there_is_a_way_out() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.tap("x");
    home.wait(120_000);
    home.tap("BackSpace question");
    assert!(home.rig.session.view_state().advice.is_some());
    assert!(home.rig.session.view_state().status.to_beat.is_none());
}

#[test]
fn a_rewound_challenge_is_not_offered_in_place_of_a_try() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.tap("Escape d Return");
    home.wait(400);
    home.tap("Down");
    let filter = SaveFilter::Like(home.rig.session.plan());
    home.tap("space");
    assert!(filter.admits_heading(&home.saves()[0]));
    home.tap("BackSpace BackSpace");
    assert!(!filter.admits_heading(&home.saves()[0]));
}

#[test]
fn a_restart_ends_the_game_and_repeats_a_challenge_or_the_moment_of_a_take_over() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.tap("Escape d Return Left");
    restart(&mut home);
    assert!(home.rig.challenge().is_some() && home.past_games().len() == 1);

    home.tap("space");
    home.send(Input::Pasted(Ok("tt-x replay 1\n400 drop\n900 drop\nend 9000".to_owned())));
    home.wait(1000);
    home.tap("Return");
    let moment = home.rig.game().clone();
    home.tap("x");
    home.wait(5000);
    restart(&mut home);
    assert!(*home.rig.game() == moment && matches!(home.rig.motion(), Motion::Counting(..)));
}

#[test]
fn a_pad_rewinds_and_shows_a_good_move() {
    let mut home = practice::<Tt>();
    play(&mut home, 4);
    let pieces = home.rig.game().pieces();
    for input in [
        PadInput::Down(Control::Select),
        PadInput::Repeat(Control::Select),
        PadInput::Down(Control::North),
    ] {
        home.send(Input::Pad(input));
    }
    assert!(home.rig.game().pieces() == pieces - 2 && screen(&home).contains("::"));
}

#[test]
fn the_timeline_goes_to_marks_ends_and_clicks_and_steps_back() {
    let replay = include_str!("../../../../../tests/conformance/xchomp/04-one-game.replay");
    let mut rig = Rig::<Chomp>::new("", Opening::Watch(replay.parse().unwrap()));
    let clock = |rig: &Rig<Chomp>| rig.session.overlays.viewer().unwrap().playback().clock();
    rig.wait(1);
    let marks = rig.session.overlays.viewer().unwrap().marks.clone();
    assert!(
        [MarkKind::Good, MarkKind::Bad].iter().all(|&kind| marks.iter().any(|it| it.kind == kind))
    );
    rig.tap("space Next Next Prior");
    assert_eq!(clock(&rig) + 3000 * MS, marks[0].clock);
    let game = rig.game().clone();
    rig.tap("period comma");
    assert!(*rig.game() == game);
    rig.tap("End");
    let length = clock(&rig);
    for gesture in [Gesture::Click, Gesture::Drag] {
        rig.tap("Home");
        assert_eq!(clock(&rig), Duration::ZERO);
        rig.session.handle(Input::Pointer(
            gesture,
            Some(Target::Timeline(crate::input::Thousandths(500))),
        ));
        assert_eq!(clock(&rig), length / 2);
    }
}

#[test]
fn watching_a_lost_game_starts_shortly_before_its_end() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.tap("x");
    home.wait(120_000);
    home.tap("v");
    assert!(home.rig.game().pieces() > 2 && !home.rig.game().is_lost());
    home.wait(10_000);
    assert!(home.rig.game().is_lost());
}

const KEYS: [&str; 12] = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Down",
    "x",
    "space",
    "BackSpace",
    "BackSpace",
    "BackSpace",
    "question",
    "Return",
];

fn check_random_play<G: Playable>(steps: &[usize]) {
    let mut home = SessionWithStore::<G>::new("");
    for &step in steps {
        match (KEYS.get(step), step - KEYS.len().min(step)) {
            (Some(key), _) => home.tap(key),
            (_, 0) => restart(&mut home),
            (_, 1) => {
                home = home.restart();
                home.tap("Escape l Return F10 F10");
                home.rig.session.overlays.close_all();
            }
            _ => home.wait(1700),
        }
        if let Stage::Live(live) = &home.rig.session.stage {
            let mut live = live.recording().clone();
            let mut replayed = Recording::start(live.replay().clone());
            let soon = live.clock().max(replayed.clock()) + 5000 * MS;
            for recording in [&mut live, &mut replayed] {
                recording.advance_to(soon);
                recording.take_cues().for_each(drop);
            }
            assert!(live.game() == replayed.game(), "{}", live.replay());
        }
    }
    home.rig.session.overlays.close_all();
    home.tap("Escape s");
    let games = home.past_games();
    for entry in &home.rig.session.records.standings.entries {
        let is_it =
            |game: &&Replay<G>| game.seed.number() == entry.seed && game.help == Help::default();
        let mut end = Recording::start(games.iter().find(is_it).unwrap().clone());
        end.finish();
        assert_eq!(end.game().score(), entry.stats.score);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        rng_seed: RngSeed::Fixed(1989),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_done_the_live_game_equals_its_replay_and_no_rewound_game_enters_the_table(
        steps in prop::collection::vec(0..KEYS.len() + 8, 120),
    ) {
        check_random_play::<Tt>(&steps);
        check_random_play::<Chomp>(&steps);
    }
}
