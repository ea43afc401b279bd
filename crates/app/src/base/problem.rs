//! What the player is told: problems, whether or not the program can go on, and news.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use super::text::{sentence, wrap};

/// What has gone wrong, in one line: the file, if there is one, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    path: Option<PathBuf>,
    cause: String,
}

pub(crate) type Outcome<T = ()> = Result<T, Problem>;

impl Problem {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { path: None, cause: cause.to_string() }
    }

    pub(crate) fn at(path: &Path, cause: impl Display) -> Self {
        Self { path: Some(path.to_owned()), cause: cause.to_string() }
    }

    /// `doing` is what could not be done, as in "cannot read".
    pub(crate) fn io(path: &Path, doing: &str, error: &io::Error) -> Self {
        Self::at(path, format!("{doing}: {}", words_of(error)))
    }

    /// Adds what follows from the problem, as in "the game is not saved".
    pub(crate) fn so(self, consequence: impl Display) -> Self {
        Self { cause: format!("{}; {consequence}", self.cause), ..self }
    }

    /// The problem with only the file's name, since the window has no room for a whole path.
    pub(crate) fn brief(&self) -> String {
        let Some(path) = &self.path else { return self.cause.clone() };
        let name = path.file_name().unwrap_or(path.as_os_str());
        format!("{}: {}", name.display(), self.cause)
    }
}

/// What the system says of an error, as in "Permission denied". The standard library gives those
/// words only with "(os error 13)" after them, which means nothing to a player.
fn words_of(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((words, _number)) => words.to_owned(),
        None => text,
    }
}

impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.path {
            Some(path) => write!(out, "{}: {}", path.display(), self.cause),
            None => out.write_str(&self.cause),
        }
    }
}

impl From<xclassics_screen::Error> for Problem {
    fn from(error: xclassics_screen::Error) -> Self {
        Self::new(error)
    }
}

/// A line for the player, on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Fault(Problem),
    /// Nothing is wrong.
    News(String),
}

impl Notice {
    pub(crate) fn news(text: impl Display) -> Self {
        Self::News(sentence(&text.to_string()))
    }

    pub(crate) fn is_fault(&self) -> bool {
        matches!(self, Self::Fault(_))
    }

    pub(crate) fn brief(&self) -> String {
        match self {
            Self::Fault(problem) if problem.path.is_some() => problem.brief(),
            Self::Fault(problem) => sentence(&problem.cause),
            Self::News(text) => text.clone(),
        }
    }
}

impl From<Problem> for Notice {
    fn from(problem: Problem) -> Self {
        Self::Fault(problem)
    }
}

/// The latest notices in at most `most_lines` lines, each with the notice that it is of.
pub(crate) fn wrap_notices(
    notices: &[Notice],
    width: usize,
    most_lines: usize,
) -> Vec<(String, &Notice)> {
    let latest = &notices[notices.len().saturating_sub(most_lines)..];
    let texts: Vec<String> = latest.iter().map(Notice::brief).collect();
    let mut lines = Vec::new();
    for (paragraph, notice) in wrap(&texts, width, most_lines).into_iter().zip(latest) {
        for line in paragraph {
            lines.push((line, notice));
        }
    }
    lines
}
