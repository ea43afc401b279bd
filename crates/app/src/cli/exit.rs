//! The way from the arguments to an exit status.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::base::problem::Problem;
use crate::base::streams;

const BAD_USAGE: u8 = 2;
/// X programs spelled these with one dash, which clap would read as a row of short flags.
const OLD_SPELLINGS: [&str; 3] = ["-geometry", "-display", "-iconic"];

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
    crate::run::survive_file_size_limit();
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
