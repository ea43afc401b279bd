//! A `keys` section of the settings file.

use super::document::{Fault, Setting};
use crate::keys::{Action, Bindings, Duty, Stroke};

/// One key that the section gives to one action.
struct Choice<'a> {
    setting: &'a Setting<'a>,
    duty: &'a Duty,
    stroke: Stroke,
}

impl Choice<'_> {
    fn clash_with(&self, other: &Duty) -> Fault {
        let (stroke, first, second) = (self.stroke, other.name, self.duty.name);
        self.setting.fault(format!("the key \"{stroke}\" is given to both {first} and {second}"))
    }
}

/// Gives each action that the section names exactly its keys. They may be taken from other
/// actions' defaults, but not from each other, and never another action's last.
pub(super) fn read(section: &Setting<'_>, bindings: &mut Bindings) -> Result<(), Fault> {
    let defaults = bindings.clone();
    let settings = section.settings()?;
    let mut chosen: Vec<Choice<'_>> = Vec::new();
    for setting in &settings {
        let duty = bindings.duties().find(|duty| duty.name == setting.name);
        let duty =
            duty.ok_or_else(|| setting.fault(format!("unknown action \"{:.40}\"", setting.name)))?;
        let strokes = strokes(setting, duty.action)?;
        for &stroke in &strokes {
            let choice = Choice { setting, duty, stroke };
            if let Some(earlier) =
                chosen.iter().find(|it| it.stroke == stroke && meet(it.duty, duty))
            {
                return Err(choice.clash_with(earlier.duty));
            }
            chosen.push(choice);
        }
        bindings.unbind(duty.action, |_| true);
        bindings.bind(duty, &strokes);
    }

    for other in bindings.duties().filter(|duty| settings.iter().all(|it| it.name != duty.name)) {
        for &when in
            other.times.iter().filter(|&&when| bindings.strokes(other.action, when).is_empty())
        {
            let lost = defaults.strokes(other.action, when);
            let takes =
                |it: &&Choice<'_>| lost.contains(&it.stroke) && it.duty.times.contains(&when);
            if let Some(choice) = chosen.iter().find(takes) {
                return Err(choice.clash_with(other));
            }
        }
    }
    Ok(())
}

fn strokes(setting: &Setting<'_>, action: Action) -> Result<Vec<Stroke>, Fault> {
    let names =
        setting.texts().ok_or_else(|| setting.must_be("a key name in quotes, or a list"))?;
    let read = |name: &str| {
        let stroke = Stroke::named(name);
        let stroke =
            stroke.ok_or_else(|| setting.fault(format!("unknown key name \"{name:.40}\"")))?;
        if stroke.is_modifier() {
            return Err(setting.fault(format!("{stroke} is a modifier, and cannot have an action")));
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

fn meet(one: &Duty, other: &Duty) -> bool {
    one.times.iter().any(|when| other.times.contains(when))
}
