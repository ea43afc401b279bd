//! It is the same game as in the window.

use xclassics_harness::{Home, Process, Terminal};

use super::{FIRST_SCREEN, PAUSED, insist, make_points, number_after, open, pause, quit, score};
use crate::rig::Game::Tt;
use crate::rig::{Rig, keys_of, listed, project_file, well};

#[test]
fn with_no_display_at_all_it_plays_in_the_terminal_unasked() {
    let home = Home::default();
    let mut terminal = Terminal::start(Tt.command(&home, "").env("DISPLAY", ""), "xterm");
    terminal.wait_to_show(FIRST_SCREEN);
    quit(&mut terminal);
}

#[test]
fn a_display_that_fails_is_not_passed_over_but_the_option_is_named() {
    let home = Home::default();
    let mut terminal = Terminal::start(Tt.command(&home, "").env("DISPLAY", "nonsense"), "xterm");
    assert_eq!(terminal.wait().code(), Some(1));
    let said = String::from_utf8_lossy(&terminal.output);
    assert!(said.contains("cannot open display") && said.contains("--terminal"), "{said}");
}

#[test]
fn what_is_no_terminal_or_too_poor_a_one_is_refused_in_one_line() {
    let home = Home::default();
    Process::run(&mut Tt.command(&home, "--terminal")).saying(1, "must be a terminal");
    let mut terminal = Terminal::start(&Tt.command(&home, "--terminal"), "dumb");
    assert_eq!(terminal.wait().code(), Some(1));
    assert!(terminal.shows("dumb cannot move its cursor") && terminal.is_restored());
    assert!(!home.data("").exists());
}

#[test]
fn a_game_on_each_kind_of_terminal_enters_its_score_and_leaves_it_on_a_line() {
    let kinds = ["xterm-256color", "tmux-256color", "linux", "vt100", "vt52", "no-such-terminal"];
    for term in kinds {
        let home = Home::default();
        let mut terminal = open(&home, term, "--name Ada");
        let down = if term == "vt52" { "\x1bB" } else { "\x1bOB" };
        insist(&mut terminal, down, "points", |it| score(it) > Some(0));
        // One of the two ends the game, whether or not it has paused itself.
        insist(&mut terminal, "rq", "the end", |it| it.shows("ranks #1") || it.is_restored());
        quit(&mut terminal);
        let points = number_after(&terminal, "tt-x: score").expect(term);
        assert_eq!(listed(Tt, &home, ""), [("Ada".to_owned(), points)], "{term}");
    }
}

#[test]
fn ttkeys_is_obeyed() {
    let home = Home::default();
    let mut command = Tt.command(&home, "--terminal --record game");
    let mut terminal = Terminal::start(command.env("TTKEYS", "jlkm"), "xterm");
    terminal.wait_to_show("j or Left");
    insist(&mut terminal, "jm", "points", |it| score(it) > Some(0));
    insist(&mut terminal, "jm", "more points", |it| number_after(it, "Pieces:") > Some(2));
    pause(&mut terminal);
    quit(&mut terminal);
    assert!(keys_of(&home.read("game")).contains("left drop"));
}

#[test]
fn a_game_goes_from_the_window_to_the_terminal_and_back() {
    let rig = Rig::new();
    let play = rig.open(Tt, "");
    let first = play.score_and_pause();
    play.window.close().cleanly();

    let mut terminal = open(&rig.home, "xterm", "--resume");
    terminal.wait_until("the saved game", |it| it.shows(PAUSED) && score(it) == Some(first));
    make_points(&mut terminal);
    let second = pause(&mut terminal);
    quit(&mut terminal);

    assert_eq!(Tt.score(&rig.open(Tt, "--resume").see_paused()), Some(second));
}

#[test]
fn after_a_long_seeded_game_the_screen_equals_the_grid_that_the_window_shows() {
    let rig = Rig::new();
    let replay = project_file("tests/conformance/tt-x/05-clockwise.replay");
    std::fs::copy(replay, rig.home.path("game")).unwrap();
    let play = rig.open(Tt, "--replay game");
    let image = play.window.wait_to_show("the end", |image| {
        play.tap("Right");
        Tt.shows(image, "The end")
    });

    let mut terminal = open(&rig.home, "vt100", "--replay game");
    insist(&mut terminal, "\x1b[A", "the top speed", |it| it.shows("x32"));
    // Right goes on even where the viewer has paused itself.
    insist(&mut terminal, "\x1b[C", "the end", |it| it.shows("The end") && it.shows("o]"));
    assert!(terminal.output.len() > 3000, "it was drawn in many steps");
    let text = terminal.glass.text();
    let rows = text.lines().take(20).map(|row| row[2..22].to_owned());
    assert_eq!(rows.collect::<Vec<String>>(), well(&image));
    assert_eq!(score(&terminal), Tt.score(&image));

    terminal.glass.feed(b"\x1b[2J");
    insist(&mut terminal, "\x0c", "the same, drawn whole", |it| it.glass.text() == text);
}
