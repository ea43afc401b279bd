//! From the options to a window, a listing or a trace.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use xclassics_rules::{Game, Origin, Replay, Seed};
use xclassics_screen::{Placement, Sprites, Window};

use crate::app::cli::{self, Common, Failure};
use crate::app::event_loop;
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::base::theme::Look;
use crate::model::cabinet::{Cabinet, Settings};
use crate::model::keys::Bindings;
use crate::model::scores::{TableId, Tables, tidy_name};
use crate::model::settings::Preferences;
use crate::shell::{Opening, Seeds, Setup, Shell, Viewer};
use crate::store::{self, Archive, Places, RecordFile, Report, Request, Saves, ScoreBook};

pub(crate) fn trace<G: Game>(path: &Path) -> Result<(), Failure> {
    let replay: Replay<G> = store::read_replay(path)?;
    Ok(streams::print(|out| replay.trace(out))?)
}

/// What a game's own options came to.
pub(crate) struct Choices<C: Cabinet> {
    pub(crate) settings: Settings<C>,
    /// Whether any argument chose a setting, so that `--resume` takes only a save that has it.
    pub(crate) are_explicit: bool,
    pub(crate) keys: Bindings,
}

/// The common options, with the settings file behind them.
pub(crate) struct Launch {
    program: &'static str,
    common: Common,
    places: Places,
    pub(crate) preferences: Preferences,
    /// What is wrong with the settings file.
    complaint: Option<Problem>,
}

impl Launch {
    pub(crate) fn new(program: &'static str, common: Common) -> Self {
        let places = Places::find();
        let (preferences, complaint) = match store::read_preferences(&places) {
            Ok(preferences) => (preferences, None),
            Err(problem) => (Preferences::default(), Some(problem.so("using the defaults"))),
        };
        complaint.iter().for_each(|problem| streams::say(program, problem));
        Self { program, common, places, preferences, complaint }
    }

    fn score_book(&self) -> ScoreBook {
        let shared = self.common.score_file.as_ref().or(self.preferences.score_file.as_ref());
        ScoreBook::new(self.program, self.places.clone(), shared.cloned())
    }

    /// Reads or changes the scores, with no window.
    pub(crate) fn with_scores(
        &self,
        work: impl FnOnce(&mut ScoreBook) -> Outcome<Tables>,
    ) -> Outcome<Tables> {
        let mut book = self.score_book();
        let tables = work(&mut book);
        book.take_notices().iter().for_each(|notice| streams::say(self.program, notice));
        tables
    }

    pub(crate) fn list_scores(&self, table: TableId, count: usize) -> Result<(), Failure> {
        let tables = self.with_scores(ScoreBook::read)?;
        let entries = tables.entries(table);
        Ok(streams::print(|out| table.list(&entries[..count.min(entries.len())], out))?)
    }

    pub(crate) fn play<C: Cabinet>(
        self,
        choices: Choices<C>,
        build: impl FnOnce(&mut Sprites) -> C,
    ) -> Result<(), Failure> {
        // Whatever can be refused is refused before a window opens or a file is made.
        let viewer =
            self.common.replay.as_deref().map(store::read_replay).transpose()?.map(Viewer::new);
        let record = self.common.record.as_deref().map(RecordFile::new).transpose()?;
        let mut sprites = Sprites::default();
        let cabinet = build(&mut sprites);
        let window = Window::open(&C::identity(), C::SIZE, sprites, &self.placement())
            .map_err(Problem::from)?;

        let account = account();
        let Common { seed, name, .. } = &self.common;
        let takes_any_save = !choices.are_explicit && seed.is_none() && name.is_none();
        let mut setup = self.setup(choices, &account);
        let (mut saves, mut notices) = (Saves::new(self.places.clone()), Vec::new());
        let opening = match viewer {
            Some(viewer) => Opening::Watch(viewer),
            None => self.opening(&setup, takes_any_save, &mut saves, &mut notices),
        };
        if let Opening::Resume(save) = &opening {
            // "Again?" means another game like that one.
            setup.settings = save.replay().settings.clone();
        }
        let mut archive =
            Archive::new(self.places.clone(), self.score_book(), saves, account, record);
        let reports = archive.carry_out::<C>(Request::ReadScores(C::table(&setup.settings)));

        let mut shell = Shell::new(setup, opening, event_loop::now());
        shell.notices.extend(self.complaint.as_ref().map(Problem::brief));
        for report in notices.into_iter().map(Report::Notice).chain(reports) {
            event_loop::on_report(&mut shell, report);
        }
        event_loop::run(&cabinet, window, shell, archive)
    }

    fn opening<C: Cabinet>(
        &self,
        setup: &Setup<C>,
        takes_any_save: bool,
        saves: &mut Saves,
        notices: &mut Vec<Problem>,
    ) -> Opening<C::Game> {
        // Practice from a replay does not come ahead of a real game.
        let save = saves.claim(|it| setup.matches(it) && it.origin != Origin::Takeover, notices);
        let save = save.or_else(|| saves.claim(|it| setup.matches(it), notices));
        if !self.common.resume {
            return save.map_or(Opening::Title, Opening::Offer);
        }
        let save = save.or_else(|| takes_any_save.then(|| saves.claim(|_| true, notices))?);
        save.map(Opening::Resume).unwrap_or_else(|| {
            notices.push(Problem::new("there is no saved game to resume"));
            Opening::Title
        })
    }

    fn placement(&self) -> Placement {
        let mut placement = Placement::default();
        placement.display.clone_from(&self.common.display);
        placement.geometry = self.common.geometry.unwrap_or_default();
        placement.scale = self.common.scale.or(self.preferences.scale);
        placement.fullscreen = self.common.fullscreen;
        placement
    }

    fn setup<C: Cabinet>(&self, choices: Choices<C>, account: &str) -> Setup<C> {
        let (common, preferences) = (&self.common, &self.preferences);
        let names = (common.name.clone().into_iter())
            .chain(C::NAME_VARIABLES.iter().filter_map(std::env::var_os))
            .chain(preferences.name.clone().map(Into::into));
        let reduced_flashing = cli::switch(common.reduced_flashing, common.no_reduced_flashing);
        Setup {
            settings: choices.settings,
            seeds: common.seed.map_or(Seeds::Fresh(fresh_seed), Seeds::Chosen),
            player: names
                .filter_map(|name| name_from(&name))
                .next()
                .unwrap_or_else(|| account.to_owned()),
            keys: choices.keys,
            look: Look {
                theme: common.theme.unwrap_or(preferences.theme),
                is_calm: reduced_flashing.unwrap_or(preferences.reduced_flashing),
            },
            pause_on_focus_loss: preferences.pause_on_focus_loss,
        }
    }
}

fn fresh_seed() -> Seed {
    Seed::new(rand::random_range(1..=Seed::MAX)).unwrap_or(Seed::FIRST)
}

/// From the password file rather than from `USER`, which anyone can set.
fn account() -> String {
    let name = uzers::get_current_username().and_then(|name| name_from(&name));
    name.unwrap_or_else(|| uzers::get_current_uid().to_string())
}

fn name_from(text: &OsStr) -> Option<String> {
    tidy_name(&crate::base::encoding::utf8_or_latin1(text.as_bytes()))
}
