//! The page on which a player is chosen, or a new name typed.

use std::collections::BTreeSet;

use super::page::{Item, Page, PageId, Row};
use crate::base::text::{printable, tail};
use crate::model::input::Move;
use crate::model::scores::{LONGEST_NAME, tidy_name};
use crate::model::settings::{Value, common};
use crate::shell::{Playable, Shell, Stage};

/// The end of a longer name stays in view.
const FIELD_WIDTH: usize = 32;

impl<G: Playable> Shell<G> {
    pub(super) fn players_page(&self, typed: &str) -> Page {
        let field = format!("New name: {}_", tail(typed, FIELD_WIDTH));
        let new =
            Row::new(Item::Player(typed.to_owned()), [field]).help("Type a name, and press Enter.");
        let known = self.known_names().into_iter().map(|name| {
            Row::new(Item::Player(name.to_owned()), [name])
                .help("Each player has their own saves, bests and past games.")
                .marked_if(name == self.setup.player)
        });
        let text = ["Choose a player, or just type a new name.", ""].map(str::to_owned).into();
        let mut page =
            Page { text, ..Page::new("Player", [new].into_iter().chain(known).collect()) };
        // A name that is being typed does not wait for the others.
        page.is_loading =
            typed.is_empty() && (self.records.saves.is_none() || self.records.history.is_none());
        page
    }

    fn known_names(&self) -> BTreeSet<&str> {
        let saved = self.records.saves.iter().flatten().map(|save| &save.player);
        let past = self.records.history.iter().flatten().map(|game| &game.player);
        let names = saved.chain(past).chain(&self.former_players).chain([&self.setup.player]);
        names.map(String::as_str).collect()
    }

    pub(in crate::shell) fn type_into_name(&mut self, text: &str) {
        self.edit_name(|name| {
            let text = if name.is_empty() { text.trim_start_matches(' ') } else { text };
            let room = LONGEST_NAME.saturating_sub(name.chars().count());
            name.push_str(&printable(&String::from_iter(text.chars().take(room))));
        });
    }

    pub(super) fn erase_from_name(&mut self) {
        self.edit_name(|name| name.truncate(name.char_indices().last().map_or(0, |(end, _)| end)));
    }

    fn edit_name(&mut self, edit: impl FnOnce(&mut String)) {
        if let Some(PageId::Players { typed }) = self.page_mut().map(|page| &mut page.id) {
            edit(typed);
            self.refresh();
            self.move_in_page(Move::First);
        }
    }

    pub(super) fn choose_player(&mut self, name: &str) {
        let Some(name) = tidy_name(name) else {
            return self.tell("Type a name first.".to_owned());
        };
        if name != self.setup.player {
            // One that the arguments asked for, and nobody has played yet, is for whoever plays.
            if !matches!(&self.stage, Stage::Between(between) if between.last.is_none()) {
                self.setup.contest = None;
            }
            self.put_game_away();
            self.set_player(&name);
            self.ask_for_offer();
        }
        self.layers.pop();
        self.refresh();
        self.move_in_page(Move::First);
    }

    /// Makes the next games this player's, from now on.
    pub(in crate::shell) fn set_player(&mut self, name: &str) {
        if let Some(name) = tidy_name(name).filter(|name| *name != self.setup.player) {
            self.change(&common::NAME, Some(Value::Text(name.clone())));
            self.former_players.insert(std::mem::replace(&mut self.setup.player, name));
        }
    }
}
