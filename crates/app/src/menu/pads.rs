//! The pads that have been taught, and the page that teaches one.

use super::command::{Command, PageId, Teaching};
use super::context::Context;
use super::page::{KeyHint, Page, Row};
use crate::input::{Control, Direction, Move, PadId, PadMap, Part};
use crate::settings::{Change, common};

/// This is the advice for a pad whose buttons are only a guess.
pub(crate) const WAY_TO_TEACH: &str =
    "wrong buttons on the pad? Hold any two for 2 seconds to teach it";

pub(super) fn pads(Context { preferences, .. }: &Context<'_>) -> Page {
    let begin = if preferences.is_on(&common::PADS) {
        Command::Open(PageId::TeachPad(Teaching::default()))
    } else {
        Command::say("Turn game pads on in Options first.")
    };
    let teach = Row::new(["Teach a pad"])
        .does(begin)
        .help("It is remembered for both games and all players.");
    let forget = |&pad: &PadId| {
        Row::new([format!("Forget the pad {pad}")])
            .does(Command::Change(Change::Pad(pad, None)))
            .help("Its buttons are guessed again.")
    };
    let rows = [teach].into_iter().chain(preferences.taught_pads().keys().map(forget));
    Page::new("Pads", rows.collect()).with_text(&[
        "A pad with the wrong buttons can be taught: here,",
        "or at any time by holding any two of them down.",
        "",
    ])
}

pub(super) fn teach(teaching: &Teaching) -> Page {
    let line = |(index, (control, _)): (usize, (Control, &str))| {
        let (mark, answer) = match teaching.answers.get(index) {
            Some(Some(part)) => (' ', part.to_string()),
            Some(None) => (' ', "skipped".to_owned()),
            None if index == teaching.answers.len() => ('>', "PRESS IT NOW".to_owned()),
            None => (' ', String::new()),
        };
        format!("{mark} {:<32}{answer}", label(control))
    };
    let list = Vec::from_iter(Control::TAUGHT.into_iter().enumerate().map(line));
    let mut text = vec!["Press each of these on the pad, and let it go.", ""];
    text.extend(list.iter().map(String::as_str));
    text.extend(["", "To leave, hold any two buttons for 2 seconds."]);
    let mut page = Page::new("Teach a pad", Vec::new());
    page.hints = vec![KeyHint::new(Move::Back, "changes nothing")];
    // The first answer says which pad this is, and is its way to skip the others.
    if let Some(pad) = teaching.pad {
        text.extend(["To skip one, press the bottom button again.", ""]);
        page.rows.push(Row::new(["Skip this one"]).does(answer(teaching, pad, None)));
        page.hints.insert(0, KeyHint::new(Move::Choose, "skips"));
    }
    page.with_text(&text)
}

fn label(control: Control) -> &'static str {
    match control {
        Control::South => "Bottom button, to choose",
        Control::East => "Right button, to go back",
        Control::North => "Top button, for a good move",
        Control::Select => "Select, to rewind",
        Control::Start => "Start, for the menu",
        Control::DPad(way) | Control::Stick(way) => match way {
            Direction::Left => "D-pad left",
            Direction::Right => "D-pad right",
            Direction::Up => "D-pad up",
            Direction::Down => "D-pad down",
        },
    }
}

/// What a part that was pressed and let go comes to.
pub(crate) fn touch(teaching: &Teaching, pad: PadId, part: Part) -> Command {
    if teaching.pad.is_some_and(|taught| taught != pad) {
        return Command::say("That is another pad.");
    }
    match teaching.answers.iter().position(|&answer| answer == Some(part)) {
        None => answer(teaching, pad, Some(part)),
        Some(0) => answer(teaching, pad, None),
        Some(_) => Command::say("That one has a job already."),
    }
}

fn answer(teaching: &Teaching, pad: PadId, part: Option<Part>) -> Command {
    let answers = [&teaching.answers[..], &[part]].concat();
    let next = if answers.len() < Control::TAUGHT.len() {
        Command::Open(PageId::TeachPad(Teaching { pad: Some(pad), answers }))
    } else {
        let pairs = answers.into_iter().zip(Control::TAUGHT);
        let map = pairs.filter_map(|(part, (control, _))| Some((part?, control)));
        Command::Change(Change::Pad(pad, Some(PadMap(map.collect()))))
    };
    next.after_back()
}
