//! The Options page, which follows from the descriptions of the settings.

use std::sync::Arc;

use xclassics_screen::Zoom;

use super::page::{Hint, Item, Page, Row};
use crate::model::input::{Device, Move};
use crate::model::settings::{Role, Setting, Value, Values, common};
use crate::model::storage::Request;
use crate::shell::{Effect, Playable, Shell};

const STYLE_HELP: &str = "Original is the game as it was. Modern turns on every comfort that \
    leaves a game ranked.";

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Original,
    Modern,
    Mixed,
}

impl Style {
    fn name(self) -> &'static str {
        match self {
            Self::Original => "Original",
            Self::Modern => "Modern",
            Self::Mixed => "your own",
        }
    }
}

impl<G: Playable> Shell<G> {
    pub(super) fn options_page(&self) -> Page {
        let style = Row::new(Item::Style, ["Style", self.style().name()]).help(STYLE_HELP);
        let rows = [style].into_iter().chain(self.options().map(|it| self.option_row(it)));
        let hints = vec![
            Hint { keys: "Left and Right".to_owned(), ..Hint::new(Move::Right, "change") },
            Hint::new(Move::Back, "goes back"),
        ];
        Page { hints, ..Page::new("Options", rows.collect()) }
    }

    /// The game's own come first: they are what most players come for.
    fn options(&self) -> impl Iterator<Item = &'static Setting> + use<G> {
        let device = self.setup.device;
        let all = G::SECTION.settings.iter().chain(common::ALL).copied();
        all.filter(move |it| it.label.is_some() && (device == Device::Window || !it.needs_window))
    }

    fn option_row(&self, setting: &'static Setting) -> Row {
        let preferences = &self.setup.preferences;
        let is_practice = setting.role == Role::Practice && !preferences.is_default(setting);
        let cells = [
            setting.label.unwrap_or(setting.name).to_owned(),
            setting.show(preferences.value(setting).as_ref()),
            if is_practice { "practice" } else { "" }.to_owned(),
        ];
        let more = match (&setting.values, setting.role) {
            (Values::File { folder }, _) => {
                self.records.files.get(folder).map_or("", |it| &it.place)
            }
            (_, Role::Comfort) => "",
            (_, Role::Rule) => "It holds from the next game.",
            (_, Role::Practice) => "From the next game, which is then practice.",
        };
        Row::new(Item::Setting(setting), cells).help(format!("{} {more}", setting.help))
    }

    fn style(&self) -> Style {
        let preferences = &self.setup.preferences;
        let comforts = || self.options().filter(|it| it.modern.is_some());
        if comforts().all(|it| preferences.is_default(it)) {
            Style::Original
        } else if comforts().all(|it| preferences.value(it) == it.modern_value()) {
            Style::Modern
        } else {
            Style::Mixed
        }
    }

    pub(super) fn switch_style(&mut self) {
        let is_modern = self.style() == Style::Modern;
        for setting in self.options().filter(|it| it.modern.is_some()) {
            let value = if is_modern { setting.default_value() } else { setting.modern_value() };
            if value != self.setup.preferences.value(setting) {
                self.change(setting, value);
            }
        }
    }

    pub(super) fn adjust(&mut self, setting: &'static Setting, step: Move) {
        let now = self.setup.preferences.value(setting);
        // The window has the last word on these two, and they are remembered when it has had it.
        if setting.name == common::FULLSCREEN.name {
            self.effects.push_back(Effect::ToggleFullscreen);
        } else if setting.name == common::SCALE.name {
            if self.setup.preferences.is_on(&common::FULLSCREEN) {
                return self.tell("Turn fullscreen off to change the size.".to_owned());
            }
            self.effects.push_back(Effect::Zoom(if step == Move::Left {
                Zoom::Out
            } else {
                Zoom::In
            }));
        } else if let Values::File { folder } = setting.values {
            self.step_through_files(setting, folder, step);
        } else if let Some(next) =
            setting.after(now.as_ref(), step).filter(|it| Some(it) != now.as_ref())
        {
            self.change(setting, Some(next));
        }
    }

    /// The cursor moves on even past a file that cannot be played, or the rest would be out of reach.
    fn step_through_files(&mut self, setting: &'static Setting, folder: &'static str, step: Move) {
        let Some(files) = self.records.files.get_mut(folder) else { return };
        let count = files.names.len() + 1;
        let in_force = self.setup.preferences.text(setting);
        let tried = files.tried.as_deref().or(in_force);
        let place =
            files.names.iter().position(|it| Some(it.as_str()) == tried).unwrap_or(count - 1);
        let next = (place + if step == Move::Left { count - 1 } else { 1 }) % count;
        files.tried = files.names.get(next).cloned();
        match files.tried.clone() {
            Some(name) => self.ask(Request::ReadFile(folder, name)),
            None if in_force.is_some() => self.change(setting, None),
            None => {
                let message = format!("For others, put a file in {}", files.place);
                self.tell(message);
            }
        }
    }

    pub(super) fn ask_for_files(&mut self) {
        for setting in self.options() {
            if let Values::File { folder } = setting.values {
                self.ask(Request::ListFiles(folder));
            }
        }
    }

    pub(in crate::shell) fn take_file(&mut self, from: &str, name: String, text: Arc<str>) {
        let is_its = |it: &&Setting| matches!(it.values, Values::File { folder } if folder == from);
        if let Some(setting) = self.options().find(is_its) {
            self.change(setting, Some(Value::File { name, text }));
        }
    }
}
