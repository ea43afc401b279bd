//! Which place tt shows for a piece, where a rewind lands, and what its timeline marks.

use std::collections::VecDeque;
use std::time::Duration;

use super::choice::Choice;
use super::{Findings, Mistake, Placement, Tt};
use crate::coach::push_within;
use crate::cue::Cues;
use crate::{Coach, Game, Mark, MarkKind, Playback, Replay};

/// A way out has to last for so many pieces, or the next hint would find none.
const PIECES_OF_A_WAY_OUT: usize = 5;
/// A rewind from a lost game looks so many pieces back, which is enough to fill a well.
const MOST_PIECES_BACK: usize = 64;

impl Coach for Tt {
    type Hint = Placement;
    type Findings = Findings;
    type Mistake = Mistake;

    fn hint(&self, sees_next: bool) -> Option<Placement> {
        let choice = Choice::of(&self.past_free_pieces());
        choice.best(sees_next).map(|best| choice.placement(best))
    }

    fn step_back(replay: &Replay<Self>, clock: Duration) -> Duration {
        // These are the games in which the latest pieces came in, and then the present one.
        let mut entries = VecDeque::from([Self::new(&replay.settings, replay.seed)]);
        Playback::survey(replay, clock, |game, _, event| {
            if event.is_none() {
                return;
            }
            // Pieces that lock at one instant count as one, since play cannot stop between them.
            entries.pop_back_if(|entry| entry.clock == game.clock);
            push_within(MOST_PIECES_BACK + 1, &mut entries, game.without_waiting_keys());
        });
        let is_lost = entries.pop_back().is_some_and(|present| present.is_lost());
        let landing = if is_lost { latest_with_way_out(&entries) } else { None };
        landing.or(entries.back()).map_or(Duration::ZERO, |entry| entry.clock)
    }

    fn marks(replay: &Replay<Self>) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut fours_before = 0;
        Playback::survey(replay, Duration::MAX, |game, clock, _| {
            if game.fours > fours_before {
                marks.push(Mark { clock, kind: MarkKind::Good });
            }
            fours_before = game.fours;
        });
        marks
    }
}

impl Tt {
    /// The game once the level's free pieces have been dropped.
    pub(super) fn past_free_pieces(&self) -> Self {
        let mut game = self.clone();
        while game.is_free_piece() && !game.is_lost() {
            game.step();
        }
        game
    }

    /// The game as a take-over leaves it. The waiting keys can be millions, and are not copied.
    pub(super) fn without_waiting_keys(&self) -> Self {
        Self {
            random: self.random.clone(),
            well: self.well.clone(),
            waiting: VecDeque::new(),
            cues: Cues::default(),
            ..*self
        }
    }

    /// Whether there is a hint for each of so many pieces, if each hint is followed.
    fn has_hints_for(&self, pieces: usize, sees_next: bool) -> bool {
        let mut game = self.past_free_pieces();
        for _ in 0..pieces {
            let Some(placement) = game.hint(sees_next) else { return false };
            game.piece = placement.piece;
            game.drop_piece();
        }
        !game.is_lost()
    }
}

/// The latest game with a way out, whether or not the next piece is on show. If none has a lasting
/// one, a single hint will do.
fn latest_with_way_out(games: &VecDeque<Tt>) -> Option<&Tt> {
    let latest_lasting = |pieces: usize| {
        let lasts =
            |game: &&Tt| game.has_hints_for(pieces, false) && game.has_hints_for(pieces, true);
        games.iter().rev().find(lasts)
    };
    latest_lasting(PIECES_OF_A_WAY_OUT).or_else(|| latest_lasting(1))
}
