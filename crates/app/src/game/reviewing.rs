//! How a game words its review.

use xclassics_rules::Coach;

pub(crate) trait Reviewing: Coach {
    /// What the plot of a game shows.
    const PLOT: &'static str;
    /// What the player is asked to do at a moment.
    const TASK: &'static str;
    /// What they are told when they have done it as well as it can be done.
    const SUCCESS: &'static str;
    /// What the answer is called, once it is on show.
    const ANSWER: &'static str;
    /// Whether a review gives a game an accuracy.
    const HAS_ACCURACY: bool;

    /// The figures of a review, each in a few words that begin in lower case.
    fn findings(findings: &Self::Findings) -> Vec<String>;

    /// How well a game was played, in per cent.
    fn accuracy(findings: &Self::Findings) -> Option<u8>;

    /// What went wrong, as a sentence without its full stop.
    fn describe(mistake: &Self::Mistake) -> String;

    /// Why a hint for this game is a good move, if a few words can say so.
    fn reason_for(&self, hint: &Self::Hint) -> Option<String>;
}
