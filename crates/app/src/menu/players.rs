//! The players side by side, and the pages on which one is named, renamed or removed.

use std::collections::HashMap;

use super::command::{Command, PageId};
use super::context::Context;
use super::page::{Align, Page, Row, Typing};
use super::past_games::Progress;
use crate::base::text::{count_of, fit, tail, tidy_name};
use crate::records::{Fate, PastGame, find_name};

/// The end of a longer name stays in view.
const FIELD_WIDTH: usize = 32;
const WIDEST_NAME: usize = 20;

pub(super) fn name_field(typed: &str, choose: impl FnOnce(String) -> Command) -> Row {
    Row::new([format!("New name: {}_", tail(typed, FIELD_WIDTH))])
        .does(tidy_name(typed).map_or(Command::say("Type a name first."), choose))
        .help("Type a name, and press Enter.")
}

/// A child who types "ben" means Ben.
pub(super) fn choose_typed(typed: String, context: &Context<'_>) -> Command {
    let names = context.records.players(context.preferences).into_iter().map(str::to_owned);
    Command::ChoosePlayer(find_name(&typed, names).unwrap_or(typed))
}

pub(super) fn players(typed: &str, context: &Context<'_>) -> Page {
    let mut games: HashMap<&str, Vec<&PastGame>> = HashMap::new();
    for game in context
        .records
        .history
        .games
        .iter()
        .filter(|it| it.summary.conditions.counts_for().can_be_best())
    {
        games.entry(&game.summary.player).or_default().push(game);
    }
    let names = context.records.players(context.preferences).into_iter();
    let known = names.map(|name| row(name, games.remove(name).unwrap_or_default(), context));
    let name = fit(context.preferences.player(), WIDEST_NAME);
    let changes = [
        Row::new([format!("Rename {name}...")])
            .does(Command::Open(PageId::Rename))
            .help("Their games, scores and options go with the name."),
        Row::new([format!("Remove {name}...")])
            .does(Command::Open(PageId::Remove))
            .help("It asks first."),
    ];
    let rows = [name_field(typed, |name| choose_typed(name, context))]
        .into_iter()
        .chain(known)
        .chain(changes);
    let figures = ["Games", "Best", "Lately"].map(|heading| (heading, Align::Right));
    Page {
        columns: [&[("Player", Align::Left)], &figures[..]].concat(),
        typing: Typing::Name,
        ..Page::new("Players", rows.collect())
            .with_text(&["Choose a player, or just type a new name.", ""])
    }
}

/// The figures are of the way in which the player has last played.
fn row(name: &str, mut games: Vec<&PastGame>, context: &Context<'_>) -> Row {
    let row = match games.first().copied().map(|game| &game.summary.conditions) {
        None => Row::new([name, "0", "-", "-"])
            .help("Each player has their own options, keys, saves and bests."),
        Some(latest) => {
            games.retain(|game| game.summary.conditions.is_like(latest));
            let Progress { best, recent_score, recent_skill } = Progress::over(&games);
            let figures = [games.len() as u64, best, recent_score].map(|it| it.to_string());
            let note = latest.rules_and_speed().join(", ");
            let words = if note.is_empty() { "the usual game".to_owned() } else { note.clone() };

            Row::new([name.to_owned()].into_iter().chain(figures).chain([note])).help(format!(
                "Last played: {words}. Lately {recent_skill} {}.",
                context.listing.skill.after(recent_skill)
            ))
        }
    };
    row.does(Command::ChoosePlayer(name.to_owned())).marked_if(name == context.preferences.player())
}

pub(super) fn rename(typed: &str, context: &Context<'_>) -> Page {
    let choose = |name: String| {
        if name == context.preferences.player() {
            Command::Back
        } else {
            Command::Rename(Fate::Renamed(name)).after_back()
        }
    };

    let title = format!("Rename {}", context.preferences.player());
    let text = ["", "Their games, scores and options go with the name.", ""];
    Page {
        typing: Typing::Name,
        ..Page::of_buttons(title, vec![name_field(typed, choose)]).with_text(&text)
    }
}

pub(super) fn join(other: &str, context: &Context<'_>) -> Page {
    let rows = vec![
        Row::item('n', "No, keep them apart", Command::Back),
        Row::item(
            'y',
            "Yes, make them one player",
            Command::Rename(Fate::Joined(other.to_owned())).after_back(),
        ),
    ];
    let [old, new] = [context.preferences.player(), other].map(|name| fit(name, WIDEST_NAME));
    let text = [
        "",
        &format!("There is a player {new} already."),
        &format!("All of {old}'s games would"),
        "become theirs, for good. Only one set of options",
        "and keys is kept.",
        "",
    ];
    Page::of_buttons("Join two players?", rows).with_text(&text)
}

pub(super) fn remove(context: &Context<'_>) -> Page {
    let name = context.preferences.player();
    let records = context.records;
    let rows = vec![
        Row::item('n', "No, keep this player", Command::Back),
        Row::item('y', "Yes, remove this player", Command::Rename(Fate::Removed).after_back()),
    ];
    let past = count_of(records.history.of(name).count(), "past game");
    let saved =
        count_of(records.saves.iter().filter(|it| it.summary.player == name).count(), "saved game");
    let text = [
        "",
        "Their options, keys, scores and games go,",
        "in xchomp and in tt-x alike.",
        &format!("Here they have {past} and {saved}."),
        "",
        "The replay files are not deleted. They move to",
        "the folder \"removed\", among the games' data.",
        "",
    ];
    Page::of_buttons(format!("Remove {name}?"), rows).with_text(&text)
}
