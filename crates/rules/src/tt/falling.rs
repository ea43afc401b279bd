//! The fall of one piece, without the rest of the game.
//!
//! The search makes thousands of copies for each piece, and a whole [`Tt`] is too large for that.
//! Each method here does what the one of the same name does there.

use std::time::Duration;

use super::room::Room;
use super::{KEYS_PER_ROW, Key, Locked, Piece, PiecePhase, Rotation, Tt};

/// The piece locked before a key was taken.
pub(super) struct TooLate;

#[derive(Clone, Copy)]
pub(super) struct FallingPiece<'a> {
    room: &'a Room,
    rotation: Rotation,
    pub(super) piece: Piece,
    pub(super) keys_allowed: u8,
    pub(super) clock: Duration,
    fall_time: Duration,
    waiting: &'a [Key],
}

impl<'a> FallingPiece<'a> {
    /// The piece of `game`, unless that is lost.
    pub(super) fn of(game: &Tt, room: &'a Room, waiting: &'a [Key]) -> Option<Self> {
        let PiecePhase::Falling { keys_allowed } = game.phase else { return None };
        Some(Self {
            room,
            rotation: game.settings.rotation(),
            piece: game.piece,
            keys_allowed,
            clock: game.clock,
            fall_time: game.fall_time,
            waiting,
        })
    }

    pub(super) fn next_step(&self) -> Duration {
        self.clock + self.fall_time
    }

    pub(super) fn step(&mut self) -> Option<Locked> {
        self.clock = self.next_step();
        if !self.room.fits(self.piece.lowered()) {
            return Some(Locked(self.piece));
        }
        self.piece = self.piece.lowered();
        self.keys_allowed = KEYS_PER_ROW;
        while self.takes_keys() {
            let (&key, rest) = self.waiting.split_first()?;
            self.waiting = rest;
            if let Some(locked) = self.take_key(key) {
                return Some(locked);
            }
        }
        None
    }

    /// Presses a key at `clock`, and lets the piece fall until the key is taken.
    pub(super) fn press(&mut self, key: Key, clock: Duration) -> Result<Option<Locked>, TooLate> {
        if self.takes_keys() {
            self.clock = self.clock.max(clock);
        }
        while !self.takes_keys() {
            if self.step().is_some() {
                return Err(TooLate);
            }
        }
        Ok(self.take_key(key))
    }

    fn takes_keys(&self) -> bool {
        self.piece.origin.row >= 0 && self.keys_allowed > 0
    }

    fn take_key(&mut self, key: Key) -> Option<Locked> {
        self.keys_allowed -= 1;
        match key {
            Key::Left => self.try_move(self.piece.shifted(-1)),
            Key::Right => self.try_move(self.piece.shifted(1)),
            Key::Rotate => self.try_move(self.piece.turned(self.rotation)),
            Key::Drop => return Some(Locked(self.room.landing(self.piece))),
            Key::Cheat => self.fall_time = Duration::ZERO,
        }
        None
    }

    fn try_move(&mut self, piece: Piece) {
        if self.room.fits(piece) {
            self.piece = piece;
        }
    }
}
