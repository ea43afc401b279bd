//! Reading the settings that the file's statements choose. Each statement stands or falls alone.

use std::collections::BTreeMap;

use super::faults::{Fault, Faults, NOT_UTF8};
use super::key_clashes::{KeyChoice, sound_choices};
use super::layers::{SettingsLayer, Stored};
use super::schema::{Schema, SettingOrAction};
use super::setting::{Section, Setting, Value};
use super::statements::{Assignment, Meaning, Statement, Written, statements};
use super::{common, keys};
use crate::input::{Bindings, PadId, PadMap, Stroke, TaughtPads};

const NOT_UNDERSTOOD: &str = "not understood: write name = value, or put # before a comment";

/// What a file says to the game of the section `own`, and what is wrong with it for any game.
pub(crate) fn read(
    file: &[u8],
    own: &'static Section,
    games: &[&'static Section],
) -> (Stored, Vec<Fault>) {
    let schema = Schema::new(games);
    let statements = statements(&as_utf8(file).bytes, &schema);
    let mut reader = SettingsReader::new(&schema, &statements);
    // The other games' settings are worked out only for the faults that this finds.
    for other in games.iter().filter(|game| game.name != own.name) {
        reader.settings_of(other);
    }
    let stored = reader.settings_of(own);
    (stored, reader.faults.into_list())
}

pub(super) struct Utf8File {
    pub(super) bytes: Vec<u8>,
    /// Whether the file was in UTF-16, and some of that did not decode.
    pub(super) has_lost_text: bool,
}

/// Turns UTF-16 into UTF-8. Other bytes stay as they are, so that a line that is not UTF-8 can be
/// written back as it was found.
pub(super) fn as_utf8(file: &[u8]) -> Utf8File {
    let (text, encoding, had_errors) = encoding_rs::UTF_8.decode(file);
    if encoding == encoding_rs::UTF_8 {
        Utf8File { bytes: file.to_vec(), has_lost_text: false }
    } else {
        Utf8File { bytes: text.into_owned().into_bytes(), has_lost_text: had_errors }
    }
}

/// What the file says about one slot: its last sound assignment, or else its first faulty one.
struct SlotContent {
    line: usize,
    /// This is `None` if the assignment has a fault.
    chosen: Option<Chosen>,
}

enum Chosen {
    Value(Value),
    Keys(Vec<Stroke>),
}

/// What the file says for everyone, or for one player, by the index of each slot in the schema.
type FilledSlots = BTreeMap<usize, SlotContent>;

pub(super) struct SettingsReader<'a> {
    schema: &'a Schema,
    /// The player `None` stands for everyone, and so comes first.
    slots_by_player: BTreeMap<Option<String>, FilledSlots>,
    pads: TaughtPads,
    pub(super) faults: Faults,
}

impl<'a> SettingsReader<'a> {
    pub(super) fn new(schema: &'a Schema, statements: &[Statement]) -> Self {
        let mut reader = Self {
            schema,
            slots_by_player: BTreeMap::new(),
            pads: TaughtPads::new(),
            faults: Faults::default(),
        };
        for statement in statements {
            reader.read_statement(statement);
        }
        reader
    }

    fn read_statement(&mut self, statement: &Statement) {
        let line = statement.line;
        if !statement.is_utf8() {
            self.faults.add(line, || NOT_UTF8.to_owned());
            // A byte that is not UTF-8 costs only the value or the player that it stands in.
            for assignment in statement.assignments() {
                if !assignment.has_undecoded_text() {
                    self.read_assignment(statement, assignment);
                }
            }
            return;
        }
        match &statement.meaning {
            Meaning::Remark => {}
            Meaning::Stray => self.faults.add(line, || NOT_UNDERSTOOD.to_owned()),
            Meaning::Heading(names) => {
                if self.schema.has_section(&statement.section) {
                    // A bare heading is enough to make a player known.
                    self.slots_by_player.entry(statement.section.player.clone()).or_default();
                } else {
                    self.faults.add(line, || self.schema.advice_on_section(&names.join(".")));
                }
            }
            Meaning::Assignments { assignments, .. } => {
                for assignment in assignments {
                    self.read_assignment(statement, assignment);
                }
            }
        }
    }

    fn read_assignment(&mut self, statement: &Statement, assignment: &Assignment) {
        let full_name = &assignment.full_name;
        let slot_index = self.schema.slots.iter().position(|slot| slot.is_named(full_name));
        if let Some(pad) = full_name.pad() {
            self.read_pad(statement.line, pad, &assignment.written);
        } else if let Some(index) = slot_index {
            self.fill_slot(index, statement.line, assignment);
        } else {
            self.report_unknown_name(statement, assignment);
        }
    }

    fn fill_slot(&mut self, index: usize, line: usize, assignment: &Assignment) {
        let slot = &self.schema.slots[index];
        let chosen = match slot.subject {
            SettingOrAction::Action(spec) => {
                keys::strokes(spec, &assignment.written).map(Chosen::Keys)
            }
            SettingOrAction::Setting(setting) => value_of(setting, assignment).map(Chosen::Value),
        };
        let filled = self.slots_by_player.entry(assignment.full_name.player.clone()).or_default();
        match chosen {
            Ok(chosen) => {
                let earlier = filled.insert(index, SlotContent { line, chosen: Some(chosen) });
                if let Some(earlier) = earlier {
                    self.faults.add(line, || {
                        format!("{} is set twice; remove line {}", slot.name, earlier.line)
                    });
                }
            }
            Err(cause) => {
                self.faults.add(line, || cause);
                filled.entry(index).or_insert(SlotContent { line, chosen: None });
            }
        }
    }

    fn report_unknown_name(&mut self, statement: &Statement, assignment: &Assignment) {
        let is_empty_section = assignment.written == Written::EmptyTable
            && self.schema.has_section(&assignment.full_name);
        // The fault of an unknown heading stands for all the lines under it.
        if is_empty_section || !self.schema.has_section(&statement.section) {
            return;
        }
        self.faults.add(statement.line, || {
            self.schema.advice_on_name(&assignment.path.join("."), &statement.section)
        });
    }

    fn read_pad(&mut self, line: usize, pad: PadId, written: &Written) {
        let map = match written {
            Written::List(items) => PadMap::read(items),
            _ => Err("write a list, such as [\"south button 305\"]".to_owned()),
        };
        match map {
            Ok(map) => {
                let earlier = self.pads.insert(pad, map);
                if earlier.is_some() {
                    self.faults.add(line, || format!("the pad {pad} is set twice"));
                }
            }
            Err(cause) => self.faults.add(line, || format!("the pad {pad}: {cause}")),
        }
    }

    /// One game's settings, once those that do not go together are reported and left out.
    pub(super) fn settings_of(&mut self, game: &'static Section) -> Stored {
        let mut stored = Stored { pads: self.pads.clone(), ..Stored::empty(game) };
        let mut keys_below = Bindings::defaults(game.actions);
        // Everyone's layer comes first, and each player's is judged on top of it.
        for (player, filled) in &self.slots_by_player {
            let player = player.as_deref();
            let UncheckedLayer { mut layer, key_choices, setting_lines } =
                UncheckedLayer::of(game, filled, self.schema);
            layer.keys = sound_choices(&keys_below, key_choices, &mut self.faults);
            if player.is_none() {
                if !setting_lines.contains_key(common::LAYOUT.name) {
                    complete_modern_style(&mut layer, game);
                }
                keys_below = layer.bind_over(keys_below);
            }
            *stored.layer_mut(player) = layer;

            if let Some((setting, cause)) = stored.conflict(player) {
                let last_line = setting_lines.values().max();
                let line = setting_lines.get(setting.name).or(last_line).copied().unwrap_or(1);
                self.faults.add(line, || cause);
                if let Some(default) = setting.default_value() {
                    stored.layer_mut(player).values.insert(setting.name, default);
                }
            }
        }
        stored
    }
}

/// The value that an assignment gives to a setting, or else what is wrong with it.
fn value_of(setting: &Setting, assignment: &Assignment) -> Result<Value, String> {
    let name = setting.name;
    if setting.is_the_machines && assignment.full_name.player.is_some() {
        return Err(format!("{name} is the same for all players: move it out of this heading"));
    }
    match &assignment.written {
        Written::One(text) => setting.read(text),
        Written::Broken(cause) => Err(format!("{name} {cause}")),
        Written::List(_) | Written::EmptyTable => Err(setting.requirement()),
    }
}

/// What everyone, or one player, has chosen for one game, before the choices are compared.
#[derive(Default)]
struct UncheckedLayer {
    /// The layer has its values, and no keys yet.
    layer: SettingsLayer,
    key_choices: Vec<KeyChoice>,
    /// The line of each setting that is there, even if its value has a fault.
    setting_lines: BTreeMap<&'static str, usize>,
}

impl UncheckedLayer {
    fn of(game: &Section, filled: &FilledSlots, schema: &Schema) -> Self {
        let mut unchecked = Self::default();
        for (&index, content) in filled {
            let slot = &schema.slots[index];
            if !slot.applies_to(game) {
                continue;
            }
            match slot.subject {
                SettingOrAction::Action(spec) => {
                    let strokes = match &content.chosen {
                        Some(Chosen::Keys(strokes)) => Some(strokes.clone()),
                        Some(Chosen::Value(_)) | None => None,
                    };
                    unchecked.key_choices.push(KeyChoice { line: content.line, spec, strokes });
                }
                SettingOrAction::Setting(setting) => {
                    if let Some(Chosen::Value(value)) = &content.chosen {
                        unchecked.layer.values.insert(setting.name, value.clone());
                    }
                    unchecked.setting_lines.insert(setting.name, content.line);
                }
            }
        }
        unchecked
    }
}

/// The Modern style once had no layout among its settings. A file that has all the others as
/// Modern sets them gets the modern layout too.
fn complete_modern_style(layer: &mut SettingsLayer, game: &Section) {
    for setting in common::ALL.iter().chain(game.settings) {
        if setting.name != common::LAYOUT.name
            && let Some(modern) = setting.modern_value()
            && layer.values.get(setting.name) != Some(&modern)
        {
            return;
        }
    }
    if let Some(modern) = common::LAYOUT.modern_value() {
        layer.values.insert(common::LAYOUT.name, modern);
    }
}
