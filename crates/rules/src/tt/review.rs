//! The review of a game of tt: its accuracy, the pieces that cost most, and tries at them.
//!
//! A loss is in the unit of a stack's cost. One new hole loses about 350, and landing a row higher
//! loses 45.

use std::cmp::Reverse;
use std::time::Duration;

use super::stack::Stack;
use super::yardstick::Yardstick;
use super::{Locked, Mistake, Piece, Tt, Well};
use crate::review::{Conclusions, Effort, Examiner, MOST_TURNING_POINTS, Reviewing};
use crate::{Game, Judgement, Playback, Recording, TurningPoint};

/// A loss of no more than this is a matter of taste.
const NEGLIGIBLE_LOSS: i32 = 30;
/// A place that loses this much is a mistake.
const MISTAKE_LOSS: i32 = 200;
/// A place that loses this much earns no accuracy at all.
const WORTHLESS_LOSS: i32 = 250;
/// A try has to lose so much less than what was played.
const CLEARLY_LESS_LOSS: i32 = 120;
/// No mistake weighs more than this, or those at the very top of the well would outweigh all.
const HEAVIEST_LOSS: i32 = 1500;
/// A piece that is as good as the best earns so much accuracy.
const FULL_CREDIT: i32 = WORTHLESS_LOSS - NEGLIGIBLE_LOSS;

/// A mistake weighs in full while the best place leaves a stack no higher than this.
const SAFE_HEIGHT: i32 = 10;

/// Keys are timed in milliseconds, so no place can be asked of a piece that falls faster.
const SHORTEST_FALL_TIME_JUDGED: Duration = Duration::from_millis(1);
const EFFORT_OF_A_PIECE: Effort = Effort(1500);

/// The figures of a game of tt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Findings {
    /// How close the places were to the best ones, in per cent, or `None` if no piece was judged.
    pub accuracy: Option<u8>,
    /// How many pieces were judged. Free pieces are not, nor those that had no time to fall or no
    /// place that went on with the game.
    pub pieces: u32,
    /// How many of those went to a place that was clearly worse than the best.
    pub mistakes: u32,
}

/// What a try at a piece is measured against.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// How many pieces had locked before this one.
    pieces: u32,
    yardstick: Yardstick,
    played_loss: i32,
}

impl Reviewing for Tt {
    type Examiner = PieceExaminer;
    type Goal = Goal;

    fn plotted(&self) -> u64 {
        Stack::of(&self.well).height().min(Well::DEPTH) as u64
    }

    fn judge(goal: &Goal, attempt: &Recording<Self>) -> Option<Judgement<Self>> {
        let piece = piece_after(goal.pieces, attempt)?;
        let loss = goal.yardstick.loss(piece);
        Some(if loss >= MISTAKE_LOSS || goal.yardstick.blocks_next(piece) {
            Judgement::Failed(goal.yardstick.mistake(piece))
        } else if loss <= NEGLIGIBLE_LOSS {
            Judgement::Best
        } else if loss + CLEARLY_LESS_LOSS <= goal.played_loss {
            Judgement::Good
        } else {
            Judgement::Failed(Mistake::hardly_better(piece))
        })
    }
}

/// The piece that locked after so many others, if it has yet.
fn piece_after(pieces: u32, attempt: &Recording<Tt>) -> Option<Piece> {
    if attempt.game().pieces <= pieces {
        return None;
    }
    let mut playback = Playback::new(attempt.replay().clone());
    while playback.next_change().is_some() {
        if let Some(Locked(piece)) = playback.change()
            && playback.game().pieces > pieces
        {
            return Some(piece);
        }
    }
    None
}

/// A judge of each piece of a game.
#[derive(Clone, Debug)]
pub struct PieceExaminer {
    /// The game as it was when the falling piece came in, if that piece is to be judged.
    entry: Option<Tt>,
    unjudged: Option<PlayedPiece>,
    pieces: u32,
    mistakes: u32,
    credit: u64,
    /// The mistakes that weigh most so far, the heaviest first.
    heaviest: Vec<WeighedMistake>,
}

#[derive(Clone, Debug)]
struct PlayedPiece {
    entry: Tt,
    piece: Piece,
}

#[derive(Clone, Debug)]
struct WeighedMistake {
    weight: i32,
    turning_point: TurningPoint<Tt>,
}

impl Examiner<Tt> for PieceExaminer {
    fn new(game: &Tt) -> Self {
        Self {
            entry: entry_to_judge(game),
            unjudged: None,
            pieces: 0,
            mistakes: 0,
            credit: 0,
            heaviest: Vec::new(),
        }
    }

    fn note(&mut self, game: &Tt, event: Option<Locked>) {
        let Some(Locked(piece)) = event else { return };
        // The cheat takes the piece out of the player's hands on its way down.
        if let Some(entry) = self.entry.take()
            && !game.cheated
        {
            self.unjudged = Some(PlayedPiece { entry, piece });
        }
        self.entry = entry_to_judge(game);
    }

    fn think(&mut self) -> Option<Effort> {
        let played = self.unjudged.take()?;
        if let Some(yardstick) = Yardstick::of(&played.entry) {
            self.judge(&played, yardstick);
        }
        Some(EFFORT_OF_A_PIECE)
    }

    fn conclusions(&self) -> Conclusions<Tt> {
        // Rounding down keeps 100 for a game without a slip.
        let accuracy = (100 * self.credit).checked_div(FULL_CREDIT as u64 * u64::from(self.pieces));
        let findings = Findings {
            accuracy: accuracy.map(|percent| percent as u8),
            pieces: self.pieces,
            mistakes: self.mistakes,
        };
        let mut turning_points =
            Vec::from_iter(self.heaviest.iter().map(|mistake| mistake.turning_point.clone()));
        turning_points.sort_by_key(|turning_point| turning_point.clock);
        Conclusions { findings, deaths: Vec::new(), turning_points }
    }
}

impl PieceExaminer {
    fn judge(&mut self, played: &PlayedPiece, yardstick: Yardstick) {
        let loss = yardstick.loss(played.piece);
        self.pieces += 1;
        self.credit += (WORTHLESS_LOSS - loss).clamp(0, FULL_CREDIT) as u64;
        if loss < MISTAKE_LOSS {
            return;
        }
        self.mistakes += 1;
        if !yardstick.answer_plainly_beats(played.piece) {
            return;
        }
        let weight = weight(loss, &yardstick.stack_after(yardstick.answer.piece));
        let turning_point = TurningPoint {
            clock: played.entry.clock,
            mistake: yardstick.mistake(played.piece),
            answer: Some(yardstick.answer.clone()),
            goal: Goal { pieces: played.entry.pieces, yardstick, played_loss: loss },
        };
        self.heaviest.push(WeighedMistake { weight, turning_point });
        self.heaviest.sort_by_key(|mistake| Reverse(mistake.weight));
        self.heaviest.truncate(MOST_TURNING_POINTS);
    }
}

/// The game in which a piece has just come in, if the player has a say in where that goes.
fn entry_to_judge(game: &Tt) -> Option<Tt> {
    let has_a_say =
        !game.is_free_piece() && !game.is_lost() && game.fall_time >= SHORTEST_FALL_TIME_JUDGED;
    has_a_say.then(|| game.without_waiting_keys())
}

/// How much a mistake mattered. It matters less if even the best place left little hope.
fn weight(loss: i32, best: &Stack) -> i32 {
    let hope = (Well::DEPTH - best.height()).clamp(1, Well::DEPTH - SAFE_HEIGHT);
    loss.min(HEAVIEST_LOSS) * hope
}
