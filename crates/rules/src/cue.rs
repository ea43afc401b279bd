//! What has happened in a game, for sounds and the like to follow.

use std::collections::VecDeque;

/// How many cues wait to be taken before the oldest is forgotten.
const MOST_CUES: usize = 64;

/// Something that happened. [`Recording::take_cues`](crate::Recording::take_cues) and
/// [`Playback::take_cues`](crate::Playback::take_cues) report them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    /// xchomp: a game's first "READY!" appeared.
    Started,
    /// xchomp: the player ate a dot.
    Dot,
    /// xchomp: the player ate a power dot.
    PowerDot,
    /// xchomp: the fright is about to end.
    Warning,
    /// xchomp: the player ate a ghost.
    Ghost,
    /// xchomp: the player ate the fruit.
    Fruit,
    /// xchomp: the score earned a life.
    ExtraLife,
    /// xchomp: a ghost caught the player.
    Death,
    /// xchomp: the dot just eaten was the last.
    LevelCleared,
    /// tt: the piece moved left or right.
    Moved,
    /// tt: the piece turned.
    Rotated,
    /// tt: the piece came to rest.
    Locked,
    /// tt: the piece just locked removed so many rows, at least one.
    Lines(u8),
    /// tt: the next piece did not fit.
    GameOver,
}

/// A game that reports cues. Users cannot name the trait.
pub trait Cueing {
    fn take_cues(&mut self) -> Cues;
}

/// The latest cues that nobody has taken, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Cues(VecDeque<Cue>);

impl Cues {
    pub(crate) fn push(&mut self, cue: Cue) {
        if self.0.len() == MOST_CUES {
            self.0.pop_front();
        }
        self.0.push_back(cue);
    }
}

impl Iterator for Cues {
    type Item = Cue;

    fn next(&mut self) -> Option<Cue> {
        self.0.pop_front()
    }
}

/// Two games are equal whether or not anyone has listened to them.
impl PartialEq for Cues {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}
