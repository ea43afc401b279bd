//! Playing, pausing, ending and watching.

use std::time::Duration;

use xclassics_rules::chomp::{Chomp, Heading, Phase};
use xclassics_rules::tt::Tt;
use xclassics_rules::{Origin, Recording};

use super::*;

/// From the first key to xchomp's first frame.
pub(super) const OPENING_MS: u32 = 4200;

/// At its first frame.
pub(super) fn chomp() -> Rig<Chomp> {
    let mut rig = Rig::new("", Opening::Title);
    rig.tap("x");
    rig.wait(OPENING_MS);
    rig
}

/// With its first piece just in view.
pub(super) fn tt() -> Rig<Tt> {
    let mut rig = Rig::new("", Opening::Title);
    rig.tap("x");
    rig.wait(400);
    rig
}

fn frames(rig: &Rig<Chomp>) -> u32 {
    rig.game().time_at(Duration::ZERO).0
}

fn origin(rig: &Rig<Tt>) -> (i32, i32) {
    (rig.game().piece().origin().row, rig.game().piece().origin().column)
}

#[test]
fn late_ticks_do_not_make_the_clock_drift() {
    let mut rig = chomp();
    for _ in 0..100 {
        rig.stall(29);
    }
    assert_eq!(frames(&rig), 1 + 2900 / 25);
}

#[test]
fn a_short_stall_is_made_up_by_two_frames_and_a_long_one_pauses() {
    let mut rig = chomp();
    rig.stall(500);
    assert_eq!((frames(&rig), rig.is_paused()), (3, false));
    rig.stall(501);
    assert_eq!((frames(&rig), rig.is_paused()), (3, true));
}

#[test]
fn a_key_that_is_read_only_when_a_frame_is_due_counts_for_that_frame() {
    let mut rig = chomp();
    rig.session.wake(rig.session.clock.now + 26 * MS, rig.lag, vec![Input::Key(key("Right"))]);
    assert_eq!((frames(&rig), rig.game().player().facing), (2, Heading::Right));
}

#[test]
fn a_key_from_during_a_stall_does_not_resume() {
    let mut rig = chomp();
    rig.stall(5000);
    rig.tap("Left");
    assert!(rig.is_paused());
    rig.wait(200);
    rig.tap("Left");
    assert!(!rig.is_paused());
}

#[test]
fn a_picture_a_second_behind_pauses_play_but_not_an_interlude() {
    let mut rig = Rig::<Chomp>::new("", Opening::Title);
    rig.lag = Lag::Unforeseen(1000 * MS);
    rig.tap("x");
    rig.wait(OPENING_MS - 1);
    assert!(!rig.is_paused());
    rig.wait(5000);
    assert_eq!((frames(&rig), rig.is_paused()), (1, true));
    assert_eq!(rig.notices(), ["Paused, since the picture fell behind the game"]);
}

#[test]
fn play_waits_for_a_screen_that_is_slowly_redrawn_but_not_for_ever() {
    let mut rig = chomp();
    let before = frames(&rig);
    rig.lag = Lag::Redrawing(2000 * MS);
    rig.wait(2000);
    assert_eq!((frames(&rig), rig.is_paused()), (before, false));
    rig.lag = Lag::default();
    rig.wait(100);
    assert_eq!(frames(&rig), before + 4);
    rig.lag = Lag::Redrawing(10_000 * MS);
    rig.wait(1);
    assert!(rig.is_paused());
}

#[test]
fn nothing_is_due_between_games_or_in_a_pause() {
    assert_eq!(Rig::<Tt>::new("", Opening::Title).session.deadline(), None);
    for input in [Input::Hidden, Input::FocusLost] {
        let mut rig = chomp();
        rig.session.handle(input);
        assert_eq!((rig.is_paused(), rig.session.deadline()), (true, None));
    }
}

#[test]
fn the_focus_can_be_lost_without_a_pause() {
    let mut rig = chomp();
    rig.session.preferences.overrule(&common::PAUSE_ON_FOCUS_LOSS, Some(Value::Switch(false)));
    rig.session.handle(Input::FocusLost);
    assert!(!rig.is_paused());
}

#[test]
fn space_pauses_an_interlude_for_as_long_as_the_player_likes() {
    let mut rig = Rig::<Chomp>::new("", Opening::Title);
    rig.tap("x");
    rig.wait(1000);
    rig.tap("space");
    rig.wait(60_000);
    rig.tap("space");
    rig.wait(1199);
    assert_eq!(rig.game().phase(), Phase::Ready);
    rig.wait(1);
    assert_eq!(rig.game().phase(), Phase::Poised);
}

#[test]
fn a_steering_key_resumes_and_steers_in_either_case() {
    for key in ["Right", "KP_Right", "d", "L"] {
        let mut rig = chomp();
        rig.tap("space");
        rig.tap(key);
        rig.wait(25);
        assert_eq!(rig.game().player().facing, Heading::Right, "{key}");
    }
}

#[test]
fn chords_repeats_and_the_windows_own_keys_are_not_any_key() {
    let mut rig = chomp();
    rig.tap("space F2 F11 F1 F1 XF86AudioRaiseVolume");
    rig.send("Tab", Chord::Other, false);
    rig.send("s", Chord::Ctrl, false);
    rig.send("l", Chord::Ctrl, false);
    rig.repeat("space", 3);
    assert!(rig.is_paused());
}

#[test]
fn tapping_pause_gains_no_time() {
    let mut rig = tt();
    for _ in 0..199 {
        rig.wait(1);
        rig.tap("space");
        rig.wait(700);
        rig.tap("space");
    }
    assert_eq!(origin(&rig), (0, 5));
    rig.wait(1);
    assert_eq!(origin(&rig), (1, 5));
}

#[test]
fn a_game_key_in_a_pause_moves_nothing_even_if_it_is_then_held() {
    let mut rig = tt();
    rig.tap("Left s");
    rig.hold("Left");
    rig.repeat("Left", 2);
    rig.wait(199);
    assert_eq!((origin(&rig), rig.is_paused()), ((0, 4), false));
}

#[test]
fn short_interludes_shorten_the_waits_and_change_no_frame() {
    let length = |settings: &str| {
        let mut rig = Rig::<Chomp>::new(settings, Opening::Title);
        rig.tap("x");
        while matches!(rig.session.stage, Stage::Live(_)) {
            rig.wait(1);
        }
        (rig.session.clock.now, rig.finished().remove(0))
    };
    let [(long, usual), (short, hurried)] = ["", "[xchomp]\nshort-interludes = true"].map(length);
    assert!(usual.replay().has_same_play(hurried.replay()));
    assert_eq!(usual.replay().end(), hurried.replay().end());
    let play = 25 * MS * (usual.replay().end().0 - 3);
    assert_eq!(
        (short - play).as_millis().div_ceil(10),
        ((long - play) / 3).as_millis().div_ceil(10)
    );
}

#[test]
fn after_a_lost_game_the_keys_of_play_count_only_after_a_second_without_one() {
    let mut rig = tt();
    while matches!(rig.session.stage, Stage::Live(_)) {
        rig.tap("Down");
        rig.wait(100);
    }
    for key in ["Down", "Left", "period", "Down"] {
        rig.tap(key);
        rig.wait(900);
    }
    assert_eq!(*rig.prompt(), TtPrompt::Result);
    rig.wait(100);
    rig.tap("Down");
    assert_eq!(*rig.prompt(), TtPrompt::Again);
}

#[test]
fn what_the_player_makes_of_the_window_is_remembered_for_the_game_and_its_first_shape_is_not() {
    let mut home = SessionWithStore::<Tt>::new("scale = 2\n");
    let shape = |scale: u8, is_fullscreen: bool| Input::Resized(Shape { scale, is_fullscreen });
    home.send(shape(3, false));
    home.tap("F11");
    home.send(shape(3, true));
    assert_eq!(home.settings(), "scale = 2\n\n[tt-x]\nfullscreen = true\n");
    home.send(shape(1, false));
    let scale_of = |section| {
        let (stored, _) = settings::read(home.settings().as_bytes(), section, SECTIONS);
        let preferences = Preferences::new(stored, None, "me");
        preferences.number::<u8>(&common::SCALE)
    };
    assert_eq!([Chomp::SECTION, Tt::SECTION].map(scale_of), [Some(2), Some(1)]);
}

#[test]
fn an_unbound_key_does_not_even_set_the_timer() {
    let mut rig = tt();
    let before = rig.game().clone();
    rig.wait(100);
    rig.tap("Z z r n Return");
    assert_eq!(*rig.game(), before);
}

#[test]
fn a_key_held_at_game_over_skips_nothing() {
    let mut rig = tt();
    rig.wait(60_000);
    rig.repeat("Down", 9);
    assert!(*rig.prompt() == TtPrompt::Result);
    rig.tap("x");
    assert!(*rig.prompt() == TtPrompt::Again);
    rig.tap("x");
    rig.wait(999);
    assert!(matches!(rig.prompt(), TtPrompt::Sweep { row: 19, .. }));
    rig.wait(1);
    assert_eq!(rig.game().pieces(), 0);
}

#[test]
fn continue_waits_for_a_key_that_is_not_in_the_replay() {
    let mut rig = Rig::<Tt>::new("[tt-x]\nlevel = 3", Opening::Title);
    rig.tap("x");
    rig.wait(60_000);
    assert_eq!((rig.motion(), rig.game().pieces()), (Motion::Waiting, 3));
    rig.tap("Left q");
    assert_eq!(rig.finished()[0].replay().presses(), []);
}

#[test]
fn every_way_of_ending_stores_the_score_once() {
    for keys in ["q", "space R"] {
        let mut rig = tt();
        rig.tap(keys);
        rig.session.close();
        assert_eq!(rig.finished().len(), 1, "{keys}");
    }
    for keys in ["space q", "space r", "x"] {
        let mut rig = chomp();
        while !rig.game().is_lost() {
            rig.wait(25);
        }
        assert_eq!(rig.finished().len(), 1, "as soon as the last life is lost");
        rig.tap(keys);
        rig.wait(60_000);
        rig.session.close();
        assert!(rig.requests().iter().all(|it| matches!(it, Request::Flush)), "{keys}");
    }
}

#[test]
fn a_game_is_saved_at_each_life_and_every_five_pieces() {
    let mut chomp = chomp();
    chomp.tap("Left");
    chomp.wait(120_000);
    assert!(matches!(
        chomp.requests()[..],
        [Request::Save(..), Request::Save(..), Request::End(_)]
    ));
    let mut tt = tt();
    tt.tap("Left");
    while tt.requests().is_empty() {
        tt.wait(1);
    }
    assert_eq!(tt.game().pieces(), 5);
}

#[test]
fn a_save_on_offer_resumes_paused_and_only_r_gives_it_up() {
    let mut rig = tt();
    rig.tap("Down space q");
    let [.., Request::Save(save), Request::Flush] = &rig.requests()[..] else { panic!("no save") };
    let save = save.recording.replay().clone();
    rig.session.on_report(Report::Flushed);
    assert!(rig.session.is_closed() && rig.session.plan() == crate::game::Plan::of(&save));

    let mut next = Rig::<Tt>::new("", Opening::Offer(OpenGame::new(Recording::start(save), None)));
    next.tap("r");
    assert!(next.is_paused() && next.game() == rig.game() && next.requests().is_empty());
    next.tap("r");
    assert_eq!(next.finished().len(), 1);
}

#[test]
fn a_replay_can_be_paused_stepped_sped_up_searched_and_taken_over() {
    let replay = "xchomp replay 1\n12 right\nend 200".parse().unwrap();
    let mut rig = Rig::<Chomp>::new("", Opening::Watch(replay));
    rig.wait(OPENING_MS);
    rig.tap("space");
    rig.wait(1000);
    rig.tap("period");
    rig.repeat("period", 2);
    assert_eq!(frames(&rig), 4);
    rig.tap("Up Up space");
    rig.wait(100);
    assert_eq!(frames(&rig), 20);
    rig.tap("Down Down Down");
    rig.wait(100);
    assert_eq!(frames(&rig), 22);
    rig.tap("Right");
    assert_eq!((frames(&rig), rig.session.deadline()), (200, None));
    rig.tap("Left Return");
    assert!(rig.is_paused());
    rig.tap("r");
    let taken_over = rig.finished().remove(0);
    assert_eq!(
        (taken_over.replay().origin, taken_over.replay().presses()),
        (Origin::Takeover, &[][..])
    );
}

#[test]
fn each_game_has_a_save_of_its_own() {
    let mut rig = tt();
    rig.tap("Left space r x x x Left space");
    let saves = rig.requests().into_iter().filter_map(|request| match request {
        Request::Save(game) | Request::End(game) => Some(game.id()),
        _ => None,
    });
    let [first, ended, second] = saves.collect::<Vec<GameId>>()[..] else { panic!() };
    assert!(first == ended && second != first);
}

#[test]
fn a_game_in_which_no_key_was_played_leaves_no_save() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.tap("x");
    home.wait(30_000);
    home.tap("Escape n Escape n space");
    assert_eq!((home.saves().len(), home.rig.session.view_state().status.saving), (0, None));
    home.tap("x Left Escape n");
    assert_eq!(home.restart().saves().len(), 1);
}

#[test]
fn a_game_that_its_free_pieces_lose_blinks_before_it_is_over() {
    let mut rig = Rig::<Tt>::with_seeds(
        "[tt-x]\nlevel = -10",
        Opening::Title,
        Seeds::Chosen(Seed::new(7).unwrap()),
    );
    rig.tap("x");
    rig.wait(1430);
    assert!(
        matches!(rig.session.view_state().subject, Subject::Live { game, .. } if game.is_lost())
    );
    rig.wait(20);
    assert!(matches!(rig.session.view_state().subject, Subject::Between { .. }));
}

#[test]
fn the_card_and_the_viewer_give_a_game_the_same_length() {
    let mut rig = chomp();
    while rig.session.view_state().status.result.is_none() {
        rig.wait(500);
    }
    let result = rig.session.view_state().status.result.unwrap();
    let played = result.statistics.iter().find(|it| it.unit == "played").unwrap().value.clone();
    rig.wait(1100);
    rig.tap("v");
    let timeline = rig.session.overlays.viewer().unwrap().timeline().text();
    assert!(timeline.ends_with(&format!("/{played}")), "{played} and {timeline}");
}
