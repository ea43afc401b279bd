//! The sample of the game that Options shows beside its rows.

use std::time::Duration;

use xclassics_rules::Game;

use super::Session;
use crate::game::{Playable, Sample};
use crate::input::Moment;
use crate::menu::{Illustration, OpenPage};

const BETWEEN_PICTURES: Duration = Duration::from_millis(25);

/// A sample takes too long to play for each picture, so it is kept while the rules stay.
pub(super) struct Preview<G: Game> {
    rules: G::Settings,
    sample: Sample<G>,
}

impl<G: Playable> Session<G> {
    pub(super) fn update_preview(&mut self) {
        if self.page_with_preview().is_none() {
            return;
        }
        let rules = G::rules(&self.preferences).unwrap_or_default();
        if self.preview.as_ref().is_none_or(|preview| preview.rules != rules) {
            self.preview = Some(Preview { sample: G::sample(&rules), rules });
        }
    }

    /// The sample as it is now. While it moves, it does so at the player's speed, over and over.
    pub(super) fn previewed_game(&self) -> Option<G> {
        self.page_with_preview()?;
        let Sample { start, length } = &self.preview.as_ref()?.sample;
        let mut recording = start.clone();
        if self.does_preview_move() {
            let played = self.clock.now * self.preferences.speed().percent().into() / 100;
            let into_round =
                Duration::from_millis((played.as_millis() % length.as_millis()) as u64);
            recording.advance_to(start.clock() + into_round);
        }
        Some(recording.game().clone())
    }

    pub(super) fn preview_deadline(&self) -> Option<Moment> {
        self.does_preview_move().then_some(self.clock.now + BETWEEN_PICTURES)
    }

    fn does_preview_move(&self) -> bool {
        let row = self.page_with_preview().and_then(|open| open.page.rows.get(open.cursor));
        row.is_some_and(|row| row.moves_preview)
    }

    fn page_with_preview(&self) -> Option<&OpenPage> {
        self.overlays.page().filter(|open| open.page.illustration == Some(Illustration::Preview))
    }
}
