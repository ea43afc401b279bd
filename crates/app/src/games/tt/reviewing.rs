//! How tt words its review.

use xclassics_rules::tt::{Findings, Mistake, Placement, Tt};

use crate::base::text::count_of;
use crate::game::Reviewing;

impl Reviewing for Tt {
    const PLOT: &'static str = "Height of the stack";
    const TASK: &'static str = "Find a better place for it";
    const SUCCESS: &'static str = "That is the best place!";
    const ANSWER: &'static str = "The best place";
    const HAS_ACCURACY: bool = true;

    fn findings(findings: &Findings) -> Vec<String> {
        let Some(accuracy) = findings.accuracy else {
            return vec!["no piece was placed".to_owned()];
        };
        let mistakes = count_of(findings.mistakes as usize, "mistake");
        let pieces = count_of(findings.pieces as usize, "piece");
        vec![format!("accuracy {accuracy}%"), format!("{mistakes} in {pieces}")]
    }

    fn accuracy(findings: &Findings) -> Option<u8> {
        findings.accuracy
    }

    fn describe(mistake: &Mistake) -> String {
        format!("This place {mistake}")
    }

    fn reason_for(&self, hint: &Placement) -> Option<String> {
        Some(format!("it {}", self.merit_of(hint)))
    }
}
