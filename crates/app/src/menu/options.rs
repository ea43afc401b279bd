//! The Options page, which follows from the descriptions of the settings, and the first choice of a style.

use super::command::Command;
use super::context::Context;
use super::page::{Illustration, KeyHint, Page, Row, Typing};
use crate::base::text::{tail, tidy_name};
use crate::input::{Bindings, Device, Move, NewKey, Stroke, Zoom};
use crate::records::Fate;
use crate::settings::{Change, Keyword, Preferences, Role, Setting, Value, common};

const WIDEST_NAME: usize = 20;
const STEPS: [Move; 3] = [Move::Left, Move::Right, Move::Choose];

pub(super) fn options(context: &Context<'_>) -> Page {
    let rows = settings(context.preferences).map(|setting| row(setting, context));
    let hints = vec![
        KeyHint { keys: "Left and Right".to_owned(), ..KeyHint::new(Move::Right, "change") },
        KeyHint::new(Move::Back, "goes back"),
    ];
    Page {
        hints,
        ..Page::new(
            "Options",
            [style(context.preferences)]
                .into_iter()
                .chain(key_preset(context.preferences))
                .chain(rows)
                .collect(),
        )
    }
}

/// The game's own come first: they are what most players come for.
fn settings(preferences: &Preferences) -> impl Iterator<Item = &'static Setting> + Clone + use<> {
    let has_window = preferences.device() == Device::Window;
    let has_releases = preferences.has_releases();
    let all = preferences.section().settings.iter().chain(common::ALL).copied();
    all.filter(move |it| it.label.is_some() && (has_window || !it.needs_window))
        .filter(move |it| has_releases || !it.needs_releases)
}

fn style(preferences: &Preferences) -> Row {
    let comforts = settings(preferences).filter(|it| it.modern.is_some());
    let is_modern = comforts.clone().all(|it| preferences.value(it) == it.modern_value());
    let is_original = comforts.clone().all(|it| preferences.is_default(it));
    let name = if is_original {
        "Original"
    } else if is_modern {
        "Modern"
    } else {
        "your own"
    };
    let switch = set_style(
        preferences,
        if is_modern { Setting::default_value } else { Setting::modern_value },
    );
    let row = Row::new(["Style", name]).help(
        "Original is the game as it was. Modern turns on every comfort that leaves a game ranked.",
    );
    STEPS.into_iter().fold(row, |row, step| row.on(step, switch.clone()))
}

fn set_style(preferences: &Preferences, value: fn(&Setting) -> Option<Value>) -> Command {
    let comforts = settings(preferences).filter(|it| it.modern.is_some());
    Command::All(comforts.map(|it| Command::Change(Change::Set(it, value(it)))).collect())
}

/// The step from the default keys to those of 1989, for a game in which they differ.
fn original_space(preferences: &Preferences) -> Option<NewKey> {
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

/// What the first start offers.
pub(super) fn welcome(typed: &str, Context { preferences, .. }: &Context<'_>) -> Page {
    let choice = |label: &str, help: &str, change: Command| {
        let name = tidy_name(typed)
            .filter(|name| name != preferences.player())
            .map(|name| Command::Rename(Fate::Renamed(name)));
        Row::new([label])
            .help(help)
            .does(Command::All([Command::Back, change].into_iter().chain(name).collect()))
    };
    let mut rows = vec![
        choice("Original", "The game as it was: silent, in black and white.", Command::Rebuild),
        choice(
            "Modern",
            "The same rules, with colour, sound and today's screens.",
            set_style(preferences, Setting::modern_value),
        ),
    ];
    rows.extend(original_space(preferences).map(|space| {
        choice(
            "Original, with the keys of 1989",
            "Space drops, and s pauses.",
            Command::Change(Change::Key(space)),
        )
    }));
    let mut text = vec![format!("Type your name, if you like: {}_", tail(typed, WIDEST_NAME))];
    text.resize(Page::STYLES_LINES, String::new());
    Page {
        text,
        illustration: Some(Illustration::Styles),
        typing: Typing::Name,
        ..Page::new("Welcome", rows)
    }
}

fn row(setting: &'static Setting, context: &Context<'_>) -> Row {
    let preferences = context.preferences;
    let is_practice = setting.role == Role::Practice && !preferences.is_default(setting);
    let cells = [
        setting.label.unwrap_or(setting.name),
        &setting.show(preferences.value(setting).as_ref()),
        if is_practice { "practice" } else { "" },
    ];
    let more = if setting.folder().is_some() {
        context.records.files.as_ref().map_or("", |folder| &folder.path)
    } else if setting.is_the_machines {
        "It is the same for all players."
    } else {
        match setting.role {
            Role::Comfort => "",
            Role::Rule => "It holds from the next game.",
            Role::Practice => "From the next game, with a best of its own.",
        }
    };

    let row = Row::new(cells).help(format!("{} {more}", setting.help));
    STEPS.into_iter().fold(row, |row, step| row.on(step, adjust(setting, step, context)))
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
