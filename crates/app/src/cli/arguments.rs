//! The options that both programs have.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::RangedI64ValueParser;
use clap::{Args, ValueHint};
use xclassics_rules::Seed;
use xclassics_screen::{Geometry, Scale};

use super::exit::Failure;
use crate::base::dates::Day;
use crate::base::problem::Problem;
use crate::base::theme::Theme;
use crate::settings::{Preferences, Value, common};

#[derive(Args, Debug)]
pub(crate) struct Common {
    /// Play the game with this seed, as practice [default: a fresh one for each game]
    #[arg(long, value_name = "N", value_parser = seed, conflicts_with = "replay")]
    pub(crate) seed: Option<Seed>,

    /// Play the challenge of today, or of another day: the same game for everyone
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = ["seed", "replay", "race", "trace"])]
    pub(crate) daily: Option<Option<Day>>,

    /// Race a replay, or your own "last" or "best" game, on its seed and rules
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with_all = ["seed", "replay", "trace"])]
    pub(crate) race: Option<PathBuf>,

    /// Go on with the saved game at once, paused
    #[arg(long, conflicts_with = "replay")]
    pub(crate) resume: bool,

    /// Play sound effects
    #[arg(long)]
    pub(crate) sound: bool,

    /// Stay silent, whatever the settings file says
    #[arg(long, overrides_with = "sound")]
    pub(crate) no_sound: bool,

    /// The name under which scores are entered
    #[arg(long, help_heading = "Scores and replays")]
    pub(crate) name: Option<String>,

    /// Keep scores in this file, which several accounts can share
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Scores and replays")]
    pub(crate) score_file: Option<PathBuf>,

    /// Also write the replay of the latest game to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Scores and replays")]
    pub(crate) record: Option<PathBuf>,

    /// List every past game, the newest first, and open no window
    #[arg(long, conflicts_with_all = ["replay", "record", "resume", "scores"], help_heading = "Scores and replays")]
    pub(crate) history: bool,

    /// Watch a replay, or your own "last" or "best" game
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Scores and replays")]
    pub(crate) replay: Option<PathBuf>,

    /// With --replay: print its trace, and open no window
    #[arg(long, conflicts_with = "record", help_heading = "Scores and replays")]
    pub(crate) trace: bool,

    /// With a replay: print its figures and the moments that mattered most, and open no window
    #[arg(long, conflicts_with_all = ["record", "trace", "gif"], help_heading = "Scores and replays")]
    pub(crate) review: bool,
    /// With a replay: write it as a GIF, and open no window
    #[arg(long, value_name = "OUT", value_hint = ValueHint::FilePath, conflicts_with_all = ["record", "trace"], help_heading = "Scores and replays")]
    pub(crate) gif: Option<PathBuf>,

    /// With --gif: begin so far into the game, as in 1:30 or 90 [default: 0]
    #[arg(long, value_name = "TIME", value_parser = time, allow_negative_numbers = true, help_heading = "Scores and replays")]
    pub(crate) from: Option<Duration>,

    /// With --gif: stop so far into the game [default: at its end]
    #[arg(long, value_name = "TIME", value_parser = time, allow_negative_numbers = true, help_heading = "Scores and replays")]
    pub(crate) to: Option<Duration>,

    /// The colours [default: classic]
    #[arg(long, ignore_case = true, help_heading = "Window")]
    pub(crate) theme: Option<Theme>,

    /// Replace flashing and blinking with calm pictures
    #[arg(long, help_heading = "Window")]
    pub(crate) reduced_flashing: bool,

    /// Flash and blink, whatever the settings file says
    #[arg(long, overrides_with = "reduced_flashing", help_heading = "Window")]
    pub(crate) no_reduced_flashing: bool,

    /// Enlarge by this factor, from 1 to 16 [default: to suit the monitor]
    #[arg(long, value_name = "N", value_parser = scale, help_heading = "Window")]
    pub(crate) scale: Option<Scale>,

    /// The size and place in pixels, as in 800x600+0-20 (also -geometry)
    #[arg(long, value_name = "WxH+X+Y", allow_hyphen_values = true, help_heading = "Window")]
    pub(crate) geometry: Option<Geometry>,

    /// Fill the monitor
    #[arg(long, help_heading = "Window")]
    pub(crate) fullscreen: bool,

    /// Open a window, whatever the settings file says
    #[arg(long, overrides_with = "fullscreen", help_heading = "Window")]
    pub(crate) no_fullscreen: bool,

    /// Start as an icon (also -iconic)
    #[arg(long, help_heading = "Window")]
    pub(crate) iconic: bool,

    /// The X display (also -display) [default: $DISPLAY]
    #[arg(long, help_heading = "Window")]
    pub(crate) display: Option<String>,
}

impl Common {
    /// Takes a file that was given with no option as the replay to watch. `has_other_work` says
    /// that an option of the game's own asks for something else.
    pub(super) fn watch(
        &mut self,
        file: Option<PathBuf>,
        has_other_work: bool,
    ) -> Result<(), Failure> {
        let is_contest = self.daily.is_some() || self.race.is_some();
        let plays = self.seed.is_some() || self.resume || is_contest;
        let has_other_work = has_other_work || plays || self.history || self.replay.is_some();
        if let Some(file) = file {
            if has_other_work {
                let cause = "a replay cannot be used with these options (see --help)";
                return Err(Failure::Usage(Problem::at(&file, cause)));
            }
            self.replay = Some(file);
        }
        if self.trace && self.replay.is_none() {
            return Err(Failure::Usage(Problem::new("--trace needs --replay <FILE> (see --help)")));
        }
        if self.review && self.replay.is_none() {
            let cause = "--review needs a replay: a file, \"last\" or \"best\" (see --help)";
            return Err(Failure::Usage(Problem::new(cause)));
        }
        self.check_gif().map_err(|cause| Failure::Usage(Problem::new(cause)))
    }

    fn check_gif(&self) -> Result<(), &'static str> {
        if self.gif.is_none() && self.from.or(self.to).is_some() {
            return Err("--from and --to need --gif <OUT> (see --help)");
        }
        if self.gif.is_some() && self.replay.is_none() {
            return Err("--gif needs a replay: a file, \"last\" or \"best\" (see --help)");
        }
        if self.to.is_some_and(|to| to <= self.from.unwrap_or_default()) {
            return Err("--to must be later than --from (see --help)");
        }
        Ok(())
    }

    /// Rules go with "last" and "best", where they choose among the past games, but with no replay
    /// or challenge that has its own.
    pub(super) fn check_rules(&self, are_chosen: bool) -> Result<(), Failure> {
        const CAUSE: &str = "has its own rules, and cannot be used with others (see --help)";
        let raced = self.race.as_deref().filter(|argument| Pick::of(argument).is_none());
        match self.replay_file().or(raced) {
            Some(path) if are_chosen => {
                Err(Failure::Usage(Problem::at(path, format!("a replay {CAUSE}"))))
            }
            None if are_chosen && self.daily.is_some() => {
                Err(Failure::Usage(Problem::new(format!("a challenge {CAUSE}"))))
            }
            _ => Ok(()),
        }
    }

    /// The replay to watch, unless it is a word that stands for a past game.
    pub(super) fn replay_file(&self) -> Option<&Path> {
        self.replay.as_deref().filter(|argument| Pick::of(argument).is_none())
    }

    /// Lays the options that are settings over the settings file.
    pub(super) fn overrule(&self, preferences: &mut Preferences) {
        let reduced_flashing = switch(self.reduced_flashing, self.no_reduced_flashing);
        preferences.overrule(&common::REDUCED_FLASHING, reduced_flashing);
        preferences.overrule(&common::FULLSCREEN, switch(self.fullscreen, self.no_fullscreen));
        preferences.overrule(&common::SOUND, switch(self.sound, self.no_sound));
        preferences.overrule(&common::THEME, self.theme.map(|it| Value::Text(it.to_string())));
    }
}

/// A word that stands for one of a player's past games.
#[derive(Clone, Copy)]
pub(super) enum Pick {
    Last,
    Best,
}

impl Pick {
    /// A file of that name comes before the word.
    pub(super) fn of(argument: &Path) -> Option<Self> {
        match argument.to_str().filter(|_| !argument.exists() || argument.is_dir())? {
            "last" => Some(Self::Last),
            "best" => Some(Self::Best),
            _ => None,
        }
    }
}

fn seed(text: &str) -> Result<Seed, String> {
    let seed = text.parse().ok().and_then(Seed::new);
    seed.ok_or_else(|| format!("it must be a number from 0 to {}", Seed::MAX))
}

/// A time as the viewer shows it, or in seconds alone.
fn time(text: &str) -> Result<Duration, &'static str> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let minutes = minutes.parse::<u32>().ok().map(|minutes| Duration::from_mins(minutes.into()));
    let seconds = seconds.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    let time = minutes.zip(seconds).and_then(|(minutes, seconds)| minutes.checked_add(seconds));
    time.ok_or("it must be a time such as 1:30, or seconds such as 90 or 7.5")
}

fn scale(text: &str) -> Result<Scale, String> {
    let scale = text.parse().ok().and_then(Scale::new);
    scale.ok_or_else(|| format!("it must be a number from 1 to {}", Scale::MAX))
}

/// Takes the numbers of a range that the rules give.
pub(crate) fn within<T>(range: RangeInclusive<T>) -> RangedI64ValueParser<T>
where
    T: TryFrom<i64> + Into<i64> + Copy + Send + Sync,
{
    let (least, most) = range.into_inner();
    RangedI64ValueParser::new().range(least.into()..=most.into())
}

/// What a flag and its opposite say, if either was given.
pub(crate) fn switch(on: bool, off: bool) -> Option<Value> {
    (on || off).then_some(Value::Switch(on))
}

pub(crate) fn number(given: Option<impl Into<i64>>) -> Option<Value> {
    given.map(|number| Value::Number(number.into()))
}
