//! A rival that plays beside the open game. It only ever looks at that game's time.

use xclassics_rules::{Game, Playback, Recording};

use crate::game::{Scoring, summary_of_rival};
use crate::records::{Rival, RivalSummary};

pub(crate) struct Race<G: Game> {
    rival: Rival<G>,
    summary: RivalSummary,
    playback: Playback<G>,
}

impl<G: Scoring> Race<G> {
    pub(super) fn new(rival: Rival<G>, own: &Recording<G>) -> Self {
        let mut race = Self {
            playback: Playback::new(rival.replay().clone()),
            summary: summary_of_rival(&rival),
            rival,
        };
        race.follow(own);
        race
    }

    /// Brings the rival to the same frame or millisecond. Its interludes take no time.
    pub(super) fn follow(&mut self, own: &Recording<G>) {
        let time = own.replay().end();
        let is_behind = |rival: &G| {
            rival.clock_at(time).is_none() || (own.game().is_settled() && !rival.is_settled())
        };
        while is_behind(self.game()) && !self.has_ended() {
            self.playback.change();
        }
        if let Some(clock) = self.game().clock_at(time) {
            self.playback.seek(clock.max(self.playback.clock()));
        }
    }

    /// Once the player's game is over, the rival's whole game counts.
    pub(super) fn finish(&mut self) {
        self.playback.finish();
    }

    pub(super) fn rival(&self) -> &Rival<G> {
        &self.rival
    }

    pub(super) fn summary(&self) -> &RivalSummary {
        &self.summary
    }

    /// The rival's game as it stands.
    pub(crate) fn game(&self) -> &G {
        self.playback.game()
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.playback.next_change().is_none()
    }

    /// How far a game is ahead of the rival.
    pub(super) fn lead_of(&self, own: &G) -> i128 {
        i128::from(own.score()) - i128::from(self.game().score())
    }
}
