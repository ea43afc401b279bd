//! What depends on who is playing.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use xclassics_harness::{Home, Process};

use crate::rig::Game::Tt;
use crate::rig::{Rig, listed};
use crate::scores::write_old_file;

const PLAYERS: [u32; 2] = [1, 2];
const GAMES_GROUP: u32 = 60;

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

/// tt-x as another account, in a home that it owns, from a copy that it can reach.
fn as_account(account: u32, home: &Home, arguments: &str) -> Command {
    if !home.path("tt-x").exists() {
        // Another process copies it, since a file that this one had open for writing might not run.
        Process::run(home.command("cp", "").arg(Tt.program()).arg("tt-x")).cleanly();
    }
    chown(home.path(""), Some(account), None).unwrap();
    let mut command = home.command(home.path("tt-x"), arguments);
    command.uid(account).gid(GAMES_GROUP);
    command
}

fn check_plays_and_says_once(rig: &Rig, command: &mut Command) {
    let play = rig.open_with(Tt, command);
    play.see("cannot save");
    play.score_and_pause();
    play.tap("F2 r").see("Save-score failed!");
    play.window.quit_with("x x x space q").saying(0, "cannot save");
}

#[test]
fn with_a_missing_home_the_game_plays_and_says_once_that_it_cannot_save() {
    let rig = Rig::new();
    check_plays_and_says_once(
        &rig,
        Tt.command(&rig.home, "--scale 1").env("HOME", rig.home.path("gone")),
    );
    assert!(!rig.home.path("gone").exists());
}

#[test]
fn with_a_read_only_home_the_game_plays_and_says_once_that_it_cannot_save() {
    let rig = Rig::new();
    // Nothing is read-only to root.
    let is_root = rustix::process::geteuid().is_root();
    let mut command =
        if is_root { as_account(PLAYERS[0], &rig.home, "") } else { Tt.command(&rig.home, "") };
    set_mode(&rig.home.path(""), 0o555);
    check_plays_and_says_once(&rig, command.args(["--scale", "1"]));
}

#[test]
#[ignore = "only root can be two accounts; tests/run includes this when it is root"]
fn two_accounts_share_a_table_unless_its_directory_is_sticky() {
    let shared = Home::default();
    let rigs = PLAYERS.map(|_| Rig::new());
    chown(shared.path(""), None, Some(GAMES_GROUP)).unwrap();
    set_mode(&shared.path(""), 0o770);
    let table = shared.path("table");
    let option = format!("--score-file {}", table.display());
    for (account, rig) in PLAYERS.into_iter().zip(&rigs) {
        write_old_file(&rig.home, "old", [account.into()]);
        Process::run(&mut as_account(account, &rig.home, &format!("{option} --import-scores old")))
            .cleanly();
        let found = fs::metadata(&table).unwrap();
        assert_eq!((found.uid(), found.gid(), found.mode() & 0o777), (account, GAMES_GROUP, 0o660));
    }
    let play_a_game = |name: &str, words: &str| {
        let mut command =
            as_account(PLAYERS[0], &rigs[0].home, &format!("{option} --scale 1 --name {name}"));
        let play = rigs[0].open_with(Tt, &mut command);
        play.score_and_pause();
        play.tap("r").see(words);
    };

    set_mode(&shared.path(""), 0o1770);
    play_a_game("me", "its directory is sticky; the score is in your own table");
    assert_eq!((listed(Tt, &shared, &option).len(), listed(Tt, &rigs[0].home, "").len()), (2, 1));
    set_mode(&shared.path(""), 0o770);
    play_a_game("you", "Score ranks #");
    assert_eq!(listed(Tt, &shared, &option).len(), 4, "the score that had to wait is there too");
}
