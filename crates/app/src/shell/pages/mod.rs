//! The menu and the pages behind it. One set serves every game.

mod challenge;
mod choosing;
mod guide;
mod keys;
mod menu;
mod open_page;
mod options;
mod page;
mod players;
mod results;
mod saves;
#[cfg(test)]
mod tests;

pub(crate) use open_page::OpenPage;
pub(super) use page::PageId;
pub(crate) use page::{Align, Figure, Hint, Page, Row};

use super::{Layer, Playable, Shell};
use crate::model::storage::Request;

impl<G: Playable> Shell<G> {
    /// Pauses, and puts a page in front of all else.
    pub(super) fn open(&mut self, id: PageId) {
        self.pause();
        match id {
            PageId::Scores => {
                self.ask(Request::ReadScores(self.records.standings.table));
                self.ask_for_history();
            }
            PageId::History => self.ask_for_history(),
            PageId::Players { .. } | PageId::Challenge => {
                self.ask_for_saves();
                self.ask_for_history();
            }
            PageId::Saves => self.ask_for_saves(),
            PageId::Options => self.ask_for_files(),
            _ => {}
        }
        let page = self.build(&id);
        self.layers.push(Layer::Page(Box::new(OpenPage::new(id, page))));
    }

    /// The page in front, if it is a page that is in front.
    pub(super) fn page(&self) -> Option<&OpenPage> {
        if let Some(Layer::Page(page)) = self.layers.last() { Some(page) } else { None }
    }

    pub(super) fn page_mut(&mut self) -> Option<&mut OpenPage> {
        if let Some(Layer::Page(page)) = self.layers.last_mut() { Some(page) } else { None }
    }

    /// Closes the page or the replay in front.
    pub(super) fn go_back(&mut self) {
        self.layers.pop();
        self.refresh();
    }

    /// Closes every page in front of the game or the replay.
    pub(super) fn close_pages(&mut self) {
        while self.page().is_some() {
            self.layers.pop();
        }
    }

    /// Brings the page in front up to date, and takes the keys that had to wait for that.
    pub(super) fn refresh(&mut self) {
        let Some(page) = self.page().map(|open| self.build(&open.id)) else { return };
        let waiting = self.page_mut().map(|open| open.update(page));
        waiting.into_iter().flatten().for_each(|step| self.move_in_page(step));
    }

    /// Asks for a game to play or to watch, which counts only while this page stays in front.
    fn fetch(&mut self, request: Request<G>) {
        self.ask(request);
        if let Some(page) = self.page_mut() {
            page.awaits_game = true;
        }
    }

    /// Shows a line on the page in front, until the next key.
    pub(super) fn tell(&mut self, message: String) {
        if let Some(page) = self.page_mut() {
            page.message = Some(message);
        }
    }

    fn build(&self, id: &PageId) -> Page {
        match id {
            PageId::Menu => self.menu_page(),
            PageId::Unsaved => self.unsaved_page(),
            PageId::Messages => self.messages_page(),
            PageId::Saves => self.saves_page(),
            PageId::GiveUp(save) => Self::give_up_page(save),
            PageId::Players { typed } => self.players_page(typed),
            PageId::Options => self.options_page(),
            PageId::Keys => self.keys_page(),
            PageId::NewKey(wish) => self.new_key_page(*wish),
            PageId::Help => self.help_page(),
            PageId::Lesson(number) => Self::lesson_page(*number),
            PageId::Scores => self.scores_page(),
            PageId::History => self.history_page(),
            PageId::Challenge => self.challenge_page(),
        }
    }
}
