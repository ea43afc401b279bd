//! A race's save holds its rival, in comments after its end. So it is one file, and still an
//! ordinary replay.

use std::fmt::Write;

use xclassics_rules::Game;

use crate::base::problem::{Outcome, Problem};
use crate::model::contest::Rival;

const MARK: &str = "; rival ";

pub(in crate::store) fn with_rival<G: Game>(replay: &str, rival: &Rival<G>) -> String {
    let mut text = replay.to_owned();
    for line in rival.replay().to_string().lines() {
        let _ = writeln!(text, "{MARK}{line}");
    }
    text
}

pub(super) fn rival_in<G: Game>(save: &str) -> Outcome<Option<Rival<G>>> {
    let lines = save.lines().filter_map(|line| line.strip_prefix(MARK));
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
    if text.is_empty() {
        return Ok(None);
    }
    Rival::new(text.parse().map_err(Problem::new)?).map(Some)
}
