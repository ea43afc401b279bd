//! The ways to show a friend the game that has just ended.

use super::command::Command;
use super::context::{Context, LatestGame};
use super::page::{Page, Row};
use crate::base::text::lines;
use crate::input::Device;
use crate::records::{CountsFor, GameSummary, ordinal};
use crate::store::requests::Use;

const TITLE: &str = "Send";

pub(super) fn send(context: &Context<'_>) -> Page {
    let Some(game) = context.latest_game.as_ref().filter(|game| game.has_ended) else {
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
fn one_line(game: &LatestGame<'_>, context: &Context<'_>) -> String {
    let GameSummary { player, conditions, stats, .. } = &game.summary;
    let mut name = context.preferences.section().name.to_owned();
    let mut parts = vec![context.listing.score_and_reach(*stats)];
    parts.extend(conditions.labels());
    match conditions.counts_for() {
        CountsFor::Table | CountsFor::PersonalBest(_) => {}
        CountsFor::Try(day) => {
            name += &format!(" challenge {day}");
            let number = context.records.history.try_number(player, day, Some(game.id));
            parts.push(format!("{} try", ordinal(number)));
        }
        CountsFor::Nothing(_) => parts.push("practice".to_owned()),
    }
    parts.extend(game.race.as_ref().map(|race| race.for_a_friend()));
    format!("{name}: {}", parts.join(", "))
}
