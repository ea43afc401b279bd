//! A write that fails is told, and tried again.

use std::fs::{self, File};
use std::io::Write;

use rustix::process::{Pid, Resource, Rlimit, prlimit};
use xclassics_harness::{Process, Signal, wait_until};

use crate::rig::Game::Tt;
use crate::rig::{Play, Rig, files_in, keys_of, listed, traced_score};

const SAVE: &str = ".local/share/xclassics/saves/tt-x-1.replay";

/// A way to take away the room for a long game, and to give it back.
trait Disk {
    fn fill(&self, game: &Process);
    fn free(&self, game: &Process);
}

/// Any account may limit the size of its own process's files.
struct SizeLimit;

impl SizeLimit {
    fn set(game: &Process, bytes: Option<u64>) {
        let limit = Rlimit { current: bytes, maximum: None };
        prlimit(Pid::from_raw(game.id() as i32), Resource::Fsize, limit).unwrap();
    }
}

impl Disk for SizeLimit {
    fn fill(&self, game: &Process) {
        Self::set(game, Some(512));
    }

    fn free(&self, game: &Process) {
        Self::set(game, None);
    }
}

/// A small file system that holds the data directory.
struct Tmpfs<'a>(&'a Rig);

impl<'a> Tmpfs<'a> {
    fn mount(rig: &'a Rig) -> Self {
        fs::create_dir(rig.home.path(".local")).unwrap();
        Process::run(&mut rig.home.command("mount", "-t tmpfs -o size=256k tmpfs .local"))
            .cleanly();
        Self(rig)
    }
}

impl Drop for Tmpfs<'_> {
    fn drop(&mut self) {
        Process::run(&mut self.0.home.command("umount", "--lazy .local"));
    }
}

impl Disk for Tmpfs<'_> {
    fn fill(&self, _game: &Process) {
        let mut ballast = File::create(self.0.home.path(".local/ballast")).unwrap();
        while ballast.write_all(&[1; 4096]).is_ok() {}
    }

    fn free(&self, _game: &Process) {
        fs::remove_file(self.0.home.path(".local/ballast")).unwrap();
    }
}

/// A paused game with four points, whose text is over a kilobyte.
fn long_game(rig: &Rig) -> Play<'_> {
    let turns = "900 rotate\n".repeat(100);
    rig.home.write(SAVE, format!("tt-x replay 1\nplayer me\nmode 3\n400 drop\n{turns}end 900\n"));
    let play = rig.open(Tt, "--resume");
    assert_eq!(Tt.score(&play.see_paused()), Some(4));
    play
}

fn play_on(play: &Play<'_>, key: &str) {
    play.tap("x").see_running();
    play.tap(key).tap("space").see_paused();
}

fn check_a_second_failure_is_told_too(rig: &Rig, disk: &impl Disk) {
    let mut play = long_game(rig);
    disk.fill(&play.window.process);
    play_on(&play, "Left");
    play.see("cannot save");

    disk.free(&play.window.process);
    play_on(&play, "Right");
    wait_until("the save", || keys_of(&rig.home.read(SAVE)).ends_with("rotate left right"));

    disk.fill(&play.window.process);
    play_on(&play, "Left");
    play.see("cannot save");
    play.window.process.signal(Signal::HUP);
    assert!(play.window.process.wait().stderr.ends_with("; the game is not saved\n"));
    assert!(keys_of(&rig.home.read(SAVE)).ends_with("rotate left right"));
}

fn check_an_ended_game_is_stored_on_the_way_out(rig: &Rig, disk: &impl Disk) {
    let play = long_game(rig);
    disk.fill(&play.window.process);
    play.tap("r").see("cannot save");
    assert_eq!(rig.saves().len(), 1);

    disk.free(&play.window.process);
    play.window.close().cleanly();
    assert_eq!(listed(Tt, &rig.home, ""), [("me".to_owned(), 4)]);
    assert_eq!(traced_score(Tt, &rig.home, &rig.home.data("replays/tt-x-last.replay")), 4);
    assert_eq!(files_in(&rig.home.data("replays"), "").len(), 2);
    assert_eq!((rig.saves().len(), files_in(&rig.home.data("history"), "").len()), (0, 1));
}

#[test]
fn a_second_failure_is_told_too() {
    check_a_second_failure_is_told_too(&Rig::new(), &SizeLimit);
}

#[test]
fn an_ended_game_is_stored_on_the_way_out() {
    check_an_ended_game_is_stored_on_the_way_out(&Rig::new(), &SizeLimit);
}

#[test]
#[ignore = "only root can mount a disk; tests/run includes this when it is root"]
fn both_hold_on_a_disk_that_is_really_full() {
    let first = Rig::new();
    let second = Rig::new();
    check_a_second_failure_is_told_too(&first, &Tmpfs::mount(&first));
    check_an_ended_game_is_stored_on_the_way_out(&second, &Tmpfs::mount(&second));
}
