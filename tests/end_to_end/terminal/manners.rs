//! Signals, job control, the size and the focus.

use std::os::unix::process::ExitStatusExt;

use xclassics_harness::{Home, Signal, Terminal};

use super::{CTRL_C, CTRL_Z, PAUSED, make_points, number_after, open, pause, quit, score};
use crate::rig::Game::Tt;
use crate::rig::listed;

/// The score of the one saved game.
fn saved_score(home: &Home) -> u64 {
    assert_eq!(listed(Tt, home, ""), []);
    let mut terminal = open(home, "xterm", "--resume");
    terminal.wait_to_show(PAUSED);
    score(&terminal).unwrap()
}

#[test]
fn every_way_out_saves_the_game_restores_the_terminal_and_leaves_the_score() {
    type Way = fn(&mut Terminal);
    let ways: [(Way, Signal); 5] = [
        (|terminal| terminal.send(CTRL_C), Signal::INT),
        (|terminal| terminal.child.signal(Signal::TERM), Signal::TERM),
        (|terminal| terminal.child.signal(Signal::HUP), Signal::HUP),
        (|terminal| terminal.send("\x1c"), Signal::QUIT),
        (|terminal| terminal.child.signal(Signal::XCPU), Signal::XCPU),
    ];
    for (leave, signal) in ways {
        let home = Home::default();
        let mut terminal = open(&home, "xterm", "");
        make_points(&mut terminal);
        assert!(!terminal.is_restored());
        leave(&mut terminal);
        assert_eq!(terminal.wait().signal(), Some(signal.as_raw()));
        assert!(terminal.is_restored() && !terminal.shows("Use keys:"), "{signal:?}");
        assert_eq!(number_after(&terminal, "tt-x: score"), Some(saved_score(&home)));
    }
}

#[test]
fn a_hang_up_saves_the_game() {
    let home = Home::default();
    let mut terminal = open(&home, "xterm", "");
    make_points(&mut terminal);
    let seen = score(&terminal).unwrap();
    terminal.hang_up();
    terminal.wait();
    assert!(saved_score(&home) >= seen);
}

#[test]
fn ctrl_z_pauses_and_suspends_and_fg_repaints() {
    let home = Home::default();
    // This shell leaves the modes alone, so they are those that the game put back.
    let mut shell = home.command("dash", "-i");
    let mut terminal = Terminal::start(shell.env("GAME", Tt.program()), "xterm");
    terminal.send("\"$GAME\" --terminal\n");
    for _ in 0..2 {
        terminal.wait_to_show("Use keys:");
        make_points(&mut terminal);
        terminal.send(CTRL_Z);
        terminal.wait_until("the shell", |it| it.shows("Stopped") && it.is_restored());
        terminal.glass.feed(b"\x1b[2J");
        terminal.send("\x15fg\n");
        terminal.wait_to_show(PAUSED);
    }
    terminal.send(CTRL_C);
    terminal.wait_until("the end", |it| it.shows("tt-x: score") && it.is_restored());
}

#[test]
fn a_game_that_is_ended_while_it_is_stopped_still_leaves_its_score() {
    let home = Home::default();
    let mut terminal = open(&home, "xterm", "");
    make_points(&mut terminal);
    terminal.child.signal(Signal::STOP);
    terminal.wait_until("the stop", |it| it.child.is_stopped());
    terminal.child.signal(Signal::TERM);
    terminal.child.signal(Signal::CONT);
    terminal.wait();
    assert!(terminal.shows("tt-x: score") && terminal.is_restored());
}

#[test]
fn with_no_shell_to_come_back_from_ctrl_z_only_pauses() {
    let home = Home::default();
    let mut terminal = open(&home, "xterm", "");
    make_points(&mut terminal);
    terminal.send(CTRL_Z);
    terminal.wait_to_show(PAUSED);
    make_points(&mut terminal);
}

#[test]
fn the_focus_is_asked_for_and_losing_it_pauses() {
    let home = Home::default();
    let mut terminal = open(&home, "xterm", "");
    make_points(&mut terminal);
    pause(&mut terminal);
    quit(&mut terminal);
    let output = String::from_utf8_lossy(&terminal.output);
    assert!(output.split_once("\x1b[?1004h").unwrap().1.contains("\x1b[?1004l"));
}

#[test]
fn a_terminal_that_is_too_small_pauses_and_says_what_it_needs() {
    let home = Home::default();
    let mut terminal = open(&home, "xterm", "");
    make_points(&mut terminal);
    for (columns, rows) in [(63, 24), (1, 1), (80, 20)] {
        terminal.resize(columns, rows);
        if columns > 1 {
            terminal
                .wait_to_show(&format!("64 columns and 21 rows.\nThe terminal has {columns} and"));
        }
    }
    terminal.send("x");
    terminal.wait_until("the key to be read", |it| it.is_input_taken());
    for (columns, rows) in [(100, 30), (80, 23), (64, 21)] {
        terminal.resize(columns, rows);
        terminal.wait_to_show(PAUSED);
        make_points(&mut terminal);
        pause(&mut terminal);
    }
    terminal.send("\x1b[21~");
    terminal.wait_to_show("closes the menu");
}

#[test]
fn a_notice_goes_into_the_picture_and_to_standard_error_only_afterwards() {
    let home = Home::default();
    let mut terminal = open(&home, "xterm", "");
    home.write(".local/share/xclassics/saves", "a file, where a folder should be");
    make_points(&mut terminal);
    pause(&mut terminal);
    terminal.wait_to_show("cannot");
    assert!(!String::from_utf8_lossy(&terminal.output).contains("tt-x: "));
    terminal.send(CTRL_C);
    terminal.wait();
    assert!(terminal.shows("tt-x: /"), "{}", terminal.glass.text());
}
