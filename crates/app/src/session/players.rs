//! Choosing, renaming and removing players.

use super::{Life, Session};
use crate::base::problem::Notice;
use crate::base::theme::Layout;
use crate::game::Playable;
use crate::menu::{Command, PageId};
use crate::records::{Fate, Renaming, find_name};
use crate::settings::{Change, SetUp, Stored, Value, common};
use crate::store::requests::{List, Request};

impl<G: Playable> Session<G> {
    /// Leaves the pages on which a player was chosen. A new one is asked how they want to play.
    pub(super) fn go_on_as(&mut self, name: String) {
        while self.overlays.page().is_some_and(|page| page.id.leads_to_a_player()) {
            self.overlays.close_front();
        }
        if let Some(menu) = self.overlays.page_mut() {
            menu.cursor = 0;
        }
        let is_new = !self.records.players(&self.preferences).contains(name.as_str());
        let was_modern = self.preferences.look().layout == Layout::Modern;
        self.choose_player(name);
        if is_new {
            // Even a player who answers nothing keeps the style that they found.
            if was_modern {
                self.change(Change::InEveryGame(SetUp::Modern));
            }
            self.run(Command::Open(PageId::FirstStyle));
        }
    }

    /// Puts the open game away under the name that began it, and gives the next player their own.
    pub(super) fn choose_player(&mut self, name: String) {
        if name == self.preferences.player() {
            return;
        }
        // A game that the arguments asked for, and nobody has played yet, is for whoever plays.
        if !self.stage.is_first_screen() {
            self.next_game.choose_seed(None);
        }
        self.put_game_away();
        // Remembering a player gives them a heading in the file.
        if self.preferences.is_only_named() {
            self.remember_player();
        }
        self.preferences.set_player(name);
        self.next_game.follow_settings(&self.preferences);
        self.remember_player();
        self.renew_first_screen();
        self.read(vec![List::Players]);
    }

    pub(super) fn remember_player(&mut self) {
        let name = self.preferences.player().to_owned();
        self.change(Change::Set(&common::NAME, Some(Value::Text(name))));
    }

    /// Nothing changes here until the store has answered, since it may refuse.
    pub(super) fn ask_to_rename(&mut self, fate: Fate) {
        let old = self.preferences.player().to_owned();
        self.put_game_away();
        self.ask(Request::Rename(Renaming { old, fate }));
        self.tell(Notice::news("please wait"));
        self.life = Life::Renaming;
    }

    pub(super) fn take_new_name(&mut self, renaming: &Renaming, stored: Stored) {
        let preferences = &self.preferences;
        let known = self.records.players(preferences).into_iter().map(str::to_owned);
        let first_player = find_name(&preferences.first_player(), known)
            .unwrap_or_else(|| preferences.first_player());
        let was_first = first_player == renaming.old;
        self.records.names.remove(&renaming.old);
        let next = match renaming.new_name() {
            Some(name) => Some(name.to_owned()),
            None if was_first => {
                let players = self.records.players(&self.preferences);
                players.into_iter().find(|name| *name != renaming.old).map(str::to_owned)
            }
            None => Some(first_player),
        };

        self.preferences.reload(stored);
        let player = next.clone().unwrap_or_else(|| self.preferences.first_player());
        self.preferences.set_player(player);
        // Someone who plays only by an argument has no say in who plays next time.
        if was_first && next.is_some() {
            self.remember_player();
        }
        self.next_game.choose_seed(None);
        self.next_game.follow_settings(&self.preferences);
        let table = self.records.standings.table;
        self.read(vec![List::Scores(table), List::Players, List::Saves, List::History]);
    }

    pub(super) fn stop_waiting_for_rename(&mut self) {
        if self.life == Life::Renaming {
            self.life = Life::Running;
        }
        if let Some(page) = self.overlays.page_mut() {
            page.message = None;
        }
        self.renew_first_screen();
    }
}
