//! From the text of the file to the settings that it chooses. Each stands or falls alone.

use super::cursor::Written;
use super::document::{self, Entry, Item};
use super::fault::{self, Fault, Faults};
use super::key_table::{self, Choice};
use super::layout::{Layout, Subject};
use super::{Preferences, Section, Value, key_names, meaning};
use crate::model::keys::Stroke;

/// What the file says about one place of the layout.
#[derive(Default)]
struct Said {
    /// Where its last entry begins, sound or not.
    last_entry: Option<usize>,
    value: Option<Value>,
    strokes: Option<Vec<Stroke>>,
    /// Where the entry that gave the value or the strokes begins.
    start: usize,
}

struct Reader<'a> {
    text: &'a str,
    layout: &'a Layout,
    /// In the order of the layout's places.
    said: Vec<Said>,
    faults: Faults<'a>,
    is_under_unknown_heading: bool,
}

impl Preferences {
    /// What a file says to the game of the section `own`, and what is wrong with it, in any of
    /// the `sections` that there are.
    pub(crate) fn parse(
        text: &str,
        own: &'static Section,
        sections: &[&'static Section],
    ) -> (Self, Vec<Fault>) {
        let layout = Layout::new(sections);
        let said = layout.places.iter().map(|_| Said::default()).collect();
        let faults = Faults::of(text);
        let mut reader =
            Reader { text, layout: &layout, said, faults, is_under_unknown_heading: false };
        document::scan(text, &layout.headings, |item| reader.read(item));
        for other in sections.iter().filter(|section| section.name != own.name) {
            reader.preferences(other);
        }
        let mut preferences = reader.preferences(own);
        preferences.sections = sections.to_vec();
        (preferences, reader.faults.into_list())
    }
}

impl Reader<'_> {
    fn read(&mut self, item: Item<'_>) {
        match item {
            Item::Heading(heading) => {
                self.is_under_unknown_heading = !self.layout.has_section(&heading.address);
                if self.is_under_unknown_heading {
                    self.faults.add(heading.start, || self.layout.advice_on_section(&heading.name));
                }
            }
            Item::Entry(entry) => self.read_entry(&entry),
            Item::Stray(start) => self.faults.add(start, || {
                "not understood: write name = value, or put # before a comment".to_owned()
            }),
        }
    }

    fn read_entry(&mut self, entry: &Entry<'_>) {
        let mut places = self.layout.places.iter().zip(&mut self.said);
        let Some(((place, subject), said)) = places.find(|((place, _), _)| place.holds(entry))
        else {
            let is_section =
                entry.written == Written::Table && self.layout.has_section(&entry.address);
            if !is_section && !self.is_under_unknown_heading {
                self.faults.add(entry.start, || self.layout.advice_on(entry));
            }
            return;
        };
        let read = match subject {
            Subject::Setting(setting) => {
                meaning::value(setting, &entry.written).map(|value| said.value = Some(value))
            }
            Subject::Action(spec) => {
                key_names::strokes(spec, &entry.written).map(|it| said.strokes = Some(it))
            }
        };
        let earlier = said.last_entry.replace(entry.start);
        match (read, earlier) {
            (Err(cause), _) => return self.faults.add(entry.start, || cause),
            (Ok(()), Some(earlier)) => self.faults.add(entry.start, || {
                let line = fault::line_at(self.text, earlier);
                format!("{} is set twice; remove line {line}", place.name)
            }),
            (Ok(()), None) => {}
        }
        said.start = entry.start;
    }

    /// One game's settings, once those that do not go together are reported and left out.
    fn preferences(&mut self, game: &'static Section) -> Preferences {
        let mut preferences = Preferences::defaults(game);
        let (mut choices, mut named, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        let places = self.layout.places.iter().zip(&mut self.said);
        let own =
            places.filter(|((it, _), _)| it.sections.first().is_none_or(|&it| it == game.name));
        for (&(_, subject), said) in own.filter(|(_, said)| said.last_entry.is_some()) {
            let start = said.start;
            match subject {
                Subject::Setting(setting) => {
                    preferences.overrule(setting, said.value.clone());
                    starts.push((setting.name, start));
                }
                Subject::Action(spec) => {
                    choices.extend(said.strokes.take().map(|strokes| Choice {
                        start,
                        spec,
                        strokes,
                    }));
                    named.push(spec.name);
                }
            }
        }
        choices.sort_by_key(|choice| choice.start);
        preferences.keys = key_table::bind(&preferences.keys, choices, &named, &mut self.faults);
        if let Some((setting, cause)) = preferences.conflict() {
            let start = starts.iter().find(|(name, _)| *name == setting.name);
            self.faults.add(start.map_or(0, |&(_, start)| start), || cause);
            preferences.change(setting, None);
        }
        preferences
    }
}
