//! Nobody should die unseen, and a game that can be seen should go on.

use std::time::{Duration, Instant};

use x11rb::protocol::xproto::{ConnectionExt, GrabMode, GrabStatus};
use xclassics_harness::{Desktop, Manager, wait_until};
use xclassics_screen::{Rect, Size};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{CONFIG, Play, Rig};

fn rig_that_ignores_the_focus() -> Rig {
    let rig = Rig::new();
    rig.home.write(CONFIG, "pause-on-focus-loss = false");
    rig
}

/// A game in play, at its own size, on the left of two monitors.
fn under_i3(rig: &Rig) -> Play<'_> {
    rig.desktop.set_monitors(&[Rect::new(0, 0, 800, 1100), Rect::new(800, 0, 600, 1100)]);
    rig.desktop.replace_manager(Manager::I3);
    let play = rig.open(Chomp, "--geometry 336x274");
    rig.desktop.run("i3-msg", "floating enable");
    play.begin();
    play
}

#[test]
fn a_locker_that_keeps_the_keyboard_pauses() {
    let rig = rig_that_ignores_the_focus();
    let conn = &rig.desktop.conn;
    let mode = GrabMode::ASYNC;
    for game in Game::BOTH {
        let play = rig.open(game, "");
        play.begin();
        let grab = conn.grab_keyboard(false, rig.desktop.root, 0u32, mode, mode);
        assert_eq!(grab.unwrap().reply().unwrap().status, GrabStatus::SUCCESS);
        play.see_paused();
        conn.ungrab_keyboard(0u32).unwrap();
        play.tap("x").see_running();
    }
}

#[test]
fn a_window_that_is_wholly_covered_pauses_and_one_partly_covered_does_not() {
    let rig = rig_that_ignores_the_focus();
    let play = rig.open(Chomp, "--geometry +0+0");
    play.begin();
    for (cover, pauses) in [(Size::new(335, 274), false), (Desktop::SIZE, true)] {
        let cover = rig.desktop.open_plain_window(cover);
        rig.desktop.conn.destroy_window(cover).unwrap();
        play.window.ping();
        assert_eq!(Chomp.is_paused(&play.settled()), pauses);
    }
}

#[test]
fn the_scratchpad_of_i3_pauses() {
    let rig = rig_that_ignores_the_focus();
    let desktop = &rig.desktop;
    let play = under_i3(&rig);
    desktop.run("i3-msg", "move scratchpad");
    wait_until("the window to go", || !desktop.is_viewable(play.window.id));
    play.window.ping();
    desktop.run("i3-msg", "scratchpad show");
    play.see_paused();
}

#[test]
fn a_game_still_in_view_on_another_monitor_of_i3_goes_on() {
    let rig = rig_that_ignores_the_focus();
    let desktop = &rig.desktop;
    let play = under_i3(&rig);
    let workspace = || desktop.words(desktop.root, "_NET_CURRENT_DESKTOP");
    let own = workspace();
    desktop.run("i3-msg", "focus output right");
    wait_until("another workspace", || workspace() != own);
    play.window.ping();
    desktop.run("i3-msg", "focus output left");
    desktop.wait_for_focus(play.window.id);
    assert!(!Chomp.is_paused(&play.settled()));
}

#[test]
fn the_shortest_screen_saver_stays_off_while_a_slow_replay_runs_and_no_longer() {
    let rig = Rig::new();
    let shortest = Duration::from_secs(1);
    rig.home.write("r", "tt-x replay 1\nend 19000");
    let play = rig.open(Tt, "--replay r");
    // At this speed, seconds pass between two pictures.
    play.tap("Down Down Down").see("×1/8");
    let mut awake_since = Instant::now();
    wait_until("five seconds with no screen saver", || {
        if rig.desktop.idle_time() >= shortest {
            awake_since = Instant::now();
        }
        awake_since.elapsed() > 5 * shortest
    });
    play.tap("space").see("Paused");
    wait_until("the screen saver's time", || rig.desktop.idle_time() > 2 * shortest);
}
