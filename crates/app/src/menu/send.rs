//! The ways to show a friend a game.

use super::command::Command;
use super::context::Context;
use super::page::{Page, Row, Typing};
use super::players::name_field;
use crate::base::text::lines;
use crate::input::Device;
use crate::settings::{Change, Value, common};
use crate::store::requests::Use;

const NO_NAME: &str = "Anonymous";

pub(super) fn send(context: &Context<'_>) -> Page {
    let line = context.line_to_send.unwrap_or_default();
    let mut rows = Vec::new();
    // In a terminal, the line is copied as any text on it is.
    if context.preferences.device() == Device::Window {
        rows.extend([
            Row::item('l', "Copy that line", Command::CopyText(line.to_owned()))
                .help("Paste it into a chat."),
            Row::item('r', "Copy the replay", Command::Send(Use::Copy))
                .help("A friend who has the game can paste it, watch it and race it."),
        ]);
    }
    rows.extend([
        Row::item('e', "Write the replay to a file", Command::Send(Use::Export))
            .help("It goes to your downloads folder."),
        Row::item('g', "Write a GIF of the end", Command::Send(Use::Gif))
            .help("The last twenty seconds, for anyone. It goes to your downloads folder."),
    ]);
    let text = [vec![String::new()], lines(line, Page::TEXT_WIDTH), vec![String::new()]].concat();
    Page { text, ..Page::new("Send", rows) }
}

pub(super) fn name_to_send(purpose: Use, typed: &str) -> Page {
    let go_by = |name: String| {
        let remember = Change::Set(&common::SEND_AS, Some(Value::Text(name)));
        Command::All(vec![Command::Back, Command::Change(remember), Command::Send(purpose)])
    };
    let rows = vec![
        name_field(typed, go_by),
        Row::new([format!("Go by \"{NO_NAME}\"")])
            .does(go_by(NO_NAME.to_owned()))
            .help("Nobody sees who you are."),
    ];
    let text =
        ["", "What name shall your friends see on your games?", "You are asked only once.", ""];
    Page { typing: Typing::Name, ..Page::new("Your name", rows).with_text(&text) }
}
