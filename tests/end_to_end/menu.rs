//! The menu, as a new user would go through it with only the bare command.

use xclassics_harness::{Button, Manager, wait_until};
use xclassics_screen::{Point, Size};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{CONFIG, Rig, keys_of, listed};

/// The middle of a cell of tt-x's screen.
fn cell(row: i32, column: i32) -> Point {
    Point::new(8 * column + 4, 16 * row + 8)
}

#[test]
fn a_name_with_capitals_and_a_dead_key_is_typed_at_once_and_remembered() {
    for game in Game::BOTH {
        let rig = Rig::new();
        let play = rig.open(game, "");
        play.see("Escape");
        rig.desktop.run("setxkbmap", "us -variant intl");
        play.tap("Escape p Shift_L+z o Shift_L+dead_acute e Return").see("look for Zoë");
        play.window.quit_with("Return Return q").cleanly();

        let play = rig.open(game, "");
        let score = play.score_and_pause();
        play.window.quit_with("r q").cleanly();
        assert_eq!(listed(game, &rig.home, ""), [("Zoë".to_owned(), score)]);
    }
}

#[test]
fn the_pointer_alone_turns_on_the_next_piece() {
    let rig = Rig::new();
    let play = rig.open(Tt, "");
    play.see_first_screen();
    play.window.click(cell(5, 5));
    play.see("Begin at once.");
    play.window.point_at(cell(5, 20));
    play.see("Add a player");
    rig.desktop.press(Button::WheelDown);
    play.see("The style, the speed");
    play.window.click(cell(6, 20));
    play.see("Style");
    play.window.click(cell(11, 30));
    play.see("<         on          >");
    play.window.click(cell(20, 28));

    play.see("closes the menu");
    play.window.click(cell(2, 20));
    play.see("Next:");
    play.window.close().cleanly();
    assert!(rig.home.read(CONFIG).ends_with(".tt-x]\nnext = true\n"));
}

#[test]
fn a_key_that_is_given_in_the_menu_works_at_once_and_at_the_next_start() {
    let rig = Rig::new();
    for keys in ["Escape k Return z F10 x z Left space r q", "x z Left space r q"] {
        let play = rig.open(Chomp, "--record r");
        play.see_first_screen();
        play.window.quit_with(keys).cleanly();
        assert_eq!(keys_of(&rig.home.read("r")), "left");
    }
}

#[test]
fn a_new_game_leaves_the_save_on_offer_alone_and_an_ended_one_can_be_watched() {
    let rig = Rig::new();
    let play = rig.open(Tt, "--name me");
    play.score_and_pause();
    play.window.quit_with("q").cleanly();
    let save = std::fs::read(&rig.saves()[0]).unwrap();

    let play = rig.open(Tt, "--name me");
    play.tap("Escape n").see_running();
    play.tap("space r g Return").see("lists the keys");
    play.tap("q").see("Past games");
    play.window.quit_with("q").cleanly();
    assert_eq!(rig.saves().iter().map(|it| std::fs::read(it).unwrap()).collect::<Vec<_>>(), [save]);
}

#[test]
fn the_size_and_fullscreen_are_remembered_for_each_game() {
    let rig = Rig::under(Manager::Openbox);
    let open =
        |game: Game, arguments: &str| rig.open_with(game, &mut game.command(&rig.home, arguments));
    let is_kept = |line: &str| {
        std::fs::read_to_string(rig.home.path(CONFIG)).is_ok_and(|it| it.contains(line))
    };
    let play = open(Chomp, "");
    play.tap("Control_L+equal");
    wait_until("the size to be kept", || is_kept("scale = 3"));
    play.tap("F11");
    wait_until("fullscreen to be kept", || is_kept("fullscreen = true"));
    play.window.close().cleanly();

    let sizes = [
        (Chomp, "", xclassics_harness::Desktop::SIZE),
        (Chomp, "--no-fullscreen", Size::new(3 * 336, 3 * 274)),
        (Tt, "", Size::new(Tt.size().width * 3 / 2, Tt.size().height * 3 / 2)),
    ];
    for (game, arguments, size) in sizes {
        let play = open(game, arguments);
        wait_until("the size", || play.window.rect().size() == size);
    }
}

#[test]
fn a_held_direction_goes_on_after_a_tap_of_rotate() {
    let rig = Rig::new();
    let play = rig.open(Tt, "-m3");
    play.begin();
    rig.desktop.hold("Left");
    play.tap("Up");
    let at_wall = |image: &_| crate::rig::well(image).iter().any(|row| row.starts_with("[][]"));
    play.window.wait_to_show("the square at the wall", at_wall);
}
