//! Moving through any page, and what the keys and the pointer come to on it.

use std::ops::Range;

use super::command::{Command, KeyWanted, PageId};
use super::page::{Form, Page, Row, Typing};
use crate::base::problem::Notice;
use crate::base::text::{LONGEST_NAME, printable};
use crate::input::{Gesture, KeyPress, Move, NewKey, Stroke, Target};
use crate::settings::Change;

/// So many keys are enough for anyone who types ahead of a slow disk.
const MOST_WAITING: usize = 32;

/// A page, and where the player is on it.
#[derive(Clone, Debug)]
pub(crate) struct OpenPage {
    pub(crate) id: PageId,
    pub(crate) page: Page,
    /// The index of the row in hand.
    pub(crate) cursor: usize,
    /// This is shown in place of the help for the row in hand.
    pub(crate) message: Option<Notice>,
    /// Whether the player has chosen a game on the page, which the store is fetching.
    pub(crate) awaits_game: bool,
    pub(crate) typed: String,
    /// Whether the last key was for a name, so that the characters which it types are too.
    awaits_typed: bool,
    first_in_view: usize,
    /// Keys that came while the page was loading.
    waiting: Vec<Move>,
}

/// What a player can do to a page.
#[derive(Clone, Debug)]
pub(crate) enum PageInput {
    Move(Move),
    Point(Gesture, Option<Target>),
    /// A key for a name has gone down. The characters that it types come next.
    TypingKey,
    Typed(char),
    Pasted(String),
    EraseCharacter,
    /// This key is to be given to the action that waits for one.
    NewKey(KeyWanted, KeyPress),
    ModifierTapped,
}

/// What a key means on a page.
pub(crate) enum PageKey {
    Input(PageInput),
    Ignored,
    /// The page has no use for the key, so it may have a job as an action.
    NotThePages,
}

impl OpenPage {
    /// The page has nothing on it until its first [`update`](Self::update).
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

    pub(crate) fn go_to(&mut self, row: usize) {
        let count = self.page.rows.len();
        let room = self.page.room();
        self.cursor = row.min(count.saturating_sub(1));
        let first = self.first_in_view.clamp((self.cursor + 1).saturating_sub(room), self.cursor);
        self.first_in_view = first.min(count.saturating_sub(room));
    }

    pub(crate) fn meaning_of(&self, press: KeyPress) -> PageKey {
        let step = Move::of(press);
        if self.has_name_field() && step == Some(Move::Erase) {
            PageKey::Input(PageInput::EraseCharacter)
        } else if let Some(step) = step.filter(|step| press.is_repeat && step.repeats()) {
            PageKey::Input(PageInput::Move(step))
        } else if self.has_name_field() && press.is_for_typing() {
            PageKey::Input(PageInput::TypingKey)
        } else if press.is_repeat {
            PageKey::Ignored
        } else if let Typing::Key(wanted) = self.page.typing
            && step != Some(Move::Back)
        {
            PageKey::Input(PageInput::NewKey(wanted, press))
        } else if let Some(step) = step.filter(|&step| self.page.takes(step)) {
            PageKey::Input(PageInput::Move(step))
        } else {
            PageKey::NotThePages
        }
    }

    pub(crate) fn has_name_field(&self) -> bool {
        matches!(self.page.typing, Typing::Name)
    }

    /// Another key has gone down, so whatever is typed next may not be meant for the name.
    pub(crate) fn forget_typing_key(&mut self) {
        self.awaits_typed = false;
    }

    /// Returns what the input asks of the session, if anything.
    pub(crate) fn take_input(&mut self, input: PageInput) -> Option<Command> {
        match input {
            PageInput::Move(step) => self.take(step),
            PageInput::Point(gesture, target) => self.point(gesture, target),
            PageInput::TypingKey => {
                self.awaits_typed = true;
                None
            }
            PageInput::Typed(character) if self.awaits_typed => {
                Some(self.add_to_name(&character.to_string()))
            }
            PageInput::Typed(_) => None,
            PageInput::Pasted(text) => Some(self.add_to_name(&text)),
            PageInput::EraseCharacter => {
                self.typed.pop();
                Some(self.name_has_changed())
            }
            PageInput::NewKey(wanted, press) => Some(give_key(wanted, press).after_back()),
            PageInput::ModifierTapped => {
                let is_key_wanted = matches!(self.page.typing, Typing::Key(_));
                is_key_wanted.then(|| Command::say("Shift, Ctrl and the like cannot act alone."))
            }
        }
    }

    fn add_to_name(&mut self, text: &str) -> Command {
        let text = if self.typed.is_empty() { text.trim_start_matches(' ') } else { text };
        let room = LONGEST_NAME.saturating_sub(self.typed.chars().count());
        self.typed += &printable(&String::from_iter(text.chars().take(room)));
        self.name_has_changed()
    }

    fn name_has_changed(&mut self) -> Command {
        self.message = None;
        if !matches!(self.id, PageId::Welcome) {
            self.go_to(0);
        }
        Command::Rebuild
    }

    fn point(&mut self, gesture: Gesture, target: Option<Target>) -> Option<Command> {
        match gesture {
            Gesture::WheelUp => self.go_to(self.cursor.saturating_sub(1)),
            Gesture::WheelDown => self.go_to(self.cursor + 1),
            Gesture::Hover | Gesture::Drag | Gesture::Click => {
                let Some(Target::OnPage { row, step }) = target else { return None };
                self.go_to(row.unwrap_or(self.cursor));
                if gesture == Gesture::Click {
                    return self.take(step);
                }
            }
        }
        None
    }

    /// Moves the cursor, or returns the command of the row in hand.
    fn take(&mut self, step: Move) -> Option<Command> {
        let is_dismissed = matches!((self.page.typing, step), (Typing::Dismiss, Move::Letter(_)));
        if step == Move::Back || is_dismissed {
            return Some(Command::Back);
        } else if step == Move::Quit {
            return Some(Command::Quit);
        } else if self.page.is_loading {
            if self.waiting.len() < MOST_WAITING {
                self.waiting.push(step);
            }
            return None;
        }
        self.message = None;
        if let Move::Letter(_) = step
            && let Some(keyed) = self.page.rows.iter().position(|row| row.key == Some(step))
        {
            self.go_to(keyed);
            return self.take(Move::Choose);
        }
        if let Some(command) = self.page.shortcut(step) {
            return Some(command.clone());
        }
        let row = self.page.rows.get(self.cursor)?;
        match self.row_after(step) {
            Some(index) => {
                self.go_to(index);
                None
            }
            None => row.command(step),
        }
    }

    /// Where a move takes the cursor, unless it is the row in hand that answers it.
    fn row_after(&self, step: Move) -> Option<usize> {
        let last = self.page.rows.len().saturating_sub(1);
        let room = self.page.room();
        let scrolls = last >= room;
        let is_adjustable = self.page.rows.get(self.cursor).is_some_and(Row::is_adjustable);
        match step {
            Move::Up => Some(self.cursor.checked_sub(1).unwrap_or(last)),
            Move::Down => Some(if self.cursor == last { 0 } else { self.cursor + 1 }),
            Move::Left if self.page.form == Form::SideBySide => Some(0),
            Move::Right if self.page.form == Form::SideBySide => Some(1),
            Move::Left | Move::Right if is_adjustable || !scrolls => None,
            Move::PageUp | Move::Left if scrolls => Some(self.cursor.saturating_sub(room)),
            Move::PageDown | Move::Right if scrolls => Some(self.cursor + room),
            Move::First | Move::PageUp => Some(0),
            Move::Last | Move::PageDown => Some(last),
            Move::Left
            | Move::Right
            | Move::Choose
            | Move::Back
            | Move::Erase
            | Move::Copy
            | Move::Review
            | Move::Quit
            | Move::Letter(_) => None,
        }
    }

    fn go_to_marked(&mut self) {
        self.go_to(self.page.rows.iter().position(|row| row.is_marked).unwrap_or(0));
    }
}

fn give_key(KeyWanted { spec, keeps_others }: KeyWanted, press: KeyPress) -> Command {
    match Stroke::of(press) {
        Some(stroke) => Command::Change(Change::Key(NewKey { spec, stroke, keeps_others })),
        None => Command::say("That key cannot have an action. Nothing has changed."),
    }
}
