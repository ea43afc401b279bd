//! Bytes as groups of digits in base 62. The first group counts and checks the others.

use super::{damaged, fault};
use crate::ParseError;

const BYTES_IN_A_GROUP: usize = size_of::<u64>();
const DIGITS_IN_A_GROUP: usize = 11;
const CUT_OFF: &str = "the replay's code is cut off: copy all of it";

/// What the first group says of the others.
struct Summary {
    checksum: u32,
    groups: u32,
}

impl Summary {
    fn from_number(number: u64) -> Self {
        Self { checksum: (number >> u32::BITS) as u32, groups: number as u32 }
    }

    fn number(&self) -> u64 {
        u64::from(self.checksum) << u32::BITS | u64::from(self.groups)
    }
}

/// Zero bytes fill the last group, and [`read`] returns them too.
pub(super) fn write(bytes: &[u8]) -> String {
    let mut filled = bytes.to_vec();
    filled.resize(bytes.len().next_multiple_of(BYTES_IN_A_GROUP), 0);
    let (groups, _) = filled.as_chunks::<BYTES_IN_A_GROUP>();
    let summary = Summary { checksum: crc32fast::hash(&filled), groups: groups.len() as u32 };

    let mut digits = write_group(summary.number());
    for &group in groups {
        digits.push_str(&write_group(u64::from_be_bytes(group)));
    }
    digits
}

/// Whatever follows the last group is passed over.
pub(super) fn read(digits: &str) -> Result<Vec<u8>, ParseError> {
    let (groups, _) = digits.as_bytes().as_chunks::<DIGITS_IN_A_GROUP>();
    let (first, others) = groups.split_first().ok_or_else(|| fault(CUT_OFF))?;
    let summary = Summary::from_number(read_group(first)?);
    let counted = others.get(..summary.groups as usize).ok_or_else(|| fault(CUT_OFF))?;

    let mut bytes = Vec::new();
    for group in counted {
        bytes.extend(read_group(group)?.to_be_bytes());
    }
    if crc32fast::hash(&bytes) != summary.checksum {
        return Err(damaged());
    }
    Ok(bytes)
}

pub(super) fn first_group(digits: &str) -> Option<&str> {
    digits.get(..DIGITS_IN_A_GROUP)
}

fn write_group(number: u64) -> String {
    format!("{:0>DIGITS_IN_A_GROUP$}", base62::encode(number))
}

fn read_group(digits: &[u8; DIGITS_IN_A_GROUP]) -> Result<u64, ParseError> {
    let number = base62::decode(digits).map_err(|_| damaged())?;
    u64::try_from(number).map_err(|_| damaged())
}
