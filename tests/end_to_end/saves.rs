//! Saved games.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;

use xclassics_harness::{Process, Signal, wait_until};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{CONFIG, Rig, figure_after, files_in, listed, traced_score};
use crate::scores::on_full_disk;

const OFFER: &str = "Saved game:";

#[track_caller]
fn only_save(rig: &Rig) -> String {
    let saves = rig.saves();
    assert_eq!(saves.len(), 1);
    fs::read_to_string(&saves[0]).unwrap()
}

#[test]
fn closing_quitting_and_every_signal_save_the_game_and_enter_no_score() {
    for signal in
        [None, Some(Signal::TERM), Some(Signal::HUP), Some(Signal::INT), Some(Signal::QUIT)]
    {
        let rig = Rig::new();
        let mut play = rig.open(Tt, "-m3");
        play.begin().tap("Down").see_score_above(0);
        assert_eq!(rig.saves().len(), 0);
        if let Some(signal) = signal {
            play.window.process.signal(signal);
            assert_eq!(play.window.process.wait().status.signal(), Some(signal.as_raw()));
        } else {
            play.window.close().cleanly();
        }
        assert_eq!(traced_score(Tt, &rig.home, &rig.saves()[0]), 4, "{signal:?}");
        assert_eq!(listed(Tt, &rig.home, ""), []);
    }
}

#[test]
fn a_server_that_dies_in_mid_game_gets_one_line_and_the_game_is_saved() {
    for game in Game::BOTH {
        let rig = Rig::new();
        let mut play = rig.open(game, "");
        play.begin().tap("Right").settled();
        rig.desktop.server.signal(Signal::TERM);
        play.window.process.wait().saying(1, "lost the connection to the X server");
        assert!(only_save(&rig).contains(" right\n"));
    }
}

#[test]
fn the_next_start_offers_the_save_and_only_r_gives_it_up() {
    for (game, offer) in [(Chomp, "Saved: "), (Tt, OFFER)] {
        let rig = Rig::new();
        let play = rig.open(game, "--name me");
        let score = play.score_and_pause();
        play.window.quit_with("q").cleanly();
        let save = only_save(&rig);

        let play = rig.open(game, "--name me");
        play.see(offer);
        play.window.quit_with("q").cleanly();
        assert_eq!(only_save(&rig), save);

        let play = rig.open(game, "--name me");
        assert_eq!(game.score(&play.tap("x").see_paused()), Some(score));
        play.window.quit_with("r q").cleanly();
        assert_eq!(listed(game, &rig.home, ""), [("me".to_owned(), score)]);
        assert_eq!(fs::read_dir(rig.home.data("saves")).unwrap().count(), 0);
    }
}

#[test]
fn a_start_with_other_settings_leaves_the_save_alone() {
    let rig = Rig::new();
    let play = rig.open(Tt, "-5");
    let score = play.score_and_pause();
    play.window.close().cleanly();
    let save = only_save(&rig);
    for arguments in ["", "-5 --seed 3", "-3 --resume"] {
        let play = rig.open(Tt, arguments);
        assert!(!Tt.shows(&play.see_first_screen(), OFFER), "{arguments}");
        play.window.quit_with("x x q q");
        assert_eq!(only_save(&rig), save);
    }
    assert_eq!(Tt.score(&rig.open(Tt, "--resume").see_paused()), Some(score));
}

#[test]
fn kill_9_loses_fewer_than_ten_pieces() {
    let rig = Rig::new();
    let mut play = rig.open(Tt, "-m3");
    play.begin().tap(&"Down ".repeat(6));
    wait_until("a save", || !rig.saves().is_empty());
    play.window.process.signal(Signal::KILL);
    play.window.process.wait();
    assert_eq!(figure_after(&rig.open(Tt, "--resume").see_paused(), 9, "Pieces:"), Some(5));
}

#[test]
fn kill_9_loses_only_the_current_life() {
    let rig = Rig::new();
    let mut play = rig.open(Chomp, "1000 --seed 1");
    play.begin().tap("Left");
    wait_until("a save", || !rig.saves().is_empty());
    play.window.process.signal(Signal::KILL);
    play.window.process.wait();
    assert_eq!(Chomp.score(&rig.open(Chomp, "--resume").see_paused()), Some(90));
}

#[test]
fn two_instances_never_share_a_save_or_destroy_each_others() {
    let rig = Rig::new();
    let first = rig.open(Tt, "--geometry +0+0");
    let score = first.score_and_pause();
    wait_until("a save", || !rig.saves().is_empty());

    let second = rig.open(Tt, "--geometry +0+400 --resume");
    second.see("The saved game is open in another window");
    second.begin();
    second.window.quit_with("q x x x Left space q");
    assert_eq!(rig.saves().len(), 2);
    first.window.close().cleanly();

    let resumed = [0, 400].map(|top| rig.open(Tt, &format!("--geometry +0+{top} --resume")));
    assert_eq!(resumed.each_ref().map(|play| Tt.score(&play.see_paused()).unwrap()), [score, 0]);
}

#[test]
fn a_damaged_save_is_set_aside_and_a_newer_one_left_alone() {
    let rig = Rig::new();
    rig.home.write(".local/share/xclassics/saves/tt-x-1.replay", "tt-x replay 1\n5 le");
    rig.home.write(".local/share/xclassics/saves/tt-x-2.replay", "tt-x replay 9\n");
    let play = rig.open(Tt, "");
    play.see("tt-x-1.replay: line 2: ");
    play.see("tt-x-2.replay: line 1: replay version 9 is newer");
    assert_eq!(files_in(&rig.home.data("saves"), ""), ["tt-x-1.replay.damaged-1", "tt-x-2.replay"]);
}

#[test]
fn a_save_that_fails_in_mid_game_is_shown_in_the_pause_even_after_a_lesser_failure() {
    let rig = Rig::new();
    rig.home.write(CONFIG, "");
    fs::set_permissions(rig.home.path(CONFIG), Permissions::from_mode(0o444)).unwrap();
    rig.home.write(".local/share/xclassics/saves", "in the way");
    let play = rig.open(Chomp, "");
    play.tap("F2");
    wait_until("the lesser failure", || play.window.process.stderr().contains("not remembered"));
    play.begin().tap("Left space").see("saves: cannot save");
}

#[test]
fn practice_from_a_replay_is_not_offered_ahead_of_a_real_game() {
    let rig = Rig::new();
    let play = rig.open(Tt, "");
    let score = play.score_and_pause();
    play.window.close().cleanly();
    rig.home.write("r", "tt-x replay 1\nend 0");
    rig.open(Tt, "--replay r").window.quit_with("Return x x Left space q").cleanly();
    assert_eq!(Tt.score(&rig.open(Tt, "").tap("x").see_paused()), Some(score));
}

#[test]
fn resume_takes_the_players_latest_save_of_any_kind_before_anyone_elses() {
    let rig = Rig::new();
    rig.home.write(CONFIG, "name = 'me'");
    for (arguments, keys, words) in [
        ("", "x Left", "Score"),
        ("", "Escape n Left Escape d Return", "Challenge 2"),
        ("--name Ben", "x Left", "Score"),
    ] {
        let play = rig.open(Tt, arguments);
        play.see_first_screen();
        play.tap(keys).see(words);
        play.see_running();
        play.window.quit_with("Left space q").cleanly();
    }
    for arguments in ["--resume", "--resume --name me"] {
        rig.open(Tt, arguments).see("The challenge of");
    }
}

#[test]
fn a_full_disk_leaves_the_old_save() {
    let rig = Rig::new();
    let save = format!("tt-x replay 1\nplayer me\n{}end 400\n", "400 rotate\n".repeat(100));
    rig.home.write(".local/share/xclassics/saves/tt-x-1.replay", &save);
    let play = rig.open_with(Tt, &mut on_full_disk(Tt, &rig.home, "--scale 1 --resume"));
    play.see_paused();
    play.tap("q").see("Leave without saving");
    play.window.quit_with("l").saying(1, "File too large; the game is not saved");
    assert_eq!(only_save(&rig), save);
}

/// Locking fails like this on NFS with no lock daemon.
const FLOCK_THAT_FAILS: &str =
    "#include <errno.h>\nint flock(int file, int how) { errno = ENOLCK; return -1; }\n";

#[test]
fn where_there_are_no_locks_a_game_is_saved_resumed_never_shared_and_entered() {
    let rig = Rig::new();
    rig.home.write("flock.c", FLOCK_THAT_FAILS);
    Process::run(&mut rig.home.command("cc", "-shared -fPIC -o flock.so flock.c")).cleanly();
    let open = |arguments: &str| {
        let mut command = Tt.command(&rig.home, &format!("--scale 1 --name me {arguments}"));
        rig.open_with(Tt, command.env("LD_PRELOAD", rig.home.path("flock.so")))
    };
    let play = open("");
    let score = play.score_and_pause();
    play.window.quit_with("q").cleanly();

    let mut first = open("--resume --geometry +0+0");
    assert_eq!(Tt.score(&first.see_paused()), Some(score));
    let second = open("--resume --geometry +0+400");
    second.see("The saved game is open in another window");
    second.window.close();
    first.window.process.signal(Signal::KILL);
    first.window.process.wait();

    let third = open("--resume");
    assert_eq!(Tt.score(&third.see_paused()), Some(score));
    third.tap("r").see("Score ranks #1");
    third.window.close().cleanly();
    assert_eq!(fs::read_dir(rig.home.data("saves")).unwrap().count(), 0);
}

#[test]
fn resume_says_so_when_the_latest_save_is_open_in_another_window() {
    let rig = Rig::new();
    for (name, date) in [("tt-x-1", 1_000), ("tt-x-2", 2_000)] {
        let file = format!(".local/share/xclassics/saves/{name}.replay");
        rig.home.write(&file, "tt-x replay 1\nplayer me\n400 drop\nend 900\n");
        let date = std::time::UNIX_EPOCH + std::time::Duration::from_secs(date);
        fs::File::open(rig.home.path(&file)).unwrap().set_modified(date).unwrap();
    }
    let first = rig.open(Tt, "--name me --resume");
    first.see("Paused");
    let second = rig.open(Tt, "--name me --resume");
    second.see("The latest save is open in another window");
}
