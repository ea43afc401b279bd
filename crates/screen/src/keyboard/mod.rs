//! Which keys are down, and what they mean and type while the layout changes under them.

mod core_map;
mod keymap;
mod protocol;
mod repeats;

use std::cell::OnceCell;
use std::collections::VecDeque;

use kbvm::xkb::Context;
use kbvm::xkb::compose::{self, ComposeTable, FeedResult};
use kbvm::xkb::diagnostic::{Diagnostic, DiagnosticKind};
use kbvm::{Keysym, syms};
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{KeyButMask, Keycode, Mapping};

use crate::connection::Conn;
use crate::error::Outcome;
use crate::link::Link;
use crate::{Chord, Error, Event, KeyPress};
use keymap::Keymap;
use protocol::{PendingKeymap, Protocol};
use repeats::Repeats;

/// KeymapNotify leaves out the codes below this, which no key has.
const FIRST_CODE: Keycode = 8;
/// This locale stands in for one that X does not know. Its table has every alphabet.
const USUAL_LOCALE: &str = "en_US.UTF-8";

#[derive(Clone, Copy)]
enum KeyChange {
    Down { code: Keycode, state: KeyButMask, is_repeat: bool },
    Up(Keycode),
}

pub(crate) struct WindowKeyboard {
    protocol: Protocol,
    keymap: Keymap,
    is_stale: bool,
    next_keymap: Option<PendingKeymap>,
    repeats: Repeats,
    is_down: [bool; 256],
    /// Keys that went down or up wait here while the map that explains them is on its way.
    changes: VecDeque<KeyChange>,
    /// The keys that were reported as pressed and are still down.
    held: Vec<(Keycode, KeyPress)>,
    /// A modifier that is down, with no other key since.
    lone_modifier: Option<Keycode>,
    composer: Composer,
}

impl WindowKeyboard {
    /// Fetches the keyboard's map, which takes one round trip.
    pub(crate) fn new(conn: &Conn) -> Outcome<Self> {
        let protocol = Protocol::choose(conn)?;
        let keymap = protocol.ask_for_keymap(conn)?.take(conn)?;
        Ok(Self {
            protocol,
            keymap: keymap.ok_or_else(|| Error::Server("refused the keyboard map".to_owned()))?,
            is_stale: false,
            next_keymap: None,
            repeats: Repeats::default(),
            is_down: [false; _],
            changes: VecDeque::new(),
            held: Vec::new(),
            lone_modifier: None,
            composer: Composer::default(),
        })
    }

    pub(crate) fn observe(&mut self, event: &XEvent) {
        match event {
            XEvent::KeyPress(key) => {
                self.repeats.cancel_by(key);
                self.settle();
                self.repeats.note_press(key);
                let code = key.detail;
                let state = key.state;
                let is_repeat = self.is_down[usize::from(code)];
                self.is_down[usize::from(code)] = true;
                self.changes.push_back(KeyChange::Down { code, state, is_repeat });
            }
            XEvent::KeyRelease(key) => {
                self.settle();
                if self.protocol == Protocol::Xkb || !self.repeats.holds_back(key) {
                    self.note(key.detail, false);
                }
            }
            // This event comes with the focus, and tells what went up or down in the meantime.
            XEvent::KeymapNotify(now) => {
                for (index, code) in (FIRST_CODE..=Keycode::MAX).enumerate() {
                    self.note(code, is_bit_set(&now.keys, index));
                }
            }
            XEvent::XkbMapNotify(_) | XEvent::XkbNewKeyboardNotify(_) => self.is_stale = true,
            XEvent::MappingNotify(change) if change.request != Mapping::POINTER => {
                self.is_stale = true;
            }
            _ => {}
        }
    }

    /// Lets a release count that might have been half of a repeat.
    pub(crate) fn settle(&mut self) {
        if let Some(code) = self.repeats.take_release() {
            self.note(code, false);
        }
    }

    fn note(&mut self, code: Keycode, is_down: bool) {
        let was_down = self.is_down[usize::from(code)];
        self.is_down[usize::from(code)] = is_down;
        if was_down && !is_down {
            self.changes.push_back(KeyChange::Up(code));
        }
    }

    /// Takes in a new map that has arrived. Returns whether it asked for another.
    pub(crate) fn refresh(&mut self, link: &Link) -> Outcome<bool> {
        if let Some(pending) = self.next_keymap.take_if(|pending| pending.has_arrived(link))
            && let Some(keymap) = pending.take(&link.conn)?
        {
            self.keymap = keymap;
        }
        let asks = self.is_stale && self.next_keymap.is_none();
        if asks {
            self.is_stale = false;
            self.next_keymap = Some(self.protocol.ask_for_keymap(&link.conn)?);
        }
        Ok(asks)
    }

    /// Reports the waiting keys whose meaning is known. An arrow is an arrow on every layout.
    pub(crate) fn report(&mut self, events: &mut Vec<Event>) {
        let is_current = !self.is_stale && self.next_keymap.is_none();
        while let Some(&change) = self.changes.front() {
            match change {
                KeyChange::Down { code, state, is_repeat } => {
                    let meanings = self.keymap.meanings(code, state);
                    if !is_current && !meanings.is_some_and(|[key, _]| is_arrow(key)) {
                        return;
                    }
                    self.lone_modifier = None;
                    match meanings {
                        Some([key, _]) if key.is_modifier() => self.lone_modifier = Some(code),
                        Some(meanings) => {
                            let chord = self.keymap.chord(state);
                            let press = KeyPress { meanings, chord, is_repeat };
                            self.press(code, state, press, events);
                        }
                        None => {}
                    }
                }
                KeyChange::Up(code) => self.release(code, events),
            }
            self.changes.pop_front();
        }
    }

    fn press(
        &mut self,
        code: Keycode,
        state: KeyButMask,
        press: KeyPress,
        events: &mut Vec<Event>,
    ) {
        events.push(Event::Key(press));
        if self.held.iter().all(|&(held, _)| held != code) {
            self.held.push((code, KeyPress { is_repeat: false, ..press }));
        }
        if let Some(key) = self.keymap.typed(code, state)
            && press.chord == Chord::None
        {
            for character in self.composer.press(key).chars() {
                if !character.is_control() {
                    events.push(Event::Typed(character));
                }
            }
        }
    }

    fn release(&mut self, code: Keycode, events: &mut Vec<Event>) {
        if let Some(index) = self.held.iter().position(|&(held, _)| held == code) {
            let (_, press) = self.held.remove(index);
            events.push(Event::KeyUp(press));
        }
        if self.lone_modifier == Some(code) {
            events.push(Event::ModifierTapped);
        }
        self.lone_modifier = None;
    }
}

fn is_bit_set(bytes: &[u8], index: usize) -> bool {
    const BITS: usize = u8::BITS as usize;
    bytes[index / BITS] & (1 << (index % BITS)) != 0
}

/// Dead keys and the Compose key, by the same table as in other X programs.
#[derive(Default)]
struct Composer {
    /// The table is half a megabyte of text, so it is read only when a sequence first begins.
    table: OnceCell<Option<ComposeTable>>,
    sequence: Option<compose::State>,
}

impl Composer {
    /// What a key types. One that fits no sequence ends it, and types nothing.
    fn press(&mut self, key: Keysym) -> String {
        let result =
            if self.sequence.is_some() || begins_sequence(key) { self.feed(key) } else { None };
        match result {
            None => String::from_iter(key.char()),
            Some(FeedResult::Pending | FeedResult::Aborted) => String::new(),
            Some(FeedResult::Composed { string: Some(text), .. }) => text.to_owned(),
            Some(FeedResult::Composed { keysym, .. }) => {
                String::from_iter(keysym.and_then(Keysym::char))
            }
        }
    }

    fn feed(&mut self, key: Keysym) -> Option<FeedResult<'_>> {
        let table = self.table.get_or_init(read_compose_table).as_ref()?;
        let mut sequence = self.sequence.take().unwrap_or_else(|| table.create_state());
        let result = table.feed(&mut sequence, key);
        if result == Some(FeedResult::Pending) {
            self.sequence = Some(sequence);
        }
        result
    }
}

/// Reads the user's own table, or else the locale's. Its faults are left for other programs to
/// report.
fn read_compose_table() -> Option<ComposeTable> {
    let context = Context::default();
    let (table, faults) = compose_table_for(&context, &in_utf8(context.locale()));
    // The user's own file may include the locale's.
    let lacks_include =
        faults.iter().any(|fault| fault.kind() == DiagnosticKind::LocaleComposeFileNotResolved);
    if table.is_some() && !lacks_include {
        return table;
    }
    let (usual_table, _) = compose_table_for(&context, USUAL_LOCALE);
    usual_table
}

/// The same language and country in UTF-8. The tables of other character sets lack most letters.
fn in_utf8(locale: &str) -> String {
    let language_and_country = locale.split(['.', '@']).next().unwrap_or(locale);
    format!("{language_and_country}.UTF-8")
}

fn compose_table_for(context: &Context, locale: &str) -> (Option<ComposeTable>, Vec<Diagnostic>) {
    let mut builder = context.compose_table_builder();
    builder.locale(locale);
    let mut faults = Vec::new();
    let table = builder.build(&mut faults);
    (table, faults)
}

/// Whether it is a dead key or the Compose key.
fn begins_sequence(key: Keysym) -> bool {
    key == syms::Multi_key || key.name().is_some_and(|name| name.starts_with("dead_"))
}

fn is_arrow(key: Keysym) -> bool {
    (syms::Left.0..=syms::Down.0).contains(&key.0)
}
