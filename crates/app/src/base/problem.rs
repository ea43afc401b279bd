//! What the player is told: problems, whether or not the program can go on, and news.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use super::text::{sentence, wrap};

/// One line: the file, if there is one, and the cause.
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
        let error = error.to_string();
        let without_number = error.split(" (os error").next().unwrap_or(&error);
        Self::at(path, format!("{doing}: {without_number}"))
    }

    /// With what follows from it.
    pub(crate) fn so(self, consequence: impl Display) -> Self {
        Self { cause: format!("{}; {consequence}", self.cause), ..self }
    }

    /// For the window, which has no room for a whole path.
    pub(crate) fn brief(&self) -> String {
        let name = self.path.as_ref().map(|path| path.file_name().unwrap_or(path.as_os_str()));
        Self { path: name.map(PathBuf::from), cause: self.cause.clone() }.to_string()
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
    let paragraphs = wrap(&Vec::from_iter(latest.iter().map(Notice::brief)), width, most_lines);
    let lines = paragraphs.into_iter().zip(latest);
    lines.flat_map(|(lines, notice)| lines.into_iter().map(move |line| (line, notice))).collect()
}
