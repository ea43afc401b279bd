//! Finding the last moment from which a person could have got away from a death.
//!
//! A moment will do if hints lead away from it, both for a player who follows them at once and for
//! one who first needs time to react. The work comes in small parts, so that a review can pause.

use std::task::Poll;

use super::coach::TIME_TO_REACT;
use super::path::PathSearch;
use super::{Chomp, Event, Path, Phase, goal};
use crate::{Game, Time};

/// A moment, and the way out from there.
#[derive(Clone, Debug)]
pub(super) struct Escape {
    pub(super) start: Chomp,
    pub(super) path: Path,
}

/// A search through the moments before one death, from the latest back.
#[derive(Clone, Debug)]
pub(super) struct EscapeSearch {
    /// The moments that have not been ruled out. The last is being tried.
    starts: Vec<Chomp>,
    deciding_frame: u32,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Choosing,
    AfterReacting(HintedRun),
    AtOnce(HintedRun),
}

impl EscapeSearch {
    /// A search among `starts`, which are in time order, for a way around the death in `caught`.
    pub(super) fn new(mut starts: Vec<Chomp>, caught: &Chomp) -> Self {
        starts.retain(|start| start.clock + TIME_TO_REACT < caught.clock);
        Self { starts, deciding_frame: goal::deciding_frame(caught), stage: Stage::Choosing }
    }

    /// Does a small part of the search. The result is `None` if no moment has a way out.
    pub(super) fn advance(&mut self) -> Poll<Option<Escape>> {
        let Some(start) = self.starts.last() else { return Poll::Ready(None) };
        match &mut self.stage {
            Stage::Choosing => match after_reacting(start, self.deciding_frame) {
                Some(later) => {
                    self.stage = Stage::AfterReacting(HintedRun::new(later, self.deciding_frame));
                }
                None => self.rule_out(),
            },
            Stage::AfterReacting(run) => match run.advance() {
                Poll::Ready(Some(_)) => {
                    self.stage = Stage::AtOnce(HintedRun::new(start.clone(), self.deciding_frame));
                }
                Poll::Ready(None) => self.rule_out(),
                Poll::Pending => {}
            },
            Stage::AtOnce(run) => match run.advance() {
                Poll::Ready(Some(path)) => {
                    return Poll::Ready(Some(Escape { start: start.clone(), path }));
                }
                Poll::Ready(None) => self.rule_out(),
                Poll::Pending => {}
            },
        }
        Poll::Pending
    }

    fn rule_out(&mut self) {
        self.starts.pop();
        self.stage = Stage::Choosing;
    }
}

/// The game at the end of a frame, once the time to react has passed without a key or the deciding
/// frame has come. It is `None` if the player is caught first.
fn after_reacting(start: &Chomp, deciding_frame: u32) -> Option<Chomp> {
    let is_reacting = |game: &Chomp| {
        game.frames_begun < deciding_frame
            && game.next_step().is_some_and(|step| step <= start.clock + TIME_TO_REACT)
    };
    let mut game = start.clone();
    while is_reacting(&game) || matches!(game.phase, Phase::Feast { .. }) {
        match game.step() {
            Some(Event::Caught) => return None,
            Some(Event::Cleared) => break,
            Some(Event::Moved) | None => {}
        }
    }
    Some(game)
}

/// A player who follows each hint to its end, and then asks for the next.
#[derive(Clone, Debug)]
struct HintedRun {
    game: Chomp,
    deciding_frame: u32,
    search: PathSearch,
    /// The hints so far, end to end.
    path: Path,
}

impl HintedRun {
    fn new(game: Chomp, deciding_frame: u32) -> Self {
        let path = Path { points: Vec::new(), presses: Vec::new(), end: Time(game.frames_begun) };
        Self { search: PathSearch::new(game.clone()), game, deciding_frame, path }
    }

    /// Does a small part of the run. The result is the way that it went, if it got away.
    fn advance(&mut self) -> Poll<Option<Path>> {
        if self.game.phase == Phase::Cleared {
            return Poll::Ready(Some(self.path.clone()));
        }
        let Poll::Ready(hint) = self.search.advance() else { return Poll::Pending };
        let Some(hint) = hint else { return Poll::Ready(None) };
        // This last hint only had to show that the player is in no trap.
        if self.game.frames_begun >= self.deciding_frame {
            return Poll::Ready(Some(self.path.clone()));
        }
        self.follow(&hint);
        self.path.append(hint);
        self.search = PathSearch::new(self.game.clone());
        Poll::Pending
    }

    /// Follows a hint to its end, or to the deciding frame if that comes first.
    fn follow(&mut self, hint: &Path) {
        for frame in self.game.frames_begun..hint.end.0.min(self.deciding_frame) {
            if let Some(press) = hint.presses.iter().find(|press| press.time.0 == frame) {
                self.game.press(press.key, press.time);
            }
            self.game.play_frame();
        }
    }
}
