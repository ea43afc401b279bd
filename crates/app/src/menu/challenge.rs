//! The page of the daily challenge.

use super::command::Command;
use super::context::Context;
use super::page::{Align, Form, KeyHint, Page, Row};
use super::past_games::of_replay;
use crate::base::dates::Day;
use crate::base::text::{count_of, fit};
use crate::input::Move;
use crate::records::{CountsFor, SaveSummary, Tries};
use crate::store::requests::Use;

const NO_TRY_YET: &str = "You have not finished a try today.";
const WIDEST_NAME: usize = 14;

pub(super) fn challenge(context: &Context<'_>) -> Page {
    let today = (context.today)();
    let player = context.preferences.player();
    let tries = context.records.history.tries();
    let todays = || tries.iter().filter(|it| it.day == today);
    let own = todays().find(|it| it.count.is_some() && it.best.summary.player == player);
    let with = |tries: Option<&Tries<'_>>, purpose: Use, if_none: &str| {
        tries.map_or(Command::say(if_none), |it| Command::Use(it.best.file.clone(), purpose))
    };
    // The rows that play have no game of their own, so these keys take the day's best.
    let playing = |row: Row| {
        row.on(
            Move::Letter('v'),
            with(todays().next(), Use::Race, "Nobody has finished a try today."),
        )
        .on(Move::Letter('r'), with(own, Use::Review, NO_TRY_YET))
        .on(Move::Letter('s'), with(own, Use::Send, NO_TRY_YET))
        .on(Move::Letter('e'), with(own, Use::Export, NO_TRY_YET))
        .on(Move::Copy, with(own, Use::Copy, NO_TRY_YET))
    };
    let is_saved_try = |save: &&SaveSummary| {
        save.summary.conditions.counts_for() == CountsFor::Try(today)
            && save.rival.is_none()
            && save.summary.player == player
    };
    let resume = context.records.saves.iter().find(is_saved_try).map(|save| {
        let points = count_of(save.summary.stats.score as usize, "point");
        Row::new([format!("Go on with your saved try, at {points}")])
            .does(Command::Resume(Box::new(save.clone())))
            .help("It counts when it ends.")
    });
    let play = Row::new([format!("Play the challenge of {today}")])
        .does(Command::Challenge(today))
        .help("Try as often as you like. Your best try counts.");
    let rows =
        resume.into_iter().chain([play]).map(playing).chain(tries.iter().map(|it| row(it, today)));
    let mut page =
        Page { text: about(context, today), ..Page::new("Today's challenge", rows.collect()) };
    if tries.is_empty() {
        page.form = Form::Buttons;
    } else {
        page.columns = vec![
            ("Day", Align::Left),
            ("Player", Align::Left),
            ("Best", Align::Right),
            ("Tries", Align::Right),
        ];
        page.hints.splice(
            1..,
            [
                KeyHint::new(Move::Letter('r'), "reviews"),
                KeyHint::new(Move::Letter('v'), "races"),
                KeyHint::new(Move::Letter('s'), "sends"),
                KeyHint::new(Move::Back, "back"),
            ],
        );
    }
    page
}

/// What today's game is, and how many days in a row the player has come for one.
fn about(context: &Context<'_>, today: Day) -> Vec<String> {
    let conditions = &context.todays_challenge;
    let mut text = vec![match &conditions.variant.differences[..] {
        [] => "Everyone gets the same game, with the usual rules.".to_owned(),
        rules => format!("Everyone gets the same game: {}.", rules.join(", ")),
    }];
    for speed in conditions.how_played() {
        text.push(format!("You play it at {speed}, and your tries say so."));
    }
    let days_played = context.records.history.days_played(context.preferences.player());
    let run = days_played.run_up_to(today);
    if days_played.includes(today) {
        text.push(format!("Days in a row: {run}."));
    } else if run > 1 {
        text.push(format!("A try today makes it {run} days in a row."));
    }
    text.push(String::new());
    text
}

fn row(&Tries { day, best, count }: &Tries<'_>, today: Day) -> Row {
    let when = if day == today { "today".to_owned() } else { day.to_string() };
    let (name, count) = match count {
        Some(count) => (best.summary.player.clone(), count.to_string()),
        None => (format!("{} (friend)", fit(&best.summary.player, WIDEST_NAME)), "-".to_owned()),
    };
    let note = best.summary.conditions.rules_and_speed().join(", ");
    of_replay(
        Row::new([when, name, best.summary.stats.score.to_string(), count, note]),
        Ok(&best.file),
    )
    .on(Move::Letter('p'), Command::Challenge(day))
    .help("Enter watches this best try, and p plays the challenge of its day.")
}
