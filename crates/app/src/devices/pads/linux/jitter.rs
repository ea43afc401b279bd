//! Telling a stick that trembles by itself from one that a player moves.

use std::time::{Duration, Instant};

/// Reports that change no control, and go on for so long, are jitter.
const JITTER_PATIENCE: Duration = Duration::from_secs(20);
/// After a longer silence the reports are counted afresh: a push begins with a few of them.
const LONGEST_GAP: Duration = Duration::from_secs(10);

/// The latest run of reports that changed no control, while the game had nothing to do.
#[derive(Default)]
pub(super) struct Jitter {
    run: Option<RunOfReports>,
}

struct RunOfReports {
    first: Instant,
    last: Instant,
}

impl Jitter {
    /// Counts one more report, and returns whether they have gone on too long.
    pub(super) fn is_tiresome(&mut self, now: Instant) -> bool {
        let first = match &self.run {
            Some(run) if now - run.last <= LONGEST_GAP => run.first,
            Some(_) | None => now,
        };
        self.run = Some(RunOfReports { first, last: now });
        now - first >= JITTER_PATIENCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_tiresome(seconds: impl IntoIterator<Item = u64>) -> Option<u64> {
        let mut jitter = Jitter::default();
        let start = Instant::now();
        seconds.into_iter().find(|&at| jitter.is_tiresome(start + Duration::from_secs(at)))
    }

    #[test]
    fn steady_jitter_is_borne_for_twenty_seconds() {
        assert_eq!(first_tiresome(5..60), Some(25));
    }

    #[test]
    fn a_push_after_a_long_rest_is_not_jitter() {
        assert_eq!(first_tiresome([0, 1, 2, 600, 600, 601]), None);
    }
}
