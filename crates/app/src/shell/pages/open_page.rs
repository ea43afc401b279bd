//! Moving through any page.

use std::ops::Range;

use super::page::{Item, Page, PageId};
use crate::model::input::Move;

/// Enough for anyone who types ahead of a slow disk.
const MOST_WAITING: usize = 32;

/// A page, and where the player is on it.
#[derive(Clone, Debug)]
pub(crate) struct OpenPage {
    pub(in crate::shell) id: PageId,
    pub(crate) page: Page,
    /// The index of the row in hand.
    pub(crate) cursor: usize,
    /// Shown in place of that row's help.
    pub(crate) message: Option<String>,
    /// The player has chosen a game on it, which the store is fetching.
    pub(in crate::shell) awaits_game: bool,
    first_in_view: usize,
    /// Keys that came while the page was loading.
    waiting: Vec<Move>,
}

impl OpenPage {
    pub(super) fn new(id: PageId, page: Page) -> Self {
        let mut open = Self {
            id,
            page,
            cursor: 0,
            message: None,
            awaits_game: false,
            first_in_view: 0,
            waiting: Vec::new(),
        };
        open.go_to_marked();
        open
    }

    /// The indices of the rows in view.
    pub(crate) fn in_view(&self) -> Range<usize> {
        self.first_in_view..(self.first_in_view + self.page.room()).min(self.page.rows.len())
    }

    /// Takes a newer state of the same page, and returns the keys that can now be taken.
    pub(super) fn update(&mut self, page: Page) -> Vec<Move> {
        let was_loading = std::mem::replace(&mut self.page, page).is_loading;
        if was_loading {
            self.go_to_marked();
        }
        self.go_to(self.cursor);
        if self.page.is_loading { Vec::new() } else { std::mem::take(&mut self.waiting) }
    }

    pub(super) fn go_to(&mut self, row: usize) {
        let (count, room) = (self.page.rows.len(), self.page.room());
        self.cursor = row.min(count.saturating_sub(1));
        let first = self.first_in_view.clamp((self.cursor + 1).saturating_sub(room), self.cursor);
        self.first_in_view = first.min(count.saturating_sub(room));
    }

    /// Moves the cursor, or returns what is to be done with which row's item.
    pub(super) fn take(&mut self, step: Move) -> Option<(Item, Move)> {
        if self.page.is_loading {
            self.waiting.extend((self.waiting.len() < MOST_WAITING).then_some(step));
            return None;
        }
        self.message = None;
        let (rows, cursor) = (&self.page.rows, self.cursor);
        let (last, room) = (rows.len().saturating_sub(1), self.page.room());
        let row = rows.get(cursor)?;
        let target = match step {
            Move::Up => cursor.checked_sub(1).unwrap_or(last),
            Move::Down if cursor == last => 0,
            Move::Down => cursor + 1,
            Move::Left | Move::Right if row.is_adjustable() => {
                return Some((row.item.clone(), step));
            }
            Move::PageUp | Move::Left if last >= room => cursor.saturating_sub(room),
            Move::PageDown | Move::Right if last >= room => cursor + room,
            Move::First | Move::PageUp => 0,
            Move::Last | Move::PageDown => last,
            Move::Letter(_)
                if let Some(keyed) = rows.iter().position(|it| it.key == Some(step)) =>
            {
                self.go_to(keyed);
                return self.take(Move::Choose);
            }
            _ => return Some((row.item.clone(), step)),
        };
        self.go_to(target);
        None
    }

    fn go_to_marked(&mut self) {
        self.go_to(self.page.rows.iter().position(|row| row.is_marked).unwrap_or(0));
    }
}
