//! What the player has been told.

use crate::base::problem::Problem;

const MOST_KEPT: usize = 50;

#[derive(Default)]
pub(super) struct Notices {
    /// Without whole paths. They stay until the player goes on from a prompt or a pause.
    on_show: Vec<String>,
    /// In full, for the page that lists them.
    all: Vec<String>,
}

impl Notices {
    /// Returns whether it is news: not on show already.
    pub(super) fn add(&mut self, problem: &Problem) -> bool {
        let is_news = !self.on_show.contains(&problem.brief());
        if is_news {
            keep(&mut self.on_show, problem.brief());
            keep(&mut self.all, problem.to_string());
        }
        is_news
    }

    /// For one that is no longer true.
    pub(super) fn withdraw(&mut self, problem: &Problem) {
        self.on_show.retain(|text| *text != problem.brief());
    }

    pub(super) fn dismiss(&mut self) {
        self.on_show.clear();
    }

    /// The oldest first.
    pub(super) fn on_show(&self) -> &[String] {
        &self.on_show
    }

    /// The oldest first.
    pub(super) fn all(&self) -> &[String] {
        &self.all
    }
}

fn keep(list: &mut Vec<String>, text: String) {
    list.retain(|known| *known != text);
    list.push(text);
    list.drain(..list.len().saturating_sub(MOST_KEPT));
}
