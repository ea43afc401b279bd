//! Where in the file each setting and each action has its place.

use super::address::{Address, nearest};
use super::document::Entry;
use super::fault::{did_you_mean, quote};
use super::{Section, Setting, common};
use crate::model::keys::{ActionSpec, Bindings};

pub(super) const KEYS: &str = "keys";

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    Setting(&'static Setting),
    Action(&'static ActionSpec),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Place {
    /// The names of the sections that it is in, the outermost first.
    pub(super) sections: Vec<&'static str>,
    pub(super) name: &'static str,
    /// Its own and, if nothing else has its name, that of the same name above all sections.
    addresses: Vec<Address>,
}

impl Place {
    pub(super) fn new(sections: Vec<&'static str>, name: &'static str) -> Self {
        Self { addresses: vec![Address::of(&sections).and(name)], sections, name }
    }

    pub(super) fn holds(&self, entry: &Entry<'_>) -> bool {
        self.addresses.contains(&entry.address)
    }

    fn is_under(&self, section: &Address) -> bool {
        Address::of(&self.sections) == *section
    }

    fn description(&self) -> String {
        match self.sections[..] {
            [] => "above the first [section]".to_owned(),
            _ => format!("under [{}]", self.sections.join(".")),
        }
    }
}

pub(super) struct Layout {
    pub(super) places: Vec<(Place, Subject)>,
    /// As in `tt-x.keys`.
    pub(super) headings: Vec<String>,
}

impl Layout {
    pub(super) fn new(games: &[&'static Section]) -> Self {
        let setting = |sections: Vec<&'static str>, it: &'static Setting| {
            (Place::new(sections, it.name), Subject::Setting(it))
        };
        let mut places = Vec::from_iter(common::ALL.iter().map(|it| setting(Vec::new(), it)));
        let settings = common::ALL.iter().chain(games.iter().flat_map(|game| game.settings));
        for game in games {
            for own in
                game.settings.iter().chain(common::ALL.iter().filter(|it| it.is_for_each_game))
            {
                let (mut place, subject) = setting(vec![game.name], own);
                if !own.is_for_each_game
                    && settings.clone().filter(|it| it.name == own.name).count() == 1
                {
                    place.addresses.push(Address::of(&[own.name]));
                }
                places.push((place, subject));
            }
            places.extend(
                Bindings::defaults(game.actions).actions().map(|spec| {
                    (Place::new(vec![game.name, KEYS], spec.name), Subject::Action(spec))
                }),
            );
        }
        let headings = |game: &&Section| [game.name.to_owned(), format!("{}.{KEYS}", game.name)];
        Self { places, headings: games.iter().flat_map(headings).collect() }
    }

    pub(super) fn place(&self, sections: Vec<&'static str>, name: &'static str) -> Place {
        let mut places = self.places.iter().map(|(place, _)| place);
        let known = places.find(|place| place.sections == sections && place.name == name);
        known.cloned().unwrap_or_else(|| Place::new(sections, name))
    }

    pub(super) fn has_section(&self, address: &Address) -> bool {
        let is_its_heading = |heading: &String| Address::of(&[heading]) == *address;
        address.as_str().is_empty() || self.headings.iter().any(is_its_heading)
    }

    pub(super) fn advice_on_section(&self, name: &str) -> String {
        let advice = match nearest(name, &self.headings, |it| it.as_str()) {
            Some(heading) => format!("did you mean [{heading}]?"),
            None => format!("there are [{}]", self.headings.join("], [")),
        };
        format!("unknown section {}, so its lines do not count; {advice}", quote(name))
    }

    /// What is wrong with an entry that no place holds.
    pub(super) fn advice_on(&self, entry: &Entry<'_>) -> String {
        if self.has_section(&entry.address) {
            return format!(
                "{} is a section: write it in [ ], on a line of its own",
                quote(&entry.name)
            );
        }
        let places = || self.places.iter().map(|(place, _)| place);
        let name = entry.name.rsplit('.').next().unwrap_or_default();
        let homes = places().filter(|place| Address::of(&[place.name]) == Address::of(&[name]));
        let homes: Vec<String> = homes.map(Place::description).collect();
        let neighbours = places().filter(|place| place.is_under(&entry.section));
        let is_action = neighbours.clone().any(|place| place.sections.last() == Some(&KEYS));
        let advice = if !homes.is_empty() {
            format!("it belongs {}", homes.join(" or "))
        } else if let Some(place) = nearest(name, neighbours, |place| place.name) {
            did_you_mean(place.name)
        } else if let Some(place) = nearest(name, places(), |place| place.name) {
            format!("did you mean \"{}\", {}?", place.name, place.description())
        } else {
            "remove it, or put # before it".to_owned()
        };
        let kind = if is_action { "action" } else { "setting" };
        format!("unknown {kind} {}; {advice}", quote(&entry.name))
    }
}
