//! Where in the file each setting and each action belongs, and advice for a name that is elsewhere.

use super::common;
use super::names::{FullName, KEYS, PLAYER, TAUGHT_PADS, did_you_mean, letters, nearest, quote};
use super::setting::{Section, Setting};
use crate::input::{ActionSpec, Bindings};

#[derive(Clone, Copy, Debug)]
pub(super) enum SettingOrAction {
    Setting(&'static Setting),
    Action(&'static ActionSpec),
}

/// Where a setting or an action stands, at the top of the file or under a player's name.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    /// The sections that it is in, the outermost first.
    pub(super) sections: Vec<&'static str>,
    pub(super) name: &'static str,
    pub(super) subject: SettingOrAction,
    /// The letters of its full name and, if nothing else has its name, those of the name alone.
    spellings: Vec<String>,
}

impl Slot {
    fn new(sections: Vec<&'static str>, name: &'static str, subject: SettingOrAction) -> Self {
        let spellings = vec![FullName::of(&sections).and(name).letters];
        Self { sections, name, subject, spellings }
    }

    fn of_setting(sections: Vec<&'static str>, setting: &'static Setting) -> Self {
        Self::new(sections, setting.name, SettingOrAction::Setting(setting))
    }

    pub(super) fn is_named(&self, full_name: &FullName) -> bool {
        self.spellings.contains(&full_name.letters)
    }

    /// Whether it is that game's own, or stands at the top for all the games.
    pub(super) fn applies_to(&self, game: &Section) -> bool {
        self.sections.first().is_none_or(|&outermost| outermost == game.name)
    }

    fn description(&self) -> String {
        if self.sections.is_empty() {
            "above the first [section]".to_owned()
        } else {
            format!("under [{}]", self.sections.join("."))
        }
    }
}

/// All that has a meaning in the file, which the games share.
pub(super) struct Schema {
    /// A game's own slots come after those at the top, which they beat.
    pub(super) slots: Vec<Slot>,
    /// The games' headings, such as `tt-x.keys`.
    pub(super) headings: Vec<String>,
}

impl Schema {
    pub(super) fn new(games: &[&'static Section]) -> Self {
        let mut slots = Vec::new();
        let mut headings = Vec::new();
        for setting in common::ALL {
            slots.push(Slot::of_setting(Vec::new(), setting));
        }
        for game in games {
            for setting in game.settings {
                let mut slot = Slot::of_setting(vec![game.name], setting);
                if has_unique_name(setting, games) {
                    slot.spellings.push(letters(setting.name));
                }
                slots.push(slot);
            }
            for setting in common::ALL.iter().filter(|setting| setting.is_for_each_game) {
                slots.push(Slot::of_setting(vec![game.name], setting));
            }
            for spec in Bindings::defaults(game.actions).actions() {
                let subject = SettingOrAction::Action(spec);
                slots.push(Slot::new(vec![game.name, KEYS], spec.name, subject));
            }
            headings.push(game.name.to_owned());
            headings.push(format!("{}.{KEYS}", game.name));
        }
        Self { slots, headings }
    }

    pub(super) fn has_section(&self, section: &FullName) -> bool {
        section.letters.is_empty()
            || section.letters == PLAYER
            || *section == FullName::of(&[TAUGHT_PADS])
            || self.headings.iter().any(|heading| letters(heading) == section.letters)
    }

    pub(super) fn advice_on_section(&self, name: &str) -> String {
        let advice = match nearest(name, &self.headings, |heading| heading.as_str()) {
            Some(heading) => format!("did you mean [{heading}]?"),
            None => format!("there are [{}] and [{PLAYER}.NAME]", self.headings.join("], [")),
        };
        format!("unknown section {}, so its lines do not count; {advice}", quote(name))
    }

    /// What is wrong with a name that no slot has, under some heading.
    pub(super) fn advice_on_name(&self, written: &str, section: &FullName) -> String {
        let quoted = quote(written);
        if self.has_section(&section.and(written)) {
            return format!("{quoted} is a section: write it in [ ], on a line of its own");
        }
        if *section == FullName::of(&[TAUGHT_PADS]) {
            return format!("unknown pad {quoted}; write its vendor and product, as in 0f0d-00c1");
        }
        let kind = if section.letters.ends_with(KEYS) { "action" } else { "setting" };
        let last_name = written.rsplit('.').next().unwrap_or_default();
        format!("unknown {kind} {quoted}; {}", self.remedy_for(last_name, section))
    }

    fn remedy_for(&self, name: &str, section: &FullName) -> String {
        let namesakes = self.slots.iter().filter(|slot| letters(slot.name) == letters(name));
        let right_places: Vec<String> = namesakes.map(Slot::description).collect();
        let in_this_section = self
            .slots
            .iter()
            .filter(|slot| FullName::of(&slot.sections).letters == section.letters);
        if !right_places.is_empty() {
            format!("it belongs {}", right_places.join(" or "))
        } else if let Some(slot) = nearest(name, in_this_section, |slot| slot.name) {
            did_you_mean(slot.name)
        } else if let Some(slot) = nearest(name, &self.slots, |slot| slot.name) {
            format!("did you mean \"{}\", {}?", slot.name, slot.description())
        } else {
            "remove it, or put # before it".to_owned()
        }
    }
}

fn has_unique_name(setting: &Setting, games: &[&'static Section]) -> bool {
    let all = common::ALL.iter().chain(games.iter().flat_map(|game| game.settings));
    all.filter(|other| other.name == setting.name).count() == 1
}
