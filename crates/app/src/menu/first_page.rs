//! The menu's first page, and the groups of choices that it leads to.

use super::command::{Command, PageId};
use super::context::{Backdrop, Context};
use super::page::{KeyHint, Page, Row, Shortcut};
use crate::base::text::fit;
use crate::input::Move;
use crate::settings::Group;
use crate::store::requests::Use;

const LONGEST_NAME: usize = 20;

/// The likely choice comes first, and there are at most seven.
pub(super) fn menu(context: &Context<'_>) -> Page {
    let go_on = |label: &str, help: &str| Row {
        key: Some(Move::Choose),
        ..Row::new([label]).does(Command::Continue).help(help)
    };
    let mut rows = match context.backdrop {
        Backdrop::Watching => vec![
            go_on("Continue", "Go on watching the replay."),
            Row::link('u', "Race, review or send it", PageId::ThisReplay)
                .help("Or take it over, and play on from here."),
            leave_replay(),
            ways_link("Ways to play"),
        ],
        Backdrop::InGame => going_on(go_on("Continue", "Go on with the game."), context),
        Backdrop::SaveOnOffer => {
            going_on(go_on("Continue", "Go back to your saved game."), context)
        }
        Backdrop::BetweenGames if context.has_special_seed => {
            going_on(go_on("Play", "Begin the race or the challenge."), context)
        }
        Backdrop::BetweenGames => {
            vec![new_game(), challenge(), ways_link("More ways to play"), players_link(context)]
        }
    };
    rows.extend([
        Row::link('o', "Options", PageId::Options(Group::First))
            .help("The style, the speed, the sound, the rules and the keys."),
        Row::link('?', "Help", PageId::HelpMenu).help("How to play, and all the keys."),
        Row::item('q', "Quit", Command::Quit).help("An unfinished game is saved."),
    ]);
    let hints =
        vec![KeyHint::new(Move::Choose, "chooses"), KeyHint::new(Move::Back, "closes the menu")];
    Page { hints, shortcuts: shortcuts(context), ..Page::of_buttons("Menu", rows) }
}

/// The first rows where there is something to go on with, which takes the challenge's place.
fn going_on(first: Row, context: &Context<'_>) -> Vec<Row> {
    vec![first, new_game(), ways_link("Today's challenge and more"), players_link(context)]
}

/// The letter of each row in a group works on the first page too.
fn shortcuts(context: &Context<'_>) -> Vec<Shortcut> {
    let mut rows = [ways_to_play(context), players_and_scores(context), help_menu(context)]
        .into_iter()
        .flat_map(|page| page.rows)
        .collect::<Vec<Row>>();
    rows.push(Row::link('k', "Keys", PageId::Keys));
    if context.backdrop == Backdrop::Watching {
        rows.push(take_over());
    }
    rows.iter().filter_map(Shortcut::to).collect()
}

fn new_game() -> Row {
    Row::item('n', "New game", Command::NewGame)
        .help("Begin at once. An unfinished game stays saved.")
}

fn challenge() -> Row {
    Row::link('d', "Today's challenge", PageId::Challenge)
        .help("A new game each day, the same for everyone.")
}

fn ways_link(label: &str) -> Row {
    Row::link('w', label, PageId::WaysToPlay)
        .help("Other kinds of game, saved games, and a friend's game to race.")
}

fn players_link(context: &Context<'_>) -> Row {
    let name = fit(context.preferences.player(), LONGEST_NAME);
    Row::link('y', "Players and scores", PageId::PlayersAndScores)
        .help(format!("{name} is playing. Add a player, or see how you are getting on."))
}

fn leave_replay() -> Row {
    Row::item('x', "Leave the replay", Command::StopWatching)
        .help("Back to where you were before it.")
}

fn take_over() -> Row {
    Row::item('t', "Take over here", Command::TakeOver)
        .help("Play on from this moment, as practice.")
}

pub(super) fn ways_to_play(context: &Context<'_>) -> Page {
    let other_way = &context.guide.like_challenge;
    let mut rows = vec![
        challenge(),
        Row::item('a', other_way.title, Command::NewGameLikeChallenge).help(other_way.text),
        Row::link('l', "Load a saved game", PageId::Saves).help("Everyone's unfinished games."),
        Row::link('v', "Watch or race a friend", PageId::Friends)
            .help("From the line or the file that they sent."),
    ];
    match context.backdrop {
        Backdrop::InGame => rows.push(
            Row::item('r', "Restart", Command::Restart)
                .help("End this game, and begin another like it."),
        ),
        Backdrop::Watching => rows.push(new_game()),
        Backdrop::BetweenGames | Backdrop::SaveOnOffer => {}
    }
    Page::of_buttons("Ways to play", rows)
}

pub(super) fn players_and_scores(context: &Context<'_>) -> Page {
    let name = fit(context.preferences.player(), LONGEST_NAME);
    let rows = vec![
        Row::link('p', "Change or add a player", PageId::Players)
            .help("Each player has their own style, speed, saves and bests."),
        Row::link('g', "Past games", PageId::History)
            .help(format!("All of {name}'s games, to watch, review and send.")),
        Row::link('s', "Scores", PageId::Scores).help("Everyone's best games."),
    ];
    Page::of_buttons("Players and scores", rows)
}

pub(super) fn help_menu(context: &Context<'_>) -> Page {
    let mut rows = vec![
        Row::link('h', "How to play", PageId::Lesson(0))
            .help("The rules, the points and a game to watch."),
        Row::link('i', "All the keys", PageId::AllKeys).help("Options can change them."),
    ];
    if !context.notices.is_empty() {
        rows.push(
            Row::link('m', "Messages", PageId::Messages)
                .help("All that you have been told, in full."),
        );
    }
    Page::of_buttons("Help", rows)
}

pub(super) fn this_replay() -> Page {
    let with_it =
        |purpose: Use| Command::All(vec![Command::ClosePages, Command::UseWatched(purpose)]);
    let rows = vec![
        Row::item('v', "Race it", with_it(Use::Race))
            .help("Play the same game, with this one beside you."),
        Row::item('r', "Review it", with_it(Use::Review)).help("See where it was lost."),
        Row::item('s', "Send it", with_it(Use::Send))
            .help("As a line for a chat, a file or a GIF."),
        take_over(),
    ];
    Page::of_buttons("This replay", rows)
}
