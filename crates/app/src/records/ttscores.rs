//! The original tt's score file: bare C structs, as the machine that wrote them laid them out.

use xclassics_rules::tt::Settings;

use super::scores::{Entry, Stats};

const NAME_BYTES: usize = 20;
const CODE_BYTES: usize = 12;
/// The numbers are the score, the pieces, the lines, the level and the mode. Each is a C `long`.
const NUMBERS: usize = 5;
/// This is far beyond any game, and below what a small number becomes with its bytes reversed.
const GREATEST_COUNT: i64 = (1 << 24) - 1;

#[derive(Clone, Copy)]
enum ByteOrder {
    Little,
    Big,
}

/// How one kind of machine wrote a record.
#[derive(Clone, Copy)]
struct RecordFormat {
    long_bytes: usize,
    order: ByteOrder,
}

const FORMATS: [RecordFormat; 4] = [
    RecordFormat { long_bytes: 8, order: ByteOrder::Little },
    RecordFormat { long_bytes: 4, order: ByteOrder::Little },
    RecordFormat { long_bytes: 8, order: ByteOrder::Big },
    RecordFormat { long_bytes: 4, order: ByteOrder::Big },
];

/// The entries, in the format in which every record is in range, or why there is none.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Entry>, String> {
    let mut readings: Vec<Vec<Entry>> = Vec::new();
    let mut bad_records: Vec<usize> = Vec::new();
    for format in FORMATS {
        if bytes.len().is_multiple_of(format.record_bytes()) {
            match format.entries(bytes) {
                Ok(entries) => readings.push(entries),
                Err(record) => bad_records.push(record),
            }
        }
    }
    // Bytes in the wrong order make small numbers large, so the least are the right ones.
    if let Some(entries) = readings.into_iter().min_by_key(|entries| total_score(entries)) {
        Ok(entries)
    } else if let Some(record) = bad_records.into_iter().max() {
        Err(format!("record {record} is out of range in every layout"))
    } else {
        Err(format!("{} bytes are no whole number of 52- or 72-byte records", bytes.len()))
    }
}

fn total_score(entries: &[Entry]) -> u64 {
    entries.iter().map(|entry| entry.stats.score).sum()
}

impl RecordFormat {
    fn record_bytes(self) -> usize {
        NAME_BYTES + CODE_BYTES + NUMBERS * self.long_bytes
    }

    /// The error is the number, from 1, of the first record that is out of range.
    fn entries(self, bytes: &[u8]) -> Result<Vec<Entry>, usize> {
        let records = bytes.chunks(self.record_bytes()).zip(1..);
        records.map(|(record, number)| self.entry(record).ok_or(number)).collect()
    }

    fn entry(self, record: &[u8]) -> Option<Entry> {
        let (name, rest) = record.split_at_checked(NAME_BYTES)?;
        let (code, rest) = rest.split_at_checked(CODE_BYTES)?;
        let mut numbers = rest.chunks(self.long_bytes).map(|bytes| self.signed(bytes));
        let score = count(numbers.next()?)?.into();
        let pieces = count(numbers.next()?)?;
        let lines = count(numbers.next()?)?;
        let level = i8::try_from(numbers.next()?).ok()?;
        let mode = u8::try_from(numbers.next()?).ok()?;
        if !Settings::LEVELS.contains(&level) || !Settings::MODES.contains(&mode) {
            return None;
        }
        let stats = Stats { score, pieces, lines, level: level.into(), mode };
        Some(Entry { name: c_string(name), account: c_string(code), stats, date: 0, seed: 0 })
    }

    fn signed(self, bytes: &[u8]) -> i64 {
        let append = |number: i64, &byte: &u8| (number << 8) | i64::from(byte);
        let unsigned = match self.order {
            ByteOrder::Big => bytes.iter().fold(0, append),
            ByteOrder::Little => bytes.iter().rev().fold(0, append),
        };
        // Shifting up and down again copies the sign into the bits that a short `long` lacks.
        let spare_bits = i64::BITS as usize - 8 * self.long_bytes;
        (unsigned << spare_bits) >> spare_bits
    }
}

fn count(number: i64) -> Option<u32> {
    (0..=GREATEST_COUNT).contains(&number).then_some(number as u32)
}

/// A name that fills its field has no zero byte to end it.
fn c_string(field: &[u8]) -> String {
    let end = field.iter().position(|&byte| byte == 0).unwrap_or(field.len());
    String::from_utf8_lossy(&field[..end]).into_owned()
}
