//! The words on the last panel of the title screen.

use xclassics_rules::Game;
use xclassics_rules::chomp::Chomp;

use crate::base::text::fit;
use crate::model::keys::{Action, When};
use crate::model::storage::Placing;
use crate::shell::{Ended, Showing, Subject};

const LONGEST_NAME: usize = 20;

pub(super) fn invitation(showing: &Showing<'_, Chomp>) -> Vec<String> {
    let key = |action: Action| showing.keys.label(action, When::Between).to_uppercase();
    let mut lines = vec![match showing.standings.entries.first() {
        Some(best) => {
            format!("High Score: {:06} By {}", best.stats.score, fit(&best.name, LONGEST_NAME))
        }
        None => "High Score: 000000".to_owned(),
    }];
    let mut any_key = "Any Other Key To Begin";
    match showing.subject {
        Subject::Between { offer: Some(save), .. } => {
            lines.push(format!("Saved Game: {:06} On Level {}", save.score(), save.level()));
            any_key = "Any Other Key To Resume It";
        }
        Subject::Between { last: Some(Ended { game, verdict }), .. } => {
            let verdict = match verdict.map(|verdict| verdict.placing) {
                Some(Placing::Ranks(rank)) => &format!(" Ranks #{rank}"),
                Some(Placing::Practice) => " (Practice)",
                Some(Placing::Failed) => " (Not Entered)",
                _ => "",
            };
            lines.push(format!("Last Game: {:06}{verdict}", game.score()));
        }
        _ => {}
    }
    let (quit, help) = (key(Action::Quit), key(Action::Help));
    lines.extend([format!("Press '{quit}' To Quit, {help} For Keys"), any_key.to_owned()]);
    lines
}
