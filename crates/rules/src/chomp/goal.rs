//! Whether a try has got away from a death.

use super::mistake::Witness;
use super::{Chomp, Event, Path};
use crate::{Game, Judgement, Recording};

/// A try has to outlive the death by so many frames, which is a second at the usual speed.
const FRAMES_TO_OUTLIVE: u32 = 40;
/// A player who was in a trap by then is looked at again after so many frames.
const FRAMES_BETWEEN_LOOKS: u32 = 20;

/// What a try at a death has to achieve: to clear the level, or to be alive a little after the
/// death with a way to go on.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// A game that every try has passed through, with no key waiting. A try is played again from
    /// here, since it may have run past the frame that decides it.
    from: Chomp,
    level: u32,
    lives_lost: u32,
    deciding_frame: u32,
}

impl Goal {
    /// The goal for the death that has just come in `caught`.
    pub(super) fn new(from: Chomp, caught: &Chomp) -> Self {
        Self {
            from,
            level: caught.level,
            lives_lost: caught.lives_lost.saturating_sub(1),
            deciding_frame: deciding_frame(caught),
        }
    }

    pub(super) fn judge(&self, attempt: &Recording<Chomp>) -> Option<Judgement<Chomp>> {
        let now = attempt.game();
        let may_be_decided =
            self.is_failed(now) || self.is_cleared(now) || now.frames_begun >= self.deciding_frame;
        if !may_be_decided {
            return None;
        }
        let mut game = self.from.clone();
        let mut witness = Witness::new(&game);
        let presses = attempt.replay().presses();
        let first_own = presses.partition_point(|press| press.time.0 < game.frames_begun);
        let mut presses = presses[first_own..].iter().peekable();
        while game.next_step().is_some_and(|step| step <= now.clock) {
            while let Some(press) = presses.next_if(|press| press.time.0 <= game.frames_begun) {
                game.press(press.key, press.time);
            }
            let has_moved = game.step() == Some(Event::Moved);
            if self.is_failed(&game) {
                return Some(Judgement::Failed(witness.mistake(&game)));
            }
            if self.is_cleared(&game) || (has_moved && self.has_got_away(&game)) {
                return Some(Judgement::Best);
            }
            if has_moved {
                witness.watch(&game);
            }
        }
        None
    }

    fn is_failed(&self, game: &Chomp) -> bool {
        game.lives_lost > self.lives_lost
    }

    fn is_cleared(&self, game: &Chomp) -> bool {
        game.level > self.level || (game.level == self.level && game.maze.dots_left() == 0)
    }

    fn has_got_away(&self, game: &Chomp) -> bool {
        let frames_past = game.frames_begun.checked_sub(self.deciding_frame);
        frames_past.is_some_and(|frames| frames.is_multiple_of(FRAMES_BETWEEN_LOOKS))
            && Path::find(game).is_some()
    }
}

/// The first frame after which a try can have got away from the death in `caught`.
pub(super) fn deciding_frame(caught: &Chomp) -> u32 {
    caught.frames_begun + FRAMES_TO_OUTLIVE
}
