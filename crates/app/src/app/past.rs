//! Past games from the command line: listing them, finding one, and tracing it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use xclassics_rules::Replay;

use super::common_arguments::{Common, pick};
use super::exit::Failure;
use crate::base::dates::local_day_and_time;
use crate::base::problem::{Outcome, Problem};
use crate::base::streams;
use crate::base::text::{printable, width};
use crate::model::history::{PastGame, PastId, Pick};
use crate::model::scoring::Scoring;
use crate::store::{self, History, Places};

/// Longer names push only their own line out of its columns.
const WIDEST_NAME: usize = 20;

/// Whose past games `last` and `best` choose among.
pub(super) struct Asker<'a, G: Scoring> {
    pub(super) places: &'a Places,
    pub(super) player: &'a str,
    pub(super) rules: &'a G::Settings,
    /// With no rule among the arguments, the last game is the last of any kind.
    pub(super) has_chosen_rules: bool,
}

impl<G: Scoring> Asker<'_, G> {
    /// The file that an argument stands for.
    pub(super) fn find(&self, argument: &Path) -> Outcome<PathBuf> {
        let Some(pick) = pick(argument) else { return Ok(argument.to_owned()) };
        let (variant, is_any) =
            (G::variant(self.rules), pick == Pick::Last && !self.has_chosen_rules);
        let games = History::<G>::new(self.places).list(&mut Vec::new()).into_iter();
        let own = games.filter(|it| it.player == self.player && (is_any || it.variant == variant));
        let PastId(path) = pick.among(own).map(|game| game.id).ok_or_else(|| {
            let options = if is_any || variant.is_empty() { "" } else { " with these options" };
            let (player, word) = (self.player, argument.display());
            Problem::new(format!("{player} has no {word} game{options} yet"))
        })?;
        Ok(path.to_path_buf())
    }
}

/// Does what needs neither the settings nor a window, if that is what was asked.
pub(super) fn answer<G: Scoring>(common: &Common) -> Option<Result<(), Failure>> {
    match (common.trace, common.replay_file()) {
        (true, Some(path)) => Some(trace::<G>(path)),
        _ => common.history.then(list::<G>),
    }
}

pub(super) fn trace<G: Scoring>(path: &Path) -> Result<(), Failure> {
    let replay: Replay<G> = store::read_replay(path)?;
    Ok(streams::print(|out| replay.trace(out))?)
}

fn list<G: Scoring>() -> Result<(), Failure> {
    let mut notices = Vec::new();
    let games = History::<G>::new(&Places::find()).list(&mut notices);
    notices.iter().for_each(|notice| streams::say(G::NAME, notice));
    Ok(streams::print(|out| write_list(&games, out))?)
}

fn write_list(games: &[PastGame], out: &mut impl Write) -> io::Result<()> {
    let names = games.iter().map(|game| width(&game.player)).max().unwrap_or(0).min(WIDEST_NAME);
    for PastGame { id: PastId(path), player, date, stats, is_practice, .. } in games {
        let time = local_day_and_time(*date);
        let name = if player.is_empty() { "-" } else { player };
        let (gap, score) = (names.saturating_sub(width(name)), stats.score);
        let kind = if *is_practice { "practice" } else { "ranked" };
        let file = printable(&path.to_string_lossy());
        writeln!(out, "{time}  {name}{:gap$} {score:8}  {kind:8}  {file}", "")?;
    }
    Ok(())
}
