//! Changing a setting while the program runs.

use std::time::Duration;

use super::{Playable, Shell, Stage};
use crate::model::input::Shape;
use crate::model::settings::{Role, Setting, Value, common};
use crate::model::storage::Request;

/// How long a window manager may take to give a new window its place.
pub(super) const SETTLING_TIME: Duration = Duration::from_secs(2);

impl<G: Playable> Shell<G> {
    /// Changes a setting here and in the file, unless no game could be played with it.
    pub(super) fn change(&mut self, setting: &'static Setting, value: Option<Value>) {
        let mut preferences = self.setup.preferences.clone();
        let mut changes = vec![preferences.change(setting, value)];
        // Another setting gives way to the one in hand, or that would be stuck.
        let conflict = preferences.conflict().filter(|(it, _)| it.name != setting.name);
        if let Some((other, _)) = &conflict {
            changes.insert(0, preferences.change(other, other.default_value()));
        }
        if let Err(problem) = self.setup.adopt(preferences, setting.role) {
            return self.tell(problem.to_string());
        }
        changes.into_iter().for_each(|change| self.ask(Request::Keep(change)));
        if let Some((other, cause)) = conflict {
            self.tell(format!("The {} is back to its default, as {cause}.", other.name));
        }
        if setting.role != Role::Comfort && matches!(self.stage, Stage::Between(_)) {
            self.show_table(G::table(&self.setup.rules));
            self.ask_for_offer();
            self.notices.dismiss();
            self.announce_next_game();
        }
    }

    pub(super) fn next_theme(&mut self) {
        self.change(&common::THEME, Some(Value::Text(self.setup.look.theme.next().to_string())));
        self.refresh();
    }

    /// What the player made of the window is remembered, and how it first opened is not.
    pub(super) fn note_shape(&mut self, Shape { scale, is_fullscreen }: Shape) {
        let values = [
            (&common::SCALE, Value::Number(scale.get().into())),
            (&common::FULLSCREEN, Value::Switch(is_fullscreen)),
        ];
        for (setting, value) in values {
            if self.now < self.settles_at {
                self.setup.preferences.overrule(setting, Some(value));
            } else if self.setup.preferences.value(setting).as_ref() != Some(&value) {
                self.change(setting, Some(value));
            }
        }
        self.refresh();
    }
}
