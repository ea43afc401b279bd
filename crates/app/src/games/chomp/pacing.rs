//! How xchomp's clock is run.

use std::time::Duration;

use xclassics_rules::chomp::{Chomp, Phase, Settings};

use super::settings;
use crate::model::pacing::Pacing;
use crate::model::settings::Preferences;

/// How many times shorter a short interlude is.
const HASTE: u32 = 3;

impl Pacing for Chomp {
    fn haste(preferences: &Preferences) -> u32 {
        if preferences.is_on(&settings::SHORT_INTERLUDES) { HASTE } else { 1 }
    }

    fn do_keys_wait_for_step(&self) -> bool {
        self.phase() == Phase::Playing
    }

    fn glide_time(&self, rules: &Settings, preferences: &Preferences) -> Option<Duration> {
        let glides = self.phase() == Phase::Playing && preferences.is_on(&settings::SMOOTH);
        glides.then(|| rules.frame_time())
    }

    fn can_die(&self) -> bool {
        self.phase() == Phase::Playing
    }

    /// The frame that is due and one more.
    fn catch_up(rules: &Settings) -> Duration {
        rules.frame_time() * 3 / 2
    }

    fn milestone(&self) -> u64 {
        u64::from(self.level()) << u32::BITS | u64::from(self.lives())
    }
}
