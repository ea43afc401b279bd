//! The pages that greet a player: who is playing, and for a new one the style and the speed.

use xclassics_rules::Speed;

use super::command::{Command, PageId};
use super::context::Context;
use super::options::original_space;
use super::page::{Form, Illustration, KeyHint, Page, Row, Typing};
use super::players::{choose_typed, name_field};
use crate::base::text::{fit, tail, tidy_name};
use crate::base::theme::Layout;
use crate::input::Move;
use crate::records::Fate;
use crate::settings::{Change, Preferences, SetUp};

const WIDEST_NAME: usize = 20;
const CHILDS_PERCENT: u8 = 50;

pub(super) fn who_plays(context: &Context<'_>) -> Page {
    let preferences = context.preferences;
    let row = |name: &str| {
        Row::new([fit(name, WIDEST_NAME)])
            .does(Command::ChoosePlayer(name.to_owned()))
            .marked_if(name == preferences.player())
    };
    let mut rows = Vec::from_iter(context.records.players(preferences).into_iter().map(row));
    rows.push(Row::new(["Someone new"]).does(Command::Open(PageId::NewPlayer)));
    let hints = vec![KeyHint::new(Move::Choose, "chooses")];
    Page { hints, asks_who_plays: true, ..Page::of_buttons("Who's playing?", rows) }
}

pub(super) fn new_player(typed: &str, context: &Context<'_>) -> Page {
    let rows = vec![name_field(typed, |name| choose_typed(name, context))];
    Page { typing: Typing::Name, asks_who_plays: true, ..Page::of_buttons("A new player", rows) }
}

/// The first start has a player already, who may want another name than the account's.
pub(super) fn welcome(typed: &str, Context { preferences, .. }: &Context<'_>) -> Page {
    let new_name = tidy_name(typed).filter(|name| name != preferences.player());
    let rename = new_name.map_or(Command::Rebuild, |name| Command::Rename(Fate::Renamed(name)));
    let question = format!("Type your name, if you like: {}_", tail(typed, WIDEST_NAME));
    Page { typing: Typing::Name, asks_who_plays: true, ..styles(question, &rename, preferences) }
}

pub(super) fn first_style(Context { preferences, .. }: &Context<'_>) -> Page {
    let name = fit(preferences.player(), WIDEST_NAME);
    styles(format!("How shall the games look for {name}?"), &Command::Rebuild, preferences)
}

fn styles(question: String, afterwards: &Command, preferences: &Preferences) -> Page {
    let choice = |label: &str, changes: Vec<Change>| {
        let mut commands = vec![Command::Back];
        commands.extend(changes.into_iter().map(Command::Change));
        commands.extend([Command::Open(PageId::FirstSpeed), afterwards.clone()]);
        Row::new([label]).does(Command::All(commands))
    };
    let original = Change::InEveryGame(SetUp::Original);
    let mut rows = vec![
        choice("Original", vec![original.clone()])
            .help("The games as they were: silent, in black and white."),
        choice("Modern", vec![Change::InEveryGame(SetUp::Modern)])
            .help("The same rules, with colour, sound and today's screens.")
            .marked_if(preferences.look().layout == Layout::Modern),
    ];
    if let Some(space) = original_space(preferences) {
        rows.push(
            choice("Original, with the keys of 1989", vec![original, Change::Key(space)])
                .help("Space drops, and s pauses."),
        );
    }
    let mut text = vec![question];
    text.resize(Page::STYLES_LINES, String::new());
    let hints = vec![
        KeyHint { keys: "Left and Right".to_owned(), ..KeyHint::new(Move::Right, "move") },
        KeyHint::new(Move::Choose, "chooses"),
    ];
    Page {
        form: Form::SideBySide,
        text,
        illustration: Some(Illustration::Styles),
        hints,
        ..Page::new("Welcome", rows)
    }
}

pub(super) fn first_speed() -> Page {
    let at = |speed: Speed| {
        let change = Command::Change(Change::InEveryGame(SetUp::Speed(speed)));
        Command::All(vec![Command::ClosePages, change])
    };
    let rows = vec![
        Row::item('f', "Full speed", at(Speed::FULL))
            .help("As the games were made. Options can change it later."),
        Row::item('s', "Slower, for a child", at(Speed::new(CHILDS_PERCENT).unwrap_or_default()))
            .help("Both games run at half speed, with the same rules and a best of their own."),
    ];
    let hints = vec![KeyHint::new(Move::Choose, "chooses")];
    Page { hints, ..Page::of_buttons("How fast?", rows) }
}
