//! A `keys` section of the settings file.

use super::document::{Entry, Fault};
use crate::model::keys::{Action, ActionSpec, Bindings, Stroke};

/// One key that the section gives to one action.
struct Choice<'a> {
    entry: &'a Entry<'a>,
    spec: &'a ActionSpec,
    stroke: Stroke,
}

impl Choice<'_> {
    fn clash_with(&self, other: &ActionSpec) -> Fault {
        let (stroke, first, second) = (self.stroke, other.name, self.spec.name);
        self.entry.fault(format!("the key \"{stroke}\" is given to both {first} and {second}"))
    }
}

/// Gives each action that the section names exactly its keys. They may be taken from other
/// actions' defaults, but not from each other, and never another action's last.
pub(super) fn read(section: &Entry<'_>, bindings: &mut Bindings) -> Result<(), Fault> {
    let defaults = bindings.clone();
    let entries = section.entries()?;
    let mut chosen: Vec<Choice<'_>> = Vec::new();
    for entry in &entries {
        let spec = bindings.actions().find(|spec| spec.name == entry.name);
        let spec =
            spec.ok_or_else(|| entry.fault(format!("unknown action \"{:.40}\"", entry.name)))?;
        let strokes = strokes(entry, spec.action)?;
        for &stroke in &strokes {
            let choice = Choice { entry, spec, stroke };
            if let Some(earlier) =
                chosen.iter().find(|it| it.stroke == stroke && meet(it.spec, spec))
            {
                return Err(choice.clash_with(earlier.spec));
            }
            chosen.push(choice);
        }
        bindings.unbind(spec.action, |_| true);
        bindings.bind(spec, &strokes);
    }

    for other in bindings.actions().filter(|spec| entries.iter().all(|it| it.name != spec.name)) {
        for &when in
            other.times.iter().filter(|&&when| bindings.strokes(other.action, when).is_empty())
        {
            let lost = defaults.strokes(other.action, when);
            let takes =
                |it: &&Choice<'_>| lost.contains(&it.stroke) && it.spec.times.contains(&when);
            if let Some(choice) = chosen.iter().find(takes) {
                return Err(choice.clash_with(other));
            }
        }
    }
    Ok(())
}

fn strokes(entry: &Entry<'_>, action: Action) -> Result<Vec<Stroke>, Fault> {
    let names = entry.texts().ok_or_else(|| entry.must_be("a key name in quotes, or a list"))?;
    let read = |name: &str| {
        let stroke = Stroke::named(name);
        let stroke =
            stroke.ok_or_else(|| entry.fault(format!("unknown key name \"{name:.40}\"")))?;
        if stroke.is_modifier() {
            return Err(entry.fault(format!("{stroke} is a modifier, and cannot have an action")));
        }
        Ok(if action == Action::Cheat { stroke } else { stroke.lowercase() })
    };
    let mut strokes: Vec<Stroke> = Vec::new();
    for name in names {
        let stroke = read(name)?;
        if !strokes.contains(&stroke) {
            strokes.push(stroke);
        }
    }
    Ok(strokes)
}

fn meet(one: &ActionSpec, other: &ActionSpec) -> bool {
    one.times.iter().any(|when| other.times.contains(when))
}
