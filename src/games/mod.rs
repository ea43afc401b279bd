//! What each game adds to its rules. Neither knows the other.

pub(crate) mod chomp;
pub(crate) mod tt;
