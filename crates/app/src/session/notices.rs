//! What the player has been told.

use crate::base::problem::Notice;

const MOST_KEPT: usize = 50;

#[derive(Default)]
pub(super) struct Notices {
    /// These notices stay until the player goes on from a prompt or a pause. The oldest are first.
    pub(super) on_show: Vec<Notice>,
    /// Every notice so far, with whole paths, for the page that lists them.
    pub(super) all: Vec<String>,
}

impl Notices {
    /// Returns whether it was not on show already.
    pub(super) fn add(&mut self, notice: Notice) -> bool {
        let is_new = !self.on_show.contains(&notice);
        if is_new {
            let in_full = match &notice {
                Notice::Fault(problem) => problem.to_string(),
                Notice::News(text) => text.clone(),
            };
            keep(&mut self.all, in_full);

            keep(&mut self.on_show, notice);
        }
        is_new
    }

    pub(super) fn dismiss(&mut self) {
        self.on_show.clear();
    }
}

fn keep<T: PartialEq>(list: &mut Vec<T>, new: T) {
    list.retain(|known| *known != new);
    list.push(new);
    list.drain(..list.len().saturating_sub(MOST_KEPT));
}
