//! What a pad does at each stage.

use xclassics_rules::chomp::{Chomp, Heading};
use xclassics_rules::tt::{Key, Tt};

use super::*;
use crate::input::Control::{DPad, East, South, Start, Stick};
use crate::input::Direction::{Down, Left, Right, Up};

fn tap<G: Playable>(home: &mut SessionWithStore<G>, controls: &[Control]) {
    for &control in controls {
        home.send(Input::Pad(PadInput::Down(control)));
        home.send(Input::Pad(PadInput::Up(control)));
    }
}

fn pressed<G: Playable>(home: &SessionWithStore<G>) -> Vec<G::Key> {
    let Stage::Live(live) = &home.rig.session.stage else { panic!("no game is in hand") };
    live.recording().replay().presses().iter().map(|press| press.key).collect()
}

fn title<G: Playable>(home: &SessionWithStore<G>) -> Option<String> {
    home.rig.session.overlays.page().map(|open| open.page.title.clone())
}

#[test]
fn a_held_stick_repeats_like_a_held_key_until_it_is_let_go() {
    let mut home = SessionWithStore::<Tt>::new("");
    tap(&mut home, &[South]);
    home.wait(400);
    home.send(Input::Pad(PadInput::Down(Stick(Left))));
    home.send(Input::Pad(PadInput::Repeat(Stick(Left))));
    home.wait(190);
    assert_eq!(pressed(&home), [Key::Left]);
    home.wait(70);
    home.send(Input::Pad(PadInput::Up(Stick(Left))));
    home.wait(500);
    assert_eq!(pressed(&home), [Key::Left; 3]);
}

#[test]
fn only_the_south_button_is_any_key_and_it_does_nothing_else() {
    let mut home = SessionWithStore::<Tt>::new("");
    tap(&mut home, &[East, DPad(Down), Stick(Left)]);
    assert_eq!(home.rig.session.when(), When::Between);
    tap(&mut home, &[South, Start, Start, East, DPad(Down)]);
    assert_eq!(home.rig.session.when(), When::Paused);
    tap(&mut home, &[South]);
    assert_eq!((home.rig.session.when(), pressed(&home)), (When::Playing, vec![]));
}

#[test]
fn a_direction_resumes_xchomp_and_steers() {
    let mut home = SessionWithStore::<Chomp>::new("");
    tap(&mut home, &[South]);
    home.wait(5000);
    home.send(Input::Pad(PadInput::Unplugged));
    assert_eq!(home.rig.session.when(), When::Paused);
    tap(&mut home, &[Stick(Right)]);
    assert_eq!((home.rig.session.when(), pressed(&home)), (When::Playing, vec![Heading::Right]));
}

#[test]
fn rotating_too_late_does_not_skip_the_result() {
    let mut home = SessionWithStore::<Tt>::new("");
    tap(&mut home, &[South]);
    while home.rig.session.when() == When::Playing {
        tap(&mut home, &[East]);
        home.wait(100);
    }
    tap(&mut home, &[South; 3]);
    assert_eq!(home.rig.session.when(), When::Between);
    home.wait(1100);
    tap(&mut home, &[South; 3]);
    assert_eq!(home.rig.session.when(), When::Playing);
}

/// Chooses every row of the page that `path` leads to, and of the pages behind those.
fn visit<G: Playable>(path: &[Control], depth: usize, titles: &mut Vec<String>) {
    let mut home = SessionWithStore::<G>::new("");
    tap(&mut home, path);
    let Some(here) = title(&home).filter(|here| !titles.contains(here)) else { return };
    let rows = home.rig.session.overlays.page().map_or(0, |open| open.page.rows.len());
    titles.push(here);
    tap(&mut home, &vec![East; depth]);
    assert_eq!(title(&home), None, "{titles:?}");
    for row in 0..rows {
        visit::<G>(&[path, &vec![DPad(Down); row], &[South]].concat(), depth + 1, titles);
    }
}

#[test]
fn every_page_of_the_menu_can_be_opened_and_left() {
    for visit in [visit::<Tt>, visit::<Chomp>] {
        let mut titles = Vec::new();
        visit(&[Start], 1, &mut titles);
        for page in ["Player", "Options", "Keys", "Next theme", "Past games"] {
            assert!(titles.iter().any(|title| title == page), "{page} is not in {titles:?}");
        }
    }
}

#[test]
fn a_held_direction_goes_on_moving_in_a_menu_but_a_choice_does_not() {
    let mut home = SessionWithStore::<Tt>::new("");
    tap(&mut home, &[Start]);
    for control in [Stick(Down), Stick(Down), South] {
        home.send(Input::Pad(PadInput::Repeat(control)));
    }
    assert_eq!(home.rig.session.overlays.page().map(|open| open.cursor), Some(2));
}

#[test]
fn a_past_game_can_be_watched_and_left() {
    let mut home = SessionWithStore::<Tt>::new("");
    home.tap("x x");
    home.wait(20_000);
    home.tap("q g");
    tap(&mut home, &[South, DPad(Up), DPad(Right), South]);
    let status = home.rig.session.overlays.viewer().unwrap().progress().status();
    assert!(status.starts_with("Paused  ×2") && status.contains("0:05 /"), "{status}");
    tap(&mut home, &[East]);
    assert_eq!(title(&home).as_deref(), Some("Past games"));
}
