//! From the text of the file to the settings that it chooses.

use super::document::{Document, Entry, Fault};
use super::{Preferences, Section, Setting, Value, Values, common, key_table};

impl Preferences {
    /// What a file says to the game of the section `own`, and what is wrong with it, in any of
    /// the `sections` that there are.
    pub(crate) fn parse(
        text: &str,
        own: &'static Section,
        sections: &[&'static Section],
    ) -> (Self, Vec<Fault>) {
        let mut preferences = Self::defaults(own);
        match preferences.read(text, sections) {
            Ok(()) => (preferences, Vec::new()),
            Err(fault) => (Self::defaults(own), vec![fault]),
        }
    }

    fn read(&mut self, text: &str, sections: &[&'static Section]) -> Result<(), Fault> {
        for entry in Document::parse(text)?.entries()? {
            match sections.iter().find(|section| section.name == entry.name) {
                Some(section) if section.name == self.section.name => self.read_section(&entry)?,
                Some(other) => Self::defaults(other).read_section(&entry)?,
                None => self.read_one(&entry, common::ALL)?,
            }
        }
        Ok(())
    }

    fn read_section(&mut self, section: &Entry<'_>) -> Result<(), Fault> {
        let entries = section.entries()?;
        for entry in &entries {
            match entry.name.as_str() {
                "keys" => key_table::read(entry, &mut self.keys)?,
                _ => self.read_one(entry, self.section.settings)?,
            }
        }
        (self.section.conflict)(self).map_or(Ok(()), |(setting, cause)| {
            Err(entries.iter().find(|it| it.name == setting.name).unwrap_or(section).fault(cause))
        })
    }

    fn read_one(&mut self, entry: &Entry<'_>, known: &[&Setting]) -> Result<(), Fault> {
        let setting = known.iter().find(|it| it.name == entry.name).ok_or(entry.unknown())?;
        self.overrule(setting, Some(value_of(entry, &setting.values)?));
        Ok(())
    }
}

fn value_of(entry: &Entry<'_>, values: &Values) -> Result<Value, Fault> {
    match *values {
        Values::Switch { .. } => entry.switch().map(Value::Switch),
        Values::Number { least, most, .. } => entry.number(least..=most).map(Value::Number),
        Values::NumberAmong { all, .. } => {
            let number = entry.number(i64::MIN..=i64::MAX).ok().filter(|it| all.contains(it));
            number.map(Value::Number).ok_or(entry.must_be(either(all.iter().map(i64::to_string))))
        }
        Values::Word(words) => {
            let written = entry.text()?.trim().to_lowercase().replace("color", "colour");
            let word = words.contains(&written.as_str()).then_some(Value::Text(written));
            word.ok_or(entry.must_be(either(words.iter().map(|word| format!("\"{word}\"")))))
        }
        Values::Text => Ok(Value::Text(entry.text()?.to_owned())),
        Values::File => Err(entry.unknown()),
    }
}

/// As in "3, 4 or 5".
fn either(choices: impl Iterator<Item = String>) -> String {
    let mut choices: Vec<String> = choices.collect();
    let last = choices.pop().unwrap_or_default();
    format!("{} or {last}", choices.join(", "))
}
