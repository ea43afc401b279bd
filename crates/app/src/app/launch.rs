//! From the options to a game, a listing or a trace.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use xclassics_rules::Seed;
use xclassics_screen::{Placement, Scale};

use super::common_arguments::Common;
use super::exit::Failure;
use super::opening::{self, Wish};
use super::past::{self, Asker};
use super::{clock, event_loop, player};
use crate::base::dates::Day;
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::devices::FrontEnd;
use crate::games::SECTIONS;
use crate::model::contest::{Contest, Rival};
use crate::model::input::Device;
use crate::model::scores::{TableId, Tables};
use crate::model::settings::{Preferences, Setting, Value, Values, common};
use crate::model::storage::Report;
use crate::shell::{Opening, Playable, Seeds, Setup, Shell, Viewer};
use crate::store::{self, Archive, Places, RecordFile, Saves, ScoreBook};

/// The arguments, with the settings file behind them.
pub(super) struct Launch<G> {
    common: Common,
    places: Places,
    pub(super) preferences: Preferences,
    /// What is wrong with the settings file.
    complaints: Vec<Problem>,
    account: String,
    player: String,
    /// Whether an argument chose a rule, so that `--resume` takes only a save that has it.
    has_chosen_rules: bool,
    game: PhantomData<G>,
}

type Open<G> = fn(&Placement) -> Outcome<Box<dyn FrontEnd<G>>>;

/// All that was read and checked before anything is shown or stored.
struct Checked<G: Playable> {
    setup: Setup<G>,
    viewer: Option<Viewer<G>>,
    record: Option<RecordFile>,
}

impl<G: Playable> Launch<G> {
    pub(super) fn new(common: Common, name_variables: &[&str]) -> Self {
        let places = Places::find();
        let (mut preferences, mut complaints) =
            store::read_preferences(&places, G::SECTION, SECTIONS);
        complaints.extend(read_files::<G>(&places, &mut preferences));
        complaints.iter().for_each(|problem| streams::say(G::NAME, problem));
        common.overrule(&mut preferences);
        let account = player::account();
        let name = player::name(common.name.as_deref(), name_variables, &preferences);
        Self {
            common,
            places,
            preferences,
            complaints,
            player: name.unwrap_or_else(|| account.clone()),
            account,
            has_chosen_rules: false,
            game: PhantomData,
        }
    }

    /// Takes an argument that changes the game itself, if it was given.
    pub(super) fn choose_rule(&mut self, setting: &Setting, value: Option<Value>) {
        self.has_chosen_rules |= value.is_some();
        self.preferences.overrule(setting, value);
    }

    /// Reads or changes the scores, with no window.
    pub(super) fn with_scores(
        &self,
        work: impl FnOnce(&mut ScoreBook) -> Outcome<Tables>,
    ) -> Outcome<Tables> {
        let mut book = self.score_book();
        let tables = work(&mut book);
        book.take_notices().iter().for_each(|notice| streams::say(G::NAME, notice));
        tables
    }

    pub(super) fn list_scores(&self, table: TableId, count: usize) -> Result<(), Failure> {
        let tables = self.with_scores(ScoreBook::read)?;
        let entries = tables.entries(table);
        Ok(streams::print(|out| G::LISTING.write(&entries[..count.min(entries.len())], out))?)
    }

    /// Whether a display is named, be it one that works or not.
    pub(super) fn has_display(&self) -> bool {
        self.common.display.is_some()
            || std::env::var_os("DISPLAY").is_some_and(|it| !it.is_empty())
    }

    /// Whatever can be refused is refused before a front end opens, and that before any file.
    pub(super) fn play_on(self, device: Device, open: Open<G>) -> Result<(), Failure> {
        if let (true, Some(argument)) = (self.common.trace, &self.common.replay) {
            return past::trace::<G>(&self.find_replay(argument)?);
        }
        let checked = self.check(device)?;
        let front_end = open(&self.placement())?;
        let (shell, archive) = self.start(checked);
        event_loop::run(front_end, shell, archive)
    }

    /// The file that an argument names, or that `last` or `best` stands for.
    fn find_replay(&self, argument: &Path) -> Outcome<PathBuf> {
        let Self { places, player, has_chosen_rules, .. } = self;
        let rules = &G::rules(&self.preferences)?;
        Asker::<G> { places, player, rules, has_chosen_rules: *has_chosen_rules }.find(argument)
    }

    fn check(&self, device: Device) -> Outcome<Checked<G>> {
        let Common { seed, replay, record, .. } = &self.common;
        let seeds = seed.map_or(Seeds::Fresh(fresh_seed), Seeds::Chosen);
        let replay = replay.as_deref().map(|it| self.find_replay(it)).transpose()?;
        Ok(Checked {
            setup: Setup::new(self.preferences.clone(), seeds, self.player.clone(), device)?
                .for_contest(self.contest()?),
            viewer: replay.as_deref().map(store::read_replay).transpose()?.map(Viewer::new),
            record: record.as_deref().map(|it| RecordFile::new(it, &self.places)).transpose()?,
        })
    }

    fn start(self, Checked { setup, viewer, record }: Checked<G>) -> (Shell<G>, Archive<G>) {
        let (mut saves, mut notices) = (Saves::new(self.places.clone()), Vec::new());
        let opening = match viewer {
            Some(viewer) => Opening::Watch(viewer),
            None => opening::choose(self.wish(), &setup.wanted(), &mut saves, &mut notices),
        };
        let mut shell = Shell::new(setup, opening, clock::now());
        let mut archive =
            Archive::new(self.places.clone(), self.score_book(), saves, self.account, record);
        // These have been said on standard error already.
        self.complaints.into_iter().for_each(|it| drop(shell.on_report(Report::Notice(it))));
        // The first screen shows the scores, so it does not leave them to the other thread.
        let reports = archive.carry_out(shell.first_request());
        for report in notices.into_iter().map(Report::Notice).chain(reports) {
            event_loop::pass_on(&mut shell, report);
        }
        (shell, archive)
    }

    fn contest(&self) -> Outcome<Option<Contest<G>>> {
        let Some(argument) = &self.common.race else {
            return Ok(self
                .common
                .daily
                .map(|day| Contest::Challenge(day.unwrap_or_else(Day::today))));
        };
        let path = self.find_replay(argument)?;
        let rival =
            Rival::new(store::read_replay(&path)?).map_err(|cause| Problem::at(&path, cause))?;
        Ok(Some(Contest::Race(rival)))
    }

    fn wish(&self) -> Wish {
        let Common { resume, seed, name, daily, race, .. } = &self.common;
        match resume {
            false => Wish::Offer,
            true if daily.is_some() || race.is_some() => Wish::Resume,
            true if self.has_chosen_rules || seed.is_some() || name.is_some() => Wish::Resume,
            true => Wish::ResumeAny,
        }
    }

    fn score_book(&self) -> ScoreBook {
        let from_settings = || store::shared_table(&self.places, &self.preferences);
        let shared = self.common.score_file.clone().or_else(from_settings);
        ScoreBook::new(G::NAME, self.places.clone(), shared)
    }

    fn placement(&self) -> Placement {
        let from_settings = self.preferences.number(&common::SCALE).and_then(Scale::new);
        Placement {
            display: self.common.display.clone(),
            geometry: self.common.geometry.unwrap_or_default(),
            scale: self.common.scale.or(from_settings),
            fullscreen: self.preferences.is_on(&common::FULLSCREEN),
        }
    }
}

/// Reads the files that the settings name. One that cannot be used costs only its own setting.
fn read_files<G: Playable>(places: &Places, preferences: &mut Preferences) -> Vec<Problem> {
    let mut problems = Vec::new();
    for setting in G::SECTION.settings {
        if let (Values::File { folder }, Some(name)) = (&setting.values, preferences.text(setting))
        {
            let name = name.to_owned();
            let read = store::read_user_file(places, folder, &name).and_then(|text| {
                preferences.overrule(setting, Some(Value::File { name, text }));
                G::rules(preferences)
            });
            if let Err(problem) = read {
                problems.push(problem.so(format!("playing without those {}", setting.name)));
                preferences.change(setting, None);
            }
        }
    }
    problems
}

fn fresh_seed() -> Seed {
    Seed::new(rand::random_range(1..=Seed::MAX)).unwrap_or(Seed::FIRST)
}
