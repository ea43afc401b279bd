//! What is wrong with the file, line by line.

use std::fmt;

/// More faults than this would only push each other out of the window.
const MOST_TOLD: usize = 10;
pub(super) const NOT_UTF8: &str = "this is not UTF-8: save the file as UTF-8";

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    line: usize,
    cause: String,
}

impl Fault {
    pub(super) fn not_utf8(line: usize) -> Self {
        Self { line, cause: NOT_UTF8.to_owned() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}

#[derive(Default)]
pub(super) struct Faults {
    told: Vec<Fault>,
    /// The line of each fault that came after the first [`MOST_TOLD`].
    untold_lines: Vec<usize>,
}

impl Faults {
    /// `cause` is called only for a fault that will be told, since advice is slow to work out.
    pub(super) fn add(&mut self, line: usize, cause: impl FnOnce() -> String) {
        if self.told.len() < MOST_TOLD {
            self.told.push(Fault { line, cause: cause() });
        } else {
            self.untold_lines.push(line);
        }
    }

    /// The line of every fault, whether it is told or not.
    pub(super) fn lines(&self) -> impl Iterator<Item = usize> {
        let told_lines = self.told.iter().map(|fault| fault.line);
        told_lines.chain(self.untold_lines.iter().copied())
    }

    /// The faults in the order of their lines, and then one that stands for all the untold ones.
    pub(super) fn into_list(self) -> Vec<Fault> {
        let mut list = self.told;
        list.sort_by_key(|fault| fault.line);
        if let Some(&line) = self.untold_lines.iter().min() {
            let cause = format!("the first of {} more faults", self.untold_lines.len());
            list.push(Fault { line, cause });
        }
        list
    }
}
