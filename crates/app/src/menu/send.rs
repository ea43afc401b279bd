//! The ways to show a friend a game.

use super::command::Command;
use super::context::{ChatLine, Context};
use super::page::{Page, Row, Shortcut, Typing};
use super::players::name_field;
use crate::base::text::{fit, lines};
use crate::input::Device;
use crate::settings::{Change, Value, common};
use crate::store::requests::Use;

/// This is Discord's limit, in characters.
const LONGEST_CHAT_MESSAGE: usize = 2000;
const CODE_ON_SHOW: usize = 24;
const NO_NAME: &str = "Anonymous";

pub(super) fn send(context: &Context<'_>) -> Page {
    let Some(ChatLine { words, code }) = context.line_to_send else {
        return Page::saying_only("Send", &["There is no game to send."]);
    };
    let line_with_code = format!("{words}. {code}");
    let fits_in_a_chat = line_with_code.chars().count() <= LONGEST_CHAT_MESSAGE;
    let device = context.preferences.device();
    let file = Row::item('e', "Write the replay to a file", Command::Send(Use::Export))
        .help("It goes to your downloads folder.");
    let gif = Row::item('g', "Write a GIF of the end", Command::Send(Use::Gif))
        .help("The last twenty seconds, for anyone. It goes to your downloads folder.");

    let mut text = vec![String::new()];
    let rows = if fits_in_a_chat {
        text.extend(lines(&format!("{words}. {}", fit(code, CODE_ON_SHOW)), Page::TEXT_WIDTH));
        let line = line_row(line_with_code, device).help(
            "Paste it into a chat. Its code is the whole game, for a friend to watch and race.",
        );
        vec![line, file, gif]
    } else {
        text.extend(lines(words, Page::TEXT_WIDTH));
        text.push(String::new());
        text.push("This game is too long for a chat, so send its file.".to_owned());
        vec![file, line_row(words.clone(), device).help("It has the score, but not the game."), gif]
    };
    text.push(String::new());
    let mut page = Page { text, ..Page::of_buttons("Send", rows) };
    if device == Device::Window {
        page.shortcuts.push(Shortcut { letter: 'r', command: Command::Send(Use::Copy) });
    }
    page
}

/// A terminal has no clipboard for programs, and a page no room for so long a line.
fn line_row(line: String, device: Device) -> Row {
    match device {
        Device::Window => Row::item('l', "Copy the line", Command::CopyText(line)),
        Device::Terminal => Row::item('l', "Quit, and print the line", Command::QuitWithLine(line)),
    }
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
    Page { typing: Typing::Name, ..Page::of_buttons("Your name", rows).with_text(&text) }
}
