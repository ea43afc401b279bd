//! How tt's clock is run.

use std::time::Duration;

use xclassics_rules::Game;
use xclassics_rules::tt::{Settings, Tt};

use crate::model::pacing::Pacing;

const PIECES_BETWEEN_SAVES: u32 = 5;

impl Pacing for Tt {
    fn do_keys_wait_for_step(&self) -> bool {
        false
    }

    fn can_die(&self) -> bool {
        !self.is_lost()
    }

    fn catch_up(_rules: &Settings) -> Duration {
        Duration::from_millis(50)
    }

    fn milestone(&self) -> u64 {
        (self.pieces() / PIECES_BETWEEN_SAVES).into()
    }
}
