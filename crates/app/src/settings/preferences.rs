//! The settings in force: the flags, over the environment, over the player's and everyone's part
//! of the file, over the defaults. The layers stay apart, so nothing leaks from one into another.

use clap::ValueEnum;
use xclassics_rules::Speed;

use super::common::{LAYOUT, NAME, REDUCED_FLASHING, SEND_AS, SOUND, SPEED, THEME, VOLUME};
use super::layers::{Change, SettingsLayer, Stored};
use super::set_up::{NewValue, SetUp};
use super::setting::{Section, Setting, Value};
use crate::base::problem::Outcome;
use crate::base::text::tidy_name;
use crate::base::theme::{Layout, Look, Theme};
use crate::input::{Bindings, Device, NewKey, TaughtPads};

/// How loud the effects are, in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Volume(pub(crate) u8);

impl Volume {
    pub(crate) const FULL: Self = Self(100);
}

/// An environment variable that is laid over the keys of the file.
#[derive(Clone, Debug)]
pub(crate) struct KeyVariable {
    pub(crate) name: &'static str,
    pub(crate) text: String,
    pub(crate) apply: fn(&str, &mut Bindings) -> Outcome,
}

#[derive(Clone, Debug)]
pub(crate) struct Preferences {
    stored: Stored,
    key_variable: Option<KeyVariable>,
    /// The flags, and the shape in which the window opened.
    flags: SettingsLayer,
    /// What the present player needs beside the flags, and the file cannot hold.
    unstored: SettingsLayer,
    player: String,
    /// Who plays when no argument and no setting says.
    usual_player: String,
    /// The account's name, unless this run was asked for that very name.
    unchosen_name: Option<String>,
    device: Device,
    has_releases: bool,
    /// What the layers come to, which is too slow to work out at each key.
    keys: Bindings,
}

impl Preferences {
    /// The player is the one who was `chosen` for this run, or else the file's, or else `usual`.
    pub(crate) fn new(stored: Stored, chosen: Option<String>, usual: &str) -> Self {
        let named = remembered_player(&stored);
        let mut preferences = Self {
            keys: stored.bindings(None),
            stored,
            key_variable: None,
            flags: SettingsLayer::default(),
            unstored: SettingsLayer::default(),
            player: chosen.or(named).unwrap_or_else(|| usual.to_owned()),
            usual_player: usual.to_owned(),
            unchosen_name: None,
            device: Device::Window,
            has_releases: true,
        };
        preferences.bind_keys();
        preferences
    }

    pub(crate) fn section(&self) -> &'static Section {
        self.stored.section
    }

    pub(crate) fn player(&self) -> &str {
        &self.player
    }

    /// Whether only the file's `name` tells of the player, who would be forgotten if that changed.
    pub(crate) fn is_only_named(&self) -> bool {
        remembered_player(&self.stored).as_deref() == Some(self.player())
            && !self.stored.players.contains_key(self.player())
    }

    /// The players who have a heading in the file.
    pub(crate) fn players(&self) -> impl Iterator<Item = &str> {
        self.stored.players.keys().map(String::as_str)
    }

    pub(crate) fn device(&self) -> Device {
        self.device
    }

    /// Whether the device says when a key goes up, and tells a repeat from a fresh press.
    pub(crate) fn has_releases(&self) -> bool {
        self.has_releases
    }

    pub(crate) fn set_has_releases(&mut self, has_releases: bool) {
        self.has_releases = has_releases;
    }

    pub(crate) fn keys(&self) -> &Bindings {
        &self.keys
    }

    pub(crate) fn taught_pads(&self) -> &TaughtPads {
        &self.stored.pads
    }

    pub(crate) fn value(&self, setting: &Setting) -> Option<Value> {
        let chosen = self.chosen(setting).filter(|&value| *value != Value::NO_TEXT);
        chosen.cloned().or_else(|| setting.default_value())
    }

    fn chosen(&self, setting: &Setting) -> Option<&Value> {
        let for_this_run =
            self.unstored.values.get(setting.name).or(self.flags.values.get(setting.name));
        for_this_run.or_else(|| self.stored.get(Some(&self.player), setting))
    }

    pub(crate) fn is_from_a_flag(&self, setting: &Setting) -> bool {
        self.flags.values.contains_key(setting.name)
    }

    /// Whether this game's settings are just as a set-up would leave them.
    pub(crate) fn is_set_up(&self, set_up: SetUp) -> bool {
        set_up.values_in(self.section()).into_iter().all(|new| self.value(new.setting) == new.value)
    }

    pub(crate) fn is_on(&self, setting: &Setting) -> bool {
        self.value(setting) == Some(Value::Switch(true))
    }

    pub(crate) fn number<T: TryFrom<i64>>(&self, setting: &Setting) -> Option<T> {
        let number = setting.number(self.chosen(setting))?;
        T::try_from(number).ok()
    }

    pub(crate) fn text(&self, setting: &Setting) -> Option<&str> {
        self.chosen(setting)?.text()
    }

    pub(crate) fn look(&self) -> Look {
        let theme = self.text(&THEME).and_then(|name| Theme::from_str(name, true).ok());
        let layout =
            if self.text(&LAYOUT) == Some("modern") { Layout::Modern } else { Layout::Original };
        Look { theme: theme.unwrap_or_default(), is_calm: self.is_on(&REDUCED_FLASHING), layout }
    }

    pub(crate) fn speed(&self) -> Speed {
        self.number(&SPEED).and_then(Speed::new).unwrap_or_default()
    }

    /// The volume, or `None` while nothing is to be heard.
    pub(crate) fn volume(&self) -> Option<Volume> {
        let percent: u8 = self.number(&VOLUME)?;
        if self.is_on(&SOUND) && percent > 0 { Some(Volume(percent)) } else { None }
    }

    /// Lays a value over the file for this run, if one was given.
    pub(crate) fn overrule(&mut self, setting: &Setting, value: Option<Value>) {
        if let Some(value) = value {
            self.flags.values.insert(setting.name, value);
        }
    }

    pub(crate) fn overrule_keys(&mut self, variable: KeyVariable) -> Outcome {
        // The variable is tried on a copy, so that one with a fault changes nothing.
        let mut trial = self.keys.clone();
        (variable.apply)(&variable.text, &mut trial)?;
        self.key_variable = Some(variable);
        self.bind_keys();
        Ok(())
    }

    pub(crate) fn set_device(&mut self, device: Device) {
        self.has_releases = device == Device::Window;
        self.device = device;
        self.bind_keys();
    }

    /// Puts another player's layer in the place of the present one.
    pub(crate) fn set_player(&mut self, name: String) {
        self.player = name;
        self.unstored = SettingsLayer::default();
        self.bind_keys();
        self.settle_conflict();
    }

    /// Takes the file as a renaming has left it.
    pub(crate) fn reload(&mut self, stored: Stored) {
        self.stored = stored;
        self.bind_keys();
    }

    /// Who plays at a start that is given no name.
    pub(crate) fn first_player(&self) -> String {
        remembered_player(&self.stored).unwrap_or_else(|| self.usual_player.clone())
    }

    /// Says that a name is only the account's, and so must not be sent to anyone.
    pub(crate) fn set_unchosen_name(&mut self, name: String) {
        self.unchosen_name = Some(name);
    }

    /// A player's name, unless it is only the account's.
    fn name_if_chosen(&self, name: &str) -> Option<String> {
        if self.unchosen_name.as_deref() == Some(name) { None } else { Some(name.to_owned()) }
    }

    /// The name that a player goes by in what they send, unless they have not chosen one yet.
    pub(crate) fn name_to_send(&self, player: &str) -> Option<String> {
        let send_as = self.stored.get(Some(player), &SEND_AS).and_then(Value::text);
        send_as.and_then(tidy_name).or_else(|| self.name_if_chosen(player))
    }

    /// The name for a copy of a game that is made to be sent. A friend may have sent theirs under
    /// an account's name that is the same as ours, and it must not pass for the player's.
    pub(crate) fn name_on_copy(&self, player: Option<&str>, is_from_here: bool) -> Option<String> {
        let player = player?;
        if is_from_here { self.name_to_send(player) } else { self.name_if_chosen(player) }
    }

    fn bind_keys(&mut self) {
        self.keys = self.stored.bindings(Some(&self.player));
        if let Some(KeyVariable { text, apply, .. }) = &self.key_variable {
            // Only its own text can make it fail, and that has been tried.
            let _ = apply(text, &mut self.keys);
        }
        self.keys.keep_menu_in_reach(self.device);
    }

    /// Takes a change, and returns what there is to say of it; or refuses it, and says why.
    pub(crate) fn change(&mut self, change: &Change) -> Result<Option<String>, String> {
        let mut next = self.clone();
        let is_stored = next.stored.apply(&self.player, change).is_ok();
        let remark = match change {
            Change::Set(setting, value) => {
                next.set_for_this_run(setting, value.clone(), is_stored)?;
                if is_stored {
                    self.remark_on_what_gave_way(setting, &next)
                } else {
                    Some("It goes only with this run's flags, so it is not remembered.".to_owned())
                }
            }
            Change::InEveryGame(set_up) => {
                for NewValue { setting, value } in set_up.values_in(self.section()) {
                    next.set_for_this_run(setting, value, is_stored)?;
                }
                None
            }
            Change::Key(new) => Some(next.give_key(*new)?),
            Change::DefaultKeys => {
                next.keys = next.stored.bindings(Some(&self.player));
                Some("Every action has its usual keys again.".to_owned())
            }
            Change::Pad(_, Some(_)) => Some("The pad is taught.".to_owned()),
            Change::Pad(_, None) => Some("The pad is forgotten.".to_owned()),
        };
        *self = next;
        Ok(remark)
    }

    /// Lets a new value beat the flags. It fails if the value does not go with the other settings.
    fn set_for_this_run(
        &mut self,
        setting: &Setting,
        value: Option<Value>,
        is_stored: bool,
    ) -> Result<(), String> {
        self.flags.values.remove(setting.name);
        self.unstored.values.remove(setting.name);
        if !is_stored && let Some(value) = value {
            self.unstored.values.insert(setting.name, value);
        }
        match self.settle_conflict() {
            Some((conflicting, cause)) if conflicting.name == setting.name => Err(cause),
            Some(_) | None => Ok(()),
        }
    }

    /// Gives a setting that does not go with the others its default for this run, and returns it.
    fn settle_conflict(&mut self) -> Option<(&'static Setting, String)> {
        let (setting, cause) = (self.section().conflict)(&|setting| self.number(setting))?;
        if let Some(default) = setting.default_value() {
            self.unstored.values.insert(setting.name, default);
        }
        Some((setting, cause))
    }

    fn remark_on_what_gave_way(&self, changed: &Setting, next: &Self) -> Option<String> {
        let mut settings = self.section().settings.iter();
        let other = settings
            .find(|other| other.name != changed.name && self.value(other) != next.value(other))?;
        Some(format!("The {} does not go with that, and is back to its default.", other.name))
    }

    fn give_key(&mut self, new: NewKey) -> Result<String, String> {
        let changed = self.keys.give(new)?;
        self.keys.keep_menu_in_reach(self.device);
        let stroke = new.stroke;
        let label = new.spec.label;
        // The actions that lost the key come before the one that gained it.
        let remark = if let [loser, .., _gainer] = changed[..] {
            let left = self.keys.labels(loser.action, loser.times[0]);
            format!("{stroke} is taken from \"{}\", which still has {left}.", loser.label)
        } else if let Some(KeyVariable { name, .. }) = &self.key_variable {
            format!("{stroke} now does \"{label}\", but {name} comes first at the next start.")
        } else {
            format!("{stroke} now does \"{label}\".")
        };
        Ok(remark)
    }
}

fn remembered_player(stored: &Stored) -> Option<String> {
    stored.get(None, &NAME).and_then(Value::text).and_then(tidy_name)
}
