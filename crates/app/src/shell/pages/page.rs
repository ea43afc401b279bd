//! A page, as data: rows with a label, values and what choosing one does.

use crate::base::dates::Day;
use crate::model::history::PastId;
use crate::model::input::Move;
use crate::model::keys::ActionSpec;
use crate::model::settings::Setting;
use crate::model::storage::SaveSummary;

/// Which page it is, with what has been put into it.
#[derive(Clone, Debug)]
pub(crate) enum PageId {
    Menu,
    /// Asks before leaving with something unwritten.
    Unsaved,
    Messages,
    Saves,
    GiveUp(SaveSummary),
    Players {
        typed: String,
    },
    Options,
    Keys,
    NewKey(KeyWish),
    Help,
    Lesson(usize),
    Scores,
    History,
    Challenge,
}

/// An action whose key is about to be pressed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyWish {
    pub(super) spec: &'static ActionSpec,
    pub(super) keeps_others: bool,
}

/// What a row stands for.
#[derive(Clone, Debug)]
pub(super) enum Item {
    Back,
    Continue,
    StopWatching,
    NewGame,
    Paste,
    Quit,
    LeaveUnsaved,
    Open(PageId),
    /// Takes the place of the page that it is on.
    Turn(PageId),
    Save(SaveSummary),
    GiveUp(SaveSummary),
    Player(String),
    Style,
    Setting(&'static Setting),
    Action(&'static ActionSpec),
    DefaultKeys,
    Demo,
    /// A game that has ended, if its replay is kept.
    Past(Option<PastId>),
    Challenge(Day),
    /// A player's best try at the challenge of a day.
    Try(Day, PastId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Right,
}

/// A picture under a page's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    /// A bar for each row, with the first row at the right.
    Chart(Vec<u64>),
    /// The game draws its own sprites beside the text of the lesson with this number.
    Lesson(usize),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    pub(crate) title: String,
    /// Lines of at most [`Page::TEXT_WIDTH`] columns, above the rows.
    pub(crate) text: Vec<String>,
    pub(crate) figure: Option<Figure>,
    /// The heading of each column. With none, all cells are aligned to the left.
    pub(crate) columns: Vec<(&'static str, Align)>,
    pub(crate) rows: Vec<Row>,
    pub(crate) hints: Vec<Hint>,
    /// The store has not yet said what belongs on it.
    pub(super) is_loading: bool,
}

/// A key that the last line names, and what it does.
#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub(crate) keys: String,
    pub(crate) what: &'static str,
    /// What a click on it does.
    pub(crate) step: Move,
}

impl Hint {
    pub(super) fn new(step: Move, what: &'static str) -> Self {
        Self { keys: step.to_string(), what, step }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The key that chooses it from anywhere on the page.
    pub(crate) key: Option<Move>,
    pub(crate) cells: Vec<String>,
    pub(crate) help: String,
    /// The latest game, or the player of the moment. A page opens on it.
    pub(crate) is_marked: bool,
    pub(super) item: Item,
}

impl Page {
    /// Every game has this many lines for a page, and at least so many columns for its text.
    pub(crate) const LINES: usize = 21;
    pub(crate) const TEXT_WIDTH: usize = 52;
    pub(crate) const CHART_LINES: usize = 4;
    /// The title and a rule, and at the bottom a rule and the hints.
    const FRAME_LINES: usize = 4;
    const HELP_LINES: usize = 2;

    pub(super) fn new(title: impl Into<String>, rows: Vec<Row>) -> Self {
        let hints = vec![Hint::new(Move::Choose, "chooses"), Hint::new(Move::Back, "goes back")];
        Self { title: title.into(), rows, hints, ..Self::default() }
    }

    /// For a list with nothing in it.
    pub(super) fn say_only(&mut self, lines: &[&str]) {
        self.text = [""].iter().chain(lines).map(|&line| line.to_owned()).collect();
        self.hints = vec![Hint::new(Move::Back, "goes back")];
    }

    /// Whether a key is the page's own, and so has no other job on it.
    pub(super) fn takes(&self, step: Move) -> bool {
        !matches!(step, Move::Letter(_))
            || self.hints.iter().any(|hint| hint.step == step)
            || self.rows.iter().any(|row| row.key == Some(step))
    }

    pub(crate) fn help_lines(&self) -> usize {
        if self.rows.iter().any(|row| !row.help.is_empty()) { Self::HELP_LINES } else { 0 }
    }

    /// How many rows are in view at once.
    pub(crate) fn room(&self) -> usize {
        let has_chart = matches!(self.figure, Some(Figure::Chart(_)));
        let above = self.text.len()
            + if has_chart { Self::CHART_LINES } else { 0 }
            + usize::from(!self.columns.is_empty());
        Self::LINES.saturating_sub(Self::FRAME_LINES + self.help_lines() + above).max(1)
    }
}

impl Row {
    pub(super) fn new(item: Item, cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let cells = cells.into_iter().map(Into::into).collect();
        Self { key: None, cells, help: String::new(), is_marked: false, item }
    }

    pub(super) fn on(self, letter: char) -> Self {
        Self { key: Some(Move::Letter(letter)), ..self }
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(super) fn marked_if(self, is_marked: bool) -> Self {
        Self { is_marked, ..self }
    }

    /// Whether Left and Right change its second cell.
    pub(crate) fn is_adjustable(&self) -> bool {
        matches!(self.item, Item::Style | Item::Setting(_))
    }
}
