//! Serving our text to whoever pastes it.

use std::collections::VecDeque;

use x11rb::NONE;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, PropMode, Property,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, SelectionRequestEvent, Timestamp, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::error::Outcome;
use crate::server::Atoms;
use crate::socket::Conn;

/// A quarter of the longest request.
const PIECE_BYTES: usize = 64 * 1024;
/// Beyond these, the oldest is taken to have been given up.
const MOST_TRANSFERS: usize = 4;

/// A text on its way in pieces. The reader asks for the next by deleting the property.
struct Transfer {
    reader: Window,
    property: Atom,
    kind: Atom,
    rest: Vec<u8>,
}

pub(crate) struct Offer {
    window: Window,
    /// The text, and since when it is the clipboard's.
    owned: Option<(String, Timestamp)>,
    transfers: VecDeque<Transfer>,
}

impl Offer {
    pub(crate) fn new(window: Window) -> Self {
        Self { window, owned: None, transfers: VecDeque::new() }
    }

    pub(crate) fn own(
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

    pub(crate) fn observe(&mut self, conn: &Conn, atoms: &Atoms, event: &Event) -> Outcome {
        match event {
            Event::SelectionRequest(request) => self.answer(conn, atoms, request)?,
            // The notice may be older than our latest copy.
            Event::SelectionClear(loss) => {
                self.owned.take_if(|(_, since)| loss.time.wrapping_sub(*since).cast_signed() >= 0);
            }
            Event::PropertyNotify(change) if change.state == Property::DELETE => {
                self.send_piece(conn, change.window, change.atom)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn answer(&mut self, conn: &Conn, atoms: &Atoms, request: &SelectionRequestEvent) -> Outcome {
        let SelectionRequestEvent { time, requestor, selection, target, .. } = *request;
        // Clients from before the ICCCM name no property.
        let property = if request.property == NONE { target } else { request.property };
        let is_converted = self.convert(conn, atoms, target, requestor, property)?;
        let notice = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time,
            requestor,
            selection,
            target,
            property: if is_converted { property } else { NONE },
        };
        conn.send_event(false, requestor, EventMask::NO_EVENT, notice)?;
        Ok(())
    }

    /// Returns whether there is such a target.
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
        let latin_1 = Atom::from(AtomEnum::STRING);
        let utf8 = [atoms.UTF8_STRING, atoms.PLAIN_UTF8_TEXT, atoms.PLAIN_TEXT, atoms.TEXT];
        let bytes: Vec<u8> = if target == atoms.TARGETS {
            let targets = [&[atoms.TARGETS, atoms.TIMESTAMP][..], &utf8, &[latin_1]].concat();
            put_words(AtomEnum::ATOM.into(), &targets)?;
            return Ok(true);
        } else if target == atoms.TIMESTAMP {
            put_words(AtomEnum::INTEGER.into(), &[*since])?;
            return Ok(true);
        } else if target == latin_1 {
            text.chars().map(|character| u8::try_from(character).unwrap_or(b'?')).collect()
        } else if utf8.contains(&target) {
            text.clone().into_bytes()
        } else {
            return Ok(false);
        };

        let kind = if target == atoms.TEXT { atoms.UTF8_STRING } else { target };
        self.transfers.retain(|old| (old.reader, old.property) != (reader, property));
        if bytes.len() <= PIECE_BYTES {
            conn.change_property8(PropMode::REPLACE, reader, property, kind, &bytes)?;
            return Ok(true);
        }
        let length = u32::try_from(bytes.len()).unwrap_or(u32::MAX);
        self.transfers.push_front(Transfer { reader, property, kind, rest: bytes });
        self.transfers.truncate(MOST_TRANSFERS);
        self.watch(conn, reader)?;
        put_words(atoms.INCR, &[length])?;
        Ok(true)
    }

    fn send_piece(&mut self, conn: &Conn, reader: Window, property: Atom) -> Outcome {
        let is_asked = |it: &Transfer| (it.reader, it.property) == (reader, property);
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
