//! The settings in force for one game.

use clap::ValueEnum;

use super::common::{REDUCED_FLASHING, SOUND, THEME, VOLUME};
use super::writing::in_toml;
use super::{Change, Section, Setting, Value, layout, literal};
use crate::base::theme::{Look, Theme};
use crate::model::keys::{ActionSpec, Bindings, Stroke};
use crate::model::sound::Volume;

/// The common settings and those of one section, with defaults for what nobody has chosen.
#[derive(Clone, Debug)]
pub(crate) struct Preferences {
    pub(super) section: &'static Section,
    /// Those of all the games, which share the file.
    pub(super) sections: Vec<&'static Section>,
    /// By their names. They are few, and every frame looks some up.
    chosen: Vec<(&'static str, Value)>,
    pub(crate) keys: Bindings,
    /// A variable that is laid over the keys of the file.
    pub(crate) keys_overruled_by: Option<&'static str>,
}

impl Preferences {
    pub(crate) fn defaults(section: &'static Section) -> Self {
        Self {
            section,
            sections: vec![section],
            chosen: Vec::new(),
            keys: Bindings::defaults(section.actions),
            keys_overruled_by: None,
        }
    }

    fn chosen(&self, setting: &Setting) -> Option<&Value> {
        self.chosen.iter().find(|(name, _)| *name == setting.name).map(|(_, value)| value)
    }

    fn forget(&mut self, setting: &Setting) {
        self.chosen.retain(|(name, _)| *name != setting.name);
    }

    pub(crate) fn value(&self, setting: &Setting) -> Option<Value> {
        self.chosen(setting).cloned().or_else(|| setting.default_value())
    }

    pub(crate) fn is_default(&self, setting: &Setting) -> bool {
        self.value(setting) == setting.default_value()
    }

    pub(crate) fn is_on(&self, setting: &Setting) -> bool {
        self.value(setting) == Some(Value::Switch(true))
    }

    pub(crate) fn number<T: TryFrom<i64>>(&self, setting: &Setting) -> Option<T> {
        let Some(Value::Number(number)) = self.value(setting) else { return None };
        T::try_from(number).ok()
    }

    /// `None` if it is empty, too.
    pub(crate) fn text(&self, setting: &Setting) -> Option<&str> {
        match self.chosen(setting) {
            Some(Value::Text(text) | Value::File { name: text, .. }) if !text.is_empty() => {
                Some(text)
            }
            _ => None,
        }
    }

    /// A setting that does not go with the others, and why.
    pub(crate) fn conflict(&self) -> Option<(&'static Setting, String)> {
        (self.section.conflict)(&|setting| self.number(setting))
    }

    pub(crate) fn look(&self) -> Look {
        let theme = self.text(&THEME).and_then(|name| Theme::from_str(name, true).ok());
        Look { theme: theme.unwrap_or_default(), is_calm: self.is_on(&REDUCED_FLASHING) }
    }

    /// `None` while nothing is to be heard.
    pub(crate) fn volume(&self) -> Option<Volume> {
        self.number(&VOLUME).filter(|&percent| percent > 0 && self.is_on(&SOUND)).map(Volume)
    }

    /// Lays an argument or a variable over the file, if one was given.
    pub(crate) fn overrule(&mut self, setting: &Setting, value: Option<Value>) {
        if let Some(value) = value {
            self.forget(setting);
            self.chosen.push((setting.name, value));
        }
    }

    /// Changes a setting, and returns how the file must change to remember that.
    pub(crate) fn change(&mut self, setting: &Setting, value: Option<Value>) -> Change {
        let is_own = self.section.settings.iter().any(|own| own.name == setting.name);
        let section =
            Vec::from_iter((is_own || setting.is_for_each_game).then_some(self.section.name));
        let change =
            Change::new(&self.sections, section, setting.name, value.as_ref().map(in_toml));
        self.forget(setting);
        self.overrule(setting, value);
        change
    }

    /// The same for an action's keys. With none, the caller puts its defaults back.
    pub(crate) fn change_keys(
        &mut self,
        spec: &'static ActionSpec,
        keys: Option<&[Stroke]>,
    ) -> Change {
        self.keys.unbind(spec.action, |_| true);
        self.keys.bind(spec, keys.unwrap_or_default());
        let names =
            |keys: &[Stroke]| Vec::from_iter(keys.iter().map(|it| literal::quoted(&it.name())));
        let list = keys.map(|keys| format!("[{}]", names(keys).join(", ")));
        Change::new(&self.sections, vec![self.section.name, layout::KEYS], spec.name, list)
    }
}
