//! Moving through any page, and what the keys and the pointer come to on it.

use std::ops::Range;

use super::command::{Command, PageId};
use super::page::{Page, Typing};
use crate::base::problem::Notice;
use crate::base::text::{LONGEST_NAME, printable};
use crate::input::{Gesture, KeyPress, Move, NewKey, Stroke, Target};
use crate::settings::Change;

/// Enough for anyone who types ahead of a slow disk.
const MOST_WAITING: usize = 32;

/// A page, and where the player is on it.
#[derive(Clone, Debug)]
pub(crate) struct OpenPage {
    pub(crate) id: PageId,
    pub(crate) page: Page,
    /// The index of the row in hand.
    pub(crate) cursor: usize,
    /// Shown in place of that row's help.
    pub(crate) message: Option<Notice>,
    /// The player has chosen a game on it, which the store is fetching.
    pub(crate) awaits_game: bool,
    pub(crate) typed: String,
    /// The last key was for a name, so the characters that it typed are too.
    awaits_typed: bool,
    first_in_view: usize,
    /// Keys that came while the page was loading.
    waiting: Vec<Move>,
}

/// What a page made of a key.
pub(crate) enum Response {
    Taken(Option<Command>),
    /// It may have a job as an action.
    NotTaken,
}

impl OpenPage {
    /// It has nothing on it until its first [`update`](Self::update).
    pub(crate) fn new(id: PageId) -> Self {
        Self {
            id,
            page: Page { is_loading: true, ..Page::default() },
            cursor: 0,
            message: None,
            awaits_game: false,
            typed: String::new(),
            awaits_typed: false,
            first_in_view: 0,
            waiting: Vec::new(),
        }
    }

    /// The indices of the rows in view.
    pub(crate) fn in_view(&self) -> Range<usize> {
        self.first_in_view..(self.first_in_view + self.page.room()).min(self.page.rows.len())
    }

    /// Takes a newer state of the same page, and returns the keys that can now be taken.
    pub(crate) fn update(&mut self, page: Page) -> Vec<Move> {
        let was_loading = std::mem::replace(&mut self.page, page).is_loading;
        if was_loading && self.typed.is_empty() {
            self.go_to_marked();
        }
        self.go_to(self.cursor);
        if self.page.is_loading { Vec::new() } else { std::mem::take(&mut self.waiting) }
    }

    fn go_to(&mut self, row: usize) {
        let (count, room) = (self.page.rows.len(), self.page.room());
        self.cursor = row.min(count.saturating_sub(1));
        let first = self.first_in_view.clamp((self.cursor + 1).saturating_sub(room), self.cursor);
        self.first_in_view = first.min(count.saturating_sub(room));
    }

    pub(crate) fn press(&mut self, press: KeyPress) -> Response {
        let step = Move::of(press);
        self.awaits_typed = false;
        Response::Taken(match (self.page.typing, step) {
            (Typing::Name, Some(Move::Erase)) => {
                Some(self.edit_name(|name| {
                    name.truncate(name.char_indices().last().map_or(0, |it| it.0))
                }))
            }
            (_, Some(step)) if press.is_repeat && step.repeats() => self.take(step),
            (Typing::Name, _) if press.is_for_typing() => {
                self.awaits_typed = true;
                None
            }
            _ if press.is_repeat => None,
            (Typing::Key(wanted), _) if step != Some(Move::Back) => {
                let (spec, keeps_others) = (wanted.spec, wanted.keeps_others);
                let change =
                    |stroke| Command::Change(Change::Key(NewKey { spec, stroke, keeps_others }));
                let refusal = Command::say("That key cannot have an action. Nothing has changed.");
                Some(Stroke::of(press).map_or(refusal, change).after_back())
            }
            (_, Some(step)) if self.page.takes(step) => self.take(step),
            _ => return Response::NotTaken,
        })
    }

    pub(crate) fn tap_modifier(&mut self) -> Option<Command> {
        matches!(self.page.typing, Typing::Key(_))
            .then(|| Command::say("Shift, Ctrl and the like cannot act alone."))
    }

    /// Takes what the last key typed.
    pub(crate) fn type_character(&mut self, character: char) -> Option<Command> {
        self.awaits_typed.then(|| self.type_text(&character.to_string()))?
    }

    /// `None` unless the page has a field for a name.
    pub(crate) fn type_text(&mut self, text: &str) -> Option<Command> {
        matches!(self.page.typing, Typing::Name).then(|| {
            self.edit_name(|name| {
                let text = if name.is_empty() { text.trim_start_matches(' ') } else { text };
                let room = LONGEST_NAME.saturating_sub(name.chars().count());
                name.push_str(&printable(&String::from_iter(text.chars().take(room))));
            })
        })
    }

    /// The command does nothing, but a page is built anew after any.
    fn edit_name(&mut self, edit: impl FnOnce(&mut String)) -> Command {
        edit(&mut self.typed);
        self.message = None;
        if !matches!(self.id, PageId::Welcome) {
            self.go_to(0);
        }
        Command::All(Vec::new())
    }

    pub(crate) fn point(&mut self, gesture: Gesture, target: Option<Target>) -> Option<Command> {
        match (gesture, target) {
            (Gesture::WheelUp, _) => self.go_to(self.cursor.saturating_sub(1)),
            (Gesture::WheelDown, _) => self.go_to(self.cursor + 1),
            (_, target) => self.go_to(target?.row.unwrap_or(self.cursor)),
        }
        self.take(target.filter(|_| gesture == Gesture::Click)?.step)
    }

    /// Moves the cursor, or returns the command of the row in hand.
    pub(crate) fn take(&mut self, step: Move) -> Option<Command> {
        match (self.page.typing, step) {
            (_, Move::Back) | (Typing::Dismiss, Move::Letter(_)) => return Some(Command::Back),
            (_, Move::Quit) => return Some(Command::Quit),
            _ if self.page.is_loading => {
                self.waiting.extend((self.waiting.len() < MOST_WAITING).then_some(step));
                return None;
            }
            _ => self.message = None,
        }
        let (rows, cursor) = (&self.page.rows, self.cursor);
        let (last, room) = (rows.len().saturating_sub(1), self.page.room());
        let row = rows.get(cursor)?;
        let target = match step {
            Move::Up => cursor.checked_sub(1).unwrap_or(last),
            Move::Down if cursor == last => 0,
            Move::Down => cursor + 1,
            Move::Left | Move::Right if row.is_adjustable() => return row.command(step),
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
            _ => return row.command(step),
        };
        self.go_to(target);
        None
    }

    fn go_to_marked(&mut self) {
        self.go_to(self.page.rows.iter().position(|row| row.is_marked).unwrap_or(0));
    }
}
