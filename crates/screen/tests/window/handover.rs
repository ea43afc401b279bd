//! Several forms of the clipboard at once, and leaving it with a made-up clipboard manager.

use std::thread;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt, CreateWindowAux, EventMask, PropMode, Property,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, SelectionRequestEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};
use xclassics_harness::{Desktop, WindowId, wait_for, wait_until};

use crate::clipboard::{copy, text_of};
use crate::rig::Rig;

/// A window that is the clipboard manager's.
fn start_manager(desktop: &Desktop) -> WindowId {
    let conn = &desktop.conn;
    let id = desktop.conn.generate_id().unwrap();
    let events = CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE);
    let class = WindowClass::INPUT_ONLY;
    conn.create_window(0, id, desktop.root, 0, 0, 1, 1, 0, class, 0, &events).unwrap();
    let role = desktop.atom("CLIPBOARD_MANAGER");
    conn.set_selection_owner(id, role, CURRENT_TIME).unwrap().check().unwrap();
    id
}

fn ask_for_multiple(desktop: &Desktop, reader: WindowId, pairs: &[Atom]) {
    let [clipboard, multiple, list, kind] =
        ["CLIPBOARD", "MULTIPLE", "LIST", "ATOM_PAIR"].map(|name| desktop.atom(name));
    desktop.conn.change_property32(PropMode::REPLACE, reader, list, kind, pairs).unwrap();
    let asked = desktop.conn.convert_selection(reader, clipboard, multiple, list, CURRENT_TIME);
    asked.unwrap().check().unwrap();
}

/// Takes events until one is of use, or none is left.
fn find_event<T>(desktop: &Desktop, pick: impl FnMut(Event) -> Option<T>) -> Option<T> {
    std::iter::from_fn(|| desktop.conn.poll_for_event().unwrap()).find_map(pick)
}

/// Whether the owner did as it was asked, once it has said.
fn answer(desktop: &Desktop) -> Option<bool> {
    find_event(desktop, |event| match event {
        Event::SelectionNotify(answer) => Some(answer.property != NONE),
        _ => None,
    })
}

fn request(desktop: &Desktop) -> Option<SelectionRequestEvent> {
    find_event(desktop, |event| match event {
        Event::SelectionRequest(request) => Some(request),
        _ => None,
    })
}

/// The whole of an answer, even if it comes in pieces.
fn receive(desktop: &Desktop, reader: WindowId, property: Atom) -> Vec<u8> {
    let take = || {
        let asked = desktop.conn.get_property(true, reader, property, AtomEnum::ANY, 0, 1 << 20);
        asked.unwrap().reply().unwrap()
    };
    let first = take();
    if first.type_ != desktop.atom("INCR") {
        return first.value;
    }
    let is_piece = |event: Event| {
        matches!(event, Event::PropertyNotify(it) if (it.atom, it.state) == (property, Property::NEW_VALUE))
            .then_some(())
    };
    let pieces = std::iter::repeat_with(|| {
        wait_for("a piece", || find_event(desktop, is_piece));
        take().value
    });
    pieces.take_while(|piece| !piece.is_empty()).flatten().collect()
}

fn is_granted(rig: &mut Rig, reader: WindowId, pairs: &[Atom]) -> bool {
    ask_for_multiple(&rig.desktop, reader, pairs);
    let mut said = None;
    rig.run_until("an answer", |rig| {
        said = answer(&rig.desktop);
        said.is_some()
    });
    said.unwrap()
}

#[test]
fn multiple_gives_each_form_that_there_is_and_strikes_out_the_rest() {
    let mut rig = Rig::new();
    let reader = start_manager(&rig.desktop);
    copy(&mut rig, "Zoë");
    let [utf8, latin_1, picture, multiple, a, b, c] =
        ["UTF8_STRING", "STRING", "image/png", "MULTIPLE", "A", "B", "C"]
            .map(|name| rig.desktop.atom(name));
    let pairs = [utf8, a, picture, c, multiple, c, utf8, NONE, latin_1, b];
    assert!(is_granted(&mut rig, reader, &pairs));
    let struck = [utf8, a, NONE, c, NONE, c, NONE, NONE, latin_1, b];
    assert_eq!(rig.desktop.words(reader, "LIST"), struck);
    assert_eq!(rig.desktop.property(reader, "A"), "Zoë".as_bytes());
    assert_eq!(rig.desktop.property(reader, "B"), b"Zo\xeb");

    assert!(!is_granted(&mut rig, reader, &[utf8]), "half a pair");
    assert!(is_granted(&mut rig, reader, &[utf8, a].repeat(64)));
    assert!(!is_granted(&mut rig, reader, &[utf8, a].repeat(65)), "too many");
}

#[test]
fn closing_leaves_every_form_of_a_short_or_a_long_text_with_the_manager() {
    for text in [text_of(99), text_of(200_000)] {
        let mut rig = Rig::new();
        let manager = start_manager(&rig.desktop);
        copy(&mut rig, &text);
        let window = rig.window;
        let desktop = &rig.desktop;
        let closing = thread::spawn(move || window.close());

        let SelectionRequestEvent { time, requestor, selection, target, property, .. } =
            wait_for("the request to save", || request(desktop));
        assert_eq!(target, desktop.atom("SAVE_TARGETS"));
        assert!(!desktop.is_viewable(rig.id), "the picture goes first");
        let forms = desktop.conn.get_property(false, requestor, property, AtomEnum::ATOM, 0, 99);
        let forms: Vec<Atom> = forms.unwrap().reply().unwrap().value32().unwrap().collect();
        assert!(forms.contains(&desktop.atom("UTF8_STRING")));
        ask_for_multiple(desktop, manager, &Vec::from_iter(forms.iter().flat_map(|&it| [it, it])));
        assert!(wait_for("the forms", || answer(desktop)));
        assert!(forms.iter().all(|&form| receive(desktop, manager, form) == text.as_bytes()));

        let response_type = SELECTION_NOTIFY_EVENT;
        let sequence = 0;
        let done = SelectionNotifyEvent {
            response_type,
            sequence,
            time,
            requestor,
            selection,
            target,
            property,
        };
        desktop.conn.send_event(false, requestor, EventMask::NO_EVENT, done).unwrap();
        desktop.conn.flush().unwrap();
        closing.join().unwrap().unwrap();
    }
}

#[test]
fn closing_ends_with_no_manager_and_with_a_silent_one() {
    for has_manager in [false, true] {
        let mut rig = Rig::new();
        has_manager.then(|| start_manager(&rig.desktop));
        copy(&mut rig, "never fetched");
        let closing = thread::spawn(move || rig.window.close());
        wait_until("the window to close", || closing.is_finished());
        closing.join().unwrap().unwrap();
    }
}

#[test]
fn the_manager_is_not_asked_to_save_what_another_program_copied() {
    let mut rig = Rig::new();
    start_manager(&rig.desktop);
    copy(&mut rig, "ours");
    let _owner = rig.desktop.copy("theirs");
    rig.events_of("");
    rig.window.close().unwrap();
    wait_until("the window to go", || !rig.desktop.is_viewable(rig.id));
    assert!(request(&rig.desktop).is_none());
}
