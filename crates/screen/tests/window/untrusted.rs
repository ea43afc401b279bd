//! A window that the server does not trust: it has no XKB, and some requests are refused.

use xclassics_harness::Desktop;
use xclassics_screen::{Chord, Event, KeyPress, Pasted};

use crate::keys::{press, typed};
use crate::rig::Rig;

#[test]
fn the_core_map_follows_the_layout_the_locks_altgr_and_the_second_group() {
    for (layout, keys, text) in [
        ("us", "a Shift_L+a Shift_L+1 Caps_Lock a 1 Caps_Lock", "aA!A1"),
        ("us", "Num_Lock KP_End Num_Lock KP_End", "1"),
        ("de", "z dead_acute e #108+q odiaeresis", "zé@ö"),
        ("ru", "Shift_L+#59 #44", "Бо"),
        ("us,ru -option grp:caps_toggle", "#44 #66 #44 Shift_L+#44 #66 #44", "jоОj"),
        ("us,ru -option grp:toggle", "#44 #108 #44 #108 #44", "jоj"),
        ("us,ru -option grp:alt_shift_toggle", "Alt_L+Shift_L #44 Shift_L+#44", "оО"),
    ] {
        let mut rig = Rig::untrusted();
        rig.desktop.run("setxkbmap", layout);
        assert_eq!(typed(&mut rig, keys), text, "{layout}");
    }
}

#[test]
fn the_core_map_knows_chords_and_the_latin_letter_on_a_russian_key() {
    let mut rig = Rig::untrusted();
    let events = rig.events_of("Alt_L+a Control_L+b");
    assert!(events.contains(&Event::Key(press("a", Chord::Other))), "{events:?}");
    assert!(events.contains(&Event::Key(press("b", Chord::Ctrl))), "{events:?}");
    rig.desktop.run("setxkbmap", "ru");
    let meanings = [kbvm::syms::Cyrillic_ze, kbvm::syms::p];
    assert_eq!(
        rig.events_of("#33")[0],
        Event::Key(KeyPress { meanings, ..press("p", Chord::None) })
    );
}

#[test]
fn a_held_key_repeats_and_goes_up_once_and_two_taps_are_no_repeat() {
    let mut rig = Rig::untrusted();
    let left = press("Left", Chord::None);
    let down = Event::Key(left);
    let up = Event::KeyUp(left);
    let repeat = Event::Key(KeyPress { is_repeat: true, ..left });
    rig.desktop.hold("Left");
    let held = rig.run_until("five presses", |rig| rig.seen.len() >= 5);
    assert!(held[0] == down && held[1..].iter().all(|it| *it == repeat), "{held:?}");
    rig.desktop.release("Left");
    rig.run_to(up.clone());
    assert_eq!(rig.events_of("Left Left"), [down.clone(), up.clone(), down, up]);
}

#[test]
fn a_copy_that_nobody_could_fetch_leaves_the_clipboard_alone_and_pasting_works() {
    let mut rig = Rig::untrusted();
    let _owner = rig.desktop.copy("theirs");
    rig.events_of("Control_L+c");
    rig.window.copy("ours".to_owned()).unwrap();
    rig.window.keep_awake().unwrap();
    assert_eq!(rig.paste(), Pasted::Text("theirs".to_owned()));
    assert_eq!(typed(&mut rig, "a"), "a");
    rig.window.close().unwrap();
}

#[test]
fn a_window_whose_messages_are_refused_promises_no_pong_and_fills_the_monitor_by_itself() {
    let mut rig = Rig::untrusted();
    assert_eq!(rig.desktop.words(rig.id, "WM_PROTOCOLS"), [rig.desktop.atom("WM_DELETE_WINDOW")]);
    for size in [Desktop::SIZE, rig.size()] {
        rig.window.toggle_fullscreen().unwrap();
        rig.run_until("the other size", |rig| rig.size() == size);
    }
}
