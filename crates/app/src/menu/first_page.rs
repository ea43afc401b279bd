//! The menu itself, and the pages that only tell: how to play, and what has gone wrong.

use super::command::{Command, PageId};
use super::context::{Backdrop, Context};
use super::page::{Illustration, KeyHint, Page, Row};
use crate::base::text::{fit, lines};
use crate::input::{Action, Move, When};

const LONGEST_NAME: usize = 24;
const MOST_CAUSE_LINES: usize = 6;

pub(super) fn menu(context: &Context<'_>) -> Page {
    let (first, help) = match context.backdrop {
        Backdrop::Watching => ("Continue", "Go on watching the replay."),
        Backdrop::InGame => ("Continue", "Go on with the game."),
        Backdrop::SaveOnOffer => ("Continue", "Go back to your saved game."),
        Backdrop::BetweenGames => ("Play", "Begin the race or the challenge."),
    };
    let open = |letter: char, page: PageId, label: &str, help: &str| {
        Row::item(letter, label, Command::Open(page)).help(help)
    };
    let player = format!("Player: {}", fit(context.preferences.player(), LONGEST_NAME));
    let mut rows = vec![
        Row { key: Some(Move::Choose), ..Row::new([first]).does(Command::Continue).help(help) },
        Row::item('n', "New game", Command::NewGame)
            .help("Begin at once. An unfinished game stays saved."),
        open('d', PageId::Challenge, "Today's challenge", "One game a day, the same for everyone."),
        open('l', PageId::Saves, "Load a saved game", "Everyone's unfinished games."),
        open('p', PageId::Players, &player, "Choose who is playing, or type a new name."),
        open('o', PageId::Options, "Options", "The look, the sound, the speed and the rules."),
        open('k', PageId::Keys, "Keys", "Give an action another key."),
        open('s', PageId::Scores, "Scores", "The best games."),
        open(
            'g',
            PageId::History,
            "Past games",
            "How you are getting on, and all your games to watch again.",
        ),
        open('h', PageId::Lesson(0), "How to play", "The rules, the points and a game to watch."),
        open(
            'v',
            PageId::Friends,
            "Watch a friend's replay",
            "From a message or a file. You can then race it.",
        ),
    ];
    match context.backdrop {
        Backdrop::Watching => {
            let leave = Row::item('x', "Leave the replay", Command::StopWatching)
                .help("Back to where you were before it.");
            let take_over = Row::item('t', "Take over here", Command::TakeOver)
                .help("Play on from this moment, as practice.");
            rows.splice(1..1, [leave, take_over]);
        }
        Backdrop::InGame => {
            rows.insert(
                2,
                Row::item('r', "Restart", Command::Restart)
                    .help("End this game, and begin another like it."),
            );
        }
        // It would be the same as a new game.
        Backdrop::BetweenGames if !context.has_special_seed => drop(rows.remove(0)),
        Backdrop::BetweenGames | Backdrop::SaveOnOffer => {}
    }
    if !context.notices.is_empty() {
        rows.push(open('m', PageId::Messages, "Messages", "All that you have been told, in full."));
    }
    rows.push(Row::item('q', "Quit", Command::Quit).help("An unfinished game is saved."));
    let hints =
        vec![KeyHint::new(Move::Choose, "chooses"), KeyHint::new(Move::Back, "closes the menu")];
    Page { hints, ..Page::new("Menu", rows) }
}

pub(super) fn lesson(number: usize, Context { lessons, preferences, .. }: &Context<'_>) -> Page {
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
    let mut page = Page::new("Not saved", rows).with_text(&[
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
