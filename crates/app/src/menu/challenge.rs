//! The page of the daily challenge.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::command::Command;
use super::context::Context;
use super::page::{Align, Hint, Page, Row};
use super::past_games::of_replay;
use crate::base::dates::Day;
use crate::base::text::fit;
use crate::input::Move;
use crate::records::{History, PastGame, SaveSummary};
use crate::store::requests::Use;

const WIDEST_NAME: usize = 14;

/// What one player made of one day.
struct Tries<'a> {
    day: Day,
    best: &'a PastGame,
    /// `None` for a friend, of whom only what they sent is known.
    count: Option<usize>,
}

pub(super) fn challenge(context: &Context<'_>) -> Page {
    let (today, player) = ((context.today)(), context.preferences.player());
    let tries = tries(&context.records.history);
    let todays = || tries.iter().filter(|it| it.day == today);
    let own = todays().find(|it| it.count.is_some() && it.best.facts.player == player);
    let with = |tries: Option<&Tries<'_>>, purpose: Use, if_none: &str| {
        tries.map_or(Command::say(if_none), |it| Command::Use(it.best.file.clone(), purpose))
    };
    // The rows that play have no game of their own, so these keys take the day's best.
    let playing = |row: Row| {
        row.on(
            Move::Letter('v'),
            with(todays().next(), Use::Race, "Nobody has finished a try today."),
        )
        .on(Move::Letter('e'), with(own, Use::Export, "You have not finished a try today."))
        .on(Move::Copy, with(own, Use::Copy, "You have not finished a try today."))
    };
    let is_saved_try = |save: &&SaveSummary| {
        save.facts.terms.challenge() == Some(today)
            && save.rival.is_none()
            && save.facts.player == player
    };
    let resume = context.records.saves.iter().find(is_saved_try).map(|save| {
        Row::new([format!("Go on with your saved try, at {} points", save.facts.stats.score)])
            .does(Command::Resume(Box::new(save.clone())))
            .help("It counts when it ends.")
    });
    let play = Row::new([format!("Play the challenge of {today}")])
        .does(Command::Challenge(today))
        .help("Try as often as you like. Your best counts, here and not among the scores.");
    let rows =
        resume.into_iter().chain([play]).map(playing).chain(tries.iter().map(|it| row(it, today)));
    let text = ["Everyone gets the same game, with the usual rules.", ""];
    let mut page = Page::new("Today's challenge", rows.collect()).with_text(&text);
    if !tries.is_empty() {
        page.columns = vec![
            ("Day", Align::Left),
            ("Player", Align::Left),
            ("Best", Align::Right),
            ("Tries", Align::Right),
        ];
        page.hints.splice(
            1..,
            [
                Hint::new(Move::Letter('v'), "races"),
                Hint::new(Move::Letter('e'), "exports"),
                Hint::new(Move::Back, "goes back"),
            ],
        );
    }
    page
}

fn row(&Tries { day, best, count }: &Tries<'_>, today: Day) -> Row {
    let when = if day == today { "today".to_owned() } else { day.to_string() };
    let (name, count) = match count {
        Some(count) => (best.facts.player.clone(), count.to_string()),
        None => (format!("{} (friend)", fit(&best.facts.player, WIDEST_NAME)), "-".to_owned()),
    };
    of_replay(Row::new([when, name, best.facts.stats.score.to_string(), count]), Ok(&best.file))
        .on(Move::Letter('p'), Command::Challenge(day))
        .help("Enter watches this best try, and p plays the challenge of its day.")
}

/// The latest day first, and in each the best player.
fn tries(history: &History) -> Vec<Tries<'_>> {
    let mut all: BTreeMap<(Day, &str, bool), Tries<'_>> = BTreeMap::new();
    for (games, is_own) in [(&history.games, true), (&history.friends, false)] {
        for game in games {
            let Some(day) = game.facts.terms.challenge() else { continue };
            let first = Tries { day, best: game, count: is_own.then_some(0) };
            let tries = all.entry((day, &game.facts.player, is_own)).or_insert(first);
            tries.count = tries.count.map(|count| count + 1);
            if game.facts.stats.rank_key() < tries.best.facts.stats.rank_key() {
                tries.best = game;
            }
        }
    }
    let mut all = Vec::from_iter(all.into_values());
    all.sort_by_key(|tries| (Reverse(tries.day), tries.best.facts.stats.rank_key()));
    all
}
