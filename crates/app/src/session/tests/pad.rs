//! What a pad does at each stage.

use xclassics_rules::chomp::{Chomp, Heading};
use xclassics_rules::tt::{Key, Tt};

use super::*;
use crate::input::Control::{DPad, East, South, Start, Stick};
use crate::input::Direction::{Down, Left, Right, Up};
use crate::input::{PadId, PadMode, Part};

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
    assert_eq!(home.rig.session.mode().bindings(), When::Between);
    tap(&mut home, &[South, Start, Start, East, DPad(Down)]);
    assert_eq!(home.rig.session.mode().bindings(), When::Paused);
    tap(&mut home, &[South]);
    assert_eq!((home.rig.session.mode().bindings(), pressed(&home)), (When::Playing, vec![]));
}

#[test]
fn a_direction_resumes_xchomp_and_steers() {
    let mut home = SessionWithStore::<Chomp>::new("");
    tap(&mut home, &[South]);
    home.wait(5000);
    home.send(Input::Pad(PadInput::Unplugged));
    assert_eq!(home.rig.session.mode().bindings(), When::Paused);
    tap(&mut home, &[Stick(Right)]);
    assert_eq!(
        (home.rig.session.mode().bindings(), pressed(&home)),
        (When::Playing, vec![Heading::Right])
    );
}

#[test]
fn rotating_too_late_does_not_skip_the_result() {
    let mut home = SessionWithStore::<Tt>::new("");
    tap(&mut home, &[South]);
    while home.rig.session.mode().bindings() == When::Playing {
        tap(&mut home, &[East]);
        home.wait(100);
    }
    tap(&mut home, &[South; 3]);
    assert_eq!(home.rig.session.mode().bindings(), When::Between);
    home.wait(1100);
    tap(&mut home, &[South; 3]);
    assert_eq!(home.rig.session.mode().bindings(), When::Playing);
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
        for page in ["Players", "Options", "Keys", "Next theme", "Past games"] {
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
    let status = home.rig.session.overlays.viewer().unwrap().timeline().text();
    assert!(status.starts_with("Paused ×2 0:05/"), "{status}");
    tap(&mut home, &[East]);
    assert_eq!(title(&home).as_deref(), Some("Past games"));
}

const PAD: PadId = PadId { vendor: 0x0f0d, product: 0x00c1 };

fn touch<G: Playable>(home: &mut SessionWithStore<G>, pad: PadId, buttons: &[u16]) {
    for &button in buttons {
        home.send(Input::Pad(PadInput::Touched(pad, Part::Button(button))));
    }
}

#[test]
fn teaching_takes_each_part_once_and_from_one_pad_and_can_skip() {
    let mut home = SessionWithStore::<Chomp>::new("");
    home.send(Input::Pad(PadInput::TwoHeld));
    touch(&mut home, PAD, &[305, 306, 306]);
    assert!(home.page().contains("That one has a job already."));
    touch(&mut home, PadId::default(), &[307]);
    assert!(home.page().contains("That is another pad."));
    touch(&mut home, PAD, &[305, 303, 301, 300, 302]);
    home.tap("Return");
    touch(&mut home, PAD, &[313]);
    assert_eq!((title(&home), home.rig.session.pad_mode()), (None, PadMode::Plain));
    let directions = r#""left button 303", "right button 301", "up button 300", "down button 302""#;
    let items =
        format!(r#""south button 305", "east button 306", {directions}, "start button 313""#);
    assert_eq!(home.settings(), format!("[taught-pads]\n0f0d-00c1 = [{items}]\n"));

    let mut home = home.restart();
    home.tap("Escape k p");
    home.choose_row("Forget the pad 0f0d-00c1", "Return");
    assert!(home.rig.session.preferences().taught_pads().is_empty());
    assert_eq!(home.settings(), "[taught-pads]\n");
}

#[test]
fn holding_two_buttons_pauses_for_teaching_and_then_leaves_it_with_nothing_changed() {
    let mut home = SessionWithStore::<Tt>::new("");
    tap(&mut home, &[South; 2]);
    assert_eq!(home.rig.session.pad_mode(), PadMode::Dropping);
    home.send(Input::Pad(PadInput::TwoHeld));
    assert_eq!(home.rig.session.pad_mode(), PadMode::Teaching);
    touch(&mut home, PAD, &[305, 306]);
    home.send(Input::Pad(PadInput::TwoHeld));
    assert_eq!((title(&home), home.rig.session.mode().bindings()), (None, When::Paused));
    assert_eq!(home.settings(), "");
}

#[test]
fn the_way_to_teach_is_told_but_never_in_play() {
    let mut home = SessionWithStore::<Tt>::new("");
    for count in [1, 0] {
        home.send(Input::Pad(PadInput::Doubtful));
        assert_eq!(home.rig.session.view_state().notices.len(), count);
        tap(&mut home, &[South; 2]);
    }
}
