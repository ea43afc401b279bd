//! Changing one setting in the text of the file.

use super::Value;
use super::document::{Document, Fault};

/// One line of the file, as it should be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    /// The names of the sections that it is in, the outermost first.
    section: Vec<&'static str>,
    name: &'static str,
    /// In TOML. With none, the line goes and the default holds.
    value: Option<String>,
}

impl Change {
    pub(super) fn new(
        section: Vec<&'static str>,
        name: &'static str,
        value: Option<&Value>,
    ) -> Self {
        Self { section, name, value: value.map(in_toml) }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    /// The same file with this change, and not a byte of the rest changed.
    pub(crate) fn apply(&self, text: &str) -> Result<String, Fault> {
        let (document, name) = (Document::parse(text)?, self.name);
        let value = self.value.as_deref().unwrap_or_default();
        let mut changed = text.to_owned();
        match document.entries()?.iter().find(|entry| entry.name == name) {
            Some(entry) => {
                entry.text()?;
                changed.replace_range(entry.value_span(), value);
            }
            None => {
                let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
                changed.insert_str(after_heading(text), &format!("{name} = {value}{ending}"));
            }
        }
        Ok(changed)
    }
}

fn in_toml(value: &Value) -> String {
    match value {
        Value::Switch(is_on) => is_on.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) | Value::File { name: text, .. } => {
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
        }
    }
}

/// Where a first setting belongs: after any opening comment that a blank line sets apart.
fn after_heading(text: &str) -> usize {
    let body = text.trim_start_matches('\u{feff}');
    let start = text.len() - body.len();
    let mut end = start;
    for line in body.split_inclusive('\n') {
        end += line.len();
        if line.trim().is_empty() && line.ends_with('\n') {
            return end;
        } else if !line.trim_start().starts_with('#') {
            break;
        }
    }
    start
}
