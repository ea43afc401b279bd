//! The page of saved games.

use super::command::{Command, PageId};
use super::context::Context;
use super::page::{Align, KeyHint, Page, Row};

use crate::base::dates::local_day_and_time;
use crate::base::text::{fit, list_as_sentence};
use crate::input::Move;
use crate::records::{CountsFor, GameSummary, Holder, SaveSummary};

const TITLE: &str = "Saved games";

pub(super) fn saves(context: &Context<'_>) -> Page {
    let rows = Vec::from_iter(context.records.saves.iter().map(|save| row(save, context)));
    if rows.is_empty() {
        return Page::saying_only(
            TITLE,
            &["There is no saved game.", "A game is saved whenever you pause or quit."],
        );
    }
    let figures = context.listing.brief_headings().map(|heading| (heading, Align::Right));
    Page {
        columns: [("Player", Align::Left)]
            .into_iter()
            .chain(figures)
            .chain([("Saved", Align::Left)])
            .collect(),
        hints: vec![
            KeyHint::new(Move::Choose, "resumes"),
            KeyHint::new(Move::Letter('x'), "gives up"),
            KeyHint::new(Move::Back, "goes back"),
        ],
        ..Page::new(TITLE, rows)
    }
}

fn row(save: &SaveSummary, context: &Context<'_>) -> Row {
    let GameSummary { player, conditions, stats, .. } = &save.summary;
    let is_open_here = context.open_game.map(Holder::ThisCopy) == Some(save.holder);
    let is_elsewhere = save.holder == Holder::AnotherCopy;
    let kind = match (&save.rival, conditions.counts_for()) {
        (Some(rival), _) => Some(format!("A race against {}.", fit(rival, 20))),
        (None, CountsFor::Try(day)) => Some(format!("The challenge of {day}.")),
        (None, CountsFor::PersonalBest(_) | CountsFor::Nothing(_)) => Some("Practice.".to_owned()),
        (None, CountsFor::Table) => None,
    };
    let notes = [
        kind,
        list_as_sentence(&conditions.labels()),
        is_open_here.then(|| "You have it open.".to_owned()),
    ];

    let date =
        if is_elsewhere { "open elsewhere".to_owned() } else { local_day_and_time(save.date) };
    let give_up = Command::Open(PageId::GiveUp(Box::new(save.clone())));
    Row::new([player.clone()].into_iter().chain(context.listing.brief(*stats)).chain([date]))
        .does(Command::Resume(Box::new(save.clone())))
        .on(Move::Letter('x'), give_up.clone())
        .on(Move::Erase, give_up)
        .help(Vec::from_iter(notes.into_iter().flatten()).join(" "))
        .marked_if(is_open_here)
}

pub(super) fn give_up(save: &SaveSummary) -> Page {
    let rows = vec![
        Row::item('n', "No, keep it", Command::Back).help("It stays saved."),
        Row::item('y', "Yes, end it", Command::GiveUp(Box::new(save.clone())).after_back())
            .help("Its score counts, and it joins the past games."),
    ];
    let whose = fit(&save.summary.player, Page::TEXT_WIDTH / 2);
    let score = save.summary.stats.score;
    Page::of_buttons("Give this game up?", rows).with_text(&[
        "",
        &format!("Player: {whose}. Score: {score}."),
        "",
    ])
}
