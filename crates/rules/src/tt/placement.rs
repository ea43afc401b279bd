//! Every place that real keys can bring the piece to, found by playing copies of the game.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use super::{Key, Locked, Piece, PiecePhase, Square, Tt};
use crate::cue::Cueing;
use crate::{Game, Press, Time};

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

impl Placement {
    /// Each place once, by the fewest keys and falls, the nearest first.
    pub(super) fn all(game: &Tt) -> Vec<Self> {
        let mut placements: Vec<Self> = Vec::new();
        // A position is tried again only if it is reached with more keys left for its row.
        let mut most_keys: HashMap<(Square, usize), u8> = HashMap::new();
        let start = Attempt { game: game.clone(), keys: Vec::new(), typing_at: None };
        let mut attempts = VecDeque::from([start]);
        while let Some(earlier) = attempts.pop_front() {
            for next_move in MOVES {
                let mut attempt = earlier.clone();
                let locked = match next_move {
                    Move::Press(key) => attempt.press(key),
                    Move::Wait => Ok(attempt.wait()),
                };
                let Ok(locked) = locked else { continue };
                // Cues that were left would be cloned with every later attempt.
                attempt.game.take_cues();
                if let Some(Locked(piece)) = locked {
                    let is_known =
                        placements.iter().any(|known| known.piece.covers_the_same(piece));
                    if !is_known {
                        placements.push(Self { piece, keys: attempt.keys });
                    }
                } else if let PiecePhase::Falling { keys_allowed } = attempt.game.phase {
                    let position = (attempt.game.piece.origin, attempt.game.piece.orientation);
                    if most_keys.get(&position).is_none_or(|&most| most < keys_allowed) {
                        most_keys.insert(position, keys_allowed);
                        attempts.push_back(attempt);
                    }
                }
            }
        }
        placements
    }

    /// Whether some key has to be held back until the piece has fallen far enough.
    pub(super) fn needs_timing(&self) -> bool {
        self.keys.windows(2).any(|pair| pair[0].time != pair[1].time)
    }
}

impl Piece {
    fn covers_the_same(self, other: Self) -> bool {
        self.squares().all(|own| other.squares().any(|square| square == own))
    }
}

/// The piece locked before a key was taken.
struct TooLate;

/// Some keys, and the game once it has taken them.
#[derive(Clone)]
struct Attempt {
    game: Tt,
    keys: Vec<Press<Key>>,
    /// The time of the last key, unless there has been a wait since. Keys in a run are typed
    /// ahead at one time, which works even when a row takes less than a millisecond.
    typing_at: Option<Time>,
}

impl Attempt {
    fn wait(&mut self) -> Option<Locked> {
        self.typing_at = None;
        self.game.step()
    }

    fn press(&mut self, key: Key) -> Result<Option<Locked>, TooLate> {
        let time = match self.typing_at {
            Some(time) => time,
            None => self.begin_typing()?,
        };
        self.keys.push(Press { time, key });
        let mut locked = self.game.press(key, time);
        while locked.is_none() && !self.game.waiting.is_empty() {
            locked = self.game.step();
        }
        if self.game.waiting.is_empty() { Ok(locked) } else { Err(TooLate) }
    }

    /// Goes to the last millisecond of this row, or to the next one if the row has none.
    fn begin_typing(&mut self) -> Result<Time, TooLate> {
        let game = &mut self.game;
        let Time(fall) = game.time_at(game.next_step().ok_or(TooLate)?);
        let just_before_fall = Time(fall.saturating_sub(1));
        let time = game.time_at(game.clock).max(just_before_fall);
        while game.next_step().ok_or(TooLate)? <= Duration::from_millis(time.0.into()) {
            if game.step().is_some() {
                return Err(TooLate);
            }
        }
        self.typing_at = Some(time);
        Ok(time)
    }
}
