//! Both games played by pad.

use std::time::Duration;

use xclassics_harness::{Device, Make, PadBed, Part, wait_until};
use xclassics_screen::Size;

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{CONFIG, Play, Rig, SAFE_MAZE, keys_of, row_of};

/// Starts a game, and waits until it knows that it has the focus.
fn open<'a>(rig: &'a Rig, bed: &PadBed, game: Game, options: &str) -> Play<'a> {
    rig.home.write("safe", SAFE_MAZE);
    let maze = if game == Chomp { "--mazes safe" } else { "" };
    let options = format!("--scale 1 --seed 1 --record game {maze} {options}");
    let play = rig.open_with(game, bed.surround(&mut game.command(&rig.home, &options)));
    play.see_first_screen();
    catch_up(&play);
    play
}

/// Waits until the game has handled all that came before, by changing its theme and back.
fn catch_up(play: &Play<'_>) {
    let paper = |image: &xclassics_harness::Image| image.pixels().first().copied();
    (0..3).fold(play.window.image(), |before, _| {
        play.tap("F2").window.wait_to_show("the next theme", |image| paper(image) != paper(&before))
    });
}

fn plug(bed: &PadBed, make: Make, play: &Play<'_>) -> Device {
    let device = bed.plug(make);
    wait_until("the pad to be opened", || device.is_open_in(play.window.process.id()));
    device
}

fn begin(play: &Play<'_>, pad: &Device, button: Part) {
    pad.tap(button);
    play.see_running();
}

/// The keys that the rules were given.
fn keys_pressed(rig: &Rig, play: Play<'_>) -> String {
    catch_up(&play);
    assert!(play.window.close().status.success());
    keys_of(&rig.home.read("game"))
}

#[test]
fn the_d_pad_and_the_stick_steer_xchomp() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let pad = bed.plug(Make::Pad);
    let play = open(&rig, &bed, Chomp, "");
    begin(&play, &pad, Part::SOUTH);
    play.see_score_above(0);
    for (part, value) in [(Part::HAT_X, 1), (Part::HAT_Y, 1), (Part::HAT_X, -1), (Part::HAT_Y, -1)]
    {
        pad.flick(part, value);
    }
    pad.tap(Part::EAST);
    // A drift, a push, a wobble about the diagonal, and a turn.
    for (x, y) in [(30, -40), (70, 60), (66, 72), (50, 85), (0, 0)] {
        pad.set(&[(Part::STICK_X, x), (Part::STICK_Y, y)]);
    }
    assert_eq!(keys_pressed(&rig, play), "right down left up right down");
}

#[test]
fn a_pad_plugged_in_later_plays_tt() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let play = open(&rig, &bed, Tt, "");
    let pad = plug(&bed, Make::Pad, &play);
    begin(&play, &pad, Part::SOUTH);
    let stick = [Part::STICK_X, Part::STICK_Y];
    let hat = [Part::HAT_X, Part::HAT_Y];
    let pieces: [&[(Part, i32)]; 2] = [
        &[(hat[1], -1), (hat[0], -1), (hat[0], 1), (hat[1], 1)],
        &[(stick[0], -90), (stick[1], 90), (stick[1], -90), (Part::SOUTH, 1), (Part::EAST, 1)],
    ];
    for presses in pieces {
        let score = Tt.score(&play.see_running()).unwrap();
        let (&(last, value), others) = presses.split_last().unwrap();
        for &(part, value) in others {
            pad.flick(part, value);
        }
        pad.set(&[(last, value)]);
        play.see_score_above(score);
        pad.set(&[(last, 0)]);
    }
    assert_eq!(keys_pressed(&rig, play), "rotate left right drop left rotate drop");
}

#[test]
fn a_plain_pad_with_only_two_axes_plays_tt() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let pad = bed.plug(Make::PlainPad);
    let play = open(&rig, &bed, Tt, "");
    begin(&play, &pad, Part::FIRST_BUTTON);
    pad.flick(Part::STICK_Y, -100);
    pad.flick(Part::STICK_Y, 100);
    assert_eq!(keys_pressed(&rig, play), "rotate drop");
}

#[test]
fn the_menu_is_worked_by_pad_down_to_turning_pads_off() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let pad = bed.plug(Make::Pad);
    let play = open(&rig, &bed, Tt, "");
    pad.tap(Part::START);
    let menu = play.see("closes the menu");
    let row_with = |label: &str| (0..24).find(|&row| row_of(&menu, row).contains(label)).unwrap();
    for _ in row_with("New game")..row_with("Options") {
        pad.flick(Part::STICK_Y, 100);
    }
    pad.tap(Part::SOUTH);
    play.see("Original");
    pad.tap(Part::EAST);
    play.see("closes the menu");
    pad.tap(Part::SOUTH);
    // A held direction goes on by itself.
    pad.set(&[(Part::HAT_Y, 1)]);
    play.see("The volume, the keys and the pads.");
    pad.set(&[(Part::HAT_Y, 0)]);
    pad.tap(Part::SOUTH);
    let page = play.see("Game pads");
    let row_with = |label: &str| (0..24).find(|&row| row_of(&page, row).contains(label)).unwrap();
    // Each setting has a blank line under it.
    for _ in (row_with("Volume")..row_with("Game pads")).step_by(2) {
        pad.flick(Part::HAT_Y, 1);
    }

    pad.flick(Part::HAT_X, 1);
    wait_until("the pad to be closed", || !pad.is_open_in(play.window.process.id()));
    wait_until("the setting", || rig.home.read(CONFIG).contains("pads = false"));
}

#[test]
fn unplugging_pauses_only_if_that_pad_was_in_use() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let pad = bed.plug(Make::Pad);
    let spare = bed.plug(Make::PlainPad);
    let play = open(&rig, &bed, Tt, "");
    begin(&play, &pad, Part::SOUTH);
    drop(spare);
    pad.tap(Part::EAST);
    assert!(!Tt.is_paused(&play.see_score_above(0)));
    drop(pad);
    play.see_paused();

    let pad = plug(&bed, Make::Pad, &play);
    pad.tap(Part::SOUTH);
    play.see_running();
    // The player has turned to the keyboard.
    catch_up(&play);
    drop(pad);
    assert!(!Tt.is_paused(&play.settled()));
}

#[test]
fn what_is_pressed_while_another_window_has_the_focus_is_ignored() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let pad = bed.plug(Make::Pad);
    let play = open(&rig, &bed, Tt, "--geometry +100+100");
    begin(&play, &pad, Part::SOUTH);
    rig.desktop.focus(rig.desktop.open_plain_window(Size::new(50, 50)));
    play.see_paused();
    pad.tap(Part::SOUTH);
    pad.tap(Part::EAST);
    rig.desktop.focus(play.window.id);
    assert!(Tt.is_paused(&play.settled()));
    pad.tap(Part::SOUTH);
    play.see_running();
    pad.flick(Part::HAT_X, 1);
    assert_eq!(keys_pressed(&rig, play), "right");
}

#[test]
fn a_keyboard_is_never_kept_open() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let keyboard = bed.plug(Make::Keyboard);
    let pad = bed.plug(Make::Pad);
    let play = open(&rig, &bed, Tt, "");
    assert!(
        pad.is_open_in(play.window.process.id()) && !keyboard.is_open_in(play.window.process.id())
    );
}

#[test]
fn a_pad_that_reports_a_keyboard_too_plays_and_is_taught_but_its_letters_count_for_nothing() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let play = open(&rig, &bed, Tt, "");
    let pad = plug(&bed, Make::PadWithLetters, &play);
    hold_two(&play, &pad, "PRESS IT NOW", true);
    pad.tap(Part::LETTER_Q);
    pad.tap(Part::EAST);
    let page = play.see("button 305");
    assert!(!Tt.shows(&page, "button 16"));
    hold_two(&play, &pad, "PRESS IT NOW", false);

    begin(&play, &pad, Part::SOUTH);
    pad.flick(Part::HAT_X, 1);
    pad.tap(Part::SOUTH);
    assert_eq!(keys_pressed(&rig, play), "right rotate");
}

#[test]
fn no_pad_is_opened_for_a_remote_display_or_against_the_setting() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let pad = bed.plug(Make::Pad);
    let remote = format!("--display {}", rig.desktop.remote_display());
    for (settings, options) in [("", remote.as_str()), ("pads = false", "")] {
        rig.home.write(CONFIG, settings);
        assert!(!pad.is_open_in(open(&rig, &bed, Tt, options).window.process.id()));
    }
}

#[test]
fn playing_by_pad_keeps_the_screen_saver_off() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let pad = bed.plug(Make::Pad);
    let play = open(&rig, &bed, Chomp, "");
    let away = Duration::from_secs(2);
    wait_until("the display to think us away", || rig.desktop.idle_time() > away);
    begin(&play, &pad, Part::SOUTH);
    play.see_score_above(0);
    wait_until("the display to think us there", || rig.desktop.idle_time() < away / 2);
    drop(pad);
    wait_until("the screen saver to have its way", || rig.desktop.idle_time() > away);
}

/// Holds two buttons until the screen has a text, or no longer has it.
fn hold_two(play: &Play<'_>, pad: &Device, text: &str, is_wanted: bool) {
    let set = |value: i32| pad.set(&[6, 7].map(|number| (Part::counted(number), value)));
    set(1);
    play.window.wait_to_show(text, |image| play.game.shows(image, text) == is_wanted);
    set(0);
}

#[test]
fn an_unknown_pad_is_taught_with_no_keyboard_in_one_game_and_plays_the_other() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let pad = bed.plug(Make::CountedPad);
    rig.home.write(CONFIG, "");
    let play = rig.open_with(Chomp, bed.surround(&mut Chomp.command(&rig.home, "--scale 1")));
    play.see("Hold any two");
    for is_open in [true, false, true] {
        hold_two(&play, &pad, "PRESS IT NOW", is_open);
    }
    let bottom = Part::counted(1);
    let right = Part::counted(2);
    for button in [bottom, right, bottom] {
        pad.tap(button);
    }
    pad.flick(Part::HAT_X, -1);
    pad.flick(Part::HAT_X, 1);
    pad.flick(Part::RIGHT_STICK_Y, -100);
    play.see("axis 5 low");
    for button in [Part::counted(0), bottom, Part::counted(9)] {
        pad.tap(button);
    }
    wait_until("the pad's line", || rig.home.read(CONFIG).contains("0f0d-00c1"));
    assert!(play.window.close().status.success());

    let play = open(&rig, &bed, Tt, "");
    assert!(!Tt.shows(&play.window.image(), "Hold any two"));
    begin(&play, &pad, bottom);
    pad.flick(Part::RIGHT_STICK_Y, -100);
    pad.flick(Part::HAT_X, -1);
    pad.flick(Part::STICK_X, 100);
    pad.tap(right);
    play.see_score_above(0);
    pad.tap(Part::counted(9));
    play.see("Options");
    play.tap("k p Return").see("PRESS IT NOW");
    assert_eq!(keys_pressed(&rig, play), "rotate left right drop");
}

#[test]
fn neither_a_paddle_nor_a_brushed_diagonal_drops_the_piece() {
    let rig = Rig::new();
    let bed = PadBed::default();
    rig.home.write(CONFIG, "repeat-delay = 1000");
    let pad = bed.plug(Make::Pad);
    let play = open(&rig, &bed, Tt, "");
    begin(&play, &pad, Part::SOUTH);
    for paddle in Part::PADDLES {
        pad.tap(paddle);
    }
    pad.set(&[(Part::HAT_X, -1)]);
    pad.flick(Part::HAT_Y, 1);
    pad.set(&[(Part::HAT_X, 0)]);
    pad.set(&[(Part::HAT_X, 1), (Part::HAT_Y, 1)]);
    pad.set(&[(Part::HAT_X, 0), (Part::HAT_Y, 0)]);
    assert_eq!(keys_pressed(&rig, play), "left right");
}

#[test]
fn a_pad_and_its_virtual_copy_drop_one_piece() {
    let rig = Rig::new();
    let bed = PadBed::default();
    let pad = bed.plug(Make::Pad);
    let copy = bed.plug(Make::SteamsCopy);
    let play = open(&rig, &bed, Tt, "");
    begin(&play, &pad, Part::SOUTH);
    for device in [&pad, &copy] {
        device.set(&[(Part::EAST, 1)]);
    }
    play.see_score_above(0);
    assert_eq!(keys_pressed(&rig, play), "drop");
}
