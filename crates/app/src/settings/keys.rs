//! Keys by their X names, by the names that the window shows, and by those on the keyboard.

use std::collections::HashSet;

use super::names::{did_you_mean, letters, nearest, quote};
use super::statements::{QUOTES, Written};
use crate::input::{Action, ActionSpec, Stroke};

/// What people call a key, and its X name. Slips are measured against these too.
const EVERYDAY_NAMES: [(&str, &str); 31] = [
    ("Left", "Left"),
    ("Right", "Right"),
    ("Up", "Up"),
    ("Down", "Down"),
    ("Left arrow", "Left"),
    ("Right arrow", "Right"),
    ("Up arrow", "Up"),
    ("Down arrow", "Down"),
    ("Arrow left", "Left"),
    ("Arrow right", "Right"),
    ("Arrow up", "Up"),
    ("Arrow down", "Down"),
    ("Enter", "Return"),
    ("Return", "Return"),
    ("Space", "space"),
    ("Space bar", "space"),
    ("Escape", "Escape"),
    ("Esc", "Escape"),
    ("Backspace", "BackSpace"),
    ("Delete", "Delete"),
    ("Del", "Delete"),
    ("Insert", "Insert"),
    ("Ins", "Insert"),
    ("Home", "Home"),
    ("Page up", "Prior"),
    ("PgUp", "Prior"),
    ("Page down", "Next"),
    ("PgDn", "Next"),
    ("Shift", "Shift_L"),
    ("Ctrl", "Control_L"),
    ("Alt", "Alt_L"),
];
const NAMES_OF_CTRL: [&str; 3] = ["ctrl", "control", "strg"];
const NO_KEY: [&str; 3] = ["", "none", "(none)"];

/// The keys that an entry gives to an action, each once, or else what to write.
pub(super) fn strokes(spec: &ActionSpec, written: &Written) -> Result<Vec<Stroke>, String> {
    let items = match written {
        Written::List(items) => items.as_slice(),
        Written::One(only) if !only.is_empty() => std::slice::from_ref(only),
        Written::Broken(cause) => return Err(format!("{} {cause}", spec.name)),
        _ => return Err(format!("{} must be a key name in quotes, or a list", spec.name)),
    };
    let mut strokes = Vec::new();
    for item in items {
        add_all(item, &[" or ", ",", " "], &mut strokes)?;
    }
    if let Some(stroke) = strokes.iter().find(|stroke| stroke.is_modifier()) {
        return Err(format!("{stroke} is a modifier, and cannot have an action"));
    }
    let as_bound = |it: Stroke| if spec.action == Action::Cheat { it } else { it.lowercase() };
    let mut seen = HashSet::new();
    Ok(strokes.into_iter().map(as_bound).filter(|&stroke| seen.insert(stroke)).collect())
}

/// Adds the key that `names` names or, failing that, those between the first of `dividers`.
fn add_all(names: &str, dividers: &[&str], strokes: &mut Vec<Stroke>) -> Result<(), String> {
    if let Some(stroke) = stroke(names) {
        strokes.push(stroke);
        return Ok(());
    }
    match dividers {
        _ if NO_KEY.iter().any(|none| none.eq_ignore_ascii_case(names.trim())) => Ok(()),
        [divider, finer @ ..] => {
            names.split(divider).try_for_each(|name| add_all(name.trim(), finer, strokes))
        }
        [] if let Some(stroke) = stroke(names.trim_matches(QUOTES)) => {
            strokes.push(stroke);
            Ok(())
        }
        [] => {
            let advice = match nearest(names, EVERYDAY_NAMES, |(name, _)| name) {
                Some((name, _)) => did_you_mean(name),
                None => "write one like \"a\", \"Left\", \"F5\" or \"Ctrl+a\"".to_owned(),
            };
            Err(format!("unknown key name {}; {advice}", quote(names)))
        }
    }
}

fn stroke(name: &str) -> Option<Stroke> {
    if name == " " {
        return Some(Stroke::typing(' '));
    }
    Stroke::named(name).or_else(|| match after_ctrl(name.trim()) {
        Some(key) => Stroke::named(&format!("Ctrl+{}", x_name(key))),
        None => Stroke::named(x_name(name)),
    })
}

/// The key of `Ctrl-L`, `Ctrl +` or `Control + a`.
fn after_ctrl(name: &str) -> Option<&str> {
    let (ctrl, rest) = name.split_at(name.find(['+', '-', ' '])?);
    let joined = rest.trim().strip_prefix(['+', '-']).filter(|key| !key.is_empty());
    let is_ctrl = NAMES_OF_CTRL.iter().any(|it| it.eq_ignore_ascii_case(ctrl));
    is_ctrl.then(|| joined.unwrap_or(rest).trim())
}

fn x_name(name: &str) -> &str {
    let written = letters(name);
    let is_it = |everyday: &str| everyday.replace(' ', "").eq_ignore_ascii_case(&written);
    // With a comma it is a list: `Left, arrow` is not the left arrow.
    let found = EVERYDAY_NAMES.iter().find(|(everyday, _)| is_it(everyday) && !name.contains(','));
    found.map_or(name, |(_, x_name)| x_name)
}
