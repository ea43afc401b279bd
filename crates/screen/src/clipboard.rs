//! The clipboard, by the ICCCM. Long texts go in pieces, and nothing waits for the other side.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use x11rb::NONE;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, GetPropertyReply,
    PropMode, Property, SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, SelectionRequestEvent,
    Timestamp, Window,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::Pasted;
use crate::connection::Conn;
use crate::desktop::Atoms;
use crate::error::Outcome;
use crate::link::{Link, Pending};

/// A quarter of the longest request.
const PIECE_BYTES: usize = 64 * 1024;
/// Beyond these, the oldest is taken to have been given up.
const MOST_TRANSFERS: usize = 4;
/// How long the owner may take over each step.
const PATIENCE: Duration = Duration::from_secs(5);

pub(crate) struct Clipboard {
    window: Window,
    offer: Offer,
    paste: Option<Paste>,
}

impl Clipboard {
    pub(crate) fn new(window: Window) -> Self {
        Self {
            window,
            offer: Offer { window, owned: None, transfers: VecDeque::new() },
            paste: None,
        }
    }

    pub(crate) fn copy(
        &mut self,
        conn: &Conn,
        atoms: &Atoms,
        text: String,
        now: Timestamp,
    ) -> Outcome {
        conn.set_selection_owner(self.window, atoms.CLIPBOARD, now)?;
        self.offer.owned = Some((text, now));
        Ok(())
    }

    /// Asks for the text, unless it is on its way.
    pub(crate) fn paste(&mut self, link: &Link, atoms: &Atoms, now: Timestamp) -> Outcome {
        if self.paste.is_none() {
            self.paste = Some(Paste::begin(link, atoms, self.window, now)?);
        }
        Ok(())
    }

    /// Returns the outcome of a paste, if this event ends one.
    pub(crate) fn observe(
        &mut self,
        link: &mut Link,
        atoms: &Atoms,
        event: &Event,
    ) -> Outcome<Option<Pasted>> {
        self.offer.observe(&link.conn, atoms, event)?;
        let Some(paste) = &mut self.paste else { return Ok(None) };
        let pasted = paste.observe(link, atoms, event)?;
        match pasted {
            Some(_) => self.paste = None,
            None => paste.read(link, atoms)?,
        }
        Ok(pasted)
    }

    /// How long until a paste is overdue.
    pub(crate) fn timeout(&self) -> Option<Duration> {
        self.paste.as_ref().and_then(Paste::timeout)
    }

    pub(crate) fn end_overdue_paste(&mut self) -> Option<Pasted> {
        let paste = self.paste.take_if(|paste| paste.timeout() == Some(Duration::ZERO))?;
        Some(if paste.bytes.is_some() { Pasted::Nothing } else { Pasted::TooLarge })
    }
}

/// A text on its way in pieces. The reader asks for the next by deleting the property.
struct Transfer {
    reader: Window,
    property: Atom,
    kind: Atom,
    rest: Vec<u8>,
}

/// Serves our text to whoever pastes it.
struct Offer {
    window: Window,
    /// The text, and since when it is the clipboard's.
    owned: Option<(String, Timestamp)>,
    transfers: VecDeque<Transfer>,
}

impl Offer {
    fn observe(&mut self, conn: &Conn, atoms: &Atoms, event: &Event) -> Outcome {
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The owner has not yet answered.
    Asked,
    /// The property holds the text, or word that it comes in pieces.
    Answered,
    InPieces,
}

/// A paste that is under way.
struct Paste {
    window: Window,
    began: Timestamp,
    stage: Stage,
    last_heard: Instant,
    /// The owner has written the property since it was last read.
    has_news: bool,
    reading: Option<Pending<GetPropertyReply>>,
    /// `None` once it is too large. The rest is still taken, or the owner would wait for ever.
    bytes: Option<Vec<u8>>,
}

impl Paste {
    fn begin(link: &Link, atoms: &Atoms, window: Window, now: Timestamp) -> Outcome<Self> {
        let paste = Self {
            window,
            began: now,
            stage: Stage::Asked,
            last_heard: Instant::now(),
            has_news: false,
            reading: None,
            bytes: Some(Vec::new()),
        };
        paste.ask_for(link, atoms, atoms.UTF8_STRING)?;
        Ok(paste)
    }

    fn ask_for(&self, link: &Link, atoms: &Atoms, target: Atom) -> Outcome {
        let (selection, property) = (atoms.CLIPBOARD, atoms._XCLASSICS_PASTE);
        link.conn.convert_selection(self.window, selection, target, property, self.began)?;
        Ok(())
    }

    /// Returns the outcome, once there is one.
    fn observe(&mut self, link: &Link, atoms: &Atoms, event: &Event) -> Outcome<Option<Pasted>> {
        match event {
            Event::SelectionNotify(answer) if self.stage == Stage::Asked => {
                if answer.property != NONE {
                    (self.stage, self.has_news) = (Stage::Answered, true);
                } else if answer.target == atoms.UTF8_STRING {
                    self.ask_for(link, atoms, AtomEnum::STRING.into())?;
                } else {
                    return Ok(Some(Pasted::Nothing));
                }
            }
            Event::PropertyNotify(change) if self.stage != Stage::Asked => {
                self.has_news |= (change.window, change.atom, change.state)
                    == (self.window, atoms._XCLASSICS_PASTE, Property::NEW_VALUE);
            }
            _ => {}
        }
        let Some(pending) = self.reading.take_if(|pending| pending.has_arrived(link)) else {
            return Ok(None);
        };
        let Some(piece) = pending.take(link)? else { return Ok(Some(Pasted::Nothing)) };
        // The server deletes a property only when all of it has been read.
        if piece.bytes_after > 0 {
            link.conn.delete_property(self.window, atoms._XCLASSICS_PASTE)?;
        }
        Ok(self.add(atoms, &piece))
    }

    fn add(&mut self, atoms: &Atoms, piece: &GetPropertyReply) -> Option<Pasted> {
        if piece.type_ == atoms.INCR && self.stage == Stage::Answered {
            (self.stage, self.last_heard) = (Stage::InPieces, Instant::now());
            return None;
        }
        let added = piece.value.len().saturating_add(piece.bytes_after as usize);
        self.bytes.take_if(|bytes| added > Pasted::MOST_BYTES - bytes.len());
        if let Some(bytes) = &mut self.bytes {
            bytes.extend(&piece.value);
            self.last_heard = Instant::now();
        }
        let is_last = self.stage == Stage::Answered || (added == 0 && piece.type_ != NONE);
        is_last.then(|| match &self.bytes {
            None => Pasted::TooLarge,
            Some(bytes) if bytes.is_empty() || piece.format != 8 => Pasted::Nothing,
            Some(bytes) if piece.type_ == Atom::from(AtomEnum::STRING) => {
                Pasted::Text(bytes.iter().copied().map(char::from).collect())
            }
            Some(bytes) => Pasted::Text(String::from_utf8_lossy(bytes).into_owned()),
        })
    }

    /// Asks for what the owner has written.
    fn read(&mut self, link: &mut Link, atoms: &Atoms) -> Outcome {
        if self.has_news && self.reading.is_none() {
            let (name, words) = (atoms._XCLASSICS_PASTE, Pasted::MOST_BYTES as u32 / 4);
            let asked = link.conn.get_property(true, self.window, name, AtomEnum::ANY, 0, words)?;
            (self.reading, self.has_news) = (Some(Pending::new(asked)), false);
            link.fence()?;
        }
        Ok(())
    }

    /// How long the owner has left, while it is the owner's turn.
    fn timeout(&self) -> Option<Duration> {
        self.reading.is_none().then(|| PATIENCE.saturating_sub(self.last_heard.elapsed()))
    }
}
