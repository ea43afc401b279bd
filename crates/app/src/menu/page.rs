//! A page, as data: rows with a label, values and what each key does on them.

use super::command::{Command, KeyWanted, PageId};
use crate::input::{Move, Thousandths};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// What a page's rows are, which decides how they are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Table,
    /// A few choices, each with only a label.
    Buttons,
    /// The first two choices stand side by side, and a third under them.
    SideBySide,
    /// Settings with their values, and then links to more.
    Values,
}

/// A picture under a page's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Illustration {
    /// The trend that the row in hand belongs to is shown.
    Trends(Vec<Trend>),
    Plot(Plot),
    /// The game shows itself in the Original and the Modern style, above the first two rows.
    Styles,
    /// The game shows a sample of itself beside the rows, as the settings make it.
    Preview,
    /// The game draws its own sprites beside the text of the lesson with this number.
    Lesson(usize),
}

/// How a player is getting on at one kind of game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trend {
    pub(crate) text: [String; 2],
    /// The newest game comes first.
    pub(crate) games: Vec<TrendGame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TrendGame {
    /// The index of the game's row.
    pub(crate) row: usize,
    pub(crate) score: u64,
    /// The game's accuracy in per cent, if it has one and that is known.
    pub(crate) accuracy: Option<u8>,
}

/// The course of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plot {
    pub(crate) title: &'static str,
    /// The time at its right end.
    pub(crate) end: String,
    pub(crate) values: Vec<u64>,
    /// Where two marks meet, the later one is shown.
    pub(crate) marks: Vec<PlotMark>,
}

/// A sign under a plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlotMark {
    pub(crate) place: Thousandths,
    pub(crate) sign: char,
    /// The index of the row that it stands for.
    pub(crate) row: Option<usize>,
}

/// What a page makes of keys that are not moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Typing {
    #[default]
    Nothing,
    Name,
    /// The next key is for this action.
    Key(KeyWanted),
    /// Any letter closes the page.
    Dismiss,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Page {
    pub(crate) title: String,
    pub(crate) form: Form,
    /// Lines of at most [`Page::TEXT_WIDTH`] columns, above the rows.
    pub(crate) text: Vec<String>,
    pub(crate) illustration: Option<Illustration>,
    /// The heading of each column. With none, all cells are aligned to the left.
    pub(crate) columns: Vec<(&'static str, Align)>,
    pub(crate) rows: Vec<Row>,
    pub(crate) hints: Vec<KeyHint>,
    /// Letters that work on the page without a row of their own.
    pub(super) shortcuts: Vec<Shortcut>,
    pub(super) typing: Typing,
    /// Whether the store has yet to say what belongs on the page.
    pub(crate) is_loading: bool,
    /// Whether the page is there to find out who plays, and so names nobody in its corner.
    pub(crate) asks_who_plays: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Shortcut {
    pub(super) letter: char,
    pub(super) command: Command,
}

impl Shortcut {
    /// The shortcut that does what a row does, if a letter chooses that row.
    pub(super) fn to(row: &Row) -> Option<Self> {
        let Some(Move::Letter(letter)) = row.key else { return None };
        Some(Self { letter, command: row.command(Move::Choose)? })
    }
}

/// A key that the last line names, and what it does.
#[derive(Clone, Debug)]
pub(crate) struct KeyHint {
    pub(crate) keys: String,
    pub(crate) what: &'static str,
    /// What a click on it does.
    pub(crate) step: Move,
}

impl KeyHint {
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
    /// Whether it is the latest game or the present player. A page opens on such a row.
    pub(crate) is_marked: bool,
    /// Whether the page's preview moves while this row is in hand.
    pub(crate) moves_preview: bool,
    pub(super) commands: Vec<(Move, Command)>,
}

impl Page {
    /// Every game has this many lines for a page, and at least so many columns for its text.
    pub(crate) const LINES: usize = 21;
    pub(crate) const TEXT_WIDTH: usize = 52;
    pub(crate) const TREND_LINES: usize = 7;
    pub(crate) const PLOT_LINES: usize = 6;
    pub(crate) const STYLES_LINES: usize = 9;
    /// These hold the title and a rule, and at the bottom a rule and the hints.
    const FRAME_LINES: usize = 4;
    /// The last of these is blank, to keep the help apart from the hints.
    const HELP_LINES: usize = 3;

    pub(super) fn new(title: impl Into<String>, rows: Vec<Row>) -> Self {
        let hints =
            vec![KeyHint::new(Move::Choose, "chooses"), KeyHint::new(Move::Back, "goes back")];
        Self { title: title.into(), rows, hints, ..Self::default() }
    }

    pub(super) fn of_buttons(title: impl Into<String>, rows: Vec<Row>) -> Self {
        Self { form: Form::Buttons, ..Self::new(title, rows) }
    }

    pub(super) fn with_text(self, lines: &[&str]) -> Self {
        Self { text: lines.iter().map(|&line| line.to_owned()).collect(), ..self }
    }

    /// A page with no rows, for a list with nothing in it.
    pub(super) fn saying_only(title: &str, lines: &[&str]) -> Self {
        let page = Self::new(title, Vec::new()).with_text(&[&[""], lines].concat());
        Self { hints: vec![KeyHint::new(Move::Back, "goes back")], ..page }
    }

    /// Whether a key is the page's own, and so has no other job on it.
    pub(super) fn takes(&self, step: Move) -> bool {
        !matches!(step, Move::Letter(_))
            || self.is_loading
            || self.hints.iter().any(|hint| hint.step == step)
            || self.rows.iter().any(|row| row.key == Some(step))
            || self.rows.iter().any(|row| row.command(step).is_some())
            || self.shortcut(step).is_some()
    }

    pub(super) fn shortcut(&self, step: Move) -> Option<&Command> {
        let shortcut = self.shortcuts.iter().find(|it| Move::Letter(it.letter) == step)?;
        Some(&shortcut.command)
    }

    pub(crate) fn help_lines(&self) -> usize {
        if self.rows.iter().any(|row| !row.help.is_empty()) { Self::HELP_LINES } else { 0 }
    }

    /// How many rows are in view at once.
    pub(crate) fn room(&self) -> usize {
        let chart = match self.illustration {
            Some(Illustration::Trends(_)) => Self::TREND_LINES,
            Some(Illustration::Plot(_)) => Self::PLOT_LINES,
            Some(Illustration::Styles | Illustration::Preview | Illustration::Lesson(_)) | None => {
                0
            }
        };
        let above = self.text.len() + chart + usize::from(!self.columns.is_empty());
        Self::LINES.saturating_sub(Self::FRAME_LINES + self.help_lines() + above).max(1)
    }
}

impl Row {
    pub(super) fn new(cells: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let cells = cells.into_iter().map(Into::into).collect();
        Self {
            key: None,
            cells,
            help: String::new(),
            is_marked: false,
            moves_preview: false,
            commands: Vec::new(),
        }
    }

    /// A row that a letter chooses from anywhere on the page.
    pub(super) fn item(letter: char, label: &str, command: Command) -> Self {
        Self { key: Some(Move::Letter(letter)), ..Self::new([label]).does(command) }
    }

    /// A row that opens another page.
    pub(super) fn link(letter: char, label: &str, page: PageId) -> Self {
        Self::item(letter, label, Command::Open(page))
    }

    pub(super) fn does(self, command: Command) -> Self {
        self.on(Move::Choose, command)
    }

    pub(super) fn on(mut self, step: Move, command: Command) -> Self {
        self.commands.push((step, command));
        self
    }

    pub(super) fn command(&self, step: Move) -> Option<Command> {
        self.commands.iter().find(|(its, _)| *its == step).map(|(_, command)| command.clone())
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub(super) fn marked_if(self, is_marked: bool) -> Self {
        Self { is_marked, ..self }
    }

    /// Whether Left and Right change its second cell.
    pub(crate) fn is_adjustable(&self) -> bool {
        self.commands.iter().any(|(step, _)| *step == Move::Left)
    }
}
