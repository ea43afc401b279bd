//! Colours and characters.

use xclassics_harness::{Colour, Home, Terminal};

use super::{FIRST_SCREEN, insist};
use crate::rig::Game::Tt;

/// `variable` is as in `NAME=value`.
fn first_screen(home: &Home, term: &str, arguments: &str, variable: &str) -> Terminal {
    let mut command = Tt.command(home, &format!("--terminal {arguments}"));
    let mut terminal = Terminal::start(command.envs(variable.split_once('=')), term);
    terminal.wait_until("all of it", |it| {
        it.shows(FIRST_SCREEN) && it.shows("||") && it.shows("Score:")
    });
    terminal
}

#[test]
fn each_theme_uses_the_colours_that_it_may() {
    let numbered = |number: u8| Some(Colour::Indexed(number));
    let cases = [
        ("classic", "xterm-256color", "COLORTERM=truecolor", None),
        ("colour", "xterm-256color", "COLORTERM=truecolor", Some(Colour::rgb(0x5f, 0x74, 0xc8))),
        ("colour", "xterm-256color", "NO_COLOR=", numbered(68)),
        ("colour", "linux", "", numbered(6)),
        ("colour", "vt100", "COLORTERM=truecolor", None),
        ("colour", "xterm-256color", "NO_COLOR=1", None),
        ("dark", "xterm", "", numbered(7)),
    ];
    for (theme, term, variable, frame) in cases {
        let home = Home::default();
        let terminal = first_screen(&home, term, &format!("--theme {theme}"), variable);
        let pen = terminal.glass.pen(0, 0);
        assert_eq!(pen.foreground(), frame, "{theme} {term} {variable}");
        assert_eq!(pen.background().is_some(), frame.is_some(), "{theme} {term} {variable}");
    }
}

#[test]
fn a_name_keeps_its_width_and_only_in_utf_8_its_letters() {
    let home = Home::default();
    let mut record = Vec::from("山田\u{1b}[2J");
    record.resize(20, 0);
    record.extend(b"1000\0\0\0\0\0\0\0\0");
    record.extend([77, 20, 3, 0, 0].into_iter().flat_map(u64::to_le_bytes));
    home.write("old", record);
    Tt.run(&home, "--import-scores old").cleanly();
    let rows = ["LANG=C.UTF-8", "LC_ALL=C"].map(|locale| {
        let mut terminal = first_screen(&home, "xterm", "", locale);
        insist(&mut terminal, "s", "the scores", |it| it.shows("77"));
        assert_eq!(terminal.output.is_ascii(), locale == "LC_ALL=C");
        terminal.glass.text().lines().find(|row| row.contains("77")).unwrap().to_owned()
    });
    assert!(rows[0].contains("山田?[2J"), "{rows:?}");
    assert_eq!(rows[0].replace("山田", "????"), rows[1]);
}
