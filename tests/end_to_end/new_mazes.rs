//! Choosing mazes that are always new, in Options and with an argument.

use crate::rig::Game::Chomp;
use crate::rig::{CONFIG, Rig, SAFE_MAZE};

const HEADING_LINE: &str = "\nmazes always-new\n";
const TO_THE_MAZES_ROW: &str = "Escape o Down Down Down Down Down";
const MAZES_FOLDER: &str = ".local/share/xclassics/mazes";

/// The replay of a short game.
fn replay_with(rig: &Rig, arguments: &str) -> String {
    let play = rig.open(Chomp, &format!("--record r {arguments}"));
    play.begin();
    play.window.quit_with("space r q").cleanly();
    rig.home.read("r")
}

#[test]
fn options_offer_new_mazes_before_the_files_and_remember_them() {
    let rig = Rig::new();
    rig.home.write(&format!("{MAZES_FOLDER}/a.txt"), SAFE_MAZE);
    let play = rig.open(Chomp, "");
    play.see_first_screen();
    play.tap(TO_THE_MAZES_ROW).see(MAZES_FOLDER);
    play.tap("Right").see("< Always new >");
    play.tap("Right").see("< a.txt >");
    play.tap("Right").see("< built in >");
    play.tap("Left Left").see("< Always new >");
    play.window.close().cleanly();

    assert!(rig.home.read(CONFIG).ends_with(".xchomp]\nmazes = \"always-new\"\n"));
    assert!(replay_with(&rig, "").contains(HEADING_LINE));
}

#[test]
fn a_file_named_always_new_comes_before_the_word_in_the_settings() {
    let rig = Rig::new();
    rig.home.write(CONFIG, "[xchomp]\nmazes = \"always-new\"\n");
    rig.home.write(&format!("{MAZES_FOLDER}/always-new"), SAFE_MAZE);
    assert!(replay_with(&rig, "").contains("\nmaze\n#"));

    let play = rig.open(Chomp, "");
    play.see_first_screen();
    play.tap(TO_THE_MAZES_ROW).see(MAZES_FOLDER);
    play.tap("Right").see("< built in >");
    play.tap("Right").see("< always-new >");
    play.window.close().cleanly();
}

#[test]
fn the_argument_takes_the_word_unless_a_file_has_that_name() {
    let rig = Rig::new();
    assert!(replay_with(&rig, "--mazes always-new").contains(HEADING_LINE));
    rig.home.write("always-new", SAFE_MAZE);
    assert!(replay_with(&rig, "--mazes always-new").contains("\nmaze\n#"));
}
