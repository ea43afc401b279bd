//! What the next game will be, and who plays it.

use std::time::Duration;

use xclassics_rules::{Game, Origin, Recording, Seed, Speed};

use crate::base::dates::Day;
use crate::base::problem::Outcome;
use crate::game::{OpenGame, Plan, Playable, SaveFilter, way_of};
use crate::records::{Contest, Terms};
use crate::settings::Preferences;

/// Where the seeds of new games come from.
#[derive(Clone, Copy)]
pub(crate) enum Seeds {
    Chosen(Seed),
    Fresh(fn() -> Seed),
}

pub(crate) struct Setup<G: Game> {
    pub(super) preferences: Preferences,
    /// Those of the settings, or else of the saved game that was last resumed.
    pub(super) rules: G::Settings,
    speed: Speed,
    seeds: Seeds,
    pub(super) contest: Option<Contest<G>>,
    /// Whether the contest was today's challenge when it was chosen.
    follows_calendar: bool,
    /// The moment at which the latest game was taken over, if it was.
    pub(super) takeover: Option<Recording<G>>,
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
        contest: Option<Contest<G>>,
    ) -> Outcome<Self> {
        let mut setup = Self {
            rules: G::rules(&preferences)?,
            speed: preferences.speed(),
            preferences,
            seeds,
            contest: None,
            follows_calendar: false,
            takeover: None,
            is_first_start: false,
            today: Day::today,
            resume_filter: SaveFilter::Any,
        };
        setup.set_contest(contest);
        Ok(setup)
    }

    pub(super) fn set_contest(&mut self, contest: Option<Contest<G>>) {
        self.follows_calendar =
            matches!(contest, Some(Contest::Challenge(day)) if day == (self.today)());
        self.contest = contest;
    }

    /// Moves a daily challenge on to the new day after midnight, and returns that.
    pub(super) fn turn_calendar(&mut self) -> Option<Day> {
        let Some(Contest::Challenge(day)) = self.contest.as_mut().filter(|_| self.follows_calendar)
        else {
            return None;
        };
        let today = (self.today)();
        (std::mem::replace(day, today) != today).then_some(today)
    }

    pub(super) fn follow_settings(&mut self) {
        // The settings take no value with which no game can be played.
        self.rules = G::rules(&self.preferences).unwrap_or_default();
        self.speed = self.preferences.speed();
    }

    /// Makes the next game another like this one, by the same player.
    pub(super) fn follow(&mut self, save: &OpenGame<G>) {
        let facts = save.facts();
        if !facts.player.is_empty() && facts.player != self.preferences.player() {
            self.preferences.set_player(facts.player);
        }
        self.follow_settings();
        let challenge = facts.terms.challenge().map(Contest::Challenge);
        self.set_contest(save.rival.clone().map(Contest::Race).or(challenge));
        if self.contest.is_none() {
            let replay = save.recording.replay();
            (self.rules, self.speed) = (replay.settings.clone(), replay.speed());
        }
    }

    pub(crate) fn plan(&self) -> Plan<G> {
        let (seed, rules) = match (&self.contest, self.seeds) {
            (Some(contest), _) => {
                (Some(contest.seed()), G::borrow_rules(contest.rules(), &self.rules))
            }
            (None, Seeds::Chosen(seed)) => (Some(seed), self.rules.clone()),
            (None, Seeds::Fresh(_)) => (None, self.rules.clone()),
        };
        let is_challenge = matches!(self.contest, Some(Contest::Challenge(_)));
        let speed = if is_challenge { Speed::FULL } else { self.speed };
        let rival = self.contest.as_ref().and_then(Contest::rival).cloned();
        Plan { player: self.preferences.player().to_owned(), rules, speed, seed, rival }
    }

    /// Those of the next game, but for a seed that is still to be drawn.
    pub(super) fn terms(&self) -> Terms {
        let Plan { rules, speed, seed, .. } = self.plan();
        let origin = if seed.is_some() { Origin::ChosenSeed } else { Origin::Fresh };
        let seed = seed.unwrap_or(Seed::FIRST).number();
        Terms { way: way_of::<G>(&rules, speed), seed, origin, has_cheated: false }
    }

    pub(super) fn new_game(&self) -> OpenGame<G> {
        let plan = self.plan();
        let drawn = match self.seeds {
            Seeds::Fresh(draw) if plan.seed.is_none() => draw(),
            _ => Seed::FIRST,
        };
        OpenGame::new(Recording::at(plan.replay(drawn), Duration::ZERO), plan.rival)
    }
}
