//! Terminals with kitty's keyboard protocol or with no entry, and multiplexers.

use std::os::unix::process::ExitStatusExt;

use xclassics_harness::{Colour, Home, Signal, Terminal};

use super::{FIRST_SCREEN, PAUSED, insist, make_points, quit};
use crate::rig::Game::{Chomp, Tt};

const ESCAPE: &str = "\x1b[27u\x1b[27;1:3u";

fn with_protocol(command: &std::process::Command) -> Terminal {
    let mut terminal = Terminal::start(command, "xterm");
    terminal.glass.has_key_protocol = true;
    terminal
}

#[test]
fn kittys_protocol_is_asked_for_and_given_back_on_every_way_out() {
    type Way = fn(&mut Terminal);
    let ways: [(Way, Option<Signal>); 4] = [
        (|it| insist(it, "\x1b[113u\x1b[113;1:3u", "the end", Terminal::is_restored), None),
        (|it| it.send("\x1b[99;5u"), Some(Signal::INT)),
        (|it| it.send("\x1b[92;5u"), Some(Signal::QUIT)),
        (|it| it.child.signal(Signal::TERM), Some(Signal::TERM)),
    ];
    for (leave, signal) in ways {
        let home = Home::default();
        let mut terminal = with_protocol(&Tt.command(&home, "--terminal"));
        terminal.wait_to_show(FIRST_SCREEN);
        assert_eq!(terminal.glass.key_flags(), [31]);
        leave(&mut terminal);
        assert_eq!(terminal.wait().signal(), signal.map(Signal::as_raw));
        assert!(terminal.is_restored(), "{signal:?}");
    }
}

#[test]
fn ctrl_z_suspends_under_kittys_protocol_and_its_release_never_reaches_the_shell() {
    let home = Home::default();
    let mut terminal = with_protocol(home.command("dash", "-i").env("GAME", Tt.program()));
    terminal.send("\"$GAME\" --terminal\n");
    terminal.wait_to_show(FIRST_SCREEN);
    make_points(&mut terminal);
    terminal.answers = false;
    terminal.send("\x1b[122;5u");
    terminal.wait_until("the reports to stop", |it| it.glass.key_flags() != [31]);
    terminal.send("\x1b[122;5:3u\x1b[?0u");
    terminal.answers = true;
    terminal.wait_until("the shell", |it| it.shows("Stopped") && it.is_restored());
    assert!(!terminal.shows("122"));
    terminal.send("\x15fg\n");
    terminal.wait_to_show(PAUSED);
    assert_eq!(terminal.glass.key_flags(), [31]);
}

#[test]
fn with_releases_options_has_the_repeat_settings_and_a_tapped_modifier_gets_a_reason() {
    let home = Home::default();
    let mut terminal = with_protocol(&Tt.command(&home, "--terminal"));
    terminal.wait_to_show(FIRST_SCREEN);
    insist(&mut terminal, ESCAPE, "the menu", |it| it.shows("closes the menu"));
    terminal.send("oc");
    terminal.wait_to_show("Repeat delay");
    terminal.send("k\r\x1b[57441;2u\x1b[57441;1:3u");
    terminal.wait_to_show("cannot act alone");
    assert!(terminal.shows("Press the new key now"));
}

#[test]
fn a_terminal_with_no_entry_keeps_the_shells_screen_and_marks_a_paste() {
    let home = Home::default();
    let mut terminal = Terminal::start(&Tt.command(&home, "--terminal"), "no-such-terminal");
    terminal.glass.feed(b"earlier words");
    terminal.wait_to_show(FIRST_SCREEN);
    assert!(String::from_utf8_lossy(&terminal.output).contains("\x1b[?2004h"));
    quit(&mut terminal);
    assert!(terminal.shows("earlier words") && !terminal.shows(FIRST_SCREEN));
}

#[test]
fn colorterm_is_not_believed_inside_gnu_screen() {
    for (term, variable, is_believed) in [
        ("screen-256color", "STY", false),
        ("xterm-256color", "STY", false),
        ("screen-256color", "OTHER", false),
        ("screen-256color", "TMUX", true),
    ] {
        let home = Home::default();
        let mut command = Tt.command(&home, "--terminal --theme colour");
        command.env("COLORTERM", "truecolor").env(variable, "1");
        let mut terminal = Terminal::start(&command, term);
        terminal.wait_until("the well", |it| it.glass.text().starts_with("||"));
        let is_exact = matches!(terminal.glass.pen(0, 0).foreground(), Some(Colour::RGB(_)));
        assert_eq!(is_exact, is_believed, "{term} {variable}");
    }
}

#[test]
fn a_russian_letter_pauses_as_the_latin_one_on_its_key_does() {
    let home = Home::default();
    let mut terminal =
        Terminal::start(Tt.command(&home, "--terminal").env("LANG", "C.UTF-8"), "xterm");
    terminal.wait_to_show(FIRST_SCREEN);
    insist(&mut terminal, "\x1b[B", "a game", |it| !it.shows(FIRST_SCREEN));
    insist(&mut terminal, "з", "the pause", |it| it.shows(PAUSED));
    insist(&mut terminal, "й", "the end", Terminal::is_restored);
}

#[test]
fn xchomp_says_that_only_tt_x_plays_in_a_terminal() {
    let home = Home::default();
    let mut terminal = Terminal::start(&Chomp.command(&home, "--terminal"), "xterm");
    assert_eq!(terminal.wait().code(), Some(2));
    assert!(terminal.shows("xchomp: only tt-x plays in a terminal"));
}
