//! Where in the file each setting and each action has its place.

use super::common;
use super::names::{Address, KEYS, PLAYER, TAUGHT_PADS, did_you_mean, letters, nearest, quote};
use super::setting::{Section, Setting};
use crate::input::{ActionSpec, Bindings};

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    Setting(&'static Setting),
    Action(&'static ActionSpec),
}

/// Where a setting or an action stands, at the top of the file or under a player's name.
#[derive(Clone, Debug)]
pub(super) struct Place {
    /// The outermost first.
    pub(super) sections: Vec<&'static str>,
    pub(super) name: &'static str,
    pub(super) subject: Subject,
    /// Its own and, if nothing else has its name, those of the name alone.
    spellings: Vec<String>,
}

impl Place {
    fn new(sections: Vec<&'static str>, name: &'static str, subject: Subject) -> Self {
        Self { spellings: vec![Address::of(&sections).and(name).letters], sections, name, subject }
    }

    pub(super) fn holds(&self, address: &Address) -> bool {
        self.spellings.contains(&address.letters)
    }

    fn description(&self) -> String {
        match self.sections[..] {
            [] => "above the first [section]".to_owned(),
            _ => format!("under [{}]", self.sections.join(".")),
        }
    }
}

/// All that has a meaning in the file, which the games share.
pub(super) struct Layout {
    /// A game's own come after those at the top, which they beat.
    pub(super) places: Vec<Place>,
    /// As in `tt-x.keys`.
    pub(super) headings: Vec<String>,
}

impl Layout {
    pub(super) fn new(games: &[&'static Section]) -> Self {
        let place = |sections: Vec<&'static str>, setting: &'static Setting| {
            Place::new(sections, setting.name, Subject::Setting(setting))
        };
        let mut places = Vec::from_iter(common::ALL.iter().map(|it| place(Vec::new(), it)));
        let all = common::ALL.iter().chain(games.iter().flat_map(|game| game.settings));
        for game in games {
            for own in game.settings {
                let mut place = place(vec![game.name], own);
                let is_unique = all.clone().filter(|it| it.name == own.name).count() == 1;
                place.spellings.extend(is_unique.then(|| letters(own.name)));
                places.push(place);
            }
            let for_each = common::ALL.iter().filter(|it| it.is_for_each_game);
            places.extend(for_each.map(|it| place(vec![game.name], it)));
            let actions = Bindings::defaults(game.actions).actions();
            places.extend(
                actions.map(|it| Place::new(vec![game.name, KEYS], it.name, Subject::Action(it))),
            );
        }
        let headings = |game: &&Section| [game.name.to_owned(), format!("{}.{KEYS}", game.name)];
        Self { places, headings: games.iter().flat_map(headings).collect() }
    }

    pub(super) fn has_section(&self, address: &Address) -> bool {
        ["", PLAYER].contains(&address.letters.as_str())
            || *address == Address::of(&[TAUGHT_PADS])
            || self.headings.iter().any(|heading| letters(heading) == address.letters)
    }

    pub(super) fn advice_on_section(&self, name: &str) -> String {
        let advice = match nearest(name, &self.headings, |it| it.as_str()) {
            Some(heading) => format!("did you mean [{heading}]?"),
            None => format!("there are [{}] and [{PLAYER}.NAME]", self.headings.join("], [")),
        };
        format!("unknown section {}, so its lines do not count; {advice}", quote(name))
    }

    /// What is wrong with a name that no place holds, under some heading.
    pub(super) fn advice_on(&self, written: &str, section: &Address) -> String {
        if self.has_section(&section.and(written)) {
            return format!(
                "{} is a section: write it in [ ], on a line of its own",
                quote(written)
            );
        }
        if *section == Address::of(&[TAUGHT_PADS]) {
            return format!(
                "unknown pad {}; write its vendor and product, as in 0f0d-00c1",
                quote(written)
            );
        }
        let name = written.rsplit('.').next().unwrap_or_default();
        let homes = self.places.iter().filter(|place| letters(place.name) == letters(name));
        let homes: Vec<String> = homes.map(Place::description).collect();
        let neighbours =
            self.places.iter().filter(|it| Address::of(&it.sections).letters == section.letters);
        let advice = if !homes.is_empty() {
            format!("it belongs {}", homes.join(" or "))
        } else if let Some(place) = nearest(name, neighbours, |place| place.name) {
            did_you_mean(place.name)
        } else if let Some(place) = nearest(name, &self.places, |place| place.name) {
            format!("did you mean \"{}\", {}?", place.name, place.description())
        } else {
            "remove it, or put # before it".to_owned()
        };
        let kind = if section.letters.ends_with(KEYS) { "action" } else { "setting" };
        format!("unknown {kind} {}; {advice}", quote(written))
    }
}
