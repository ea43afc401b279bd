//! Something that the player must be told, whether or not the program can go on.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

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
