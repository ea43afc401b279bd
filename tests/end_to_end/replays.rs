//! Recording and watching.

use std::fs;

use xclassics_harness::wait_until;
use xclassics_screen::Size;

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{Rig, figure_after, files_in, keys_of, listed, project_file, traced_score};

const WANDER: [&str; 6] =
    ["Left Up", "Right Right Down", "Up", "Left Left Left Down", "Right", "Up Right Down"];

/// Plays with real keys, with a pause, a lost focus, a save and a resume among them.
fn check_live_equals_replay(game: Game) {
    let rig = Rig::new();
    let elsewhere = rig.desktop.open_plain_window(Size::new(9, 9));
    let mut play = rig.open(game, "--record r --name me");
    let mut score = play.score_and_pause();
    for (round, keys) in WANDER.into_iter().enumerate() {
        let before = play.tap("x").see_running();
        play.tap(keys).window.wait_to_show("some play", |image| *image != before);
        if round % 2 == 0 {
            play.tap("space");
        } else {
            rig.desktop.focus(elsewhere);
            rig.desktop.focus(play.window.id);
        }
        score = game.score(&play.see_paused()).unwrap();
        if round == 2 {
            play.window.close().cleanly();
            play = rig.open(game, "--record r --name me --resume");
            assert_eq!(game.score(&play.see_paused()), Some(score));
        }
    }
    play.window.quit_with("r q").cleanly();
    assert_eq!(listed(game, &rig.home, ""), [("me".to_owned(), score)]);
    assert_eq!(traced_score(game, &rig.home, &rig.home.path("r")), score);
    let last = rig.home.data(&format!("replays/{}-last.replay", game.name()));
    assert_eq!(fs::read_to_string(last).unwrap(), rig.home.read("r"));
}

#[test]
fn what_was_played_in_xchomp_and_its_replay_end_with_the_same_score() {
    check_live_equals_replay(Chomp);
}

#[test]
fn what_was_played_in_tt_x_and_its_replay_end_with_the_same_score() {
    check_live_equals_replay(Tt);
}

#[test]
fn the_last_game_and_each_personal_best_are_kept() {
    let rig = Rig::new();
    for (name, drops) in [("a", 1), ("a", 2), ("b", 1), ("a", 0)] {
        let play = rig.open(Tt, &format!("-m3 --name {name}"));
        play.begin().tap(&"Down ".repeat(drops));
        play.window.wait_to_show("the drops", |image| {
            figure_after(image, 9, "Pieces:") == Some(drops as u64)
        });
        play.window.quit_with("q q").cleanly();
    }
    let folder = rig.home.data("replays");
    let kept = files_in(&folder, "")
        .into_iter()
        .map(|name| format!("{name} {}", traced_score(Tt, &rig.home, &folder.join(&name))));
    let expected = [
        "tt-x-best-a-set4-level0-mode3.replay 8",
        "tt-x-best-b-set4-level0-mode3.replay 4",
        "tt-x-last.replay 0",
    ];
    assert_eq!(kept.collect::<Vec<String>>(), expected);
}

#[test]
fn a_replay_that_cannot_be_written_is_an_error_but_the_score_is_kept() {
    let rig = Rig::new();
    let play = rig.open(Tt, "--record /dev/full");
    play.begin().tap("Down").see_score_above(0);
    play.window.quit_with("q q").saying(1, "/dev/full: cannot save: No space left");
    assert_eq!(listed(Tt, &rig.home, "").len(), 1);
}

#[test]
fn a_replay_recorded_to_standard_output_is_written_once() {
    let rig = Rig::new();
    let play = rig.open(Tt, "--record /dev/stdout");
    play.score_and_pause();
    let output = play.window.quit_with("r q").cleanly();
    assert_eq!(output, fs::read_to_string(rig.home.data("replays/tt-x-last.replay")).unwrap());
}

#[test]
fn watching_twice_gives_the_same_game_and_stores_nothing() {
    let rig = Rig::new();
    for game in Game::BOTH {
        let replay = project_file(&format!("tests/formats/{}-1.replay", game.name()));
        let play = rig.open_with(game, game.command(&rig.home, "--scale 1 --replay").arg(&replay));
        let end = play.tap("Up Up Up Up Up").see("The end");
        assert_eq!(game.score(&end), Some(traced_score(game, &rig.home, &replay)));
        play.tap("space Left Left Left Left Left Left").see("Paused ×32 0:00");

        play.tap("space").window.wait_to_show("the same end", |image| *image == end);
        play.window.quit_with("q").cleanly();
    }
    assert_eq!(files_in(&rig.home.data(""), ""), [""; 0]);
}

#[test]
fn enter_takes_over_as_practice() {
    let rig = Rig::new();
    rig.home.write("old", "tt-x replay 1\nmode 3\n400 drop\n9000 left\nend 9000");
    let play = rig.open(Tt, "--replay old --record new");
    play.see_score_above(0);
    play.tap("Return x").see("Ready:");
    play.window.wait_to_show("the countdown's end", |image| !Tt.shows(image, "Ready:"));
    play.tap("Right Down").see_score_above(4);
    play.tap("q").see("Practice");
    wait_until("the new replay", || rig.home.path("new").exists());
    assert_eq!(keys_of(&rig.home.read("new")), "drop right drop");
    assert_eq!(listed(Tt, &rig.home, ""), []);
}
