//! A signal saves the game and ends the program, whatever that is blocked on.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::TcpListener;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::ExitStatusExt;

use rustix::fs::{CWD, Mode, OFlags, mkfifoat};
use xclassics_harness::{Home, Process, Signal, wait_for, wait_until};

use crate::rig::Game::{Chomp, Tt};
use crate::rig::{CONFIG, Rig, SAFE_MAZE, keys_of, traced_score};

#[track_caller]
fn terminate(process: &mut Process) {
    process.signal(Signal::TERM);
    assert_eq!(process.wait().status.signal(), Some(Signal::TERM.as_raw()));
}

/// A named pipe, held open at both ends. Neither waits.
fn pipe(home: &Home, name: &str) -> File {
    mkfifoat(CWD, home.path(name), Mode::RUSR | Mode::WUSR).unwrap();
    let flags = OFlags::NONBLOCK.bits() as i32;
    File::options().read(true).write(true).custom_flags(flags).open(home.path(name)).unwrap()
}

fn full_pipe(home: &Home, name: &str) -> File {
    let mut pipe = pipe(home, name);
    while pipe.write(&[0; 4096]).is_ok() {}
    pipe
}

fn wait_until_stuck_on_pipe(process: &Process) {
    wait_until("a write that is stuck", || process.kernel_says("wchan").contains("pipe_write"));
}

#[test]
fn with_the_server_stopped() {
    let rig = Rig::new();
    rig.home.write("safe", SAFE_MAZE);
    let mut play = rig.open(Chomp, "500 --mazes safe");
    let seen = Chomp.score(&play.begin().tap("Left").see_score_above(0)).unwrap();
    rig.desktop.server.suspend();
    // The game's count of sleeps stands still once the socket is full, or it has paused itself.
    let mut sleeps = Vec::new();
    wait_until("the game to stand still", || {
        let status = play.window.process.kernel_says("status");
        sleeps.push(status.split_once("voluntary_ctxt").unwrap().1.to_owned());
        sleeps.iter().rev().take_while(|&it| Some(it) == sleeps.last()).count() > 30
    });
    terminate(&mut play.window.process);
    rig.desktop.server.signal(Signal::CONT);
    assert!(traced_score(Chomp, &rig.home, &rig.saves()[0]) >= seen);
}

#[test]
fn with_a_record_pipe_that_nobody_reads() {
    for has_quit in [false, true] {
        let rig = Rig::new();
        let _pipe = full_pipe(&rig.home, "pipe");
        let mut play = rig.open(Tt, "-m3 --record pipe");
        play.begin().tap("Down").see_score_above(0);
        if has_quit {
            play.tap("space q");
            wait_until_stuck_on_pipe(&play.window.process);
        }
        terminate(&mut play.window.process);
        assert_eq!(traced_score(Tt, &rig.home, &rig.saves()[0]), 4);
    }
}

#[test]
fn a_record_pipe_that_has_room_still_gets_the_game() {
    let rig = Rig::new();
    let mut pipe = pipe(&rig.home, "pipe");
    let mut text = Vec::new();
    let mut play = rig.open(Tt, "--record pipe");
    play.begin().tap("Down").see_score_above(0);
    terminate(&mut play.window.process);
    pipe.read_to_end(&mut text).unwrap_err();
    assert!(text.ends_with(b"\n") && fs::read(&rig.saves()[0]).unwrap().starts_with(&text));
}

#[test]
fn with_standard_error_full() {
    let rig = Rig::new();
    let _pipe = full_pipe(&rig.home, "pipe");
    let mut command = rig.home.command("sh", "-c");
    let mut play =
        rig.open_with(Tt, command.args(["exec \"$0\" --scale 1 -m3 2>pipe", Tt.program()]));
    play.begin().tap("Right Down").see_score_above(0);
    // The theme cannot be remembered now, and saying so blocks.
    fs::create_dir_all(rig.home.path(CONFIG)).unwrap();
    play.tap("F2");
    wait_until_stuck_on_pipe(&play.window.process);
    terminate(&mut play.window.process);
    assert_eq!(keys_of(&fs::read_to_string(&rig.saves()[0]).unwrap()), "right drop");
}

#[test]
fn with_the_connection_still_being_made() {
    let home = Home::default();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let display = server.local_addr().unwrap().port() - 6000;
    let mut game =
        Process::start(&mut Tt.command(&home, &format!("--display 127.0.0.1:{display}")));
    server.set_nonblocking(true).unwrap();
    let _connection = wait_for("a connection", || server.accept().ok());
    terminate(&mut game);
}
