//! HeldKeys keys.

use xclassics_rules::chomp::{Chomp, Heading, Phase};
use xclassics_rules::tt::Tt;

use super::playing::{OPENING_MS, chomp, tt};
use super::*;

/// The times and the keys of the replay so far.
fn presses<G: Playable>(rig: &Rig<G>) -> String {
    let Stage::Live(live) = &rig.session.stage else { panic!("no game is on") };
    let all = live.recording().replay().presses().iter();
    Vec::from_iter(all.map(|press| format!("{} {:?}", press.time, press.key))).join(", ")
}

/// With a square just in view, in columns 5 and 6.
fn square(settings: &str) -> Rig<Tt> {
    let mut rig = Rig::new(&format!("[tt-x]\nmode = 3\n{settings}"), Opening::Title);
    rig.tap("x");
    rig.wait(400);
    rig
}

#[test]
fn a_held_direction_repeats_after_200_ms_then_every_50_and_wastes_no_key_at_the_wall() {
    let mut rig = square("");
    rig.hold("Left");
    rig.repeat("Left", 9);
    rig.wait(2000);
    assert_eq!(presses(&rig), "400 Left, 600 Left, 650 Left, 700 Left, 750 Left");
}

#[test]
fn a_repeat_waits_for_the_next_row_outside_the_game_and_ends_with_the_release() {
    let mut rig = square("repeat-delay = 50\nrepeat-interval = 10");
    rig.hold("Left");
    rig.wait(200);
    assert_eq!(presses(&rig), "400 Left, 450 Left, 460 Left, 470 Left");
    rig.release("Left");
    rig.wait(200);
    assert_eq!(rig.game().piece().squares().map(|it| it.column).min(), Some(1));
}

#[test]
fn a_held_direction_outlasts_a_rotation_and_a_drop_and_moves_the_next_piece() {
    let mut rig = square("");
    rig.hold("Right");
    rig.tap("Up Down");
    rig.wait(460);
    assert_eq!(presses(&rig), "400 Right, 400 Rotate, 400 Drop, 800 Right, 850 Right");
}

#[test]
fn of_two_held_directions_the_later_wins_and_then_the_other_goes_on() {
    let mut rig = square("");
    rig.hold("Left");
    rig.hold("Right");
    rig.wait(260);
    rig.release("Right");
    rig.wait(60);
    assert_eq!(presses(&rig), "400 Left, 400 Right, 600 Right, 650 Right, 710 Left");
}

#[test]
fn a_held_rotate_is_slow_enough_to_count_and_a_held_drop_never_repeats() {
    let mut rig = tt();
    rig.hold("Up");
    rig.wait(1000);
    rig.release("Up");
    rig.hold("Down");
    rig.wait(2000);
    rig.repeat("Down", 9);
    assert_eq!(presses(&rig), "400 Rotate, 750 Rotate, 1100 Rotate, 1400 Drop");
}

#[test]
fn a_release_in_a_pause_a_lost_focus_and_a_terminal_let_go_of_a_key() {
    let ways: [fn(&mut Rig<Tt>); 3] = [
        |rig| {
            rig.tap("space");
            rig.release("Left");
            rig.tap("space");
        },
        |rig| rig.session.handle(Input::FocusLost),
        |rig| {
            rig.preferences().set_device(Device::Terminal);
            rig.hold("x");
        },
    ];
    for let_go in ways {
        let mut rig = Rig::<Tt>::new("pause-on-focus-loss = false", Opening::Title);
        rig.tap("x");
        rig.hold("Left");
        let_go(&mut rig);
        rig.wait(2000);
        assert_eq!(presses(&rig), "0 Left");
    }
}

#[test]
fn a_direction_that_is_held_through_a_death_steers_the_new_life() {
    for (is_held, facing) in [(true, Heading::Right), (false, Heading::Left)] {
        let mut rig = chomp();
        rig.hold("Right");
        if !is_held {
            rig.release("Right");
        }
        while rig.game().lives() == 3 || rig.game().phase() != Phase::Playing {
            rig.wait(25);
        }
        assert_eq!(rig.game().player().facing, facing);
        assert_eq!(presses(&rig).matches("Right").count(), 1 + usize::from(is_held));
    }
}

#[test]
fn a_direction_that_begins_the_game_and_stays_down_steers_it() {
    for settings in ["", "[xchomp]\nshort-interludes = true"] {
        let mut rig = Rig::<Chomp>::new(settings, Opening::Title);
        rig.hold("Right");
        rig.wait(OPENING_MS);
        assert_eq!(rig.game().player().facing, Heading::Right, "{settings}");
    }
}

#[test]
fn a_terminal_that_reports_releases_has_held_keys_and_fresh_presses() {
    let mut rig = square("");
    rig.preferences().set_device(Device::Terminal);
    rig.session.handle(Input::HasReleases(true));
    rig.hold("Left");
    rig.wait(260);
    rig.release("Left");
    rig.wait(500);
    assert_eq!(presses(&rig), "400 Left, 600 Left, 650 Left");
    rig.tap("Down");
    rig.wait(1000);
    rig.hold("BackSpace");
    rig.repeat("BackSpace", 9);
    assert!(matches!(rig.motion(), Motion::Asking(_)));
    rig.tap("BackSpace");
    assert_eq!(rig.motion(), Motion::Poised);
}

#[test]
fn a_key_that_is_held_through_the_countdown_moves_the_piece() {
    for is_held_before_going_on in [true, false] {
        let mut rig = Rig::<Tt>::with_seeds("", Opening::Title, Seeds::Chosen(Seed::FIRST));
        rig.tap("x");
        rig.wait(500);
        rig.tap("BackSpace");
        if is_held_before_going_on {
            rig.hold("Left");
        } else {
            rig.tap("x");
            rig.hold("Left");
        }
        rig.wait(2400);
        assert!(rig.game().piece().squares().any(|square| square.column == 0));
    }
}

#[test]
fn a_direction_that_is_held_since_before_a_rewind_steers() {
    let mut rig = Rig::<Chomp>::with_seeds("", Opening::Title, Seeds::Chosen(Seed::FIRST));
    rig.tap("x");
    rig.wait(7000);
    rig.hold("Right");
    rig.wait(100);
    rig.tap("BackSpace x");
    rig.wait(1300);
    assert_eq!(rig.game().player().facing, Heading::Right);
}

#[test]
fn repeats_that_have_piled_up_count_once_and_not_at_all_after_the_release() {
    let mut rig = Rig::<Tt>::with_seeds("", Opening::Title, Seeds::Chosen(Seed::FIRST));
    rig.tap("x");
    rig.wait(20_000);
    let pieces = rig.game().pieces();
    rig.hold("BackSpace");
    let repeats = vec![Input::Key(KeyPress { is_repeat: true, ..key("BackSpace") }); 30];
    rig.session.wake(rig.session.clock.now, rig.lag, repeats.clone());
    assert_eq!(rig.game().pieces(), pieces - 2);
    let until_released = [repeats, vec![Input::Release(key("BackSpace"))]].concat();
    rig.session.wake(rig.session.clock.now, rig.lag, until_released);
    assert_eq!(rig.game().pieces(), pieces - 2);
}
