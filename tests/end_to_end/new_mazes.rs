//! Mazes that are always new: choosing them, and that they never change.

use xclassics_harness::Home;

use crate::rig::Game::Chomp;
use crate::rig::{CONFIG, Rig, SAFE_MAZE};

const HEADING_LINE: &str = "\nmazes always-new\n";
const TO_THE_MAZES_ROW: &str = "Escape o Down Down Down Down";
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
    play.tap("Right").see(" Always new ");
    play.tap("Right").see(" a.txt ");
    play.tap("Right").see(" built in ");
    play.tap("Left Left").see(" Always new ");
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
    play.tap("Right").see(" built in ");
    play.tap("Right").see(" always-new ");
    play.window.close().cleanly();
}

#[test]
fn the_argument_takes_the_word_unless_a_file_has_that_name() {
    let rig = Rig::new();
    assert!(replay_with(&rig, "--mazes always-new").contains(HEADING_LINE));
    rig.home.write("always-new", SAFE_MAZE);
    assert!(replay_with(&rig, "--mazes always-new").contains("\nmaze\n#"));
}

/// Replays hold only the seed, so another maze for the same seed would spoil every one of them.
#[test]
fn each_seed_makes_the_mazes_that_it_always_did() {
    let home = Home::default();
    let first_four = Chomp.run(&home, "--make-mazes 4 --seed 7").cleanly();
    assert_eq!(first_four, include_str!("../formats/always-new-1.txt"));

    let thousand = Chomp.run(&home, "--make-mazes 1000 --seed 2147483647").cleanly();
    let checksum = format!("{:08x}\n", crc32fast::hash(thousand.as_bytes()));
    assert_eq!(checksum, include_str!("../formats/always-new-1.crc32"));
}

#[test]
fn a_stored_game_plays_as_it_did_and_as_on_the_printed_mazes() {
    let home = Home::default();
    let trace_of = |replay: &str| {
        home.write("game", replay);
        Chomp.run(&home, "--trace --replay game").cleanly()
    };
    let stored = include_str!("../formats/xchomp-always-new-3.replay");
    let trace = trace_of(stored);
    assert_eq!(trace.lines().last(), Some("end frames=4714 score=11850 level=3 lives=4"));

    let printed = include_str!("../formats/always-new-1.txt").replace("; seed", "maze\n; seed");
    let with_printed_mazes = stored.replace(HEADING_LINE, &format!("\n{printed}"));
    assert!(trace_of(&with_printed_mazes) == trace);
}
