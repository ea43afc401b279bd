//! What the next game will be, and who plays it.

use std::time::Duration;

use xclassics_rules::{Game, Recording, Seed, Speed};

use crate::base::dates::Day;
use crate::base::problem::Outcome;
use crate::game::{OpenGame, Plan, Playable, SaveFilter, SeedChoice};
use crate::settings::Preferences;

/// Where the seeds of ordinary games come from.
#[derive(Clone, Copy)]
pub(crate) enum Seeds {
    Chosen(Seed),
    Fresh(fn() -> Seed),
}

pub(crate) struct Setup<G: Game> {
    pub(super) preferences: Preferences,
    /// The rules of the settings, or else of the saved game that was last resumed.
    pub(super) rules: G::Settings,
    speed: Speed,
    pub(super) seeds: Seeds,
    /// What sets the next game's seed in place of `seeds`, such as a challenge or a rival.
    special_seed: Option<SeedChoice<G>>,
    /// Whether the next game was today's challenge when it was chosen.
    follows_calendar: bool,
    /// Whether the first screen offers the choice of a style.
    pub(crate) is_first_start: bool,
    /// The calendar, which a test can replace.
    pub(super) today: fn() -> Day,
    /// What the same arguments would find with `--resume`.
    pub(crate) resume_filter: SaveFilter<G>,
}

impl<G: Playable> Setup<G> {
    pub(crate) fn new(
        preferences: Preferences,
        seeds: Seeds,
        special_seed: Option<SeedChoice<G>>,
    ) -> Outcome<Self> {
        let mut setup = Self {
            rules: G::rules(&preferences)?,
            speed: preferences.speed(),
            preferences,
            seeds,
            special_seed: None,
            follows_calendar: false,
            is_first_start: false,
            today: Day::today,
            resume_filter: SaveFilter::Any,
        };
        setup.choose_seed(special_seed);
        Ok(setup)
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

    pub(super) fn follow_settings(&mut self) {
        // The settings take no value with which no game can be played.
        self.rules = G::rules(&self.preferences).unwrap_or_default();
        self.speed = self.preferences.speed();
    }

    /// Makes the next game another like this one, by the same player.
    pub(super) fn follow(&mut self, save: &OpenGame<G>) {
        let player = save.summary().player;
        if !player.is_empty() && player != self.preferences.player() {
            self.preferences.set_player(player);
        }
        self.follow_settings();
        self.choose_seed(SeedChoice::for_another_like(save));
        if matches!(self.special_seed, None | Some(SeedChoice::Chosen(_))) {
            let replay = save.recording.replay();
            self.rules = replay.settings.clone();
            self.speed = replay.speed();
        }
    }

    pub(crate) fn plan(&self) -> Plan<G> {
        let ordinary = Plan { seed: self.ordinary_seed(), ..self.fresh_plan() };
        let Some(seed) = self.special_seed.clone() else { return ordinary };
        match &seed {
            SeedChoice::Fresh | SeedChoice::Chosen(_) => Plan { seed, ..ordinary },
            SeedChoice::Challenge(_) => {
                let rules = G::borrow_rules(G::Settings::default(), &self.rules);
                Plan { rules, speed: Speed::FULL, seed, ..ordinary }
            }
            SeedChoice::Race(rival) => {
                let rules = G::borrow_rules(rival.replay().settings.clone(), &self.rules);
                Plan { rules, seed, ..ordinary }
            }
        }
    }

    /// The plan of a game with the player's own rules, on a seed that nobody knows.
    pub(super) fn fresh_plan(&self) -> Plan<G> {
        Plan {
            player: self.preferences.player().to_owned(),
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

    pub(super) fn new_game(&self) -> OpenGame<G> {
        let plan = self.plan();
        let drawn = match self.seeds {
            Seeds::Fresh(draw) if plan.seed == SeedChoice::Fresh => draw(),
            Seeds::Fresh(_) | Seeds::Chosen(_) => Seed::FIRST,
        };
        OpenGame::new(Recording::at(plan.replay(drawn), Duration::ZERO), plan.seed.rival().cloned())
    }
}
