//! Lines that are slow, stopped or deaf.

use std::time::Duration;

use xclassics_harness::{Home, Signal, Terminal};

use super::{DOWN, FIRST_SCREEN, PAUSED, insist, make_points, number_after, open, pause, quit};
use crate::rig::Game::Tt;
use crate::rig::keys_of;

/// This is three times what makes a game pause.
const LONG_STOP: Duration = Duration::from_secs(3);

#[test]
fn an_arrow_that_arrives_in_pieces_is_still_an_arrow() {
    let home = Home::default();
    let mut command = Tt.command(&home, "--terminal --record game");
    // The end of the arrow would rotate, if it were taken for a letter.
    let mut terminal = Terminal::start(command.env("TTKEYS", ",/D"), "xterm");
    terminal.wait_to_show(FIRST_SCREEN);
    for _ in 0..3 {
        make_points(&mut terminal);
        for piece in ["\x1b[", "D"] {
            terminal.send(piece);
            terminal.wait_until("the piece to be read", |it| it.is_input_taken());
        }
    }
    make_points(&mut terminal);
    pause(&mut terminal);
    quit(&mut terminal);
    let keys = keys_of(&home.read("game"));
    assert!(keys.contains("left") && !keys.contains("rotate"), "{keys}");
}

#[test]
fn a_line_that_swallows_all_and_delivers_nothing_gets_no_backlog_and_pauses_the_game() {
    for term in ["xterm", "vt52"] {
        let home = Home::default();
        let mut terminal = open(&home, term, "");
        make_points(&mut terminal);
        terminal.baud = Some(0);
        terminal.watch(LONG_STOP);
        assert!(terminal.backlog() < 300, "{}", terminal.backlog());
        terminal.baud = None;
        terminal.wait_until("the reason", |it| it.shows(PAUSED) && it.shows("fell behind"));
        make_points(&mut terminal);
    }
}

#[test]
fn ctrl_s_pauses_the_game_even_on_a_terminal_that_answers_nothing() {
    let home = Home::default();
    let mut terminal = Terminal::start(&Tt.command(&home, "--terminal"), "xterm");
    terminal.answers = false;
    terminal.wait_to_show(FIRST_SCREEN);
    make_points(&mut terminal);
    terminal.send("\x13");
    terminal.watch(LONG_STOP);
    terminal.send("\x11");
    terminal.wait_to_show(PAUSED);
    make_points(&mut terminal);
}

#[test]
fn a_signal_ends_it_and_restores_the_terminal_though_the_line_is_stopped() {
    let home = Home::default();
    let mut terminal = open(&home, "xterm", "");
    make_points(&mut terminal);
    terminal.send("\x13x");
    terminal.wait_until("the keys to be read", |it| it.is_input_taken());
    terminal.child.signal(Signal::TERM);
    terminal.wait();
    assert!(terminal.is_restored());
}

#[test]
fn at_9600_baud_a_fast_replay_leaves_pictures_out_rather_than_fall_behind() {
    let home = Home::default();
    home.write("game", include_str!("../../conformance/tt-x/04-to-zero-fall-time.replay"));
    let mut terminal = open(&home, "xterm-256color", "--theme colour --replay game");
    terminal.baud = Some(9600);
    let before = terminal.output.len();
    terminal.wait_until("five seconds' bytes", |terminal| {
        assert!(terminal.backlog() < 3000, "{}", terminal.backlog());
        terminal.send("\x1b[A\x1b[C");
        terminal.output.len() > before + 4800 || terminal.shows("The end")
    });
}

#[test]
fn a_screen_that_takes_seconds_to_draw_does_not_keep_the_game_from_going_on() {
    let home = Home::default();
    let mut terminal = open(&home, "xterm-256color", "--theme colour --level 12 --seed 1");
    insist(&mut terminal, DOWN, "play", |it| number_after(it, "Pieces:") > Some(12));
    pause(&mut terminal);
    // The pause hides the well, and showing it again takes about two seconds.
    terminal.baud = Some(4800);
    let paused_at = terminal.output.len();
    insist(&mut terminal, "x", "the well", |it| !it.shows(PAUSED) && it.backlog() == 0);
    terminal.baud = None;
    make_points(&mut terminal);
    assert!(!String::from_utf8_lossy(&terminal.output[paused_at..]).contains("behind"));
}
