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
/// It stands in for a locale that X does not know. Its table has every alphabet.
const USUAL_LOCALE: &str = "en_US.UTF-8";

#[derive(Clone, Copy)]
enum Stroke {
    Down { code: Keycode, state: KeyButMask, is_repeat: bool },
    Up(Keycode),
}

pub(crate) struct Keyboard {
    protocol: Protocol,
    keymap: Keymap,
    is_stale: bool,
    next_keymap: Option<PendingKeymap>,
    repeats: Repeats,
    is_down: [bool; 256],
    /// They wait here while the map that explains them is on its way.
    strokes: VecDeque<Stroke>,
    /// The keys that were reported as pressed and are still down.
    held: Vec<(Keycode, KeyPress)>,
    /// A modifier that is down, with no other key since.
    lone_modifier: Option<Keycode>,
    composer: Composer,
}

impl Keyboard {
    /// Takes one round trip.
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
            strokes: VecDeque::new(),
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
                let (code, state) = (key.detail, key.state);
                let is_repeat = std::mem::replace(&mut self.is_down[usize::from(code)], true);
                self.strokes.push_back(Stroke::Down { code, state, is_repeat });
            }
            XEvent::KeyRelease(key) => {
                self.settle();
                if self.protocol == Protocol::Xkb || !self.repeats.holds_back(key) {
                    self.note(key.detail, false);
                }
            }
            // It comes with the focus, and tells what went up or down in the meantime.
            XEvent::KeymapNotify(now) => {
                for (index, code) in (FIRST_CODE..=Keycode::MAX).enumerate() {
                    self.note(code, now.keys[index / 8] & (1 << (index % 8)) != 0);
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
        if std::mem::replace(&mut self.is_down[usize::from(code)], is_down) && !is_down {
            self.strokes.push_back(Stroke::Up(code));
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

    /// Reports the strokes whose meaning is known. An arrow is an arrow on every layout.
    pub(crate) fn report(&mut self, events: &mut Vec<Event>) {
        let is_current = !self.is_stale && self.next_keymap.is_none();
        while let Some(&stroke) = self.strokes.front() {
            match stroke {
                Stroke::Down { code, state, is_repeat } => {
                    let meanings = self.keymap.meanings(code, state);
                    if !is_current && !meanings.is_some_and(|[key, _]| is_arrow(key)) {
                        return;
                    }
                    self.lone_modifier =
                        meanings.filter(|[key, _]| key.is_modifier()).and(Some(code));
                    if let Some(meanings) = meanings.filter(|[key, _]| !key.is_modifier()) {
                        let chord = self.keymap.chord(state);
                        self.press(code, state, KeyPress { meanings, chord, is_repeat }, events);
                    }
                }
                Stroke::Up(code) => {
                    let released = self.held.extract_if(.., |(held, _)| *held == code);
                    events.extend(released.map(|(_, press)| Event::KeyUp(press)));
                    let tapped = self.lone_modifier.take().filter(|&it| it == code);
                    events.extend(tapped.map(|_| Event::ModifierTapped));
                }
            }
            self.strokes.pop_front();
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
            events.extend(
                self.composer.press(key).chars().filter(|it| !it.is_control()).map(Event::Typed),
            );
        }
    }
}

/// Dead keys and the Compose key, by the same table as in other X programs.
#[derive(Default)]
struct Composer {
    /// It is half a megabyte of text, so it is read only when a sequence first begins.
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
        self.sequence = (result == Some(FeedResult::Pending)).then_some(sequence);
        result
    }
}

/// The user's own, or else the locale's. Faults in it are left for other programs to report.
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
