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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// The owner has not yet answered.
    Asked,
    /// The property holds the text, or word that it comes in pieces.
    Answered,
    InPieces,
}

/// A paste that is under way.
pub(super) struct Paste {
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
    pub(super) fn begin(
        link: &Link,
        atoms: &Atoms,
        window: Window,
        now: Timestamp,
    ) -> Outcome<Self> {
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
    pub(super) fn observe(
        &mut self,
        link: &Link,
        atoms: &Atoms,
        event: &Event,
    ) -> Outcome<Option<Pasted>> {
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
        let Some(piece) = pending.take(&link.conn)? else { return Ok(Some(Pasted::Nothing)) };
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
    pub(super) fn read(&mut self, link: &mut Link, atoms: &Atoms) -> Outcome {
        if self.has_news && self.reading.is_none() {
            let (name, words) = (atoms._XCLASSICS_PASTE, Pasted::MOST_BYTES as u32 / 4);
            let asked = link.conn.get_property(true, self.window, name, AtomEnum::ANY, 0, words)?;
            (self.reading, self.has_news) = (Some(Pending::new(asked)), false);
            link.fence()?;
        }
        Ok(())
    }

    /// How long the owner has left, while it is the owner's turn.
    pub(super) fn timeout(&self) -> Option<Duration> {
        self.reading.is_none().then(|| PATIENCE.saturating_sub(self.last_heard.elapsed()))
    }

    pub(super) fn give_up(self) -> Pasted {
        if self.bytes.is_some() { Pasted::Nothing } else { Pasted::TooLarge }
    }
}
