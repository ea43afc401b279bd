//! Releases, chords and typing.

use x11rb::protocol::xproto::ConnectionExt;
use xclassics_screen::{Chord, Event, KeyPress, Size};

use crate::rig::Rig;

pub fn press(name: &str, chord: Chord) -> KeyPress {
    KeyPress { meanings: [kbvm::Keysym::from_str(name).unwrap(); 2], chord, is_repeat: false }
}

pub fn typed(rig: &mut Rig, keys: &str) -> String {
    let characters = rig.events_of(keys).into_iter().filter_map(|event| match event {
        Event::Typed(character) => Some(character),
        _ => None,
    });
    characters.collect()
}

#[test]
fn a_release_means_what_its_press_did_whatever_the_modifiers_are_now() {
    let mut rig = Rig::new();
    rig.desktop.hold("Shift_L");
    rig.desktop.hold("comma");
    rig.desktop.release("Shift_L");
    rig.desktop.hold("Control_L");
    rig.desktop.release("comma");
    rig.desktop.release("Control_L");
    let less = press("less", Chord::None);
    assert_eq!(rig.events_of(""), [Event::Key(less), Event::Typed('<'), Event::KeyUp(less)]);
}

#[test]
fn a_key_released_elsewhere_goes_up_when_the_focus_returns() {
    let mut rig = Rig::new();
    rig.desktop.hold("Left");
    rig.desktop.focus(rig.desktop.open_plain_window(Size::new(9, 9)));
    rig.run_to(Event::FocusLost);
    assert!(!rig.window.has_focus());
    rig.desktop.release("Left");
    rig.desktop.focus(rig.id);
    rig.run_to(Event::KeyUp(press("Left", Chord::None)));
    assert!(rig.window.has_focus());
}

#[test]
fn a_character_follows_its_key_and_only_plain_keys_type() {
    let mut rig = Rig::new();
    let a = press("a", Chord::None);
    assert_eq!(rig.events_of("a"), [Event::Key(a), Event::Typed('a'), Event::KeyUp(a)]);
    assert_eq!(typed(&mut rig, "Control_L+a Alt_L+a Return BackSpace Tab Left Escape"), "");
    rig.desktop.type_text("Ann O'Neil");
    assert_eq!(typed(&mut rig, ""), "Ann O'Neil");
}

#[test]
fn typing_follows_the_locks_altgr_dead_keys_and_other_alphabets() {
    for (layout, keys, text) in [
        ("us", "Caps_Lock a Shift_L+a 1 Caps_Lock Num_Lock KP_End Num_Lock KP_End", "Aa11"),
        ("de", "dead_acute e dead_circumflex Shift_L+o #108+q odiaeresis", "éÔ@ö"),
        ("fr", "eacute Caps_Lock eacute", "éÉ"),
        ("ru", "Shift_L+#59 #44 Caps_Lock #43", "БоР"),
        ("gr", "Shift_L+#52 #55 dead_acute #43", "Ζωή"),
        ("gr", "Shift_L+#39 #32 #41 dead_acute #31 #38", "Σοφία"),
        ("cz", "Shift_L+dead_acute r rcaron", "řř"),
    ] {
        let mut rig = Rig::new();
        rig.desktop.run("setxkbmap", layout);
        assert_eq!(typed(&mut rig, keys), text, "{layout}");
    }
}

#[test]
fn a_sequence_types_its_result_and_none_of_its_keys() {
    let mut rig = Rig::new();
    rig.desktop.run("setxkbmap", "us -variant intl -option compose:menu");
    for (keys, text) in [
        ("Multi_key c r e", "ře"),
        ("Multi_key slash Shift_L+l", "Ł"),
        ("Multi_key minus minus period", "–"),
        ("dead_acute e e dead_acute space", "ée'"),
        ("dead_acute Shift_L+6 e Shift_L+6 dead_acute e", "ếế"),
        // A key that fits no sequence ends it.
        ("dead_acute BackSpace e Multi_key Escape e dead_acute q e", "eee"),
    ] {
        assert_eq!(typed(&mut rig, keys), text, "{keys}");
    }
}

#[test]
fn alt_makes_a_chord_on_whichever_modifier_it_is_and_mod1_alone_does_not() {
    let mut rig = Rig::new();
    let alt = rig.desktop.code_of("Alt_L");
    let other = rig.desktop.code_of("Control_R");
    // The order is Shift, Lock, Control, then Mod1 to Mod5.
    let changed = rig.desktop.conn.set_modifier_mapping(&[0, 0, 0, other, 0, alt, 0, 0]);
    changed.unwrap().reply().unwrap();
    let events = rig.events_of("Alt_L+a Control_R+b");
    assert!(events.contains(&Event::Key(press("a", Chord::Other))), "{events:?}");
    assert!(events.contains(&Event::Key(press("b", Chord::None))), "{events:?}");
}

#[test]
fn a_modifier_is_reported_only_when_it_is_tapped_alone() {
    let mut rig = Rig::new();
    assert_eq!(rig.events_of("Shift_L Control_L"), [Event::ModifierTapped, Event::ModifierTapped]);
    assert!(!rig.events_of("Control_L+a").contains(&Event::ModifierTapped));
}
