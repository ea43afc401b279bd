//! The pages that only tell: how to play, and what has gone wrong.

use super::command::{Command, PageId};
use super::context::Context;
use super::page::{Illustration, KeyHint, Page, Row};
use crate::base::text::lines;
use crate::input::{Action, Move, When};

const MOST_CAUSE_LINES: usize = 6;

pub(super) fn lesson(number: usize, Context { guide, preferences, .. }: &Context<'_>) -> Page {
    let lessons = guide.lessons;
    let lesson = &lessons[number];
    let next = (number + 1) % lessons.len();
    let rows = vec![
        Row::item('n', lessons[next].title, Command::Open(PageId::Lesson(next)).after_back()),
        Row::item('w', "Watch a short game", Command::WatchDemo),
    ];
    let key = |action: Action| preferences.keys().label(action, When::Paused);
    let text = lesson.text.replace("{steer}", &preferences.keys().steering());
    let text = text.replace("{rewind}", &key(Action::Rewind)).replace("{hint}", &key(Action::Hint));
    Page {
        text: text.lines().chain([""]).map(str::to_owned).collect(),
        illustration: Some(Illustration::Lesson(number)),
        ..Page::new(lesson.title, rows)
    }
}

pub(super) fn unsaved(context: &Context<'_>) -> Page {
    let rows = vec![
        Row::item('t', "Try again", Command::Quit).help("Make room first. If it works, it quits."),
        Row::item('s', "Stay", Command::Back).help("Saving is tried again as you play."),
        Row::item('l', "Leave without saving", Command::QuitUnsaved)
            .help("What has not been saved is lost."),
    ];
    let mut page = Page::of_buttons("Not saved", rows).with_text(&[
        "",
        "Something could not be written to the disk:",
        "",
    ]);
    let cause =
        context.disk.problem().into_iter().flat_map(|it| lines(&it.brief(), Page::TEXT_WIDTH));
    page.text.extend(cause.take(MOST_CAUSE_LINES).chain([String::new()]));
    page
}

pub(super) fn messages(context: &Context<'_>) -> Page {
    // The cursor's bar and the gaps beside a row take some of the width.
    let paragraph = |text: &String| lines(text, Page::TEXT_WIDTH - 4);
    let paragraphs: Vec<Vec<String>> = context.notices.iter().rev().map(paragraph).collect();
    let rows =
        paragraphs.join(&String::new()).into_iter().map(|it| Row::new([it]).does(Command::Back));
    Page {
        hints: vec![KeyHint::new(Move::Back, "goes back")],
        ..Page::new("Messages", rows.collect())
    }
}
