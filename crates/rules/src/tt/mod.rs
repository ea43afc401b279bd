//! Tetris for Terminals, by Mike Taylor.

mod choice;
mod coach;
#[cfg(test)]
mod coach_tests;
mod counted;
mod falling;
mod kinds;
mod merit;
mod mistake;
mod notation;
mod piece;
mod placement;
mod review;
mod room;
mod settings;
mod stack;
mod surface;
#[cfg(test)]
mod tests;
mod time;
mod well;
mod yardstick;

pub use kinds::{Kind, PieceSet};
pub use merit::Merit;
pub use mistake::Mistake;
pub use piece::{Piece, Rotation, Square};
pub use placement::Placement;
pub use review::Findings;
pub use settings::{Settings, SettingsError};
pub use well::Well;

use std::collections::VecDeque;
use std::time::Duration;

use crate::cue::{Cueing, Cues};
use crate::game::TypeAhead;
use crate::random::Random;
use crate::{Cue, Game, Press, Seed, Time};

const FIRST_FALL_TIME: Duration = Duration::from_millis(200);
const SPEED_UP: Duration = Duration::from_micros(100);
const ENTRY_ROW: i32 = -2;
const KEYS_PER_ROW: u8 = 4;
const LINE_POINTS: u32 = 10;
/// A piece that removes so many rows at once counts in [`Tt::fours`].
const LINES_OF_A_FOUR: u32 = 4;
/// The last piece blinks nine times, and each blink has a dark and a light half.
const HALF_BLINKS: u8 = 18;
const HALF_BLINK: Duration = Duration::from_millis(80);

/// What the player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Moves the piece one column left, if it fits there.
    Left,
    /// Moves the piece one column right, if it fits there.
    Right,
    /// Makes a quarter turn, if the piece fits in place.
    Rotate,
    /// Moves the piece all the way down, to lock at once.
    Drop,
    /// Makes the fall time zero for good.
    Cheat,
}

/// A piece has come to rest, and its full rows are gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locked(pub Piece);

/// Why a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A new piece had no room.
    Full,
    /// The clock reached the time limit.
    TimeUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PiecePhase {
    Falling { keys_allowed: u8 },
    Blinking { ending: Ending, lost_at: Duration, halves: u8 },
}

/// One game of tt. Its [`Time`] counts milliseconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Tt {
    settings: Settings,
    random: Random,
    well: Well,
    piece: Piece,
    next: Piece,
    phase: PiecePhase,
    /// The clock at which the timer was last set.
    clock: Duration,
    fall_time: Duration,
    /// The keys that were typed ahead. As on a terminal, they last from one piece to the next.
    waiting: VecDeque<Key>,
    score: u64,
    pieces: u32,
    lines: u32,
    fours: u32,
    cheated: bool,
    cues: Cues,
}

impl Tt {
    /// The settings of this game.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The well, without the falling piece.
    pub fn well(&self) -> &Well {
        &self.well
    }

    /// The falling piece, or the one that did not fit.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// Whether the piece is in the dark half of a blink.
    pub fn is_blinked_out(&self) -> bool {
        match self.phase {
            PiecePhase::Blinking { halves, .. } => halves < HALF_BLINKS && halves.is_multiple_of(2),
            PiecePhase::Falling { .. } => false,
        }
    }

    /// The piece to come, with its origin on row 0 and column 0.
    pub fn next_piece(&self) -> Piece {
        self.next
    }

    /// How many pieces have locked.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// How many rows have been removed. The original calls them levels.
    pub fn lines(&self) -> u32 {
        self.lines
    }

    /// How many pieces have removed four rows or more at once.
    pub fn fours(&self) -> u32 {
        self.fours
    }

    /// Whether the cheat key has been taken.
    pub fn cheated(&self) -> bool {
        self.cheated
    }

    /// The clock at which the game was lost, if it was.
    pub fn lost_at(&self) -> Option<Duration> {
        match self.phase {
            PiecePhase::Blinking { lost_at, .. } => Some(lost_at),
            PiecePhase::Falling { .. } => None,
        }
    }

    /// Why the game was lost, if it was.
    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            PiecePhase::Blinking { ending, .. } => Some(ending),
            PiecePhase::Falling { .. } => None,
        }
    }

    /// Whether a key pressed now would be taken at once, rather than wait.
    pub fn takes_keys(&self) -> bool {
        self.piece.origin.row >= 0
            && matches!(self.phase, PiecePhase::Falling { keys_allowed } if keys_allowed > 0)
    }

    /// Whether the piece is one of those that the level drops before play.
    fn is_free_piece(&self) -> bool {
        self.pieces < self.settings.free_pieces()
    }

    fn bring_next_piece(&mut self) {
        let piece = self.next;
        self.next = pick(&self.settings, &mut self.random);
        let column = if self.is_free_piece() && self.settings.level() > 0 {
            self.scatter(piece)
        } else {
            self.well.width() / 2
        };
        self.piece = Piece { origin: Square { row: ENTRY_ROW, column }, ..piece };
        if self.well.fits(self.piece) {
            self.phase = PiecePhase::Falling { keys_allowed: KEYS_PER_ROW };
        } else {
            self.end(Ending::Full);
        }
    }

    fn end(&mut self, ending: Ending) {
        self.cues.push(Cue::GameOver);
        self.phase = PiecePhase::Blinking { ending, lost_at: self.clock, halves: 0 };
    }

    /// A random column in which the whole piece is between the sides.
    fn scatter(&mut self, piece: Piece) -> i32 {
        let columns = || piece.squares().map(|square| square.column);
        let left = columns().min().unwrap_or(0);
        let right = columns().max().unwrap_or(0);
        let places = self.well.width() - (right - left);
        let leftmost_column = self.random.below(places as usize) as i32;
        leftmost_column - left
    }

    fn fall(&mut self) -> Option<Locked> {
        if !self.well.fits(self.piece.lowered()) {
            return Some(self.drop_piece());
        }
        self.piece = self.piece.lowered();
        self.phase = PiecePhase::Falling { keys_allowed: KEYS_PER_ROW };
        self.take_keys(self.clock)
    }

    fn take_keys(&mut self, now: Duration) -> Option<Locked> {
        while self.takes_keys() {
            let key = self.waiting.pop_front()?;
            if let PiecePhase::Falling { keys_allowed } = &mut self.phase {
                *keys_allowed -= 1;
            }
            // Even a key that moves nothing sets the timer again.
            self.clock = now;
            match key {
                Key::Left => self.try_move(self.piece.shifted(-1), Cue::Moved),
                Key::Right => self.try_move(self.piece.shifted(1), Cue::Moved),
                Key::Rotate => {
                    self.try_move(self.piece.turned(self.settings.rotation()), Cue::Rotated)
                }
                Key::Drop => return Some(self.drop_piece()),
                Key::Cheat => {
                    self.cheated = true;
                    self.fall_time = Duration::ZERO;
                }
            }
        }
        None
    }

    fn try_move(&mut self, piece: Piece, cue: Cue) {
        if self.well.fits(piece) {
            self.piece = piece;
            self.cues.push(cue);
        }
    }

    fn drop_piece(&mut self) -> Locked {
        let piece = self.well.landing(self.piece);
        let lines = self.well.lock(piece);
        self.score += u64::from(piece.kind.points() + lines * LINE_POINTS);
        self.pieces += 1;
        self.lines += lines;
        if lines >= LINES_OF_A_FOUR {
            self.fours += 1;
        }
        self.cues.push(Cue::Locked);
        if lines > 0 {
            self.cues.push(Cue::Lines(lines as u8));
        }
        self.fall_time = self.fall_time.saturating_sub(SPEED_UP);
        self.bring_next_piece();
        Locked(piece)
    }
}

fn pick(settings: &Settings, random: &mut Random) -> Piece {
    let kind = settings.set().kinds().nth(random.below(settings.kinds_in_play()));
    Piece {
        kind: kind.expect("the kinds in play are among those of the set"),
        orientation: random.below(kinds::ORIENTATIONS),
        origin: Square { row: 0, column: 0 },
    }
}

impl Cueing for Tt {
    fn take_cues(&mut self) -> Cues {
        std::mem::take(&mut self.cues)
    }
}

impl TypeAhead for Tt {
    fn forget_waiting_keys(&mut self, presses: &mut Vec<Press<Key>>) {
        presses.truncate(presses.len().saturating_sub(self.waiting.len()));
        self.waiting.clear();
    }
}

impl Game for Tt {
    type Settings = Settings;
    type Key = Key;
    type Event = Locked;

    const NAME: &'static str = "tt-x";
    /// This is eleven days. The fall time reaches zero within hours.
    const TIME_LIMIT: Time = Time(1_000_000_000);

    fn new(settings: &Settings, seed: Seed) -> Self {
        let mut random = Random::new(seed);
        let first = pick(settings, &mut random);
        let mut game = Self {
            settings: *settings,
            random,
            well: Well::new(settings.set()),
            piece: first,
            next: first,
            phase: PiecePhase::Falling { keys_allowed: KEYS_PER_ROW },
            clock: Duration::ZERO,
            fall_time: FIRST_FALL_TIME,
            waiting: VecDeque::new(),
            score: 0,
            pieces: 0,
            lines: 0,
            fours: 0,
            cheated: false,
            cues: Cues::default(),
        };
        game.bring_next_piece();
        game
    }

    fn next_step(&self) -> Option<Duration> {
        match self.phase {
            PiecePhase::Falling { .. } if self.is_free_piece() => Some(self.clock),
            PiecePhase::Falling { .. } => {
                let next_fall = self.clock + self.fall_time;
                Some(next_fall.min(self.settings.time_limit().unwrap_or(Duration::MAX)))
            }
            PiecePhase::Blinking { halves, .. } if halves < HALF_BLINKS => {
                Some(self.clock + HALF_BLINK)
            }
            PiecePhase::Blinking { .. } => None,
        }
    }

    fn step(&mut self) -> Option<Locked> {
        self.clock = self.next_step()?;
        if let PiecePhase::Blinking { halves, .. } = &mut self.phase {
            *halves += 1;
            None
        } else if Some(self.clock) == self.settings.time_limit() {
            self.end(Ending::TimeUp);
            None
        } else if self.is_free_piece() {
            Some(self.drop_piece())
        } else {
            self.fall()
        }
    }

    fn press(&mut self, key: Key, time: Time) -> Option<Locked> {
        self.waiting.push_back(key);
        self.take_keys(self.clock.max(time::clock_at(time)))
    }

    fn time_at(&self, clock: Duration) -> Time {
        time::time_at(clock)
    }

    fn clock_at(&self, time: Time) -> Option<Duration> {
        Some(time::clock_at(time))
    }

    fn score(&self) -> u64 {
        self.score
    }

    fn is_lost(&self) -> bool {
        matches!(self.phase, PiecePhase::Blinking { .. })
    }

    fn is_settled(&self) -> bool {
        true
    }
}
