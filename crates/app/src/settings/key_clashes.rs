//! Leaving out the choices of keys that would give one key two actions, or an action no key.

use std::collections::HashSet;

use super::faults::Faults;
use super::layers::SettingsLayer;
use crate::input::{ActionSpec, Bindings, Stroke};

/// The keys that one line of the file gives to one action.
pub(super) struct KeyChoice {
    pub(super) line: usize,
    pub(super) spec: &'static ActionSpec,
    /// This is `None` if the line has a fault.
    pub(super) strokes: Option<Vec<Stroke>>,
}

/// A key that a choice wants, and the other action that needs it.
struct Clash {
    stroke: Stroke,
    other: &'static ActionSpec,
}

impl KeyChoice {
    fn first_among(&self, others: &[Stroke]) -> Option<Stroke> {
        let others: HashSet<&Stroke> = others.iter().collect();
        self.strokes.as_ref()?.iter().find(|stroke| others.contains(stroke)).copied()
    }

    fn clash_with(&self, earlier: &Self) -> Option<Clash> {
        if !earlier.spec.meets(self.spec) {
            return None;
        }
        let stroke = self.first_among(earlier.strokes.as_ref()?)?;
        Some(Clash { stroke, other: earlier.spec })
    }

    fn report(&self, Clash { stroke, other }: Clash, faults: &mut Faults) {
        let both = format!("{} and {}", other.name, self.spec.name);
        faults.add(self.line, || {
            format!("the key \"{stroke}\" is given to both {both}; give one of them another")
        });
    }
}

/// Choices may take keys from the actions in `below`, but not from each other, nor the last key of
/// an action that has no line of its own. A choice that breaks this is left out.
pub(super) fn sound_choices(
    below: &Bindings,
    mut choices: Vec<KeyChoice>,
    faults: &mut Faults,
) -> Vec<(&'static ActionSpec, Vec<Stroke>)> {
    let at_risk = actions_at_risk(below, &choices);
    choices.sort_by_key(|choice| choice.line);
    let mut kept: Vec<KeyChoice> = Vec::new();
    for choice in choices {
        match kept.iter().find_map(|earlier| choice.clash_with(earlier)) {
            Some(clash) => choice.report(clash, faults),
            None => kept.push(choice),
        }
    }
    // A choice that is left out gives its action the old keys back, so all is judged anew.
    while let Some((index, clash)) = taker_of_a_last_key(below, &kept, &at_risk) {
        kept.remove(index).report(clash, faults);
    }
    layer_of(&kept).keys
}

/// The actions that have no line of their own, and have a key that some choice wants.
fn actions_at_risk(below: &Bindings, choices: &[KeyChoice]) -> Vec<&'static ActionSpec> {
    let mut wanted: HashSet<&Stroke> = HashSet::new();
    for choice in choices {
        if let Some(strokes) = &choice.strokes {
            wanted.extend(strokes);
        }
    }
    let has_line =
        |spec: &ActionSpec| choices.iter().any(|choice| choice.spec.action == spec.action);
    below.actions().filter(|spec| !has_line(spec) && below.has_any(spec, &wanted)).collect()
}

/// The index of the first choice that leaves one of the actions `at_risk` with no key.
fn taker_of_a_last_key(
    below: &Bindings,
    choices: &[KeyChoice],
    at_risk: &[&'static ActionSpec],
) -> Option<(usize, Clash)> {
    let bindings = layer_of(choices).bind_over(below.clone());
    for &spec in at_risk {
        for &when in spec.times {
            let mut old_keys = below.strokes(spec.action, when);
            old_keys.retain(|&stroke| !spec.yields(stroke));
            let still_has = |stroke: Stroke| {
                bindings.holder(stroke, when).is_some_and(|holder| holder.action == spec.action)
            };
            if old_keys.iter().copied().any(still_has) {
                continue;
            }
            for (index, choice) in choices.iter().enumerate() {
                if choice.spec.times.contains(&when)
                    && let Some(stroke) = choice.first_among(&old_keys)
                {
                    return Some((index, Clash { stroke, other: spec }));
                }
            }
        }
    }
    None
}

fn layer_of(choices: &[KeyChoice]) -> SettingsLayer {
    let mut layer = SettingsLayer::default();
    for choice in choices {
        if let Some(strokes) = &choice.strokes {
            layer.keys.push((choice.spec, strokes.clone()));
        }
    }
    layer
}
