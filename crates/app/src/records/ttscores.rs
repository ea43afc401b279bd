//! The original tt's score file: bare C structs, as the machine that wrote them laid them out.

use xclassics_rules::tt::Settings;

use super::scores::{Entry, Stats};

const NAME_BYTES: usize = 20;
const CODE_BYTES: usize = 12;
const NUMBERS: usize = 5;
/// Far beyond any game, and below what a small number becomes with its bytes reversed.
const GREATEST_COUNT: i64 = (1 << 24) - 1;

#[derive(Clone, Copy)]
enum ByteOrder {
    Little,
    Big,
}

#[derive(Clone, Copy)]
struct Layout {
    long_bytes: usize,
    order: ByteOrder,
}

const LAYOUTS: [Layout; 4] = [
    Layout { long_bytes: 8, order: ByteOrder::Little },
    Layout { long_bytes: 4, order: ByteOrder::Little },
    Layout { long_bytes: 8, order: ByteOrder::Big },
    Layout { long_bytes: 4, order: ByteOrder::Big },
];

/// The entries, in the layout in which every record is in range, or why there is none.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Entry>, String> {
    let fitting = LAYOUTS.iter().filter(|layout| bytes.len().is_multiple_of(layout.record_bytes()));
    let readings = fitting.map(|layout| {
        let records = bytes.chunks(layout.record_bytes());
        (
            records.clone().map_while(|record| layout.entry(record)).collect::<Vec<_>>(),
            records.len(),
        )
    });
    let (sound, unsound): (Vec<_>, Vec<_>) = readings.partition(|(read, all)| read.len() == *all);
    // Bytes in the wrong order make small numbers large, so the least are the right ones.
    let total = |entries: &[Entry]| entries.iter().map(|entry| entry.stats.score).sum::<u64>();
    let best = sound.into_iter().map(|(entries, _)| entries).min_by_key(|entries| total(entries));
    best.ok_or_else(|| match unsound.iter().map(|(entries, _)| entries.len()).max() {
        Some(read) => format!("record {} is out of range in every layout", read + 1),
        None => format!("{} bytes are no whole number of 52- or 72-byte records", bytes.len()),
    })
}

impl Layout {
    fn record_bytes(self) -> usize {
        NAME_BYTES + CODE_BYTES + NUMBERS * self.long_bytes
    }

    fn entry(self, record: &[u8]) -> Option<Entry> {
        let (name, rest) = record.split_at_checked(NAME_BYTES)?;
        let (code, rest) = rest.split_at_checked(CODE_BYTES)?;
        let mut numbers = rest.chunks(self.long_bytes).map(|bytes| self.signed(bytes));
        let mut count = || numbers.next().filter(|number| (0..=GREATEST_COUNT).contains(number));
        let (score, pieces, lines) = (count()? as u64, count()? as u32, count()? as u32);
        let level =
            i8::try_from(numbers.next()?).ok().filter(|it| Settings::LEVELS.contains(it))?;
        let mode = u8::try_from(numbers.next()?).ok().filter(|it| Settings::MODES.contains(it))?;
        let stats = Stats { score, pieces, lines, level: level.into(), mode };
        Some(Entry { name: c_string(name), account: c_string(code), stats, date: 0, seed: 0 })
    }

    fn signed(self, bytes: &[u8]) -> i64 {
        let append = |number: i64, &byte: &u8| number << 8 | i64::from(byte);
        let unsigned = match self.order {
            ByteOrder::Big => bytes.iter().fold(0, append),
            ByteOrder::Little => bytes.iter().rev().fold(0, append),
        };
        let spare_bits = i64::BITS as usize - 8 * self.long_bytes;
        unsigned << spare_bits >> spare_bits
    }
}

/// A name that fills its field has no zero byte to end it.
fn c_string(field: &[u8]) -> String {
    String::from_utf8_lossy(field.split(|&byte| byte == 0).next().unwrap_or(field)).into_owned()
}
