//! What the next game will be.

use std::time::Duration;

use xclassics_rules::{Game, Recording, Seed, Speed};

use crate::base::dates::Day;
use crate::base::problem::Outcome;
use crate::game::{OpenGame, Plan, Playable, SeedChoice};
use crate::records::Edition;
use crate::settings::Preferences;

/// Where the seeds of ordinary games come from.
#[derive(Clone, Copy)]
pub(crate) enum Seeds {
    Chosen(Seed),
    Fresh(fn() -> Seed),
}

pub(super) struct NextGame<G: Game> {
    /// The rules of the settings, or else of the saved game that was last resumed.
    pub(super) rules: G::Settings,
    speed: Speed,
    pub(super) seeds: Seeds,
    /// What sets the next game's seed in place of `seeds`, such as a challenge or a rival.
    special_seed: Option<SeedChoice<G>>,
    /// Whether the next game was today's challenge when it was chosen.
    follows_calendar: bool,
    /// The calendar, which a test can replace.
    pub(super) today: fn() -> Day,
}

impl<G: Playable> NextGame<G> {
    pub(super) fn new(preferences: &Preferences, seeds: Seeds) -> Outcome<Self> {
        Ok(Self {
            rules: G::rules(preferences)?,
            speed: preferences.speed(),
            seeds,
            special_seed: None,
            follows_calendar: false,
            today: Day::today,
        })
    }

    /// With no special seed, the next games are ordinary ones.
    pub(super) fn choose_seed(&mut self, special_seed: Option<SeedChoice<G>>) {
        self.follows_calendar = special_seed == Some(SeedChoice::Challenge((self.today)()));
        self.special_seed = special_seed;
    }

    /// Whether "Again?" means something else than "New game" does.
    pub(super) fn has_special_seed(&self) -> bool {
        self.special_seed.is_some()
    }

    /// Moves a daily challenge on to the new day after midnight, and returns that day.
    pub(super) fn turn_calendar(&mut self) -> Option<Day> {
        let today = (self.today)();
        let todays = Some(SeedChoice::Challenge(today));
        if !self.follows_calendar || self.special_seed == todays {
            return None;
        }
        self.special_seed = todays;
        Some(today)
    }

    pub(super) fn follow_settings(&mut self, preferences: &Preferences) {
        // The settings take no value with which no game can be played.
        self.rules = G::rules(preferences).unwrap_or_default();
        self.speed = preferences.speed();
    }

    /// Gives the next ordinary games the rules that challenges have nowadays.
    pub(super) fn borrow_rules_of_challenge(&mut self) {
        self.choose_seed(None);
        self.rules = G::borrow_rules(G::challenge_rules(Edition::From2027), &self.rules);
    }

    /// Makes the next game another like this one.
    pub(super) fn follow_save(&mut self, save: &OpenGame<G>) {
        self.choose_seed(SeedChoice::for_another_like(save));
        if matches!(self.special_seed, None | Some(SeedChoice::Chosen(_))) {
            let replay = save.recording.replay();
            self.rules = replay.settings.clone();
            self.speed = replay.speed();
        }
    }

    pub(super) fn plan(&self, preferences: &Preferences) -> Plan<G> {
        let seed = self.special_seed.clone().unwrap_or_else(|| self.ordinary_seed());
        self.plan_with(seed, preferences)
    }

    pub(super) fn todays_challenge(&self, preferences: &Preferences) -> Plan<G> {
        self.plan_with(SeedChoice::Challenge((self.today)()), preferences)
    }

    /// A challenge and a race bring their own rules. The speed is always the player's.
    fn plan_with(&self, seed: SeedChoice<G>, preferences: &Preferences) -> Plan<G> {
        let rules = match &seed {
            SeedChoice::Fresh | SeedChoice::Chosen(_) => self.rules.clone(),
            SeedChoice::Challenge(day) => {
                G::borrow_rules(G::challenge_rules(Edition::of(*day)), &self.rules)
            }
            SeedChoice::Race(rival) => {
                G::borrow_rules(rival.replay().settings.clone(), &self.rules)
            }
        };
        Plan { rules, seed, ..self.fresh_plan(preferences) }
    }

    /// The plan of a game with the player's own rules, on a seed that nobody knows.
    pub(super) fn fresh_plan(&self, preferences: &Preferences) -> Plan<G> {
        Plan {
            player: preferences.player().to_owned(),
            rules: self.rules.clone(),
            speed: self.speed,
            seed: SeedChoice::Fresh,
        }
    }

    fn ordinary_seed(&self) -> SeedChoice<G> {
        match self.seeds {
            Seeds::Chosen(seed) => SeedChoice::Chosen(seed),
            Seeds::Fresh(_) => SeedChoice::Fresh,
        }
    }

    /// The game itself, with nothing played yet.
    pub(super) fn open(&self, preferences: &Preferences) -> OpenGame<G> {
        let plan = self.plan(preferences);
        let drawn = match self.seeds {
            Seeds::Fresh(draw) if plan.seed == SeedChoice::Fresh => draw(),
            Seeds::Fresh(_) | Seeds::Chosen(_) => Seed::FIRST,
        };
        OpenGame::new(Recording::at(plan.replay(drawn), Duration::ZERO), plan.seed.rival().cloned())
    }
}
