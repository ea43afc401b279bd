//! The pages of Options, which follow from the descriptions of the settings.

use super::command::{Command, PageId};
use super::context::Context;
use super::page::{Form, Illustration, KeyHint, Page, Row};
use crate::base::text::sentence;
use crate::input::{Bindings, Device, Move, NewKey, Stroke, Zoom};
use crate::settings::{Change, Group, Keyword, Preferences, Role, SetUp, Setting, Value, common};

const STEPS: [Move; 3] = [Move::Left, Move::Right, Move::Choose];

pub(super) fn options(group: Group, context: &Context<'_>) -> Page {
    let preferences = context.preferences;
    let mut rows = Vec::from_iter(settings(group, preferences).map(|it| row(it, context)));
    let mut illustration = Some(Illustration::Preview);
    match group {
        Group::First => {
            rows.insert(0, style(preferences));
            rows.extend([
                link('r', Group::Rules, "Other ways to begin a game, and to play it."),
                link('p', Group::Picture, "The colours, the size, and what the screen shows."),
                link('c', Group::SoundAndControls, "The volume, the keys and the pads."),
            ]);
        }
        Group::Rules | Group::Picture => {}
        Group::SoundAndControls => {
            illustration = None;
            rows.extend(key_preset(preferences));
            rows.push(
                Row::link('k', "Change the keys", PageId::Keys)
                    .help("Give an action another key, or teach a pad."),
            );
        }
    }
    let hints = vec![
        KeyHint { keys: "Left and Right".to_owned(), ..KeyHint::new(Move::Right, "change") },
        KeyHint::new(Move::Back, "goes back"),
    ];
    Page { form: Form::Values, illustration, hints, ..Page::new(title(group), rows) }
}

fn title(group: Group) -> &'static str {
    match group {
        Group::First => "Options",
        Group::Rules => "Rules",
        Group::Picture => "Picture",
        Group::SoundAndControls => "Sound and controls",
    }
}

fn link(letter: char, group: Group, help: &str) -> Row {
    Row::link(letter, title(group), PageId::Options(group)).help(help)
}

/// The settings of a group that matter on this device.
fn settings(group: Group, preferences: &Preferences) -> impl Iterator<Item = &'static Setting> {
    let has_window = preferences.device() == Device::Window;
    let has_releases = preferences.has_releases();
    let all = common::ALL.iter().chain(preferences.section().settings).copied();
    all.filter(move |it| it.group == Some(group) && (has_window || !it.needs_window))
        .filter(move |it| has_releases || !it.needs_releases)
}

fn style(preferences: &Preferences) -> Row {
    let (name, other) = if preferences.is_set_up(SetUp::Original) {
        ("Original", SetUp::Modern)
    } else if preferences.is_set_up(SetUp::Modern) {
        ("Modern", SetUp::Original)
    } else {
        ("your own", SetUp::Modern)
    };
    let row = Row::new(["Style", name]).help(
        "For both games. Original is as they were. Modern adds colour, sound and today's screens.",
    );
    let switch = Command::Change(Change::InEveryGame(other));
    STEPS.into_iter().fold(row, |row, step| row.on(step, switch.clone()))
}

/// The step from the default keys to those of 1989, for a game in which they differ.
pub(super) fn original_space(preferences: &Preferences) -> Option<NewKey> {
    let spec = preferences
        .keys()
        .actions()
        .find(|it| Some(it.action) == preferences.section().original_space)?;
    Some(NewKey { spec, stroke: Stroke::typing(' '), keeps_others: true })
}

fn key_preset(preferences: &Preferences) -> Option<Row> {
    let keys = preferences.keys();
    let space = original_space(preferences)?;
    let usual = Bindings::defaults(preferences.section().actions);
    let mut original = usual.clone();
    original.give(space).ok()?;
    let has =
        |preset: &Bindings| keys.actions().all(|it| keys.all_strokes(it) == preset.all_strokes(it));
    let (name, switch) = match (has(&usual), has(&original)) {
        (true, _) => ("today's", Command::Change(Change::Key(space))),
        (_, true) => ("1989", Command::Change(Change::DefaultKeys)),
        _ => ("your own", Command::say("Restore the defaults on the Keys page first.")),
    };
    let row =
        Row::new(["Keys", name]).help("In 1989 Space dropped and s paused. Today Space pauses.");
    Some(STEPS.into_iter().fold(row, |row, step| row.on(step, switch.clone())))
}

fn row(setting: &'static Setting, context: &Context<'_>) -> Row {
    let value = setting.show(context.preferences.value(setting).as_ref());
    let row = Row {
        moves_preview: setting.name == common::SPEED.name,
        ..Row::new([setting.label, &value]).help(help(setting, context))
    };
    STEPS.into_iter().fold(row, |row, step| row.on(step, adjust(setting, step, context)))
}

fn help(setting: &Setting, context: &Context<'_>) -> String {
    let is_about_sound = [common::SOUND.name, common::VOLUME.name].contains(&setting.name);
    if is_about_sound && let Some(problem) = context.sound_problem {
        return format!("{}.", sentence(&problem.brief()));
    }
    let more = if setting.folder().is_some() {
        context.records.files.as_ref().map_or("", |folder| &folder.path)
    } else if setting.is_the_machines {
        "It is the same for all players."
    } else {
        match setting.role {
            Role::Comfort => "",
            Role::Rule => "It holds from the next game.",
            Role::Practice => "It is practice, with a best of its own.",
        }
    };
    format!("{} {more}", setting.help)
}

fn adjust(setting: &'static Setting, step: Move, context: &Context<'_>) -> Command {
    let now = context.preferences.value(setting);
    let set = |next: Option<Value>| {
        if next == now { Command::Rebuild } else { Command::Change(Change::Set(setting, next)) }
    };
    // The window has the last word on the first two, and they are remembered when it has had it.
    if setting.name == common::FULLSCREEN.name {
        Command::ToggleFullscreen
    } else if setting.name == common::SCALE.name && context.preferences.is_on(&common::FULLSCREEN) {
        Command::say("Turn fullscreen off to change the size.")
    } else if setting.name == common::SCALE.name {
        Command::Zoom(if step == Move::Left { Zoom::Out } else { Zoom::In })
    } else if let Some(keyword) = setting.keyword() {
        let files = context.records.files.as_ref().map_or(&[][..], |folder| &folder.files);
        set(next_file(keyword, files, now.as_ref(), step))
    } else {
        set(setting.after(now.as_ref(), step).or(now.clone()))
    }
}

/// The choice that a key leads to. They go round: no file, then the keyword, then the files.
fn next_file(keyword: Keyword, files: &[Value], now: Option<&Value>, step: Move) -> Option<Value> {
    let keyword = keyword.value();
    let mut choices: Vec<Option<&Value>> = vec![None];
    // Where a file has the keyword's name, the settings file could only mean that file by it.
    if files.iter().all(|file| file.text() != keyword.text()) {
        choices.push(Some(&keyword));
    }
    choices.extend(files.iter().map(Some));

    let name = now.and_then(Value::text);
    let place = choices.iter().position(|choice| choice.and_then(Value::text) == name).unwrap_or(0);
    let next = if step == Move::Left { place + choices.len() - 1 } else { place + 1 };
    choices[next % choices.len()].cloned()
}
