//! The games write only over what is theirs.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use xclassics_harness::Home;

use crate::rig::Game::Tt;
use crate::rig::{CONFIG, Rig, files_in, keys_of, listed};

const REPLAY: &str = "tt-x replay 1\nend 0\n";
const BEST: &str = ".local/share/xclassics/replays/tt-x-best-me.replay";

#[test]
fn record_refuses_a_file_that_it_would_destroy_before_a_window_opens() {
    let home = Home::default();
    let letter = format!("Beat this!\n\n{REPLAY}");
    for (file, text) in [("thesis", "Chapter 1"), ("letter", &letter), ("kept", REPLAY)] {
        home.write(file, text);
    }
    home.write(BEST, REPLAY);
    home.write(CONFIG, "");
    fs::set_permissions(home.path("kept"), Permissions::from_mode(0o444)).unwrap();
    symlink(BEST, home.path("link")).unwrap();
    for (file, cause) in [
        ("thesis", "it exists, and is not a replay"),
        ("letter", "it exists, and is not a replay"),
        ("kept", "it is read-only"),
        (BEST, "it is one of the games' own files"),
        ("link", "it is one of the games' own files"),
        (CONFIG, "it is one of the games' own files"),
    ] {
        let before = home.read(file);
        Tt.run(&home, &format!("--record {file}"))
            .saying(1, &format!("{file}: left alone: {cause}"));
        assert_eq!(home.read(file), before);
    }
}

#[test]
fn record_replaces_an_empty_file_or_an_earlier_replay() {
    let rig = Rig::new();
    for before in ["", "\u{feff}; mine\r\nXCHOMP Replay 1\r\n"] {
        rig.home.write("r", before);
        let play = rig.open(Tt, "--record r");
        play.score_and_pause();
        play.window.quit_with("r q").cleanly();
        assert_eq!(keys_of(&rig.home.read("r")), "drop");
    }
}

#[test]
fn a_score_file_that_is_no_table_is_left_alone_and_the_score_goes_into_the_players_own() {
    let rig = Rig::new();
    rig.home.write("notes", "milk");
    rig.home.write("notes.new", "eggs");
    let play = rig.open(Tt, "--score-file notes --name me");
    let score = play.score_and_pause();
    play.tap("r").see("Score ranks #1");
    assert!(play.window.close().stderr.contains("left alone; the score is in your own table"));
    assert_eq!(listed(Tt, &rig.home, ""), [("me".to_owned(), score)]);
    assert_eq!(["notes", "notes.new"].map(|file| rig.home.read(file)), ["milk", "eggs"]);
    assert_eq!(files_in(&rig.home.path(""), "notes"), ["notes", "notes.new"]);
    assert!(!rig.home.path("notes.lock").exists());
}
