//! The list of keys, and the pages on which an action is given another.

use super::command::{Command, KeyWanted, PageId};
use super::context::{Backdrop, Context};
use super::page::{KeyHint, Page, Row, Typing};
use crate::input::{Action, ActionSpec, Move, When};
use crate::settings::Change;

/// The actions that a player is shown.
fn actions(context: &Context<'_>) -> impl Iterator<Item = &'static ActionSpec> + use<> {
    let device = context.preferences.device();
    context.preferences.keys().actions().filter(move |spec| spec.is_shown_on(device))
}

/// The keys that are really in force, for a game or for a replay.
pub(super) fn help(context: &Context<'_>) -> Page {
    let times: &[When] = match context.backdrop {
        Backdrop::Watching => &[When::Watching],
        _ => &[When::Playing, When::Paused, When::Between],
    };
    let row = |spec: &ActionSpec| {
        let when = *times.iter().find(|when| spec.times.contains(when))?;
        let keys = context.preferences.keys().labels(spec.action, when);
        Some(Row::new([spec.label, &keys]).does(Command::Back))
    };
    let rows =
        actions(context).filter(|spec| spec.action != Action::Help).filter_map(row).collect();
    let hints = vec![KeyHint::new(Move::Back, "goes back")];
    Page { hints, typing: Typing::Dismiss, ..Page::new("All the keys", rows) }
}

pub(super) fn keys(context: &Context<'_>) -> Page {
    let row = |spec: &'static ActionSpec| {
        let ask =
            |keeps_others: bool| Command::Open(PageId::NewKey(KeyWanted { spec, keeps_others }));
        Row::new([spec.label, &context.preferences.keys().labels(spec.action, spec.times[0])])
            .does(ask(false))
            .on(Move::Letter('a'), ask(true))
            .help(format!("It works {}.", spec.when_in_words()))
    };
    let pads = Row::item('p', "Pads", Command::Open(PageId::Pads))
        .help("Teach a game pad where its buttons are.");
    let defaults = Row::item('r', "Restore the defaults", Command::Change(Change::DefaultKeys))
        .help("Every action gets its usual keys back.");
    let hints = vec![
        KeyHint::new(Move::Choose, "sets"),
        KeyHint::new(Move::Letter('a'), "adds"),
        KeyHint::new(Move::Letter('r'), "restores"),
        KeyHint::new(Move::Letter('p'), "pads"),
        KeyHint::new(Move::Back, "back"),
    ];
    Page { hints, ..Page::new("Keys", actions(context).map(row).chain([pads, defaults]).collect()) }
}

pub(super) fn new_key(wanted: KeyWanted, context: &Context<'_>) -> Page {
    let now = context.preferences.keys().labels(wanted.spec.action, wanted.spec.times[0]);
    let fate = if wanted.keeps_others { "It will work as well as" } else { "It will replace" };
    Page {
        hints: vec![KeyHint::new(Move::Back, "changes nothing")],
        typing: Typing::Key(wanted),
        ..Page::saying_only(
            wanted.spec.label,
            &["Press the new key now.", "", &format!("{fate}: {now}")],
        )
    }
}
