//! Layouts, locks, chords, held keys and the Compose key.

use xclassics_screen::Size;

use crate::rig::Game::{Chomp, Tt};
use crate::rig::{CONFIG, Rig, figure_after, keys_of, well};

/// Taps keys in a game of xchomp, and returns the directions that they came to.
fn steered(rig: &Rig, prepare: impl Fn(), keys: &str) -> String {
    let play = rig.open(Chomp, "--record r");
    play.begin();
    prepare();
    play.window.quit_with(keys).cleanly();
    keys_of(&rig.home.read("r"))
}

#[test]
fn arrows_the_keypad_wasd_and_hjkl_steer_whatever_the_locks_say() {
    let rig = Rig::new();
    let keys = "Left Right Up Down KP_Left KP_Right KP_Up KP_Down a d w s h l k j space r q";
    for lock in ["", "Caps_Lock", "Num_Lock"] {
        let directions = steered(&rig, || rig.desktop.tap(lock), keys);
        assert_eq!(directions, ["left right up down"; 4].join(" "), "{lock}");
    }
}

#[test]
fn keys_follow_a_layout_that_changes_while_the_game_runs() {
    // The codes of the keys that give w, a, then Space, r and q.
    let layouts = [
        ("fr", "#52 #24 space #27 #38"),
        ("us -variant dvorak", "#59 #38 space #32 #53"),
        ("ru", "#25 #38 space #27 #24"),
        ("ru,fr", "#52 #24 space #27 #38"),
    ];
    for (layout, keys) in layouts {
        let rig = Rig::new();
        assert_eq!(
            steered(&rig, || rig.desktop.run("setxkbmap", layout), keys),
            "up left",
            "{layout}"
        );
    }
}

#[test]
fn a_character_that_needs_shift_counts_only_with_it() {
    let rig = Rig::new();
    let play = rig.open(Tt, "--record r");
    play.begin();
    rig.desktop.run("setxkbmap", "fr");
    play.window.quit_with("comma semicolon colon Shift_L+semicolon Shift_L+colon q q").cleanly();
    assert_eq!(keys_of(&rig.home.read("r")), "left rotate right");
}

#[test]
fn the_compose_key_types_a_name_in_any_locale() {
    for locale in ["C", "de_DE.ISO-8859-1", "xx_XX.UTF-8"] {
        let rig = Rig::new();
        rig.desktop.run("setxkbmap", "us -option compose:menu");
        let play = rig.open_with(Tt, Tt.command(&rig.home, "--scale 1").env("LANG", locale));
        play.see_first_screen();
        play.tap("Escape p Shift_L+z o Multi_key Shift_L+apostrophe e Multi_key c r Return");
        play.see("look for Zoë");
        play.window.close().cleanly();
        assert!(rig.home.read(CONFIG).contains("\"Zoëř\""), "{locale}");
    }
}

/// Types "Gon", a dead acute accent and "calo", and checks the name that is stored.
fn check_acute_and_c(rig: &Rig, variables: &[(&str, &str)], name: &str) {
    rig.desktop.run("setxkbmap", "us -variant intl");
    let mut command = Tt.command(&rig.home, "--scale 1");
    let play = rig.open_with(Tt, command.envs(variables.iter().copied()));
    play.see_first_screen();
    play.tap("Escape p Shift_L+g o n dead_acute c a l o Return").see("look for Gon");
    play.window.close().cleanly();
    let settings = rig.home.read(CONFIG);
    assert!(settings.contains(name), "{variables:?}: {settings}");
}

#[test]
fn dead_keys_compose_as_the_locale_says() {
    for locale in ["pt_BR.UTF-8", "pt_BR.utf8", "pt_BR", "pt_PT@euro"] {
        check_acute_and_c(&Rig::new(), &[("LANG", locale)], "Gonçalo");
    }
    let brazilian_letters = [("LANG", "en_US.UTF-8"), ("LC_CTYPE", "pt_BR.UTF-8")];
    check_acute_and_c(&Rig::new(), &brazilian_letters, "Gonçalo");
    let all_polish = [("LANG", "pt_BR.UTF-8"), ("LC_ALL", "pl_PL.UTF-8")];
    check_acute_and_c(&Rig::new(), &all_polish, "Gonćalo");
}

#[test]
fn the_users_own_compose_file_can_include_that_of_any_locale() {
    for (locale, name) in [("pt_BR.UTF-8", "Gonçalo"), ("xx_XX.UTF-8", "Gonćalo")] {
        let rig = Rig::new();
        rig.home.write(".XCompose", "include \"%L\"\n");
        check_acute_and_c(&rig, &[("LANG", locale)], name);
    }
}

#[test]
fn the_users_own_compose_file_counts_even_with_an_unknown_key_in_it() {
    let rig = Rig::new();
    rig.home.write(".XCompose", "<Multi_key> <nonsense> : \"?\"\n<Multi_key> <z> : \"Zed\"\n");
    rig.desktop.run("setxkbmap", "us -option compose:menu");
    let play = rig.open(Tt, "");
    play.see_first_screen();
    play.tap("Escape p Multi_key z Return").see("look for Zed");
    play.window.close().cleanly();
}

#[test]
fn modifiers_and_chords_neither_resume_nor_steer() {
    let rig = Rig::new();
    let play = rig.open(Chomp, "--record r");
    play.begin().tap("Control_L+s Alt_L+Left space").see_paused();
    play.tap("Shift_L Control_L Alt_L Super_L Caps_Lock Alt_L+Tab Control_L+s Super_L+Up");
    assert!(Chomp.is_paused(&play.settled()));
    play.window.quit_with("r q").cleanly();
    assert_eq!(keys_of(&rig.home.read("r")), "");
}

#[test]
fn the_settings_file_gives_an_action_other_keys() {
    let rig = Rig::new();
    rig.home.write(CONFIG, "[xchomp.keys]\nup = ['Prior', 'Ctrl+u']\nquit = 'Escape'\n");
    assert_eq!(steered(&rig, || (), "Up w Prior u Control_L+u space r Escape"), "up up");
}

#[test]
fn a_held_drop_key_drops_one_piece_and_skips_nothing_at_game_over() {
    let rig = Rig::new();
    let play = rig.open(Tt, "-l-7 -m3 --seed 1 --record r");
    play.see_first_screen();
    play.tap("x").see("Continue");
    play.tap("x");
    rig.desktop.hold("Down");
    play.see("Practice");
    assert!(Tt.shows(&play.settled(), "= Game over ="));
    assert_eq!(keys_of(&rig.home.read("r")), "drop");
}

#[test]
fn a_held_left_repeats_and_stops_the_moment_it_is_released() {
    let rig = Rig::new();
    let play = rig.open(Tt, "-m3");
    play.begin();
    rig.desktop.hold("Left");
    let reaches_wall = |image: &_| well(image)[6..].iter().any(|row| row.starts_with("[][]"));
    play.window.wait_to_show("the square at the wall", reaches_wall);
    rig.desktop.release("Left");
    play.tap("Down Down");
    let image = play
        .window
        .wait_to_show("two pieces", |image| figure_after(image, 9, "Pieces:") == Some(2));
    assert_eq!(well(&image)[19], "[][]      [][]      ");
}

#[test]
fn a_key_released_while_the_focus_is_elsewhere_is_not_left_held() {
    let rig = Rig::new();
    let play = rig.open(Chomp, "");
    play.begin();
    let other = rig.desktop.open_plain_window(Size::new(9, 9));
    rig.desktop.hold("Left");
    rig.desktop.focus(other);
    play.see_paused();
    rig.desktop.release("Left");
    rig.desktop.focus(play.window.id);
    play.tap("Left").see_running();
}
