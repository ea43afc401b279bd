//! What the settings file holds for one game: a layer for everyone, and over it one for each
//! player.

use std::collections::BTreeMap;

use super::common;
use super::schema::SettingOrAction;
use super::set_up::{NewValue, SetUp};
use super::setting::{Role, Section, Setting, Value};
use crate::input::{ActionSpec, Bindings, NewKey, PadId, PadMap, Stroke, TaughtPads};

/// What one source has chosen.
#[derive(Clone, Debug, Default)]
pub(super) struct SettingsLayer {
    pub(super) values: BTreeMap<&'static str, Value>,
    /// A later choice of keys beats an earlier one.
    pub(super) keys: Vec<(&'static ActionSpec, Vec<Stroke>)>,
}

impl SettingsLayer {
    pub(super) fn bind_over(&self, mut bindings: Bindings) -> Bindings {
        for (spec, strokes) in &self.keys {
            bindings.assign(spec, strokes);
        }
        bindings
    }
}

/// What a player does to the settings. It is not a new value but a step, so that it can be taken
/// again on the file as that is by then.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// With no value, the setting goes back to its default.
    Set(&'static Setting, Option<Value>),
    InEveryGame(SetUp),
    Key(NewKey),
    DefaultKeys,
    /// With no map, the pad is forgotten.
    Pad(PadId, Option<PadMap>),
}

impl Change {
    /// Whether it holds only from the next game.
    pub(crate) fn is_of_a_rule(&self) -> bool {
        match self {
            Self::Set(setting, _) => setting.role != Role::Comfort,
            Self::InEveryGame(set_up) => matches!(set_up, SetUp::Speed(_)),
            Self::Key(_) | Self::DefaultKeys | Self::Pad(..) => false,
        }
    }
}

/// What the file must say of one setting or action after a change.
pub(super) struct ValueToWrite {
    pub(super) subject: SettingOrAction,
    /// With no value, its line is removed.
    pub(super) value: Option<toml_edit::Value>,
}

/// The settings of one game, as the file has them.
#[derive(Clone, Debug)]
pub(crate) struct Stored {
    pub(super) section: &'static Section,
    pub(super) everyone: SettingsLayer,
    pub(super) players: BTreeMap<String, SettingsLayer>,
    pub(super) pads: TaughtPads,
}

impl Stored {
    pub(crate) fn empty(section: &'static Section) -> Self {
        Self {
            section,
            everyone: SettingsLayer::default(),
            players: BTreeMap::new(),
            pads: TaughtPads::new(),
        }
    }

    /// A player's own value, or else everyone's.
    pub(super) fn get(&self, player: Option<&str>, setting: &Setting) -> Option<&Value> {
        let own = self.own_layer(player).and_then(|layer| layer.values.get(setting.name));
        own.or(self.everyone.values.get(setting.name))
    }

    fn own_layer(&self, player: Option<&str>) -> Option<&SettingsLayer> {
        self.players.get(player?)
    }

    /// A player's layer, which is made if there is none. With no player, it is everyone's.
    pub(super) fn layer_mut(&mut self, player: Option<&str>) -> &mut SettingsLayer {
        match player {
            Some(name) => self.players.entry(name.to_owned()).or_default(),
            None => &mut self.everyone,
        }
    }

    pub(super) fn bindings(&self, player: Option<&str>) -> Bindings {
        let shared = self.everyone.bind_over(Bindings::defaults(self.section.actions));
        match self.own_layer(player) {
            Some(own) => own.bind_over(shared),
            None => shared,
        }
    }

    /// A setting that does not go with the others, and why.
    pub(super) fn conflict(&self, player: Option<&str>) -> Option<(&'static Setting, String)> {
        (self.section.conflict)(&|setting| setting.number(self.get(player, setting)))
    }

    /// Puts the contents beside the name of each file that a setting names. One that `load` has no
    /// value for costs only that setting.
    pub(crate) fn load_files(&mut self, mut load: impl FnMut(&Setting, &str) -> Option<Value>) {
        for layer in self.players.values_mut().chain([&mut self.everyone]) {
            for setting in self.section.settings.iter().filter(|setting| setting.folder().is_some())
            {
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

    /// Takes a change, and returns what the file needs for it. It fails, and changes nothing, if
    /// the file would then have a fault.
    pub(super) fn apply(
        &mut self,
        player: &str,
        change: &Change,
    ) -> Result<Vec<ValueToWrite>, String> {
        let mut next = self.clone();
        let to_write = match change {
            Change::Set(setting, value) => next.set_and_settle(player, setting, value.clone())?,
            Change::InEveryGame(set_up) => {
                let values = set_up.values_in(self.section).into_iter();
                values.map(|NewValue { setting, value }| next.set(player, setting, value)).collect()
            }
            Change::Key(new) => next.give_key(player, *new)?,
            Change::DefaultKeys => next.restore_keys(player),
            Change::Pad(pad, map) => {
                match map {
                    Some(map) => next.pads.insert(*pad, map.clone()),
                    None => next.pads.remove(pad),
                };
                // A pad is neither a setting nor an action, so the writer makes its line.
                Vec::new()
            }
        };
        *self = next;
        Ok(to_write)
    }

    fn set_and_settle(
        &mut self,
        player: &str,
        setting: &'static Setting,
        value: Option<Value>,
    ) -> Result<Vec<ValueToWrite>, String> {
        let mut to_write = vec![self.set(player, setting, value)];
        if let Some((conflicting, cause)) = self.conflict(Some(player)) {
            if conflicting.name == setting.name {
                return Err(cause);
            }
            // The other setting gives way, or the one in hand would be stuck.
            to_write.push(self.set(player, conflicting, conflicting.default_value()));
        }
        Ok(to_write)
    }

    fn set(
        &mut self,
        player: &str,
        setting: &'static Setting,
        mut value: Option<Value>,
    ) -> ValueToWrite {
        // Whoever has been chosen stays known, even with no choice or game of their own.
        if setting.name == common::NAME.name
            && let Some(chosen) = value.as_ref().and_then(Value::text)
        {
            self.players.entry(chosen.to_owned()).or_default();
        }
        let owner = setting.owner(player);
        let would_everyones_show = owner.is_some() && self.get(None, setting).is_some();
        if value.is_none() && would_everyones_show {
            value = Some(Value::NO_TEXT);
        }
        let values = &mut self.layer_mut(owner).values;
        match &value {
            Some(value) => values.insert(setting.name, value.clone()),
            None => values.remove(setting.name),
        };
        let value = value.as_ref().map(Value::to_toml);
        ValueToWrite { subject: SettingOrAction::Setting(setting), value }
    }

    fn give_key(&mut self, player: &str, new: NewKey) -> Result<Vec<ValueToWrite>, String> {
        let mut keys = self.bindings(Some(player));
        let mut to_write = Vec::new();
        for changed in keys.give(new)? {
            to_write.push(self.assign(player, changed, keys.all_strokes(changed)));
        }
        Ok(to_write)
    }

    /// Gives a player the default keys. Those need lines only where everyone's keys are others.
    fn restore_keys(&mut self, player: &str) -> Vec<ValueToWrite> {
        self.layer_mut(Some(player)).keys.clear();
        let shared = self.bindings(None);
        let defaults = Bindings::defaults(self.section.actions);
        let mut to_write = Vec::new();
        for spec in defaults.actions() {
            if shared.all_strokes(spec) != defaults.all_strokes(spec) {
                to_write.push(self.assign(player, spec, defaults.all_strokes(spec)));
            }
        }
        to_write
    }

    fn assign(
        &mut self,
        player: &str,
        spec: &'static ActionSpec,
        strokes: Vec<Stroke>,
    ) -> ValueToWrite {
        let names = strokes.iter().map(|stroke| stroke.name()).collect();
        self.layer_mut(Some(player)).keys.push((spec, strokes));
        ValueToWrite { subject: SettingOrAction::Action(spec), value: Some(names) }
    }
}
