//! What the settings file holds for one game: a layer for everyone, and over it one for each player.

use std::collections::BTreeMap;

use super::common;
use super::layout::Subject;
use super::setting::{Section, Setting, Value};
use crate::input::{ActionSpec, Bindings, NewKey, PadId, PadMap, Stroke, TaughtPads};

/// What one source has chosen.
#[derive(Clone, Debug, Default)]
pub(super) struct Layer {
    pub(super) values: BTreeMap<&'static str, Value>,
    /// The later beats the earlier.
    pub(super) keys: Vec<(&'static ActionSpec, Vec<Stroke>)>,
}

impl Layer {
    pub(super) fn bind_over(&self, mut bindings: Bindings) -> Bindings {
        self.keys.iter().for_each(|(spec, strokes)| bindings.assign(spec, strokes));
        bindings
    }
}

/// What a player does to the settings. It is not a new value but a step, so that it can be taken
/// again on the file as that is by then.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// With no value, the default.
    Set(&'static Setting, Option<Value>),
    Key(NewKey),
    DefaultKeys,
    /// With no map, the pad is forgotten.
    Pad(PadId, Option<PadMap>),
}

/// A line that the file needs for a change. With no value, it goes.
pub(super) type Line = (Subject, Option<toml_edit::Value>);

#[derive(Clone, Debug)]
pub(crate) struct Stored {
    pub(super) section: &'static Section,
    pub(super) everyone: Layer,
    pub(super) players: BTreeMap<String, Layer>,
    pub(super) pads: TaughtPads,
}

impl Stored {
    pub(crate) fn empty(section: &'static Section) -> Self {
        Self {
            section,
            everyone: Layer::default(),
            players: BTreeMap::new(),
            pads: TaughtPads::new(),
        }
    }

    /// With no player, what they all start from.
    pub(super) fn get(&self, player: Option<&str>, setting: &Setting) -> Option<&Value> {
        let own = player.and_then(|name| self.players.get(name)?.values.get(setting.name));
        own.or(self.everyone.values.get(setting.name))
    }

    pub(super) fn layer(&mut self, player: Option<&str>) -> &mut Layer {
        match player {
            Some(name) => self.players.entry(name.to_owned()).or_default(),
            None => &mut self.everyone,
        }
    }

    pub(super) fn bindings(&self, player: Option<&str>) -> Bindings {
        let layers = [&self.everyone].into_iter().chain(player.and_then(|it| self.players.get(it)));
        layers.fold(Bindings::defaults(self.section.actions), |keys, layer| layer.bind_over(keys))
    }

    /// A setting that does not go with the others, and why.
    pub(super) fn conflict(&self, player: Option<&str>) -> Option<(&'static Setting, String)> {
        (self.section.conflict)(&|setting| setting.number(self.get(player, setting)))
    }

    /// Puts the contents beside the name of each file that a setting names. One that `load` has no
    /// value for costs only that setting.
    pub(crate) fn load_files(&mut self, mut load: impl FnMut(&Setting, &str) -> Option<Value>) {
        for layer in self.players.values_mut().chain([&mut self.everyone]) {
            for setting in self.section.settings.iter().filter(|it| it.folder().is_some()) {
                if let Some(value) = layer.values.get_mut(setting.name)
                    && let Some(name) = value.text()
                {
                    *value = load(setting, name).unwrap_or(Value::NO_TEXT);
                }
            }
        }
    }

    /// The names that have a heading or a line in the file.
    pub(crate) fn into_players(self) -> impl Iterator<Item = String> {
        self.players.into_keys()
    }

    /// It fails, and changes nothing, if the file would then have a fault.
    pub(super) fn apply(&mut self, player: &str, change: &Change) -> Result<Vec<Line>, String> {
        let mut next = self.clone();
        let lines = match change {
            Change::Set(setting, value) => {
                let mut lines = vec![next.set(player, setting, value.clone())];
                match next.conflict(Some(player)) {
                    Some((other, cause)) if other.name == setting.name => return Err(cause),
                    // It gives way, or the setting in hand would be stuck.
                    Some((other, _)) => lines.push(next.set(player, other, other.default_value())),
                    None => {}
                }
                lines
            }
            Change::Key(new) => {
                let mut keys = self.bindings(Some(player));
                let changed = keys.give(*new)?.into_iter();
                changed.map(|spec| next.assign(player, spec, keys.all_strokes(spec))).collect()
            }
            Change::DefaultKeys => {
                next.layer(Some(player)).keys.clear();
                let (shared, usual) =
                    (self.bindings(None), Bindings::defaults(self.section.actions));
                let other =
                    usual.actions().filter(|it| shared.all_strokes(it) != usual.all_strokes(it));
                other.map(|spec| next.assign(player, spec, usual.all_strokes(spec))).collect()
            }
            Change::Pad(pad, map) => {
                next.pads.remove(pad);
                next.pads.extend(map.clone().map(|map| (*pad, map)));
                // It has no place in the layout, and the writer makes its line.
                Vec::new()
            }
        };
        *self = next;
        Ok(lines)
    }

    fn set(&mut self, player: &str, setting: &'static Setting, value: Option<Value>) -> Line {
        // Whoever has been chosen stays known, even with no choice or game of their own.
        if setting.name == common::NAME.name {
            self.layer(value.as_ref().and_then(Value::text));
        }
        let is_over_another = !setting.is_the_machines && self.get(None, setting).is_some();
        let value = value.or(is_over_another.then_some(Value::NO_TEXT));
        let layer = self.layer(Some(player).filter(|_| !setting.is_the_machines));
        layer.values.remove(setting.name);
        layer.values.extend(value.clone().map(|value| (setting.name, value)));
        (Subject::Setting(setting), value.as_ref().map(Value::to_toml))
    }

    fn assign(&mut self, player: &str, spec: &'static ActionSpec, strokes: Vec<Stroke>) -> Line {
        let names = strokes.iter().map(|stroke| stroke.name()).collect();
        self.layer(Some(player)).keys.push((spec, strokes));
        (Subject::Action(spec), Some(names))
    }
}
