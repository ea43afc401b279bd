//! The bytes of a score file, as `docs/formats.md` describes them.

use bincode::config::{self, Config};

use super::scores::Tables;

const MAGIC: &[u8; 8] = b"XCLSCORE";
const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Unreadable {
    /// The file lacks the magic number, and may be some other file altogether.
    Foreign,
    Newer {
        version: u32,
    },
    Damaged {
        cause: &'static str,
    },
}

fn encoding() -> impl Config {
    config::standard()
        .with_little_endian()
        .with_fixed_int_encoding()
        .with_limit::<{ Tables::MOST_BYTES }>()
}

impl Tables {
    /// Five full tables with the longest names take a fifth of this.
    pub(crate) const MOST_BYTES: usize = 2 << 20;

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let body = bincode::serde::encode_to_vec(self, encoding()).expect("plain data encodes");
        let checksum = crc32fast::hash(&body);
        [MAGIC.as_slice(), &VERSION.to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
    }

    /// An empty file is an empty table, so that `touch` can set up a shared one.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, Unreadable> {
        if bytes.is_empty() {
            return Ok(Self::default());
        }
        let damaged = |cause: &'static str| Unreadable::Damaged { cause };
        let rest = bytes.strip_prefix(MAGIC).ok_or(Unreadable::Foreign)?;
        let (version, rest) = split_u32(rest).ok_or(damaged("cut short"))?;
        // The version is checked first, since a later version may change all that follows.
        if version > VERSION {
            return Err(Unreadable::Newer { version });
        }
        let (checksum, body) = split_u32(rest).ok_or(damaged("cut short"))?;
        if version != VERSION || checksum != crc32fast::hash(body) {
            return Err(damaged("wrong checksum"));
        }
        match bincode::serde::borrow_decode_from_slice(body, encoding()) {
            Ok((tables, length)) if length == body.len() => Ok(tables),
            _ => Err(damaged("bad contents")),
        }
    }
}

fn split_u32(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let (number, rest) = bytes.split_first_chunk()?;
    Some((u32::from_le_bytes(*number), rest))
}
