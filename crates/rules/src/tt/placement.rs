//! Every place that real keys can bring the piece to, found by trying the keys.

use std::collections::VecDeque;

use super::falling::{FallingPiece, TooLate};
use super::kinds::ORIENTATIONS;
use super::room::Room;
use super::stack::{self, ROWS, Stack};
use super::time::{clock_at, time_at};
use super::well::WIDEST;
use super::{Key, Locked, Piece, Tt};
use crate::{Press, Time};

/// What the search can do next with a piece.
#[derive(Clone, Copy)]
enum Move {
    Press(Key),
    /// The piece falls a row.
    Wait,
}

const MOVES: [Move; 5] = [
    Move::Press(Key::Drop),
    Move::Press(Key::Rotate),
    Move::Press(Key::Left),
    Move::Press(Key::Right),
    Move::Wait,
];

/// A place for the falling piece, and the way there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The piece where it comes to rest.
    pub piece: Piece,
    /// The keys to press, after any that already wait. None is left over for the next piece.
    ///
    /// Each comes at the last millisecond before a fall, so none is in the past of a game that has
    /// been [rounded up](crate::Recording::round_up).
    pub keys: Vec<Press<Key>>,
}

/// How the keys of a place are spread over the fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timing {
    /// All keys can be typed straight away.
    AtOnce,
    /// All keys come together, once the piece has fallen far enough.
    Late,
    /// Some keys have to be held back after others have been typed.
    Split,
}

/// A place that keys can reach. [`Places::placement`] gives the keys.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) piece: Piece,
    pub(super) timing: Timing,
    last_key: Option<KeyIndex>,
}

/// An index into [`Places::keys`].
#[derive(Clone, Copy)]
struct KeyIndex(u32);

/// A key, and the one that came before it. Ways that begin alike share their first keys.
#[derive(Clone, Copy)]
struct TypedKey {
    press: Press<Key>,
    before: Option<KeyIndex>,
}

/// Each place once, by the fewest keys and falls, the nearest first.
#[derive(Default)]
pub(super) struct Places {
    places: Vec<Place>,
    keys: Vec<TypedKey>,
}

impl Places {
    /// The places for the falling piece of `game`, whose well is `stack`.
    pub(super) fn find(game: &Tt, stack: &Stack) -> Self {
        let room = Room::new(stack, game.piece.kind);
        let waiting = Vec::from_iter(game.waiting.iter().copied());
        let mut found = Self::default();
        let mut has_landed = PerPosition::filled(false);
        // A position is tried again only if it is reached with more keys left for its row.
        let mut most_keys: PerPosition<Option<u8>> = PerPosition::filled(None);
        let start = FallingPiece::of(game, &room, &waiting).map(Attempt::new);
        let mut attempts = VecDeque::from_iter(start);
        while let Some(earlier) = attempts.pop_front() {
            for next_move in MOVES {
                let mut attempt = earlier;
                let Ok(locked) = attempt.make(next_move) else { continue };
                if let Some(Locked(piece)) = locked {
                    if let Some(has_landed) = has_landed.at(piece)
                        && !*has_landed
                    {
                        *has_landed = true;
                        found.add_place(piece, attempt);
                    }
                } else if let Some(most) = most_keys.at(attempt.falling.piece)
                    && most.is_none_or(|most| most < attempt.falling.keys_allowed)
                {
                    *most = Some(attempt.falling.keys_allowed);
                    found.keep_new_key(&mut attempt);
                    attempts.push_back(attempt);
                }
            }
        }
        found
    }

    pub(super) fn all(&self) -> &[Place] {
        &self.places
    }

    /// One of these places, with its keys.
    pub(super) fn placement(&self, place: Place) -> Placement {
        let mut keys = Vec::new();
        let mut next = place.last_key;
        while let Some(KeyIndex(index)) = next {
            let key = self.keys[index as usize];
            keys.push(key.press);
            next = key.before;
        }
        keys.reverse();
        Placement { piece: place.piece, keys }
    }

    fn add_place(&mut self, piece: Piece, mut attempt: Attempt<'_>) {
        if !self.places.iter().any(|known| known.piece.covers_the_same(piece)) {
            self.keep_new_key(&mut attempt);
            self.places.push(Place { piece, timing: attempt.timing, last_key: attempt.last_key });
        }
    }

    fn keep_new_key(&mut self, attempt: &mut Attempt<'_>) {
        if let Some(press) = attempt.new_key.take() {
            let index = KeyIndex(self.keys.len() as u32);
            self.keys.push(TypedKey { press, before: attempt.last_key });
            attempt.last_key = Some(index);
        }
    }
}

impl Piece {
    pub(super) fn covers_the_same(self, other: Self) -> bool {
        self.squares().all(|own| other.squares().any(|square| square == own))
    }
}

/// One value for each orientation and origin of a piece.
struct PerPosition<T>([[[T; WIDEST]; ROWS]; ORIENTATIONS]);

impl<T: Copy> PerPosition<T> {
    fn filled(value: T) -> Self {
        Self([[[value; _]; _]; _])
    }

    fn at(&mut self, piece: Piece) -> Option<&mut T> {
        let row = stack::row_index(piece.origin.row)?;
        self.0[piece.orientation][row].get_mut(usize::try_from(piece.origin.column).ok()?)
    }
}

/// Some keys, and the piece once it has taken them.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    falling: FallingPiece<'a>,
    last_key: Option<KeyIndex>,
    /// The key of the latest move is held here until the attempt proves worth keeping.
    new_key: Option<Press<Key>>,
    /// The time of the last key. Keys in a run are typed ahead at one time, which works even when
    /// a row takes less than a millisecond.
    typed_at: Option<Time>,
    /// Whether the latest move was a wait, which ends a run of keys.
    has_waited: bool,
    timing: Timing,
}

impl<'a> Attempt<'a> {
    fn new(falling: FallingPiece<'a>) -> Self {
        Self {
            falling,
            last_key: None,
            new_key: None,
            typed_at: None,
            has_waited: false,
            timing: Timing::AtOnce,
        }
    }

    fn make(&mut self, next_move: Move) -> Result<Option<Locked>, TooLate> {
        match next_move {
            Move::Press(key) => self.press(key),
            Move::Wait => {
                self.has_waited = true;
                Ok(self.falling.step())
            }
        }
    }

    fn press(&mut self, key: Key) -> Result<Option<Locked>, TooLate> {
        let time = match self.typed_at {
            Some(time) if !self.has_waited => time,
            Some(_) | None => self.begin_typing()?,
        };
        match self.typed_at {
            Some(before) if before != time => self.timing = Timing::Split,
            None if self.has_waited => self.timing = Timing::Late,
            Some(_) | None => {}
        }
        self.typed_at = Some(time);
        self.has_waited = false;
        self.new_key = Some(Press { time, key });
        self.falling.press(key, clock_at(time))
    }

    /// Goes to the last millisecond of this row, or to the next one if the row has none.
    fn begin_typing(&mut self) -> Result<Time, TooLate> {
        let Time(fall) = time_at(self.falling.next_step());
        let just_before_fall = Time(fall.saturating_sub(1));
        let time = time_at(self.falling.clock).max(just_before_fall);
        while self.falling.next_step() <= clock_at(time) {
            if self.falling.step().is_some() {
                return Err(TooLate);
            }
        }
        Ok(time)
    }
}
