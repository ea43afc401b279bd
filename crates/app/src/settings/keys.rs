//! Keys by their X names, by the names that the window shows, and by those on the keyboard.

use std::collections::HashSet;

use super::mending::is_quote;
use super::names::{did_you_mean, letters, nearest, quote};
use super::statements::Written;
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
const NAMES_OF_NO_KEY: [&str; 3] = ["", "none", "(none)"];
/// What stands between several keys in one text, in the order in which they are tried.
const DIVIDERS: [&str; 3] = [" or ", ",", " "];

/// The keys that an assignment gives to an action, each once, or else what to write.
pub(super) fn strokes(spec: &ActionSpec, written: &Written) -> Result<Vec<Stroke>, String> {
    let items = match written {
        Written::List(items) => items.as_slice(),
        Written::One(only) if !only.is_empty() => std::slice::from_ref(only),
        Written::Broken(cause) => return Err(format!("{} {cause}", spec.name)),
        _ => return Err(format!("{} must be a key name in quotes, or a list", spec.name)),
    };
    let mut strokes = Vec::new();
    for item in items {
        add_all(item, &DIVIDERS, &mut strokes)?;
    }
    if let Some(stroke) = strokes.iter().find(|stroke| stroke.is_modifier()) {
        return Err(format!("{stroke} is a modifier, and cannot have an action"));
    }
    // Only the cheat tells a capital from a small letter.
    if spec.action != Action::Cheat {
        strokes = strokes.into_iter().map(Stroke::lowercase).collect();
    }
    let mut seen = HashSet::new();
    strokes.retain(|&stroke| seen.insert(stroke));
    Ok(strokes)
}

/// Adds the key that `names` names or, failing that, those between the first of `dividers`.
fn add_all(names: &str, dividers: &[&str], strokes: &mut Vec<Stroke>) -> Result<(), String> {
    if let Some(stroke) = stroke_named(names) {
        strokes.push(stroke);
        return Ok(());
    }
    if NAMES_OF_NO_KEY.iter().any(|none| none.eq_ignore_ascii_case(names.trim())) {
        return Ok(());
    }
    if let [divider, finer_dividers @ ..] = dividers {
        for name in names.split(divider) {
            add_all(name.trim(), finer_dividers, strokes)?;
        }
        return Ok(());
    }
    let stroke = stroke_named(names.trim_matches(is_quote)).ok_or_else(|| advice_on(names))?;
    strokes.push(stroke);
    Ok(())
}

fn advice_on(unknown_name: &str) -> String {
    let advice = match nearest(unknown_name, EVERYDAY_NAMES, |(name, _)| name) {
        Some((name, _)) => did_you_mean(name),
        None => "write one like \"a\", \"Left\", \"F5\" or \"Ctrl+a\"".to_owned(),
    };
    format!("unknown key name {}; {advice}", quote(unknown_name))
}

fn stroke_named(name: &str) -> Option<Stroke> {
    if name == " " {
        Some(Stroke::typing(' '))
    } else if let Some(stroke) = Stroke::named(name) {
        Some(stroke)
    } else if let Some(key) = key_after_ctrl(name.trim()) {
        Stroke::named(&format!("Ctrl+{}", x_name(key)))
    } else {
        Stroke::named(x_name(name))
    }
}

/// The key of `Ctrl-L`, `Ctrl +` or `Control + a`.
fn key_after_ctrl(name: &str) -> Option<&str> {
    let (first_word, rest) = name.split_at(name.find(['+', '-', ' '])?);
    if !NAMES_OF_CTRL.iter().any(|ctrl| ctrl.eq_ignore_ascii_case(first_word)) {
        return None;
    }
    match rest.trim().strip_prefix(['+', '-']) {
        Some(key) if !key.is_empty() => Some(key.trim()),
        // A plus or a minus with nothing after it is the key itself.
        Some(_) | None => Some(rest.trim()),
    }
}

/// The X name for one of the [`EVERYDAY_NAMES`]. Any other name stays as it is.
fn x_name(name: &str) -> &str {
    // A name with a comma is a list: `Left, arrow` is not the left arrow.
    if name.contains(',') {
        return name;
    }
    let written = letters(name);
    for (everyday_name, x_name) in EVERYDAY_NAMES {
        if everyday_name.replace(' ', "").eq_ignore_ascii_case(&written) {
            return x_name;
        }
    }
    name
}
