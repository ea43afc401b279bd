//! Fetching the clipboard's text from whoever has it.

use std::time::{Duration, Instant};

use x11rb::NONE;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt, GetPropertyReply, Property, Timestamp, Window,
};

use crate::Pasted;
use crate::desktop::Atoms;
use crate::error::Outcome;
use crate::link::{Link, Pending};

/// How long the owner may take over each step.
const PATIENCE: Duration = Duration::from_secs(5);
/// The format of a property that holds bytes.
const BYTE_FORMAT: u8 = 8;
/// The server measures a property in words of four bytes.
const MOST_WORDS: u32 = (Pasted::MOST_BYTES / size_of::<u32>()) as u32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PasteProgress {
    /// The owner has not yet answered.
    Asked,
    /// The property holds the text, or word that it comes in pieces.
    Answered,
    InPieces,
}

/// A paste that is under way.
pub(super) struct PendingPaste {
    window: Window,
    began: Timestamp,
    progress: PasteProgress,
    last_heard: Instant,
    /// The owner has written the property since it was last read.
    has_news: bool,
    reading: Option<Pending<GetPropertyReply>>,
    /// The text so far, or `None` once it is too large. The rest is still taken, or the owner would
    /// wait for ever.
    bytes: Option<Vec<u8>>,
}

impl PendingPaste {
    pub(super) fn begin(
        link: &Link,
        atoms: &Atoms,
        window: Window,
        now: Timestamp,
    ) -> Outcome<Self> {
        let paste = Self {
            window,
            began: now,
            progress: PasteProgress::Asked,
            last_heard: Instant::now(),
            has_news: false,
            reading: None,
            bytes: Some(Vec::new()),
        };
        paste.ask_for(link, atoms, atoms.UTF8_STRING)?;
        Ok(paste)
    }

    fn ask_for(&self, link: &Link, atoms: &Atoms, target: Atom) -> Outcome {
        let selection = atoms.CLIPBOARD;
        let property = atoms._XCLASSICS_PASTE;
        link.conn.convert_selection(self.window, selection, target, property, self.began)?;
        Ok(())
    }

    /// Returns the outcome, once there is one.
    pub(super) fn observe(
        &mut self,
        link: &Link,
        atoms: &Atoms,
        event: &Event,
    ) -> Outcome<Option<Pasted>> {
        match event {
            Event::SelectionNotify(answer) if self.progress == PasteProgress::Asked => {
                if answer.property != NONE {
                    self.progress = PasteProgress::Answered;
                    self.has_news = true;
                } else if answer.target == atoms.UTF8_STRING {
                    self.ask_for(link, atoms, AtomEnum::STRING.into())?;
                } else {
                    return Ok(Some(Pasted::Nothing));
                }
            }
            Event::PropertyNotify(change) if self.progress != PasteProgress::Asked => {
                let is_ours = change.window == self.window && change.atom == atoms._XCLASSICS_PASTE;
                if is_ours && change.state == Property::NEW_VALUE {
                    self.has_news = true;
                }
            }
            _ => {}
        }
        let Some(pending) = self.reading.take_if(|pending| pending.has_arrived(link)) else {
            return Ok(None);
        };
        let Some(piece) = pending.take(&link.conn)? else { return Ok(Some(Pasted::Nothing)) };
        // The server deletes a property only when all of it has been read.
        if piece.bytes_after > 0 {
            link.conn.delete_property(self.window, atoms._XCLASSICS_PASTE)?;
        }
        Ok(self.add(atoms, &piece))
    }

    /// Takes in one piece. Returns the outcome, if that was the last.
    fn add(&mut self, atoms: &Atoms, piece: &GetPropertyReply) -> Option<Pasted> {
        if piece.type_ == atoms.INCR && self.progress == PasteProgress::Answered {
            self.progress = PasteProgress::InPieces;
            self.last_heard = Instant::now();
            return None;
        }
        let added = piece.value.len().saturating_add(piece.bytes_after as usize);
        if let Some(bytes) = &mut self.bytes {
            if added > Pasted::MOST_BYTES - bytes.len() {
                self.bytes = None;
            } else {
                bytes.extend(&piece.value);
                self.last_heard = Instant::now();
            }
        }
        let is_last =
            self.progress == PasteProgress::Answered || (added == 0 && piece.type_ != NONE);
        if is_last { Some(self.outcome(piece)) } else { None }
    }

    fn outcome(&self, last_piece: &GetPropertyReply) -> Pasted {
        let Some(bytes) = &self.bytes else { return Pasted::TooLarge };
        let is_latin_1 = last_piece.type_ == Atom::from(AtomEnum::STRING);
        if bytes.is_empty() || last_piece.format != BYTE_FORMAT {
            Pasted::Nothing
        } else if is_latin_1 {
            Pasted::Text(bytes.iter().copied().map(char::from).collect())
        } else {
            Pasted::Text(String::from_utf8_lossy(bytes).into_owned())
        }
    }

    /// Asks for what the owner has written.
    pub(super) fn read(&mut self, link: &mut Link, atoms: &Atoms) -> Outcome {
        if self.has_news && self.reading.is_none() {
            let name = atoms._XCLASSICS_PASTE;
            let asked =
                link.conn.get_property(true, self.window, name, AtomEnum::ANY, 0, MOST_WORDS)?;
            self.reading = Some(Pending::new(asked));
            self.has_news = false;
            link.fence()?;
        }
        Ok(())
    }

    /// How long the owner has left, while it is the owner's turn.
    pub(super) fn timeout(&self) -> Option<Duration> {
        if self.reading.is_some() {
            return None;
        }
        Some(PATIENCE.saturating_sub(self.last_heard.elapsed()))
    }

    pub(super) fn give_up(self) -> Pasted {
        if self.bytes.is_some() { Pasted::Nothing } else { Pasted::TooLarge }
    }
}
