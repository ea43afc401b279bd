//! Every place that real keys can bring the piece to, found by playing copies of the game.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use super::{Key, Locked, Phase, Piece, Square, Tt};
use crate::cue::Cueing;
use crate::{Game, Press, Time};

/// Each key, and then `None` for letting the piece fall a row.
const MOVES: [Option<Key>; 5] =
    [Some(Key::Drop), Some(Key::Rotate), Some(Key::Left), Some(Key::Right), None];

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
        let mut most_keys: HashMap<(Square, usize), u8> = HashMap::new();
        let start = Attempt { game: game.clone(), keys: Vec::new(), typing_at: None };
        let mut attempts = VecDeque::from([start]);
        while let Some(earlier) = attempts.pop_front() {
            for key in MOVES {
                let mut attempt = earlier.clone();
                let locked = match key {
                    Some(key) => attempt.press(key),
                    None => Ok(attempt.wait()),
                };
                attempt.game.take_cues();
                match (locked, attempt.game.phase) {
                    (Ok(Some(Locked(piece))), _) => {
                        let is_same = |known: &Self| known.piece.covers_the_same(piece);
                        if !placements.iter().any(is_same) {
                            placements.push(Self { piece, keys: attempt.keys });
                        }
                    }
                    (Ok(None), Phase::Falling { keys_allowed }) => {
                        let Piece { origin, orientation, .. } = attempt.game.piece;
                        if most_keys.get(&(origin, orientation)) < Some(&keys_allowed) {
                            most_keys.insert((origin, orientation), keys_allowed);
                            attempts.push_back(attempt);
                        }
                    }
                    _ => {}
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
        self.squares().all(|square| other.squares().any(|it| it == square))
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
        let time = game.time_at(game.clock).max(Time(fall.saturating_sub(1)));
        while game.next_step().ok_or(TooLate)? <= Duration::from_millis(time.0.into()) {
            if game.step().is_some() {
                return Err(TooLate);
            }
        }
        self.typing_at = Some(time);
        Ok(time)
    }
}
