//! From the options to a game, a listing, a trace or a GIF.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use xclassics_rules::{Replay, Seed};
use xclassics_screen::{Placement, Scale};

use super::arguments::Common;
use super::exit::Failure;
use super::past;
use crate::base::dates::{self, Day};
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::base::text::tidy_name;
use crate::devices::FrontEnd;
use crate::draw::View;
use crate::game::{Playable, SaveFilter, SeedChoice, conditions_of};
use crate::games::{RANKINGS, SECTIONS};
use crate::input::Device;
use crate::records::{PlayChecksum, Rival, TableId, Tables, find_name};
use crate::run;
use crate::run::gifs::{self, Clip, GifThreads, Stretch};
use crate::session::{Effect, Opening, Seeds, Session, Startup};
use crate::settings::{Preferences, Setting, Value, common};
use crate::store::requests::{Report, Request};
use crate::store::{
    self, GifFile, HistoryFolder, NoSave, Places, RecordFile, Saves, ScoreBook, SettingsFile,
    Store, roster,
};

/// The arguments, with the environment and the settings file behind them.
pub(super) struct Launch<G> {
    common: Common,
    file: SettingsFile,
    pub(super) preferences: Preferences,
    /// What is wrong, but does not stop the program.
    notices: Vec<Problem>,
    account: String,
    /// Whether a player was chosen who has no settings and no games here.
    is_newcomer: bool,
    /// Whether nobody was chosen, and others than the remembered player have played here.
    could_be_another_player: bool,
    /// Whether an argument or a variable chose the player.
    has_chosen_player: bool,
    /// Whether an argument chose a rule, so that `--resume` takes only a save that has it.
    has_chosen_rules: bool,
    game: PhantomData<G>,
}

type Open<G> = fn(&Placement) -> Outcome<Box<dyn FrontEnd<G>>>;

impl<G: Playable> Launch<G> {
    /// `name_variable` is the game's own, which beats the settings file as `NAME` does not.
    pub(super) fn new(common: Common, name_variable: Option<&str>) -> Self {
        let file = SettingsFile { places: Places::find(), own: G::SECTION, games: SECTIONS };
        let mut notices = Vec::from_iter(dates::zone_problem());
        let stored = file.read::<G>(&mut notices);
        let mut variable = |name: &str| match std::env::var_os(name)?.to_str() {
            Some(text) => tidy_name(text),
            None => {
                notices.push(Problem::new(format!("{name} is not UTF-8, and is ignored")));
                None
            }
        };
        let chosen =
            common.name.as_deref().and_then(tidy_name).or_else(|| variable(name_variable?));
        let has_chosen_player = chosen.is_some();
        let account = account();
        let usual = variable("NAME");
        let is_account_chosen = [&chosen, &usual].contains(&&Some(account.clone()));
        let mut preferences = Preferences::new(stored, chosen, usual.as_ref().unwrap_or(&account));
        if !is_account_chosen {
            preferences.set_unchosen_name(account.clone());
        }
        common.overrule(&mut preferences);
        for problem in &notices {
            streams::say(G::NAME, problem);
        }
        let mut launch = Self {
            common,
            file,
            preferences,
            notices,
            account,
            is_newcomer: false,
            could_be_another_player: false,
            has_chosen_player,
            has_chosen_rules: false,
            game: PhantomData,
        };
        launch.look_player_up();
        launch
    }

    /// Finds out who has played here, and makes `--name ann` mean Ann if she has.
    fn look_player_up(&mut self) {
        let scores = self.score_book();
        let places = &self.file.places;
        let name = self.preferences.player();
        let in_settings = self.preferences.players().map(str::to_owned);

        // Only a name that was typed is worth a search through all the games.
        let known_name = if self.has_chosen_player {
            let stored = roster::names(places, &scores, &self.account);
            let known_name = find_name(name, in_settings.chain(stored));
            self.is_newcomer = known_name.is_none();
            known_name
        } else {
            let stored = roster::sample_of_names(places, &scores, &self.account);
            let players = Vec::from_iter(in_settings.chain(stored));
            let known_name = find_name(name, players.iter().cloned());
            let player = known_name.as_deref().unwrap_or(name);
            self.could_be_another_player =
                players.iter().any(|other| !other.is_empty() && other != player);
            known_name
        };
        if let Some(name) = known_name {
            self.preferences.set_player(name);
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
        for notice in &book.take_notices() {
            streams::say(G::NAME, notice);
        }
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
    pub(super) fn play_on<V: View<Game = G>>(
        mut self,
        device: Device,
        open: Open<G>,
    ) -> Result<(), Failure> {
        if let (true, Some(argument)) = (self.common.trace, &self.common.replay) {
            return past::trace::<G>(&self.find_replay(argument)?);
        }
        if let (true, Some(argument)) = (self.common.review, &self.common.replay) {
            return past::review::<G>(&self.find_replay(argument)?);
        }
        if let (Some(out), Some(argument)) = (&self.common.gif, &self.common.replay) {
            return Ok(self.write_gif::<V>(&self.find_replay(argument)?, out)?);
        }
        self.preferences.set_device(device);
        let mut notices = Vec::new();
        let watched = self.read_replay(self.common.replay.as_deref(), &mut notices)?;
        let raced = self.read_replay(self.common.race.as_deref(), &mut notices)?;
        let brought =
            watched.as_ref().or(raced.as_ref()).map(|(_, replay)| Box::new(replay.clone()));
        let startup = self.startup(raced)?;

        let record = self.common.record.as_deref().map(|it| RecordFile::new(it, &self.file.places));
        let record = record.transpose()?;
        let front_end = open(&self.placement())?;

        let mut saves = Saves::new(self.file.places.clone());
        let opening = match watched {
            Some((_, replay)) => Opening::Watch(replay),
            None => self.opening(&startup, &mut saves, &mut notices),
        };
        let mut session = Session::new(startup, opening, run::now());
        let scores = self.score_book();
        let mut store = Store::new(self.file, scores, saves, self.account, record);
        // These have been said on standard error already.
        for notice in self.notices {
            session.on_report(Report::Notice(notice));
        }
        let mut reports = Vec::from_iter(notices.into_iter().map(Report::Notice));
        // The first screen shows the scores, so it does not leave them to the other thread.
        if let Some(Effect::Store(scores)) = session.next_effect() {
            reports.extend(store.carry_out(scores));
        }
        if let Some(replay) = brought {
            reports.extend(store.carry_out(Request::KeepFriends(replay)));
        }
        for report in reports {
            run::pass_on(&mut session, report);
        }
        run::run(front_end, session, store, GifThreads::new::<V>()).ok_or(Failure::Reported)
    }

    /// The replay that an argument names, if it was given, and the file that it is from.
    fn read_replay(
        &self,
        argument: Option<&Path>,
        notices: &mut Vec<Problem>,
    ) -> Outcome<Option<(PathBuf, Replay<G>)>> {
        let Some(argument) = argument else { return Ok(None) };
        let path = self.find_replay(argument)?;
        let replay = store::read_replay(&path, notices)?;
        Ok(Some((path, replay)))
    }

    fn write_gif<V: View<Game = G>>(&self, path: &Path, out: &Path) -> Outcome {
        let Common { from, to, scale, .. } = &self.common;
        let mut notices = Vec::new();
        let mut replay = store::read_replay(path, &mut notices)?;
        let file = GifFile::new(out)?;
        let history = HistoryFolder::<G>::new(self.file.places.clone()).list(&mut Vec::new());
        let is_from_here = history.has_original_of(replay.id, PlayChecksum::of(&replay));
        replay.player = self.preferences.name_on_copy(replay.player.as_deref(), is_from_here);
        for notice in &notices {
            streams::say(G::NAME, notice);
        }
        let stretch = Stretch::Between { from: from.unwrap_or_default(), to: *to };
        let clip = Clip::<V>::new(replay, stretch, self.preferences.clone(), *scale);
        gifs::write(clip.map_err(|problem| Problem::at(path, problem))?, &file)
    }

    /// The file that an argument names, or that `last` or `best` stands for.
    fn find_replay(&self, argument: &Path) -> Outcome<PathBuf> {
        let mut unplayed = Replay::<G>::new(G::rules(&self.preferences)?, Seed::FIRST);
        unplayed.set_speed(self.preferences.speed());
        past::find::<G>(
            argument,
            self.preferences.player(),
            &conditions_of(&unplayed),
            self.has_chosen_rules,
        )
    }

    fn startup(&self, raced: Option<(PathBuf, Replay<G>)>) -> Outcome<Startup<G>> {
        let Common { seed, daily, .. } = self.common;
        let contest = match raced {
            Some((path, replay)) => {
                Some(SeedChoice::Race(Rival::new(replay).map_err(|it| Problem::at(&path, it))?))
            }
            None => daily.map(|day| SeedChoice::Challenge(day.unwrap_or_else(Day::today))),
        };
        let has_chosen_game = self.has_chosen_rules || seed.is_some() || contest.is_some();
        let seeds = seed.map_or(Seeds::Fresh(fresh_seed), Seeds::Chosen);
        let mut startup = Startup::new(self.preferences.clone(), seeds, contest)?;
        startup.is_first_start = self.is_newcomer || self.file.places.are_unused();
        let has_chosen_start = self.common.resume || self.common.replay.is_some();
        startup.asks_who_plays =
            self.could_be_another_player && !has_chosen_game && !has_chosen_start;
        if has_chosen_game {
            startup.resume_filter = SaveFilter::Like(startup.plan());
        } else if self.has_chosen_player {
            startup.resume_filter = SaveFilter::Of(self.preferences.player().to_owned());
        }
        Ok(startup)
    }

    fn opening(
        &self,
        startup: &Startup<G>,
        saves: &mut Saves,
        notices: &mut Vec<Problem>,
    ) -> Opening<G> {
        if !self.common.resume {
            return match saves.take(&SaveFilter::Like(startup.plan()), notices) {
                Ok(taken) => Opening::Offer(taken.game),
                Err(NoSave::NoneWanted | NoSave::OpenElsewhere) => Opening::Title,
            };
        }
        let own = SaveFilter::Of(self.preferences.player().to_owned());
        let filters = match &startup.resume_filter {
            SaveFilter::Like(_) => vec![startup.resume_filter.clone()],
            SaveFilter::Of(_) | SaveFilter::Any if self.common.name.is_some() => vec![own],
            SaveFilter::Of(_) | SaveFilter::Any => vec![own, SaveFilter::Any],
        };
        let mut why_not = NoSave::NoneWanted;
        for filter in filters {
            match saves.take(&filter, notices) {
                Ok(taken) => {
                    if taken.has_passed_locked_one || why_not == NoSave::OpenElsewhere {
                        notices.push(Problem::new(
                            "the latest save is open in another window, so this is another",
                        ));
                    }
                    return Opening::Resume(taken.game);
                }
                Err(cause) => why_not = cause,
            }
        }
        notices.push(why_not.into());
        Opening::Title
    }

    fn score_book(&self) -> ScoreBook {
        let shared =
            self.common.score_file.clone().or_else(|| self.file.shared_table(&self.preferences));
        ScoreBook::new(G::RANKING, RANKINGS, self.file.places.clone(), shared)
    }

    fn placement(&self) -> Placement {
        let from_settings = self.preferences.number(&common::SCALE).and_then(Scale::new);
        Placement {
            display: self.common.display.clone(),
            geometry: self.common.geometry.unwrap_or_default(),
            scale: self.common.scale.or(from_settings),
            fullscreen: self.preferences.is_on(&common::FULLSCREEN),
            iconic: self.common.iconic,
        }
    }
}

/// From the password file rather than from `USER`, which anyone can set.
fn account() -> String {
    let name = uzers::get_current_username();
    let name = name.as_deref().and_then(OsStr::to_str).and_then(tidy_name);
    name.unwrap_or_else(|| uzers::get_current_uid().to_string())
}

pub(super) fn fresh_seed() -> Seed {
    Seed::new(rand::random_range(1..=Seed::MAX)).unwrap_or(Seed::FIRST)
}
