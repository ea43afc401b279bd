//! tt-x on a real pseudo-terminal.

mod lines;
mod looks;
mod manners;
mod pages;
mod playing;
mod surroundings;

use std::time::{Duration, Instant};

use xclassics_harness::{Home, Terminal};

use crate::rig::Game::Tt;

const DOWN: &str = "\x1b[B";
const FOCUS_LOST: &str = "\x1b[O";
const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";
const FIRST_SCREEN: &str = "Press a key:";
const PAUSED: &str = "= Paused =";

/// Starts it, and waits for its panel.
#[track_caller]
fn open(home: &Home, term: &str, arguments: &str) -> Terminal {
    let mut terminal = Terminal::start(&Tt.command(home, &format!("--terminal {arguments}")), term);
    terminal.wait_to_show("Use keys:");
    terminal
}

/// Types keys until they have had an effect. On a busy machine a game can pause itself, and keys
/// that were typed meanwhile are dropped.
#[track_caller]
fn insist(terminal: &mut Terminal, keys: &str, what: &str, is_done: impl Fn(&Terminal) -> bool) {
    const AGAIN_AFTER: Duration = Duration::from_millis(600);
    let mut typed: Option<Instant> = None;
    terminal.wait_until(what, |terminal| {
        let is_due = typed.is_none_or(|it| it.elapsed() > AGAIN_AFTER) && terminal.is_input_taken();
        if is_due && !is_done(terminal) {
            terminal.send(keys);
            typed = Some(Instant::now());
        }
        is_done(terminal)
    });
}

fn number_after(terminal: &Terminal, label: &str) -> Option<u64> {
    terminal
        .glass
        .text()
        .split_once(label)?
        .1
        .trim_start()
        .split([' ', ',', '\n'])
        .next()?
        .parse()
        .ok()
}

fn score(terminal: &Terminal) -> Option<u64> {
    number_after(terminal, "Score:")
}

/// Begins a game or goes on with it, and leaves it running.
#[track_caller]
fn make_points(terminal: &mut Terminal) {
    let before = score(terminal).unwrap_or(0);
    insist(terminal, DOWN, "points", |it| score(it) > Some(before) && !it.shows(PAUSED));
}

/// Returns the score.
#[track_caller]
fn pause(terminal: &mut Terminal) -> u64 {
    terminal.send(FOCUS_LOST);
    terminal.wait_to_show(PAUSED);
    score(terminal).unwrap()
}

/// Quits from a pause or a prompt.
#[track_caller]
fn quit(terminal: &mut Terminal) {
    insist(terminal, "q", "the terminal to be restored", Terminal::is_restored);
    assert!(terminal.wait().success());
}
