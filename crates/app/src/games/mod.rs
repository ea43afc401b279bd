//! What each game adds to its rules. Neither knows the other.

pub(crate) mod chomp;
pub(crate) mod tt;

use crate::settings::Section;

/// Every game's part of the settings file, so that each can tell another's from a mistake.
pub(crate) const SECTIONS: &[&Section] = &[&chomp::settings::SECTION, &tt::settings::SECTION];
