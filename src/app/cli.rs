//! The options that both programs have, and the way from arguments to an exit status.

use std::ffi::OsString;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::RangedI64ValueParser;
use clap::{Args, Parser, ValueHint};
use xclassics_rules::Seed;
use xclassics_screen::{Geometry, Scale};

use crate::app::signals;
use crate::base::problem::Problem;
use crate::base::streams;
use crate::base::theme::Theme;

const BAD_USAGE: u8 = 2;
/// X programs spelled these with one dash, which clap would read as a row of short flags.
const OLD_SPELLINGS: [&str; 2] = ["-geometry", "-display"];

#[derive(Args, Debug)]
pub(crate) struct Common {
    /// Play the game with this seed, as practice [default: a fresh one for each game]
    #[arg(long, value_name = "N", value_parser = seed, conflicts_with = "replay")]
    pub(crate) seed: Option<Seed>,

    /// Go on with the saved game at once, paused
    #[arg(long, conflicts_with = "replay")]
    pub(crate) resume: bool,

    /// The name under which scores are entered
    #[arg(long, help_heading = "Scores and replays")]
    pub(crate) name: Option<OsString>,

    /// Keep scores in this file, which several accounts can share
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Scores and replays")]
    pub(crate) score_file: Option<PathBuf>,

    /// Also write the replay of the latest game to this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Scores and replays")]
    pub(crate) record: Option<PathBuf>,

    /// Watch a replay
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Scores and replays")]
    pub(crate) replay: Option<PathBuf>,

    /// With --replay: print its trace, and open no window
    #[arg(
        long,
        requires = "replay",
        conflicts_with = "record",
        help_heading = "Scores and replays"
    )]
    pub(crate) trace: bool,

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

    /// The X display (also -display) [default: $DISPLAY]
    #[arg(long, help_heading = "Window")]
    pub(crate) display: Option<String>,
}

fn seed(text: &str) -> Result<Seed, String> {
    let seed = text.parse().ok().and_then(Seed::new);
    seed.ok_or_else(|| format!("it must be a number from 0 to {}", Seed::MAX))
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
pub(crate) fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}

/// Why a program ends with a status other than 0.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The arguments or the environment ask for something impossible.
    Usage(Problem),
    Problem(Problem),
    /// The player has been told already.
    Reported,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

pub(crate) fn run<Arguments: Parser>(program: fn(Arguments) -> Result<(), Failure>) -> ExitCode {
    signals::survive_file_size_limit();
    let outcome = match Arguments::try_parse_from(std::env::args_os().map(respell)) {
        Ok(arguments) => program(arguments),
        Err(error) if error.use_stderr() => Err(Failure::Usage(one_line(&error))),
        Err(help) => streams::print(|out| write!(out, "{help}")).map_err(Failure::from),
    };
    let (problem, status) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Problem(problem)) => (problem, ExitCode::FAILURE),
        Err(Failure::Usage(problem)) => (problem, ExitCode::from(BAD_USAGE)),
    };
    streams::say(Arguments::command().get_name(), problem);
    status
}

fn respell(argument: OsString) -> OsString {
    match OLD_SPELLINGS.iter().find(|&&old| argument == old) {
        Some(old) => format!("-{old}").into(),
        None => argument,
    }
}

/// clap's paragraphs as one line, with the cause and any tip but not the usage.
fn one_line(error: &clap::Error) -> Problem {
    let text = error.to_string();
    let is_wanted = |line: &&str| !line.starts_with("Usage:") && !line.starts_with("For more");
    let paragraphs = text.trim_start_matches("error: ").split("\n\n").take_while(is_wanted);
    let joined = paragraphs.map(|it| it.split_whitespace().collect::<Vec<&str>>().join(" "));
    Problem::new(joined.collect::<Vec<String>>().join("; ") + " (see --help)")
}
