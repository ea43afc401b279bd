//! The pages of games that have ended: the scores, a player's past games, and friends' replays.

use std::cmp::Ordering;

use xclassics_rules::Origin;

use super::command::Command;
use super::context::Context;
use super::page::{Align, Figure, Hint, Page, Row, Trend};
use crate::base::dates::{local_day, local_day_and_time};
use crate::base::text::{count_of, fit, lines, sentence};
use crate::input::{Action, Device, Move, Stroke, When};
use crate::records::{Entry, Facts, Listing, PastGame, ReplayFile, Terms, Way};
use crate::store::requests::{Download, Use};

/// How many of the latest games an average is taken over.
const RECENT: usize = 10;
const USES: [(Move, Use); 4] = [
    (Move::Choose, Use::Watch),
    (Move::Letter('v'), Use::Race),
    (Move::Letter('e'), Use::Export),
    (Move::Copy, Use::Copy),
];

/// Gives a row the keys that watch, race and send a replay.
pub(super) fn of_replay(row: Row, file: Result<&ReplayFile, &str>) -> Row {
    let command =
        |purpose: Use| file.map_or_else(Command::say, |file| Command::Use(file.clone(), purpose));
    USES.into_iter().fold(row, |row, (step, purpose)| row.on(step, command(purpose)))
}

pub(super) fn scores(context: &Context<'_>) -> Page {
    let (standings, listing) = (&context.records.standings, context.listing);
    let row = |(index, entry): (usize, &Entry)| {
        let is_same = |game: &&PastGame| {
            (game.facts.terms.seed, game.facts.stats) == (entry.seed, entry.stats)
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
    with_hints(page, Listing::EMPTY, context)
}

pub(super) fn history(context: &Context<'_>) -> Page {
    let (preferences, listing) = (context.preferences, context.listing);
    let games = Vec::from_iter(context.records.history.of(preferences.player()));
    let keys = preferences.keys().strokes(Action::Copy, When::Watching);
    let key = keys.first().filter(|_| preferences.device() == Device::Window);
    let copy = key.map(|key| format!("{key} copies its text.")).unwrap_or_default();
    let row = |game: &&PastGame| {
        let Facts { terms, stats, .. } = game.facts;
        let cells = [local_day_and_time(game.date)].into_iter().chain(listing.brief(stats));
        let way = Some(way_in_words(terms.way, listing)).filter(|it| !it.is_empty());
        let help = format!(
            "{}Seed {}. {copy}",
            way.map(|it| sentence(&it) + ". ").unwrap_or_default(),
            terms.seed
        );
        of_replay(Row::new(cells.chain([note(game)])).help(help), Ok(&game.file))
    };
    let figures = listing.brief_headings().map(|heading| (heading, Align::Right));
    let page = Page {
        figure: Some(Figure::Trends(trends(&games, listing))),
        columns: [("Date", Align::Left)].into_iter().chain(figures).collect(),
        ..Page::new("Past games", games.iter().map(row).collect())
    };
    with_hints(page, "No game of yours has ended yet.", context)
}

/// Only games of one kind and one way of playing are compared.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Whole,
    Challenge,
    Retry,
    Takeover,
}

impl Kind {
    fn of(terms: Terms) -> Self {
        match terms.origin {
            _ if terms.is_whole_game() => Self::Whole,
            _ if terms.challenge().is_some() => Self::Challenge,
            Origin::Takeover => Self::Takeover,
            Origin::Fresh | Origin::ChosenSeed => Self::Retry,
        }
    }
}

fn note(PastGame { facts, race, .. }: &PastGame) -> String {
    match (race, Kind::of(facts.terms)) {
        (Some(race), _) => {
            let rival = if race.rival == facts.player { "yourself" } else { &race.rival };
            match facts.stats.score.cmp(&race.rival_score) {
                Ordering::Greater => format!("beat {rival}"),
                Ordering::Equal => format!("tied {rival}"),
                Ordering::Less => format!("lost to {rival}"),
            }
        }
        (_, Kind::Whole) => facts.terms.way.differences().join(", "),
        (_, Kind::Challenge) => "challenge".to_owned(),
        (_, Kind::Retry) if facts.terms.has_cheated => "cheat".to_owned(),
        (_, Kind::Retry) => "retry".to_owned(),
        (_, Kind::Takeover) => "rewound".to_owned(),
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
        let average = |figure: fn(&Facts) -> u64| {
            recent.iter().map(|it| figure(&it.facts)).sum::<u64>() / recent.len().max(1) as u64
        };
        Self {
            best: games.iter().map(|game| game.facts.stats.score).max().unwrap_or(0),
            recent_score: average(|facts| facts.stats.score),
            recent_skill: average(|facts| facts.skill.into()),
        }
    }
}

/// As in "Five squares, level 2". It is empty for a game's only table, played as usual.
pub(super) fn way_in_words(way: Way, listing: &Listing) -> String {
    let table = Some((listing.table_name)(way.table).to_lowercase()).filter(|it| !it.is_empty());
    Vec::from_iter(table.into_iter().chain(way.differences())).join(", ")
}

fn trends(games: &[&PastGame], listing: &Listing) -> Vec<Trend> {
    let mut groups: Vec<((Kind, Way), Vec<usize>)> = Vec::new();
    for (row, game) in games.iter().enumerate() {
        let group = (Kind::of(game.facts.terms), game.facts.terms.way);
        match groups.iter_mut().find(|(its, _)| *its == group) {
            Some((_, rows)) => rows.push(row),
            None => groups.push((group, vec![row])),
        }
    }
    let trend = |((kind, way), rows): ((Kind, Way), Vec<usize>)| {
        let Progress { best, recent_score, recent_skill } =
            Progress::over(&Vec::from_iter(rows.iter().map(|&row| games[row])));
        let what = match kind {
            Kind::Whole => count_of(rows.len(), "game"),
            Kind::Challenge => count_of(rows.len(), "challenge"),
            Kind::Retry => format!("Races and retries ({})", rows.len()),
            Kind::Takeover => count_of(rows.len(), "rewound game"),
        };
        let heading = [what, way_in_words(way, listing)].join(": ");
        let figures =
            format!("Best {best}. Lately {recent_score}, and {recent_skill} {}.", listing.skill);
        Trend {
            text: [heading.trim_end_matches([':', ' ']).to_owned(), figures],
            scores: rows.into_iter().map(|row| (row, games[row].facts.stats.score)).collect(),
        }
    };
    groups.into_iter().map(trend).collect()
}

fn with_hints(mut page: Page, if_empty: &str, context: &Context<'_>) -> Page {
    page.hints = vec![
        Hint::new(Move::Choose, "watches"),
        Hint::new(Move::Letter('v'), "races"),
        Hint::new(Move::Letter('e'), "exports"),
        Hint::new(Move::Back, "back"),
    ];
    if page.rows.is_empty() {
        page = Page::saying_only(&page.title, &[if_empty]);
    }
    let is_free = |key: &Stroke| key.character().is_none_or(|it| !page.takes(Move::Letter(it)));
    let quit =
        context.preferences.keys().strokes(Action::Quit, When::Between).into_iter().find(is_free);
    page.hints
        .extend(quit.map(|key| Hint { keys: key.to_string(), ..Hint::new(Move::Quit, "quits") }));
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
            .help(format!("From {path}."))
    };
    let files = folder.into_iter().flat_map(|it| &it.files).map(row);
    let text = format!("Replays that you save in {path} are listed here.");
    Page {
        text: lines(&text, Page::TEXT_WIDTH).into_iter().chain([String::new()]).collect(),
        ..Page::new("A friend's replay", [message].into_iter().chain(files).collect())
    }
}
