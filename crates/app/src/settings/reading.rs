//! From the statements of the file to the settings that they choose. Each stands or falls alone.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use super::layers::{Layer, Stored};
use super::layout::{Layout, Subject};
use super::setting::{Section, Value};
use super::statements::{Body, Entry, Statement, Written, statements};
use super::{common, keys};
use crate::input::{ActionSpec, Bindings, PadId, PadMap, Stroke, TaughtPads};

/// More would only push each other out of the window.
const MOST_FAULTS: usize = 10;
pub(super) const NOT_UTF8: &str = "this is not UTF-8: save the file as UTF-8";

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(super) line: usize,
    pub(super) cause: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}

/// What a file says to the game of the section `own`, and what is wrong with it for any game.
pub(crate) fn read(
    file: &[u8],
    own: &'static Section,
    games: &[&'static Section],
) -> (Stored, Vec<Fault>) {
    let layout = Layout::new(games);
    let mut reader = Reader::new(&layout, &statements(&as_utf8(file).0, &layout));
    for other in games.iter().filter(|game| game.name != own.name) {
        reader.stored(other);
    }
    (reader.stored(own), reader.faults.into_list())
}

/// Turns UTF-16 into UTF-8, and says whether all of it decoded. Other bytes stay as they are, so
/// that a line that is not UTF-8 can be written back as it was found.
pub(super) fn as_utf8(file: &[u8]) -> (Vec<u8>, bool) {
    match encoding_rs::UTF_8.decode(file) {
        (_, encoding, _) if encoding == encoding_rs::UTF_8 => (file.to_vec(), true),
        (text, _, had_errors) => (text.into_owned().into_bytes(), !had_errors),
    }
}

#[derive(Default)]
pub(super) struct Faults {
    told: Vec<Fault>,
    /// Of all, told or not.
    pub(super) lines: Vec<usize>,
}

impl Faults {
    fn add(&mut self, line: usize, cause: impl FnOnce() -> String) {
        self.lines.push(line);
        self.told.extend((self.told.len() < MOST_FAULTS).then(|| Fault { line, cause: cause() }));
    }

    fn into_list(mut self) -> Vec<Fault> {
        let untold = &self.lines[self.told.len()..];
        let cause = format!("the first of {} more faults", untold.len());
        self.told.sort_by_key(|fault| fault.line);
        self.told.extend(untold.iter().min().map(|&line| Fault { line, cause }));
        self.told
    }
}

/// What the file says about one place: its last sound entry, or else its last.
#[derive(Clone)]
struct Said {
    line: usize,
    value: Option<Value>,
    strokes: Option<Vec<Stroke>>,
}

pub(super) struct Reader<'a> {
    layout: &'a Layout,
    /// By the player, and the index of the place.
    said: BTreeMap<Option<String>, BTreeMap<usize, Said>>,
    pads: TaughtPads,
    pub(super) faults: Faults,
}

impl<'a> Reader<'a> {
    pub(super) fn new(layout: &'a Layout, statements: &[Statement]) -> Self {
        let mut reader = Self {
            layout,
            said: BTreeMap::new(),
            pads: TaughtPads::new(),
            faults: Faults::default(),
        };
        statements.iter().for_each(|statement| reader.read(statement));
        reader
    }

    fn read(&mut self, statement: &Statement) {
        let (layout, line) = (self.layout, statement.line);
        match &statement.body {
            _ if !statement.is_utf8() => self.faults.add(line, || NOT_UTF8.to_owned()),
            Body::Heading(names) if !layout.has_section(&statement.section) => {
                self.faults.add(line, || layout.advice_on_section(&names.join(".")));
            }
            Body::Heading(_) => {
                self.said.entry(statement.section.player.clone()).or_default();
            }
            Body::Stray => self.faults.add(line, || {
                "not understood: write name = value, or put # before a comment".to_owned()
            }),
            Body::Remark | Body::Entries { .. } => {}
        }
        // A byte that is not UTF-8 costs only the value or the name that it stands in.
        let is_whole = |entry: &&Entry| {
            let texts = format!("{:?}{:?}", entry.address, entry.written);
            statement.is_utf8() || !texts.contains(char::REPLACEMENT_CHARACTER)
        };
        statement.entries().iter().filter(is_whole).for_each(|it| self.read_entry(statement, it));
    }

    fn read_entry(&mut self, statement: &Statement, Entry { path, address, written }: &Entry) {
        let (layout, line) = (self.layout, statement.line);
        if let Some(pad) = address.pad() {
            return self.read_pad(line, pad, written);
        }
        let Some(index) = layout.places.iter().position(|place| place.holds(address)) else {
            let is_section = *written == Written::EmptyTable && layout.has_section(address);
            if !is_section && layout.has_section(&statement.section) {
                self.faults.add(line, || layout.advice_on(&path.join("."), &statement.section));
            }
            return;
        };
        let (name, mut said) =
            (layout.places[index].name, Said { line, value: None, strokes: None });
        let read = match (layout.places[index].subject, written) {
            (Subject::Action(spec), _) => {
                keys::strokes(spec, written).map(|it| said.strokes = Some(it))
            }
            (Subject::Setting(setting), _)
                if setting.is_the_machines && address.player.is_some() =>
            {
                Err(format!("{name} is the same for all players: move it out of this heading"))
            }
            (Subject::Setting(_), Written::Broken(cause)) => Err(format!("{name} {cause}")),
            (Subject::Setting(setting), Written::One(text)) => {
                setting.read(Some(text)).map(|it| said.value = Some(it))
            }
            (Subject::Setting(setting), _) => setting.read(None).map(drop),
        };
        let all = self.said.entry(address.player.clone()).or_default();
        if let Err(cause) = read {
            self.faults.add(line, || cause);
            all.entry(index).or_insert(said);
        } else if let Some(earlier) = all.insert(index, said) {
            self.faults.add(line, || format!("{name} is set twice; remove line {}", earlier.line));
        }
    }

    fn read_pad(&mut self, line: usize, pad: PadId, written: &Written) {
        let map = match written {
            Written::List(items) => PadMap::read(items),
            _ => Err("write a list, such as [\"south button 305\"]".to_owned()),
        };
        match map.map(|map| self.pads.insert(pad, map)) {
            Ok(None) => {}
            Ok(Some(_)) => self.faults.add(line, || format!("the pad {pad} is set twice")),
            Err(cause) => self.faults.add(line, || format!("the pad {pad}: {cause}")),
        }
    }

    /// One game's settings, once those that do not go together are reported and left out.
    pub(super) fn stored(&mut self, game: &'static Section) -> Stored {
        let mut below = Bindings::defaults(game.actions);
        let mut stored = Stored { pads: self.pads.clone(), ..Stored::empty(game) };
        // Everyone's layer comes first, and each player's is judged on top of it.
        for (player, all) in &self.said {
            let (mut layer, mut choices, mut lines) =
                (Layer::default(), Vec::new(), BTreeMap::new());
            for (&index, Said { line, value, strokes }) in all {
                let place = &self.layout.places[index];
                match place.subject {
                    _ if place.sections.first().is_some_and(|&name| name != game.name) => {}
                    Subject::Action(spec) => {
                        choices.push(Choice { line: *line, spec, strokes: strokes.clone() })
                    }
                    Subject::Setting(setting) => {
                        layer.values.extend(value.clone().map(|value| (setting.name, value)));
                        lines.insert(setting.name, *line);
                    }
                }
            }
            // Modern once had no layout among its rows.
            let rows = common::ALL.iter().chain(game.settings).filter(|it| it.modern.is_some());
            let mut others = rows.filter(|it| it.name != common::LAYOUT.name);
            if player.is_none()
                && others.all(|it| layer.values.get(it.name) == it.modern_value().as_ref())
            {
                let modern = common::LAYOUT
                    .modern_value()
                    .filter(|_| !lines.contains_key(common::LAYOUT.name));
                layer.values.extend(modern.map(|value| (common::LAYOUT.name, value)));
            }
            layer.keys = sound_choices(&below, choices, &mut self.faults);
            if player.is_none() {
                below = layer.bind_over(below);
            }
            *stored.layer(player.as_deref()) = layer;
            if let Some((setting, cause)) = stored.conflict(player.as_deref()) {
                let line = lines.get(setting.name).or(lines.values().max());
                self.faults.add(line.copied().unwrap_or(1), || cause);
                let default = setting.default_value().map(|value| (setting.name, value));
                stored.layer(player.as_deref()).values.extend(default);
            }
        }
        stored
    }
}

/// The keys that one entry gives to one action, unless it has a fault.
struct Choice {
    line: usize,
    spec: &'static ActionSpec,
    strokes: Option<Vec<Stroke>>,
}

impl Choice {
    fn first_among(&self, others: &[Stroke]) -> Option<Stroke> {
        let others: HashSet<&Stroke> = others.iter().collect();
        self.strokes.iter().flatten().find(|it| others.contains(it)).copied()
    }

    fn report_clash(&self, stroke: Stroke, other: &ActionSpec, faults: &mut Faults) {
        let (first, second) = (other.name, self.spec.name);
        faults.add(self.line, || {
            format!("the key \"{stroke}\" is given to both {first} and {second}; give one of them another")
        });
    }
}

/// Keys may be taken from the actions in `below`, but not from each other, nor be the last of an
/// action that has no entry. A choice that breaks this is left out.
fn sound_choices(
    below: &Bindings,
    mut choices: Vec<Choice>,
    faults: &mut Faults,
) -> Vec<(&'static ActionSpec, Vec<Stroke>)> {
    let has_no_entry = |spec: &&ActionSpec| choices.iter().all(|it| it.spec.action != spec.action);
    let wanted: HashSet<&Stroke> =
        choices.iter().flat_map(|it| it.strokes.iter().flatten()).collect();
    let protected = Vec::from_iter(
        below.actions().filter(has_no_entry).filter(|it| below.has_any(it, &wanted)),
    );
    choices.sort_by_key(|choice| choice.line);
    let mut kept: Vec<Choice> = Vec::new();
    for choice in choices {
        let mut earlier = kept.iter().filter(|it| it.spec.meets(choice.spec));
        match earlier.find_map(|it| Some((choice.first_among(it.strokes.as_ref()?)?, it.spec))) {
            Some((stroke, other)) => choice.report_clash(stroke, other, faults),
            None => kept.push(choice),
        }
    }
    loop {
        let keys = kept.iter().filter_map(|it| Some((it.spec, it.strokes.clone()?))).collect();
        let layer = Layer { keys, ..Layer::default() };
        let bindings = layer.bind_over(below.clone());
        let mut times =
            protected.iter().flat_map(|spec| spec.times.iter().map(move |&it| (spec, it)));
        let robbed = times.find_map(|(spec, when)| {
            let mut had = below.strokes(spec.action, when);
            had.retain(|&stroke| !spec.yields(stroke));
            let is_kept =
                |&it: &Stroke| bindings.holder(it, when).is_some_and(|by| by.action == spec.action);
            let mut takers =
                kept.iter().enumerate().filter(|(_, it)| it.spec.times.contains(&when));
            let taker =
                || takers.find_map(|(index, it)| Some((index, it.first_among(&had)?, spec)));
            (!had.iter().any(is_kept)).then(taker)?
        });
        let Some((index, stroke, spec)) = robbed else { return layer.keys };
        kept.remove(index).report_clash(stroke, spec, faults);
    }
}
