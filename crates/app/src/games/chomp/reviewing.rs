//! How xchomp words its review.

use xclassics_rules::chomp::{Chomp, Findings, Mistake, Path};

use crate::base::text::{count_of, sentence};
use crate::game::Reviewing;

impl Reviewing for Chomp {
    const PLOT: &'static str = "Score, with the deaths under it";
    const TASK: &'static str = "Get away from the ghosts";
    const SUCCESS: &'static str = "You got away!";
    const ANSWER: &'static str = "Follow the arrows";
    const HAS_ACCURACY: bool = false;

    fn findings(findings: &Findings) -> Vec<String> {
        vec![
            count_of(findings.deaths as usize, "death"),
            format!("{} missed", count_of(findings.ghosts_missed as usize, "blue ghost")),
            format!("{} fruit missed", findings.fruit_missed),
        ]
    }

    fn accuracy(_findings: &Findings) -> Option<u8> {
        None
    }

    fn describe(mistake: &Mistake) -> String {
        sentence(&mistake.to_string())
    }

    fn reason_for(&self, _path: &Path) -> Option<String> {
        None
    }
}
