//! The pages of games that have ended: the scores, a player's past games, and friends' replays.

use super::command::Command;
use super::context::Context;
use super::page::{Align, Illustration, KeyHint, Page, Row, Trend, TrendGame};
use crate::base::dates::{local_day, local_day_and_time};
use crate::base::text::{count_of, fit, lines, list_as_sentence};
use crate::input::{Action, Device, Move, Stroke, When};
use crate::records::{
    Accuracy, Conditions, CountsFor, Entry, GameSummary, History, Listing, PastGame, RaceResult,
    Reason, ReplayFile,
};
use crate::store::requests::{Download, Use};

/// How many of the latest games an average is taken over.
const RECENT: usize = 10;
const USES: [(Move, Use); 7] = [
    (Move::Choose, Use::Watch),
    (Move::Letter('r'), Use::Review),
    (Move::Review, Use::Review),
    (Move::Letter('v'), Use::Race),
    (Move::Letter('s'), Use::Send),
    (Move::Letter('e'), Use::Export),
    (Move::Copy, Use::Copy),
];

/// Gives a row the keys that watch, review, race and send a replay.
pub(super) fn of_replay(row: Row, file: Result<&ReplayFile, &str>) -> Row {
    let command =
        |purpose: Use| file.map_or_else(Command::say, |file| Command::Use(file.clone(), purpose));
    USES.into_iter().fold(row, |row, (step, purpose)| row.on(step, command(purpose)))
}

pub(super) fn scores(context: &Context<'_>) -> Page {
    let standings = &context.records.standings;
    let listing = context.listing;
    let row = |(index, entry): (usize, &Entry)| {
        let is_same = |game: &&PastGame| {
            (game.summary.conditions.seed, game.summary.stats) == (entry.seed, entry.stats)
        };
        let kept = context.records.history.of(&entry.name).find(is_same);
        let cells = [(index + 1).to_string(), entry.name.clone()].into_iter();
        let date = if entry.is_imported() { "-".to_owned() } else { local_day(entry.date) };
        let replay = if kept.is_some() { "is kept" } else { "is not kept" };
        let row = Row::new(cells.chain(listing.figures(entry.stats)).chain([date]))
            .help(format!("From the account {}. Its replay {replay}.", fit(&entry.account, 16)))
            .marked_if(standings.marked == Some(index));
        of_replay(row, kept.map(|game| &game.file).ok_or("The replay of this game is not kept."))
    };
    let title = ["Scores", (listing.table_name)(standings.table)].join(": ");
    let figures = listing.headings().map(|heading| (heading, Align::Right));
    let columns = [("#", Align::Right), ("Name", Align::Left)].into_iter().chain(figures);
    let page = Page {
        columns: columns.chain([("Date", Align::Left)]).collect(),
        ..Page::new(
            title.trim_end_matches([':', ' ']),
            standings.entries.iter().enumerate().map(row).collect(),
        )
    };
    let why_not = why_not_in_table(context);
    if page.rows.is_empty() && !why_not.is_empty() {
        let text = Vec::from_iter(why_not.iter().map(String::as_str));
        return with_hints(page, &text, context);
    }
    with_hints(Page { text: why_not, ..page }, &[Listing::EMPTY], context)
}

/// Lines that say why the latest game, or else the next, is not for the table. There may be none.
fn why_not_in_table(context: &Context<'_>) -> Vec<String> {
    let text = match context.conditions.counts_for() {
        CountsFor::Table => return Vec::new(),
        CountsFor::PersonalBest(why) => {
            format!("A game {why} is not entered here. Past games has your best.")
        }
        CountsFor::Try(_) => {
            "A try at a challenge is not entered here, but on the challenge's own page.".to_owned()
        }
        CountsFor::Nothing(why) => format!("A game {why} is not entered here."),
    };
    [lines(&text, Page::TEXT_WIDTH), vec![String::new()]].concat()
}

pub(super) fn history(context: &Context<'_>) -> Page {
    let preferences = context.preferences;
    let listing = context.listing;
    let games = Vec::from_iter(context.records.history.of(preferences.player()));
    let keys = preferences.keys().strokes(Action::Copy, When::Watching);
    let key = keys.first().filter(|_| preferences.device() == Device::Window);
    let copy = key.map(|key| format!("{key} copies its text.")).unwrap_or_default();
    let row = |game: &&PastGame| {
        let GameSummary { conditions, stats, .. } = &game.summary;
        let cells = [local_day_and_time(game.date)].into_iter().chain(listing.brief(*stats));
        let labels =
            list_as_sentence(&conditions.labels()).map(|text| text + " ").unwrap_or_default();
        let help = format!("{labels}Seed {}. {copy}", conditions.seed);
        let note = note(game, &context.records.history);
        of_replay(Row::new(cells.chain([note])).help(help), Ok(&game.file))
    };
    let figures = listing.brief_headings().map(|heading| (heading, Align::Right));
    let page = Page {
        illustration: Some(Illustration::Trends(trends(&games, listing))),
        columns: [("Date", Align::Left)].into_iter().chain(figures).collect(),
        ..Page::new("Past games", games.iter().map(row).collect())
    };
    with_hints(page, &["No game of yours has ended yet."], context)
}

/// A game is compared only with those that count for the same, and have its rules and speed.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    Games,
    Challenges,
    Retries,
    Helped,
}

impl Group {
    fn of(conditions: &Conditions) -> Self {
        match conditions.counts_for() {
            CountsFor::Table | CountsFor::PersonalBest(_) => Self::Games,
            CountsFor::Try(_) => Self::Challenges,
            CountsFor::Nothing(Reason::KnownSeed) => Self::Retries,
            CountsFor::Nothing(_) => Self::Helped,
        }
    }
}

fn note(game: &PastGame, history: &History) -> String {
    let GameSummary { player, conditions, stats, .. } = &game.summary;
    if let Some(rival) = &game.rival {
        let is_against_own_game = history.is_own(rival, player);
        return RaceResult { score: stats.score, rival, is_against_own_game }.note();
    }
    match Group::of(conditions) {
        Group::Games => conditions.rules_and_speed().join(", "),
        Group::Challenges => {
            [vec!["challenge".to_owned()], conditions.rules_and_speed()].concat().join(", ")
        }
        Group::Retries => "retry".to_owned(),
        Group::Helped => conditions.how_played().join(", "),
    }
}

/// A player's figures over some games, which are given newest first.
pub(super) struct Progress {
    pub(super) best: u64,
    pub(super) recent_score: u64,
    pub(super) recent_skill: u64,
}

impl Progress {
    pub(super) fn over(games: &[&PastGame]) -> Self {
        let recent = &games[..games.len().min(RECENT)];
        let average = |figure: fn(&GameSummary) -> u64| {
            recent.iter().map(|it| figure(&it.summary)).sum::<u64>() / recent.len().max(1) as u64
        };
        Self {
            best: games.iter().map(|game| game.summary.stats.score).max().unwrap_or(0),
            recent_score: average(|summary| summary.stats.score),
            recent_skill: average(|summary| summary.skill.into()),
        }
    }
}

fn trends(games: &[&PastGame], listing: &Listing) -> Vec<Trend> {
    let conditions_of = |row: usize| &games[row].summary.conditions;
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for row in 0..games.len() {
        let conditions = conditions_of(row);
        let is_its_group = |rows: &&mut Vec<usize>| {
            let first = conditions_of(rows[0]);
            Group::of(first) == Group::of(conditions) && first.is_like(conditions)
        };
        match groups.iter_mut().find(is_its_group) {
            Some(rows) => rows.push(row),
            None => groups.push(vec![row]),
        }
    }
    let trend = |rows: Vec<usize>| {
        let conditions = conditions_of(rows[0]);
        let Progress { best, recent_score, recent_skill } =
            Progress::over(&Vec::from_iter(rows.iter().map(|&row| games[row])));
        let what = match Group::of(conditions) {
            Group::Games => count_of(rows.len(), "game"),
            Group::Challenges => count_of(rows.len(), "challenge"),
            Group::Retries => format!("Races and retries ({})", rows.len()),
            Group::Helped => format!("{} with help", count_of(rows.len(), "game")),
        };
        let heading = [what, conditions.rules_and_speed().join(", ")].join(": ");
        let unit = listing.skill.after(recent_skill);
        let figures = format!("Best {best}. Lately {recent_score}, and {recent_skill} {unit}.");
        Trend {
            text: [heading.trim_end_matches([':', ' ']).to_owned(), figures],
            games: rows.into_iter().map(|row| trend_game(row, games[row])).collect(),
        }
    };
    groups.into_iter().map(trend).collect()
}

fn trend_game(row: usize, game: &PastGame) -> TrendGame {
    let accuracy = match game.accuracy {
        Accuracy::Percent(percent) => Some(percent),
        Accuracy::NotMeasured | Accuracy::None => None,
    };
    TrendGame { row, score: game.summary.stats.score, accuracy }
}

fn with_hints(mut page: Page, if_empty: &[&str], context: &Context<'_>) -> Page {
    page.hints = vec![
        KeyHint::new(Move::Choose, "watches"),
        KeyHint::new(Move::Letter('r'), "reviews"),
        KeyHint::new(Move::Letter('v'), "races"),
        KeyHint::new(Move::Letter('s'), "sends"),
        KeyHint::new(Move::Back, "back"),
    ];
    if page.rows.is_empty() {
        page = Page::saying_only(&page.title, if_empty);
    }
    // The page's own letters come first, so the key that quits is named only if it is another.
    let is_free =
        |key: &Stroke| key.character().is_none_or(|letter| !page.takes(Move::Letter(letter)));
    let quit_keys = context.preferences.keys().strokes(Action::Quit, When::Between);
    if let Some(key) = quit_keys.into_iter().find(is_free) {
        page.hints.push(KeyHint { keys: key.to_string(), ..KeyHint::new(Move::Quit, "quits") });
    }
    page
}

pub(super) fn friends(context: &Context<'_>) -> Page {
    let folder = context.records.downloads.as_ref();
    let path = folder.map_or("your downloads folder", |it| &it.path);
    let paste = match context.preferences.device() {
        Device::Window => Command::Paste,
        Device::Terminal => Command::say("Paste it now, as you would any text."),
    };
    let message =
        Row::item('v', "From the clipboard", paste).help("Copy its text from their message first.");
    let row = |Download { file, name, date }: &Download| {
        Row::new([name.clone(), local_day_and_time(*date)])
            .does(Command::Use(file.clone(), Use::Watch))
            .on(Move::Letter('r'), Command::Use(file.clone(), Use::Review))
            .on(Move::Review, Command::Use(file.clone(), Use::Review))
            .help(format!("From {path}. Enter watches it, and r reviews it."))
    };
    let files = folder.into_iter().flat_map(|it| &it.files).map(row);
    let text = format!("Replays that you save in {path} are listed here.");
    Page {
        text: lines(&text, Page::TEXT_WIDTH).into_iter().chain([String::new()]).collect(),
        ..Page::new("A friend's replay", [message].into_iter().chain(files).collect())
    }
}
