//! The list that F1 shows, made from the keys that are really in force.

use crate::model::controls::Controls;
use crate::model::keys::{Action, When};
use crate::shell::{Showing, Subject};

/// What it does, the action, and a time at which it applies.
pub(crate) type Topic = (&'static str, Action, When);

const WINDOW: [Topic; 6] = [
    ("These keys", Action::Help, When::Between),
    ("Next theme", Action::Theme, When::Between),
    ("Fullscreen", Action::Fullscreen, When::Between),
    ("Larger", Action::ZoomIn, When::Between),
    ("Smaller", Action::ZoomOut, When::Between),
    ("Repaint", Action::Repaint, When::Between),
];

pub(crate) const WATCHING: [Topic; 8] = [
    ("Pause", Action::Pause, When::Watching),
    ("One step", Action::Step, When::Watching),
    ("Faster", Action::Faster, When::Watching),
    ("Slower", Action::Slower, When::Watching),
    ("Back 5 s", Action::Back, When::Watching),
    ("Forward 5 s", Action::Forward, When::Watching),
    ("Take over", Action::TakeOver, When::Watching),
    ("Quit", Action::Quit, When::Watching),
];

/// The lines for the stage at hand, with the game's own `topics` first.
pub(crate) fn lines<G: Controls>(showing: &Showing<'_, G>, topics: &[Topic]) -> Vec<String> {
    let topics = if let Subject::Watching { .. } = showing.subject { &WATCHING } else { topics };
    let width = topics.iter().chain(&WINDOW).map(|(what, ..)| what.len()).max().unwrap_or(0);
    let line = |&(what, action, when): &Topic| {
        format!("{what:width$}  {}", showing.keys.labels(action, when))
    };
    topics.iter().map(line).chain([String::new()]).chain(WINDOW.iter().map(line)).collect()
}
