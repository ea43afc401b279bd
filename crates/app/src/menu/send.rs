//! The ways to show a friend the game that has just ended.

use super::command::Command;
use super::context::Context;
use super::page::{Page, Row};
use crate::base::text::{lines, with_commas};
use crate::input::Device;
use crate::records::Facts;
use crate::store::requests::Use;

const TITLE: &str = "Send";

pub(super) fn send(context: &Context<'_>) -> Page {
    let Some(game) = &context.last_game else {
        return Page::saying_only(TITLE, &["No game has ended."]);
    };
    let line = one_line(game, context);
    let copies = [
        Row::item('l', "Copy that line", Command::CopyText(line.clone()))
            .help("Paste it into a chat."),
        Row::item('r', "Copy the replay", Command::UseLast(Use::Copy))
            .help("A friend who has the game can paste it, watch it and race it."),
    ];
    let files = [
        Row::item('e', "Write the replay to a file", Command::UseLast(Use::Export))
            .help("It goes to your downloads folder."),
        Row::item('g', "Write a GIF of the end", Command::UseLast(Use::Gif))
            .help("The last twenty seconds, for anyone. It goes to your downloads folder."),
    ];
    // In a terminal, the line is copied as any text on it is.
    let copies = copies.into_iter().filter(|_| context.preferences.device() == Device::Window);
    let text = [vec![String::new()], lines(&line, Page::TEXT_WIDTH), vec![String::new()]].concat();
    Page { text, ..Page::new(TITLE, copies.chain(files).collect()) }
}

/// As in `tt-x challenge 2026-12-29: 3,012 points, 41 lines, 2nd try`.
fn one_line(Facts { player, terms, stats, .. }: &Facts, context: &Context<'_>) -> String {
    let (program, day) = (context.preferences.section().name, terms.challenge());
    let tries = context.records.history.of(player).filter(|it| it.facts.terms.challenge() == day);
    let (name, rest) = match day {
        Some(day) => (
            format!("{program} challenge {day}"),
            vec![format!("{} try", ordinal(tries.count().max(1)))],
        ),
        None if terms.is_whole_game() => (program.to_owned(), terms.way.differences()),
        None => {
            (program.to_owned(), [terms.way.differences(), vec!["practice".to_owned()]].concat())
        }
    };
    let points = format!("{} points", with_commas(stats.score));
    format!("{name}: {}", [vec![points, (context.listing.reach)(*stats)], rest].concat().join(", "))
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
