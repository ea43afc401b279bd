//! How a game's clock is run.

use std::time::Duration;

use xclassics_rules::Game;

use super::settings::Preferences;

pub(crate) trait Pacing: Game {
    /// Whether a key pressed now would show nothing until the next step, which is near.
    fn do_keys_wait_for_step(&self) -> bool;

    /// How long the present step lasts, if things are to be drawn on their way to the next.
    fn glide_time(&self, _rules: &Self::Settings, _preferences: &Preferences) -> Option<Duration> {
        None
    }

    /// Whether the player can come to harm now, and so must be able to see.
    fn can_die(&self) -> bool;

    /// How much lost time is made up after a hitch. The rest is let go.
    fn catch_up(rules: &Self::Settings) -> Duration;

    /// How many times faster the clock runs while the player cannot die.
    fn haste(_preferences: &Preferences) -> u32 {
        1
    }

    /// A number that changes whenever the game should be saved.
    fn milestone(&self) -> u64;
}
