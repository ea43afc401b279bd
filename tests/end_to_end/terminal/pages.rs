//! The menu and its pages. Between games no key is ever dropped, so none is typed twice.

use xclassics_harness::{Home, Terminal};

use super::{CTRL_C, FIRST_SCREEN, PAUSED, insist, make_points, open, pause, quit, score};
use crate::rig::CONFIG;
use crate::rig::Game::Tt;

const ESCAPE: &str = "\x1b";
const MENU: &str = "closes the menu";
const CTRL_N: &str = "\x0e";

#[track_caller]
fn press(terminal: &mut Terminal, keys: &str, words: &str) {
    terminal.send(keys);
    terminal.wait_to_show(words);
}

#[test]
fn escape_and_each_terminals_own_f10_open_the_menu() {
    for (term, key) in
        [("xterm", ESCAPE), ("vt52", ESCAPE), ("linux", "\x1b[21~"), ("vt100", "\x1bOx")]
    {
        let home = Home::default();
        let mut terminal = open(&home, term, "");
        press(&mut terminal, key, MENU);
        press(&mut terminal, ESCAPE, FIRST_SCREEN);
    }
}

#[test]
fn every_page_is_ascii_in_the_classic_theme_and_has_no_rows_for_a_window() {
    let home = Home::default();
    let in_utf8 = || Terminal::start(Tt.command(&home, "").env("LANG", "C.UTF-8"), "xterm");
    // These are enough past games for a chart.
    for _ in 0..3 {
        let mut terminal = in_utf8();
        terminal.wait_to_show(FIRST_SCREEN);
        insist(&mut terminal, CTRL_N, "points", |it| score(it) > Some(0));
        insist(&mut terminal, "rq", "the end", Terminal::is_restored);
        terminal.wait();
    }
    let mut terminal = in_utf8();
    terminal.wait_to_show(FIRST_SCREEN);
    press(&mut terminal, ESCAPE, MENU);
    let pages = [
        ("l", "Saved games"),
        ("p", "New name"),
        ("o", "Style"),
        ("k", "Move left"),
        ("s", "Pieces"),
        // The scores are random, but the tallest bar is always solid.
        ("g", " # "),
        ("h", "Watch a short game"),
    ];
    for (key, words) in pages {
        terminal.send(key);
        terminal.wait_until(words, |it| it.shows(words) && !it.shows(MENU));
        assert!(!terminal.shows("Fullscreen") && !terminal.shows("Larger"));
        press(&mut terminal, ESCAPE, MENU);
    }
    quit(&mut terminal);
    assert!(terminal.output.is_ascii());
}

#[test]
fn a_name_can_be_typed_and_mended() {
    let home = Home::default();
    let mut terminal = Terminal::start(Tt.command(&home, "").env("LANG", "C.UTF-8"), "xterm");
    terminal.wait_to_show(FIRST_SCREEN);
    press(&mut terminal, ESCAPE, MENU);
    press(&mut terminal, "pZoë q\x7f山田", "New name: Zoë 山田_");
    press(&mut terminal, "\r", "look for Zoë 山田?");
    press(&mut terminal, "\r\r", FIRST_SCREEN);
    quit(&mut terminal);
    assert!(home.read(CONFIG).contains("Zoë 山田"));
}

fn pasted(text: &str) -> String {
    format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r"))
}

#[test]
fn a_paste_is_a_name_or_a_replay_but_never_keys() {
    let home = Home::default();
    let mut terminal = open(&home, "xterm", "");
    make_points(&mut terminal);
    let points = pause(&mut terminal);
    press(&mut terminal, &pasted("run, quick"), "The clipboard: ");
    assert!(terminal.shows(PAUSED) && score(&terminal) == Some(points));
    press(&mut terminal, ESCAPE, MENU);
    press(&mut terminal, &format!("p{}", pasted(" Ada\n")), "New name: Ada_");
    let replay = include_str!("../../formats/tt-x-1.replay").replace(' ', "=20");
    let message = format!("Content-Transfer-Encoding: quoted-printable\n\nBeat this!\n\n{replay}");
    press(&mut terminal, &pasted(&message), "Take over:");
    terminal.send(CTRL_C);
    terminal.wait();
    let output = String::from_utf8_lossy(&terminal.output);
    assert!(output.split_once("\x1b[?2004h").unwrap().1.contains("\x1b[?2004l"));
}

#[test]
fn with_no_arrows_and_no_reverse_video_a_menu_can_still_be_seen_and_used() {
    let home = Home::default();
    let mut terminal = open(&home, "vt52", "");
    press(&mut terminal, ESCAPE, "> n  New game");
    press(&mut terminal, CTRL_N, "> d  Today");
}

#[test]
fn a_stand_in_for_an_arrow_yields_to_the_players_own_keys() {
    let home = Home::default();
    home.write(CONFIG, "[tt-x.keys]\nscores = \"Ctrl+n\"\n");
    press(&mut open(&home, "xterm", ""), CTRL_N, " Scores");
}
