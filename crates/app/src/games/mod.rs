//! What each game adds to its rules. Neither knows the other.

pub(crate) mod chomp;
pub(crate) mod tt;

use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::Tt;

use crate::game::Scoring;
use crate::records::Ranking;
use crate::settings::Section;

/// Every game's part of the settings file, so that each can tell another's from a mistake.
pub(crate) const SECTIONS: &[&Section] = &[&chomp::settings::SECTION, &tt::settings::SECTION];

/// Every game's tables, since renaming a player in one game renames them in all.
pub(crate) const RANKINGS: &[&Ranking] = &[Chomp::RANKING, Tt::RANKING];
