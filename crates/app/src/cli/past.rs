//! Past games from the command line: listing them, finding one, and tracing or reviewing it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use xclassics_rules::{Replay, Reviewer};

use super::arguments::{Common, Pick};
use super::exit::Failure;
use crate::base::dates::{local_day_and_time, minutes, zone_problem};
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::base::text::{printable, width};
use crate::game::{Playable, Scoring, played, summary_of};
use crate::records::{Conditions, CountsFor, GameSummary, PastGame, Standings};
use crate::store::{self, HistoryFolder, Places};

/// Longer names push only their own line out of its columns.
const WIDEST_NAME: usize = 20;

/// The file that an argument stands for. With no rule chosen, the last game is the last of any kind.
pub(super) fn find<G: Scoring>(
    argument: &Path,
    player: &str,
    conditions: &Conditions,
    has_chosen_rules: bool,
) -> Outcome<PathBuf> {
    let Some(pick) = Pick::of(argument) else { return Ok(argument.to_owned()) };
    let history = HistoryFolder::<G>::new(Places::find()).list(&mut Vec::new());
    let has_rules = |game: &&PastGame| game.summary.conditions.variant == conditions.variant;
    let game = match pick {
        Pick::Last => history.of(player).find(|game| !has_chosen_rules || has_rules(game)),
        Pick::Best => history
            .best(player, conditions, &Standings::empty(G::RANKING, conditions.variant.table))
            .and_then(|it| it.game),
    };
    game.map(|game| game.file.0.to_path_buf()).ok_or_else(|| {
        let options = if history.of(player).next().is_some() { " with these options" } else { "" };
        Problem::new(format!("{player} has no {} game{options} yet", argument.display()))
    })
}

/// Does what needs neither the settings nor a window, if that is what was asked.
pub(super) fn answer<G: Scoring>(common: &Common) -> Option<Result<(), Failure>> {
    match (common.trace, common.replay_file()) {
        (true, Some(path)) => Some(trace::<G>(path)),
        _ => common.history.then(list::<G>),
    }
}

pub(super) fn trace<G: Scoring>(path: &Path) -> Result<(), Failure> {
    let replay: Replay<G> = read_replay(path)?;

    Ok(streams::print(|out| replay.trace(out))?)
}

pub(super) fn review<G: Playable>(path: &Path) -> Result<(), Failure> {
    let replay: Replay<G> = read_replay(path)?;
    let end = played(replay.clone());
    let summary = summary_of(end.replay(), end.game());
    let review = Reviewer::new(replay).finish();
    Ok(streams::print(|out| {
        writeln!(out, "{}: {}", G::NAME, G::LISTING.describe(&summary))?;
        for finding in G::findings(&review.findings) {
            writeln!(out, "{finding}")?;
        }
        for moment in &review.turning_points {
            let remark = if moment.answer.is_none() { ", with no way out" } else { "" };
            writeln!(out, "{} {}{remark}", minutes(moment.clock), moment.mistake)?;
        }
        Ok(())
    })?)
}

/// What is doubtful in the replay is said on standard error.
fn read_replay<G: Scoring>(path: &Path) -> Outcome<Replay<G>> {
    let mut notices = Vec::new();
    let replay = store::read_replay(path, &mut notices)?;
    for notice in &notices {
        streams::say(G::NAME, notice);
    }
    Ok(replay)
}

fn list<G: Scoring>() -> Result<(), Failure> {
    let mut notices = Vec::from_iter(zone_problem());
    let games = HistoryFolder::<G>::new(Places::find()).list(&mut notices).games;
    for notice in &notices {
        streams::say(G::NAME, notice);
    }
    Ok(streams::print(|out| write_list(&games, out))?)
}

pub(crate) fn write_list(games: &[PastGame], out: &mut impl Write) -> io::Result<()> {
    let names =
        games.iter().map(|game| width(&game.summary.player)).max().unwrap_or(0).min(WIDEST_NAME);
    for game in games {
        let GameSummary { player, stats, conditions, .. } = &game.summary;
        let time = local_day_and_time(game.date);

        let name = if player.is_empty() { "-" } else { player };
        let gap = names.saturating_sub(width(name));
        let score = stats.score;
        let kind = if conditions.counts_for() == CountsFor::Table { "ranked" } else { "practice" };
        let file = printable(&game.file.0.to_string_lossy());
        writeln!(out, "{time}  {name}{:gap$} {score:8}  {kind:8}  {file}", "")?;
    }
    Ok(())
}
