//! Scores that no table could take yet, each in a small table of its own.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{latest_first, read_kept};
use super::places::Places;
use super::write::{self, Writers};
use crate::base::problem::Outcome;
use crate::records::{Ranking, Tables};

pub(super) const EXTENSION: &str = "scores";
/// In a file's name, it comes before the checksum of the path of the table that it waits for.
const FOR: &str = "-for-";

/// The scores that one table may take: all that wait for it, or for any table. The oldest come
/// first.
pub(super) struct WaitingScores(Vec<Batch>);

/// One file of scores that wait.
struct Batch {
    path: PathBuf,
    is_for_one_table: bool,
    tables: Tables,
}

impl Batch {
    fn read(path: PathBuf) -> Option<Self> {
        let Ok(Some(bytes)) = read_kept(&path, Tables::MOST_BYTES) else { return None };
        let tables = Tables::from_bytes(&bytes).ok()?;
        let is_for_one_table = path.file_name()?.to_str()?.contains(FOR);
        Some(Self { path, is_for_one_table, tables })
    }
}

impl WaitingScores {
    /// Reads those that wait for a shared table or, with none, for the player's own.
    pub(super) fn read(places: &Places, program: &str, shared: Option<&Path>) -> Self {
        let Ok(folder) = folder(places) else { return Self(Vec::new()) };
        let own_prefix = prefix(program, shared);
        let is_wanted = |name: &str| {
            let may_go_here = if name.contains(FOR) {
                shared.is_some() && name.starts_with(&own_prefix)
            } else {
                name.starts_with(program)
            };
            may_go_here && name.ends_with(EXTENSION)
        };
        let oldest_first = latest_first(&folder, is_wanted).into_iter().rev();
        Self(oldest_first.filter_map(|file| Batch::read(file.path)).collect())
    }

    /// The new file takes in the scores that wait already, so that a table which stays out of
    /// reach costs one file.
    pub(super) fn add(
        places: &Places,
        ranking: &Ranking,
        shared: Option<&Path>,
        new: Tables,
    ) -> Outcome {
        let program = ranking.program;
        let earlier = Self::read(places, program, shared);
        let mut all = Tables::default();
        earlier.merge_into(ranking, &mut all);
        all.merge(ranking, new);
        let name = format!("{}-{:08x}.{EXTENSION}", prefix(program, shared), rand::random::<u32>());
        let path = folder(places)?.join(name);
        places.make_room_for(&path)?;
        write::replace(&path, &all.to_bytes(), Writers::Owner)?;
        earlier.remove();
        Ok(())
    }

    /// Whether any score was meant for this very table.
    pub(super) fn is_for_this_table(&self) -> bool {
        self.0.iter().any(|batch| batch.is_for_one_table)
    }

    pub(super) fn merge_into(&self, ranking: &Ranking, tables: &mut Tables) {
        for batch in &self.0 {
            tables.merge(ranking, batch.tables.clone());
        }
    }

    pub(super) fn remove(self) {
        for batch in self.0 {
            let _ = fs::remove_file(batch.path);
        }
    }
}

fn prefix(program: &str, shared: Option<&Path>) -> String {
    let Some(shared) = shared else { return program.to_owned() };
    let path = std::path::absolute(shared).unwrap_or_else(|_| shared.to_owned());
    format!("{program}{FOR}{:08x}", crc32fast::hash(path.as_os_str().as_encoded_bytes()))
}

fn folder(places: &Places) -> Outcome<PathBuf> {
    Ok(places.data()?.join("waiting"))
}
