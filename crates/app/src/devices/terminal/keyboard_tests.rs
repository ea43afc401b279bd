//! What the session makes of a terminal's bytes.

use std::time::Instant;

use xclassics_rules::tt::Tt;

use super::decoder::{Decoder, TerminalEvent};
use super::keyboard::TerminalKeyboard;
use super::picture::Encoding;
use super::terminfo::Terminfo;
use crate::games::tt::settings::SECTION;
use crate::input::{Action, Bindings, Chord, Input, Key, KeyPress, When};
use crate::session::Opening;
use crate::session::tests::{Rig, key};

fn events(bytes: &str) -> Vec<TerminalEvent> {
    let now = Instant::now();
    Decoder::new(&Terminfo::find("xterm").unwrap(), Encoding::Utf8, now).feed(bytes.as_bytes(), now)
}

fn inputs(bytes: &str) -> Vec<Input> {
    let mut keyboard = TerminalKeyboard::default();
    keyboard.follow(&Bindings::defaults(SECTION.actions));
    let mut inputs = Vec::new();
    for event in events(bytes) {
        let TerminalEvent::Key(report) = event else { panic!("{event:?} is no key") };
        inputs.extend(keyboard.inputs(&report));
    }
    inputs
}

fn last_press(bytes: &str) -> KeyPress {
    let press = |input: Input| if let Input::Key(press) = input { Some(press) } else { None };
    inputs(bytes).into_iter().filter_map(press).next_back().unwrap()
}

#[test]
fn a_key_acts_as_it_does_in_the_window() {
    let bindings = Bindings::defaults(SECTION.actions);
    let cases = [
        ("\x1bOo", Some(Action::Right)),
        ("\x1b[57410u", Some(Action::Right)),
        ("\x1bOr", Some(Action::Drop)),
        ("\x1b[1;2D", Some(Action::Left)),
        ("\x1b[1;5D", None),
        ("\x1b[1;3D", None),
        ("з", Some(Action::Pause)),
        ("З", Some(Action::Pause)),
        ("б", Some(Action::Left)),
        ("і", Some(Action::Pause)),
        ("π", Some(Action::Pause)),
        ("ת", Some(Action::Left)),
        ("ظ", Some(Action::Right)),
        ("é", None),
        // These are kitty's: Thai, Caps Lock, Ctrl-R and Ctrl-B in Russian, and its full stop.
        ("\x1b[3618::112;;3618u", Some(Action::Pause)),
        ("\x1b[112;65;80u", Some(Action::Pause)),
        ("\x1b[1082::114;5u", Some(Action::Restart)),
        ("\x1b[1080::98;5u", Some(Action::Left)),
        ("\x1b[1073::44u\x1b[46::47u", Some(Action::Right)),
        // Dvorak's l is in the place of p, and a German / is on Shift-7.
        ("\x1b[108::112u", None),
        ("\x1b[55:47;2;47u", Some(Action::Right)),
    ];
    for (bytes, action) in cases {
        assert_eq!(bindings.action(last_press(bytes), When::Playing), action, "{bytes:?}");
    }
}

#[test]
fn a_letter_of_another_script_keeps_a_job_of_its_own() {
    let rig = Rig::<Tt>::new("[tt-x.keys]\ndrop = ['з']", Opening::Title);
    let keys = rig.session.view_state().keys;
    assert_eq!(keys.action(last_press("з"), When::Playing), Some(Action::Drop));
}

#[test]
fn every_keypad_key_acts_as_its_twin() {
    let twins = "Divide:slash Multiply:asterisk Add:plus Subtract:minus Separator:comma Equal:equal \
        Enter:Return Home:Home End:End Prior:Prior Next:Next Insert:Insert Delete:Delete Up:Up";
    for (keypad, twin) in twins.split(' ').filter_map(|pair| pair.split_once(':')) {
        let rig = Rig::<Tt>::new(&format!("[tt-x.keys]\ndrop = ['{twin}']"), Opening::Title);
        let action =
            rig.session.view_state().keys.action(key(&format!("KP_{keypad}")), When::Playing);
        assert_eq!(action, Some(Action::Drop), "{keypad}");
    }
}

#[test]
fn a_release_means_what_its_press_did_whatever_the_modifiers_are_now() {
    let less = key("less");
    let repeat = KeyPress { is_repeat: true, ..key("comma") };
    assert_eq!(
        inputs("\x1b[44:60;2;60u\x1b[44;1:2;44u\x1b[44;5:3u\x1b[120;1:3u"),
        [
            Input::Key(less),
            Input::Typed('<'),
            Input::Key(repeat),
            Input::Typed(','),
            Input::Release(less)
        ]
    );
    assert_eq!(inputs("\x1b[D\x1b[1;1:3D"), [Input::Key(key("Left")), Input::Release(key("Left"))]);
}

#[test]
fn text_that_is_on_no_key_is_typed_and_never_held() {
    let press =
        KeyPress { meanings: [Key::typing('山'); 2], chord: Chord::None, is_repeat: false };
    let typed = [Input::Key(press), Input::Typed('山'), Input::Typed('田'), Input::Release(press)];
    assert_eq!(inputs("\x1b[0;;23665:30000u"), typed);
    assert_eq!(inputs("山").last(), typed.last());
}

#[test]
fn a_modifier_is_reported_only_when_it_is_tapped_alone() {
    assert_eq!(inputs("\x1b[57441;2u\x1b[57441;1:3u"), [Input::ModifierTapped]);
    assert!(!inputs("\x1b[57442;5u\x1b[108;5u\x1b[57442;1:3u").contains(&Input::ModifierTapped));
}

#[test]
fn only_a_terminal_that_reports_every_release_counts() {
    for (answer, has_releases) in [("31", true), ("11", true), ("3", false), ("0", false)] {
        assert_eq!(events(&format!("\x1b[?{answer}u")), [TerminalEvent::Protocol { has_releases }]);
    }
}
