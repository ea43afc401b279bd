//! Serving our text to whoever pastes it.

use std::collections::VecDeque;

use x11rb::NONE;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, GetPropertyReply,
    PropMode, Property, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, SelectionRequestEvent,
    Timestamp, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::connection::Conn;
use crate::desktop::{Atoms, WORD_FORMAT, words};
use crate::error::Outcome;
use crate::link::{Link, Pending};

/// A piece is a quarter of the longest request.
const PIECE_BYTES: usize = 64 * 1024;
/// With more transfers than this, the oldest is taken to have been given up. A reader may want
/// every form at once.
const MOST_TRANSFERS: usize = 16;
/// A longer list in a MULTIPLE request is refused.
const MOST_PAIRS: u32 = 64;

/// A text on its way in pieces. The reader asks for the next by deleting the property.
struct Transfer {
    reader: Window,
    property: Atom,
    kind: Atom,
    rest: Vec<u8>,
}

impl Transfer {
    fn goes_to(&self, reader: Window, property: Atom) -> bool {
        self.reader == reader && self.property == property
    }
}

pub(super) struct Offer {
    window: Window,
    /// The text, and since when it is the clipboard's.
    owned: Option<(String, Timestamp)>,
    transfers: VecDeque<Transfer>,
    /// MULTIPLE requests, while their lists of targets and properties are on the way.
    lists: VecDeque<(SelectionRequestEvent, Pending<GetPropertyReply>)>,
}

impl Offer {
    pub(super) fn new(window: Window) -> Self {
        Self { window, owned: None, transfers: VecDeque::new(), lists: VecDeque::new() }
    }

    pub(super) fn open(
        &mut self,
        conn: &Conn,
        atoms: &Atoms,
        text: String,
        now: Timestamp,
    ) -> Outcome {
        conn.set_selection_owner(self.window, atoms.CLIPBOARD, now)?;
        self.owned = Some((text, now));
        Ok(())
    }

    /// Whether anybody may still want something of us.
    pub(super) fn is_open(&self) -> bool {
        self.owned.is_some() || !self.transfers.is_empty()
    }

    /// Asks the clipboard manager to fetch the text, if that is still ours.
    pub(super) fn ask_to_be_saved(&self, conn: &Conn, atoms: &Atoms, now: Timestamp) -> Outcome {
        if self.owned.is_some() {
            let window = self.window;
            let list = atoms._XCLASSICS_SAVE;
            conn.change_property32(PropMode::REPLACE, window, list, AtomEnum::ATOM, &forms(atoms))?;
            conn.convert_selection(window, atoms.CLIPBOARD_MANAGER, atoms.SAVE_TARGETS, list, now)?;
        }
        Ok(())
    }

    pub(super) fn observe(&mut self, link: &mut Link, atoms: &Atoms, event: &Event) -> Outcome {
        while let Some((request, list)) =
            self.lists.pop_front_if(|(_, list)| list.has_arrived(link))
        {
            self.answer_list(&link.conn, atoms, &request, list.take(&link.conn)?)?;
        }
        match event {
            Event::SelectionRequest(request) => self.answer(link, atoms, request)?,
            Event::SelectionClear(loss) => {
                // The notice may be older than our latest copy.
                if let Some((_, since)) = self.owned
                    && loss.time.wrapping_sub(since).cast_signed() >= 0
                {
                    self.owned = None;
                }
            }
            Event::PropertyNotify(change) if change.state == Property::DELETE => {
                self.send_piece(&link.conn, change.window, change.atom)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(
        &mut self,
        link: &mut Link,
        atoms: &Atoms,
        request: &SelectionRequestEvent,
    ) -> Outcome {
        let SelectionRequestEvent { requestor, target, property, .. } = *request;
        if target == atoms.MULTIPLE {
            let list = link.conn.get_property(
                false,
                requestor,
                property,
                AtomEnum::ANY,
                0,
                2 * MOST_PAIRS,
            )?;
            self.lists.push_back((*request, Pending::new(list)));
            return link.fence();
        }
        // Clients from before the ICCCM name no property.
        let property = if property == NONE { target } else { property };
        let is_converted = self.convert(&link.conn, atoms, target, requestor, property)?;
        notify(&link.conn, request, is_converted.then_some(property))
    }

    /// Converts each target of the list, and strikes out those that there are not.
    fn answer_list(
        &mut self,
        conn: &Conn,
        atoms: &Atoms,
        request: &SelectionRequestEvent,
        list: Option<GetPropertyReply>,
    ) -> Outcome {
        let is_sound = |list: &GetPropertyReply| {
            list.format == WORD_FORMAT && list.value_len.is_multiple_of(2) && list.bytes_after == 0
        };
        let Some(list) = list.filter(is_sound) else { return notify(conn, request, None) };
        let reader = request.requestor;
        let mut pairs = Vec::from_iter(words(&list));
        let (whole_pairs, _) = pairs.as_chunks_mut();
        for [target, property] in whole_pairs {
            if *property == NONE || !self.convert(conn, atoms, *target, reader, *property)? {
                *target = NONE;
            }
        }
        conn.change_property32(PropMode::REPLACE, reader, request.property, list.type_, &pairs)?;
        notify(conn, request, Some(request.property))
    }

    /// Puts what `target` asks for in the reader's property. Returns whether there is such a
    /// target.
    fn convert(
        &mut self,
        conn: &Conn,
        atoms: &Atoms,
        target: Atom,
        reader: Window,
        property: Atom,
    ) -> Outcome<bool> {
        let Some((text, since)) = &self.owned else { return Ok(false) };
        let put_words = |kind: Atom, words: &[u32]| {
            conn.change_property32(PropMode::REPLACE, reader, property, kind, words)
        };
        if target == atoms.TARGETS {
            let others = [atoms.TARGETS, atoms.TIMESTAMP, atoms.MULTIPLE, atoms.SAVE_TARGETS];
            put_words(AtomEnum::ATOM.into(), &[&others[..], &forms(atoms)].concat())?;
        } else if target == atoms.SAVE_TARGETS {
            // This target only marks an owner that will ask to be saved.
            put_words(atoms.NULL, &[])?;
        } else if target == atoms.TIMESTAMP {
            put_words(AtomEnum::INTEGER.into(), &[*since])?;
        } else if forms(atoms).contains(&target) {
            let is_latin_1 = target == Atom::from(AtomEnum::STRING);
            let bytes = if is_latin_1 { in_latin_1(text) } else { text.clone().into_bytes() };
            let kind = if target == atoms.TEXT { atoms.UTF8_STRING } else { target };
            self.send_text(conn, atoms, Transfer { reader, property, kind, rest: bytes })?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Sends a short text at once, and announces that a long one will come in pieces.
    fn send_text(&mut self, conn: &Conn, atoms: &Atoms, transfer: Transfer) -> Outcome {
        let Transfer { reader, property, kind, .. } = transfer;
        self.transfers.retain(|old| !old.goes_to(reader, property));
        if transfer.rest.len() <= PIECE_BYTES {
            conn.change_property8(PropMode::REPLACE, reader, property, kind, &transfer.rest)?;
            return Ok(());
        }
        let length = u32::try_from(transfer.rest.len()).unwrap_or(u32::MAX);
        self.transfers.push_front(transfer);
        self.transfers.truncate(MOST_TRANSFERS);
        self.watch(conn, reader)?;
        conn.change_property32(PropMode::REPLACE, reader, property, atoms.INCR, &[length])?;
        Ok(())
    }

    fn send_piece(&mut self, conn: &Conn, reader: Window, property: Atom) -> Outcome {
        let is_asked = |transfer: &Transfer| transfer.goes_to(reader, property);
        let Some(index) = self.transfers.iter().position(is_asked) else { return Ok(()) };
        let Transfer { kind, rest, .. } = &mut self.transfers[index];
        let piece: Vec<u8> = rest.drain(..rest.len().min(PIECE_BYTES)).collect();
        conn.change_property8(PropMode::REPLACE, reader, property, *kind, &piece)?;
        // An empty piece is the last.
        if piece.is_empty() {
            self.transfers.remove(index);
            self.watch(conn, reader)?;
        }
        Ok(())
    }

    /// Hears of a reader's properties for as long as it has a transfer. We always hear of our own.
    fn watch(&self, conn: &Conn, reader: Window) -> Outcome {
        if reader != self.window {
            let is_reading = self.transfers.iter().any(|transfer| transfer.reader == reader);
            let events = if is_reading { EventMask::PROPERTY_CHANGE } else { EventMask::NO_EVENT };
            conn.change_window_attributes(
                reader,
                &ChangeWindowAttributesAux::new().event_mask(events),
            )?;
        }
        Ok(())
    }
}

fn in_latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap_or(b'?')).collect()
}

/// The targets that give the text itself.
fn forms(atoms: &Atoms) -> [Atom; 5] {
    let latin_1 = AtomEnum::STRING.into();
    [atoms.UTF8_STRING, atoms.PLAIN_UTF8_TEXT, atoms.PLAIN_TEXT, atoms.TEXT, latin_1]
}

/// Tells a reader which property has the answer, if any has.
fn notify(conn: &Conn, request: &SelectionRequestEvent, property: Option<Atom>) -> Outcome {
    let SelectionRequestEvent { time, requestor, selection, target, .. } = *request;
    let notice = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time,
        requestor,
        selection,
        target,
        property: property.unwrap_or(NONE),
    };
    conn.send_event(false, requestor, EventMask::NO_EVENT, notice)?;
    Ok(())
}
