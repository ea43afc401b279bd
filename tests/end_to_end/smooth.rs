//! Smooth motion, and the plain frames that it falls back to.

use std::collections::BTreeSet;
use std::time::Duration;

use xclassics_harness::{Desktop, Home, Line, Wire, wait_until};
use xclassics_screen::{Colour, Rect};

use crate::rig::Game::Chomp;
use crate::rig::{CONFIG, Play, Rig, SAFE_MAZE};

const SCALE: i32 = 4;
/// The player's step in one frame, in the window's pixels.
const STEP: usize = 2 * SCALE as usize;
/// The top row of the player, which is the same in every picture of the mouth.
const STRIP: Rect = Rect::new(16 * SCALE, 160 * SCALE, 272 * SCALE, 1);

fn corridor() -> String {
    SAFE_MAZE.replace("#o........P.......#", "#         P       #")
}

/// Begins a game in a corridor with no dots.
fn open<'a>(rig: &'a Rig, line: Line, options: &str) -> (Play<'a>, Wire) {
    rig.home.write("corridor", corridor());
    let wire = Wire::to(&rig.desktop.display, line);
    let options =
        format!("--mazes corridor --scale {SCALE} {options} --display {}", wire.display());
    let play = rig.open(Chomp, &options);
    wait_until("the title", || !wire.traffic().frames.is_empty());
    play.tap("x");
    (play, wire)
}

/// The player's column, or `None` while the strip has no ink, or more than the player's.
fn player_column(play: &Play<'_>) -> Option<usize> {
    let strip = play.window.part(STRIP);
    let is_ink = |&colour: &Colour| colour == Colour(0);
    let first = strip.pixels().iter().position(is_ink)?;
    (strip.pixels().iter().rposition(is_ink)? < first + 16 * SCALE as usize).then_some(first)
}

/// Steers the player to and fro until the columns in which it has been seen are `enough`.
fn watch(play: &Play<'_>, enough: impl Fn(&BTreeSet<usize>) -> bool) -> BTreeSet<usize> {
    let mut seen = BTreeSet::new();
    let mut heading = "Left";
    wait_until("the player to move about", || {
        let Some(column) = player_column(play) else { return false };
        seen.insert(column);
        let wanted = match column as i32 * 5 / STRIP.width {
            0 => "Right",
            4 => "Left",
            _ => heading,
        };
        if std::mem::replace(&mut heading, wanted) != wanted {
            play.tap(wanted);
        }
        enough(&seen)
    });
    seen
}

/// How many of the columns within one step the player has been seen in.
fn places_in_a_step(seen: &BTreeSet<usize>) -> usize {
    seen.iter().map(|column| column % STEP).collect::<BTreeSet<usize>>().len()
}

fn assert_plain(play: &Play<'_>) {
    let seen = watch(play, |seen| seen.len() >= 40);
    assert_eq!(places_in_a_step(&seen), 1, "{seen:?}");
}

#[test]
fn the_player_passes_through_every_pixel_of_the_window_and_a_pause_asks_for_no_refresh() {
    let rig = Rig::new();
    let (play, wire) = open(&rig, Line::default(), "--smooth");
    watch(&play, |seen| places_in_a_step(seen) == STEP);
    let traffic = wire.take_traffic();
    assert!(traffic.refreshes > 0, "{traffic:?}");

    // A change of theme, once seen, shows that all before it has been drawn.
    let change_theme = |keys: &str| {
        let paper = || play.window.part(Rect::new(0, 0, 1, 1));
        let before = paper();
        play.tap(keys);
        wait_until("the next theme", || paper() != before);
    };
    for keys in ["space F2", "F2", "F2"] {
        change_theme(keys);
    }
    wire.take_traffic();
    for keys in ["F2"; 6] {
        change_theme(keys);
    }
    assert_eq!(wire.traffic().refreshes, 0);
}

#[test]
fn frames_are_plain_by_default_and_with_no_smooth_over_the_setting() {
    for (settings, options) in [("", ""), ("[xchomp]\nsmooth = true", "--no-smooth")] {
        let rig = Rig::new();
        rig.home.write(CONFIG, settings);
        let (play, wire) = open(&rig, Line::default(), options);
        assert_plain(&play);
        assert_eq!(wire.traffic().refreshes, 0);
    }
}

#[test]
fn the_setting_makes_a_replay_smooth_too() {
    let rig = Rig::new();
    let keys = (1..99).map(|turn| format!("{} {}\n", 50 * turn, ["left", "right"][turn % 2]));
    rig.home
        .write("r", format!("xchomp replay 1\nmaze\n{}{}", corridor(), String::from_iter(keys)));
    rig.home.write(CONFIG, "[xchomp]\nsmooth = true");
    let play = rig.open(Chomp, &format!("--replay r --scale {SCALE}"));
    watch(&play, |seen| places_in_a_step(seen) == STEP);
}

#[test]
fn a_long_line_gets_plain_frames() {
    let rig = Rig::new();
    let line = Line { round_trip: Duration::from_millis(100), kilobits: None };
    assert_plain(&open(&rig, line, "--smooth").0);
}

#[test]
fn a_server_without_present_gets_plain_frames() {
    // Xinerama is the one way to turn the extension off.
    let desktop = Desktop::with_options("+xinerama -screen 1 64x64x24");
    let rig = Rig { desktop, home: Home::default() };
    let (play, wire) = open(&rig, Line::default(), "--smooth");
    assert_plain(&play);
    assert_eq!(wire.traffic().refreshes, 0);
}

#[test]
fn the_game_does_not_wait_for_refreshes_that_come_once_a_second() {
    let rig = Rig { desktop: Desktop::with_options("-fakescreenfps 1"), home: Home::default() };
    let (play, wire) = open(&rig, Line::default(), "--smooth");
    let seen = watch(&play, |seen| seen.len() >= 80);
    assert!(wire.traffic().refreshes < seen.len() / 4, "{:?}", wire.traffic());
}
