//! What a `keys` section of the settings file makes of the default keys.

use std::collections::HashSet;

use super::fault::Faults;
use crate::model::keys::{ActionSpec, Bindings, Stroke};

/// The keys that one entry gives to one action.
pub(super) struct Choice {
    /// Where in the file it is.
    pub(super) start: usize,
    pub(super) spec: &'static ActionSpec,
    pub(super) strokes: Vec<Stroke>,
}

impl Choice {
    fn report_clash(&self, stroke: Stroke, other: &ActionSpec, faults: &mut Faults<'_>) {
        let (first, second) = (other.name, self.spec.name);
        faults.add(self.start, || {
            format!("the key \"{stroke}\" is given to both {first} and {second}; give one of them another")
        });
    }
}

/// Gives each action exactly its chosen keys. They may be taken from other actions' defaults, but
/// not from each other, nor be the last of an action that is not `named` in the file. A choice
/// that breaks this is left out.
pub(super) fn bind(
    defaults: &Bindings,
    choices: Vec<Choice>,
    named: &[&str],
    faults: &mut Faults<'_>,
) -> Bindings {
    let mut choices = without_clashes(choices, faults);
    while !choices.is_empty() {
        let mut bindings = defaults.clone();
        for choice in &choices {
            bindings.unbind(choice.spec.action, |_| true);
            bindings.bind(choice.spec, &choice.strokes);
        }
        let mut protected = defaults.actions().filter(|it| !named.contains(&it.name));
        let robbed = protected
            .find_map(|spec| Some((spec, taker_of_last_key(spec, defaults, &bindings, &choices)?)));
        let Some((spec, (index, stroke))) = robbed else { return bindings };
        choices.remove(index).report_clash(stroke, spec, faults);
    }
    defaults.clone()
}

fn without_clashes(choices: Vec<Choice>, faults: &mut Faults<'_>) -> Vec<Choice> {
    let mut kept: Vec<Choice> = Vec::new();
    for choice in choices {
        let wanted: HashSet<Stroke> = choice.strokes.iter().copied().collect();
        let mut rivals = kept.iter().filter(|earlier| earlier.spec.meets(choice.spec));
        let clash = rivals.find_map(|earlier| {
            Some((*earlier.strokes.iter().find(|it| wanted.contains(it))?, earlier.spec))
        });
        match clash {
            Some((stroke, other)) => choice.report_clash(stroke, other, faults),
            None => kept.push(choice),
        }
    }
    kept
}

/// Which of the choices leaves an action with no key at some time, and by taking which.
fn taker_of_last_key(
    spec: &ActionSpec,
    defaults: &Bindings,
    bindings: &Bindings,
    choices: &[Choice],
) -> Option<(usize, Stroke)> {
    spec.times.iter().find_map(|&when| {
        let mut lost = defaults.strokes(spec.action, when);
        lost.retain(|&stroke| !spec.yields(stroke));
        let is_kept =
            |&it: &Stroke| bindings.holder(it, when).is_some_and(|by| by.action == spec.action);
        if lost.iter().any(is_kept) {
            return None;
        }
        let mut applying =
            choices.iter().enumerate().filter(|(_, it)| it.spec.times.contains(&when));
        applying.find_map(|(index, choice)| {
            Some((index, *choice.strokes.iter().find(|it| lost.contains(it))?))
        })
    })
}
