//! The page of the daily challenge.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::page::{Align, Hint, Item, Page, Row};
use crate::base::dates::Day;
use crate::model::contest::challenge_of_past;
use crate::model::history::PastGame;
use crate::model::input::Move;
use crate::model::storage::SaveSummary;
use crate::shell::{Playable, Shell};

/// What one player made of one day.
struct Tries<'a> {
    day: Day,
    best: &'a PastGame,
    count: usize,
}

impl<G: Playable> Shell<G> {
    pub(super) fn challenge_page(&self) -> Page {
        let today = (self.setup.today)();
        let play = Row::new(Item::Challenge(today), [format!("Play the challenge of {today}")])
            .help("Try as often as you like. Your best counts, here and not among the scores.");
        let row = |Tries { day, best, count }: Tries<'_>| {
            let when = if day == today { "today".to_owned() } else { day.to_string() };
            let cells =
                [when, best.player.clone(), best.stats.score.to_string(), count.to_string()];
            Row::new(Item::Try(day, best.id.clone()), cells)
                .help("Enter watches this best try, and p plays the challenge of its day.")
        };
        let is_saved_try = |save: &&SaveSummary| {
            save.challenge == Some(today)
                && save.rival.is_none()
                && save.player == self.setup.player
        };
        let resume = self.records.saves.iter().flatten().find(is_saved_try).map(|save| {
            let label = format!("Go on with your saved try, at {} points", save.stats.score);
            Row::new(Item::Save(save.clone()), [label]).help("It counts when it ends.")
        });
        let tries = self.tries();
        let has_tries = !tries.is_empty();
        let rows = resume.into_iter().chain([play]).chain(tries.into_iter().map(row));
        let mut page = Page::new("Today's challenge", rows.collect());
        page.text =
            ["Everyone gets the same game, with the usual rules.", ""].map(str::to_owned).into();
        if has_tries {
            page.columns = vec![
                ("Day", Align::Left),
                ("Player", Align::Left),
                ("Best", Align::Right),
                ("Tries", Align::Right),
            ];
            page.hints.splice(
                1..1,
                [Hint::new(Move::Letter('v'), "races"), Hint::new(Move::Letter('e'), "exports")],
            );
        }
        page.is_loading = self.records.history.is_none();
        page
    }

    /// The latest day first, and in each the best player.
    fn tries(&self) -> Vec<Tries<'_>> {
        let mut all: BTreeMap<(Day, &str), Tries<'_>> = BTreeMap::new();
        for game in self.records.history.iter().flatten() {
            let Some(day) = challenge_of_past::<G>(game) else { continue };
            let tries =
                all.entry((day, &game.player)).or_insert(Tries { day, best: game, count: 0 });
            tries.count += 1;
            if game.stats.rank_key() < tries.best.stats.rank_key() {
                tries.best = game;
            }
        }
        let mut all = Vec::from_iter(all.into_values());
        all.sort_by_key(|tries| (Reverse(tries.day), tries.best.stats.rank_key()));
        all
    }
}
