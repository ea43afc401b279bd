//! The pages of games that have ended: the scores, and a player's past games.

use super::page::{Align, Figure, Hint, Item, Page, Row};
use crate::base::dates::{local_day, local_day_and_time};
use crate::base::text::fit;
use crate::model::contest::challenge_of_past;
use crate::model::history::PastGame;
use crate::model::input::{Device, Move};
use crate::model::keys::{Action, Stroke, When};
use crate::model::scores::{Entry, Listing};
use crate::shell::{Playable, Shell};

impl<G: Playable> Shell<G> {
    pub(super) fn scores_page(&self) -> Page {
        let standings = &self.records.standings;
        let row = |(index, entry): (usize, &Entry)| {
            let is_same = |game: &&PastGame| {
                (game.seed, game.stats, &game.player) == (entry.seed, entry.stats, &entry.name)
            };
            let kept = self.records.history.iter().flatten().find(is_same);
            let cells = [(index + 1).to_string(), entry.name.clone()].into_iter();
            let date = if entry.is_imported() { "-".to_owned() } else { local_day(entry.date) };
            let replay = if kept.is_some() { "is kept" } else { "is not kept" };
            let cells = cells.chain(G::LISTING.figures(entry.stats)).chain([date]);
            Row::new(Item::Past(kept.map(|game| game.id.clone())), cells)
                .help(format!("From the account {}. Its replay {replay}.", fit(&entry.account, 16)))
                .marked_if(standings.marked == Some(index))
        };
        let title = ["Scores", (G::LISTING.table_name)(standings.table)].join(": ");
        let rows = standings.entries.iter().enumerate().map(row).collect();
        let mut page = self.page_of_games(title.trim_end_matches([':', ' ']), rows, Listing::EMPTY);
        if !page.rows.is_empty() {
            page.columns = vec![("#", Align::Right), ("Name", Align::Left)];
            page.columns.extend(G::LISTING.headings().map(|heading| (heading, Align::Right)));
            page.columns.push(("Date", Align::Left));
        }
        page
    }

    pub(super) fn history_page(&self) -> Page {
        let all = self.records.history.iter().flatten();
        let games: Vec<&PastGame> = all.filter(|game| game.player == self.setup.player).collect();
        let keys = self.setup.preferences.keys.strokes(Action::Copy, When::Watching);
        let key = keys.first().filter(|_| self.setup.device == Device::Window);
        let copy = key.map(|key| format!("{key} copies its text.")).unwrap_or_default();
        let row = |game: &&PastGame| {
            let note = match game.is_practice {
                true if challenge_of_past::<G>(game).is_some() => "challenge",
                true => "practice",
                false => "",
            };
            let cells = [local_day_and_time(game.date)].into_iter();
            let cells = cells.chain(G::LISTING.brief(game.stats)).chain([note.to_owned()]);
            Row::new(Item::Past(Some(game.id.clone())), cells).help(format!(
                "{} Seed {}. {copy}",
                G::LISTING.describe(game.table, game.stats),
                game.seed
            ))
        };
        let rows = games.iter().map(row).collect();
        let mut page = self.page_of_games("Past games", rows, "No game of yours has ended yet.");
        if !page.rows.is_empty() {
            page.figure = Some(Figure::Chart(games.iter().map(|game| game.stats.score).collect()));
            page.columns = vec![("Date", Align::Left)];
            page.columns.extend(G::LISTING.brief_headings().map(|it| (it, Align::Right)));
        }
        page
    }

    fn page_of_games(&self, title: &str, rows: Vec<Row>, if_empty: &str) -> Page {
        let mut page = Page::new(title, rows);
        page.is_loading = self.records.history.is_none();
        page.hints = vec![
            Hint::new(Move::Choose, "watches"),
            Hint::new(Move::Letter('v'), "races"),
            Hint::new(Move::Letter('e'), "exports"),
            Hint::new(Move::Back, "back"),
        ];
        if page.rows.is_empty() && !page.is_loading {
            page.say_only(&[if_empty]);
        }
        let keys = &self.setup.preferences.keys;
        let is_free = |key: &Stroke| key.character().is_none_or(|it| !page.takes(Move::Letter(it)));
        let quit = keys.strokes(Action::Quit, When::Between).into_iter().find(is_free);
        page.hints.extend(
            quit.map(|key| Hint { keys: key.to_string(), ..Hint::new(Move::Quit, "quits") }),
        );
        page
    }
}
