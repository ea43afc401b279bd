//! What a terminal can do, and the bytes that make it do so.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use term::terminfo::parser::compiled;
use term::terminfo::{TermInfo, searcher};

use super::template::{self, Delay};
use super::tty::SizeInCells;
use crate::base::problem::{Outcome, Problem};

/// This is twice what the compiled format can hold.
const LARGEST_ENTRY: u64 = 64 * 1024;

/// A byte on a serial line has a start bit and a stop bit too.
pub(super) const BITS_A_BYTE: u32 = 10;
/// This is a second's worth at 38,400 baud, which is more than any real terminal asks for.
const MOST_PADDING: usize = 4096;
const MICROSECONDS_A_SECOND: u128 = 1_000_000;
const USUAL_SIZE: SizeInCells = SizeInCells { columns: 80, rows: 24 };
/// A compiled entry has -2 for a capability that is cancelled, and -1 for one that is absent.
const CANCELLED: u16 = 0xfffe;

/// What every ANSI terminal understands, and xterm's private modes, which it has or ignores.
const ANSI: [(&str, &str); 22] = [
    ("clear", "\x1b[H\x1b[J"),
    ("el", "\x1b[K"),
    ("cup", "\x1b[%i%p1%d;%p2%dH"),
    ("home", "\x1b[H"),
    ("cr", "\r"),
    ("cub1", "\x08"),
    ("cud1", "\n"),
    ("cuf1", "\x1b[C"),
    ("cuu1", "\x1b[A"),
    ("cub", "\x1b[%p1%dD"),
    ("cuf", "\x1b[%p1%dC"),
    ("cuu", "\x1b[%p1%dA"),
    ("rev", "\x1b[7m"),
    ("sgr0", "\x1b[m"),
    ("setaf", "\x1b[3%p1%dm"),
    ("setab", "\x1b[4%p1%dm"),
    ("u7", "\x1b[6n"),
    ("smcup", "\x1b[?1049h"),
    // The new line is for a terminal with no second screen.
    ("rmcup", "\r\n\x1b[?1049l"),
    ("civis", "\x1b[?25l"),
    ("cnorm", "\x1b[?25h"),
    ("kmous", "\x1b[M"),
];

/// A terminal's entry. Capabilities go by their short names in terminfo(5). These are the flags:
///
/// - `am`: the cursor goes on to the next row after the last column,
/// - `xenl`: but not until another character comes.
/// - `bce`: erasing fills with the present paper.
/// - `msgr`: the cursor can be moved while reverse video is on.
/// - `xon`: the terminal has flow control.
/// - `npc`: it has no character for padding.
pub(super) struct Terminfo {
    entry: TermInfo,
    baud: u32,
}

impl Terminfo {
    /// The entry for a value of TERM. With none, that of its family (`xterm` for `xterm-kitty`),
    /// and with none of those, plain ANSI.
    pub(super) fn find(name: &str) -> Outcome<Self> {
        let found = Self { entry: entry_of_family(name).unwrap_or_else(ansi), baud: 0 };
        if found.with("cup", &[0, 0]).is_none() || found.get("clear").is_none() {
            let cause = "cannot move its cursor about; set TERM to what it is, such as vt100";
            return Err(Problem::new(format!("a terminal of the type {name} {cause}")));
        }
        Ok(found)
    }

    /// Delays are then filled with as much padding as a line of this speed sends in the time.
    pub(super) fn at_speed(self, baud: u32) -> Self {
        Self { baud, ..self }
    }

    pub(super) fn has(&self, flag: &str) -> bool {
        self.entry.bools.contains_key(flag)
    }

    pub(super) fn number(&self, name: &str) -> Option<usize> {
        // The library hands on the negative numbers that stand for "none" and "cancelled".
        let number = *self.entry.numbers.get(name)?;
        let is_negative = number == u32::from(CANCELLED) || i32::try_from(number).is_err();
        if is_negative { None } else { Some(number as usize) }
    }

    /// The usual size of this type of terminal.
    pub(super) fn size(&self) -> SizeInCells {
        SizeInCells {
            columns: self.number("cols").unwrap_or(USUAL_SIZE.columns),
            rows: self.number("lines").unwrap_or(USUAL_SIZE.rows),
        }
    }

    /// What a key sends.
    pub(super) fn key(&self, name: &str) -> Option<&[u8]> {
        self.entry.strings.get(name).map(Vec::as_slice).filter(|bytes| !bytes.is_empty())
    }

    pub(super) fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.with(name, &[])
    }

    /// What turns reverse video on, unless that takes up a column, as on some old terminals.
    pub(super) fn reverse(&self) -> Option<Vec<u8>> {
        let columns_taken = self.number("xmc").unwrap_or(0);
        if columns_taken > 0 {
            return None;
        }
        self.get("rev").or_else(|| self.get("smso"))
    }

    /// The bytes of each of these capabilities that the terminal has, one after the other.
    pub(super) fn all(&self, names: &[&str]) -> Vec<u8> {
        names.iter().filter_map(|name| self.get(name)).flatten().collect()
    }

    pub(super) fn with(&self, name: &str, numbers: &[usize]) -> Option<Vec<u8>> {
        let template = self.entry.strings.get(name)?;
        let bytes = template::expand(template, numbers, |delay| self.padding(name, delay));
        bytes.filter(|bytes| !bytes.is_empty())
    }

    fn padding(&self, capability: &str, delay: Delay) -> Vec<u8> {
        let least_baud_for_padding = self.number("pb").unwrap_or(0);
        let keeps_up = self.has("xon") || (self.baud as usize) < least_baud_for_padding;
        if self.has("npc") || (keeps_up && !delay.is_mandatory) {
            return Vec::new();
        }
        let has_many_rows = delay.is_per_row && matches!(capability, "clear" | "ed");
        let rows = if has_many_rows { self.size().rows } else { 1 };
        let bytes_a_second = u128::from(self.baud / BITS_A_BYTE);
        let count = (delay.time.as_micros() * rows as u128 * bytes_a_second)
            .div_ceil(MICROSECONDS_A_SECOND);
        let byte = self.key("pad").map_or(0, |bytes| bytes[0]);
        vec![byte; count.min(MOST_PADDING as u128) as usize]
    }
}

fn ansi() -> TermInfo {
    TermInfo {
        names: Vec::new(),
        bools: HashMap::from([("am", true), ("xenl", true), ("msgr", true)]),
        numbers: HashMap::from([("colors", 8)]),
        strings: ANSI.iter().map(|&(name, bytes)| (name, bytes.into())).collect(),
    }
}

/// The entry of that name or else, part by part, of the name without its last part.
fn entry_of_family(mut name: &str) -> Option<TermInfo> {
    loop {
        if let Some(path) = searcher::get_dbpath_for_term(name)
            && let Some(entry) = read(&path)
        {
            return Some(entry);
        }
        let (family, _last_part) = name.rsplit_once('-')?;
        name = family;
    }
}

fn read(path: &Path) -> Option<TermInfo> {
    let file = fs::metadata(path).ok()?;
    // A pipe or a device could block.
    if !file.is_file() || file.len() > LARGEST_ENTRY {
        return None;
    }
    let bytes = fs::read(path).ok()?;
    if !are_strings_whole(&bytes) {
        return None;
    }
    compiled::parse(&mut bytes.as_slice(), false).ok()
}

/// Whether every string lies inside a compiled entry, or else the library panics. See term(5).
fn are_strings_whole(entry: &[u8]) -> bool {
    const WORD: usize = 2;
    const HEADER: usize = 6 * WORD;
    const MAGIC_OF_WIDE_NUMBERS: usize = 0o1036;
    let (pairs, _odd_byte) = entry.as_chunks::<WORD>();
    let words: Vec<usize> = pairs.iter().map(|&pair| u16::from_le_bytes(pair).into()).collect();
    let [magic, name_bytes, flag_count, number_count, string_count, table_bytes, ..] = words[..]
    else {
        return false;
    };
    let number_size = if magic == MAGIC_OF_WIDE_NUMBERS { 2 * WORD } else { WORD };
    let start_of_numbers = (HEADER + name_bytes + flag_count).next_multiple_of(WORD);
    let start_of_offsets = start_of_numbers + number_count * number_size;
    let start_of_table = start_of_offsets + string_count * WORD;
    if start_of_table + table_bytes > entry.len() {
        return false;
    }
    let offsets = &words[start_of_offsets / WORD..start_of_table / WORD];
    offsets.iter().all(|&offset| offset < table_bytes || offset >= CANCELLED.into())
}

#[cfg(test)]
mod tests {
    use xclassics_harness::Home;

    use super::*;

    fn address(name: &str) -> Vec<u8> {
        Terminfo::find(name).unwrap().with("cup", &[2, 5]).unwrap()
    }

    #[test]
    fn an_unknown_terminal_is_taken_for_its_family_or_else_for_ansi() {
        assert_eq!(address("vt52"), b"\x1bY\"%");
        assert_eq!(address("vt52-of-the-future"), b"\x1bY\"%");
        assert_eq!(address("no-such-terminal"), b"\x1b[3;6H");
        assert_eq!(address(""), b"\x1b[3;6H");
    }

    #[test]
    fn a_delay_is_padded_unless_the_terminal_keeps_up_without() {
        // This gives the padding bytes at 9,600 baud, which is 0.96 a millisecond.
        let padding = |capability: &'static str, template: &str, change: fn(&mut TermInfo)| {
            let mut entry = ansi();
            entry.strings.insert(capability, template.into());
            change(&mut entry);
            Terminfo { entry, baud: 9600 }.get(capability).unwrap().split_off(1)
        };
        let with_flow_control = |entry: &mut TermInfo| entry.bools.extend([("xon", true)]);
        assert_eq!(padding("el", "K$<50>", |_| ()), [0; 48]);
        assert_eq!(padding("el", "K$<.1*>", |_| ()), [0]);
        assert_eq!(padding("clear", "J$<2*>", |_| ()), [0; 47]);
        assert_eq!(
            padding("el", "K$<2>", |entry| entry.strings.extend([("pad", vec![127])])),
            [127; 2]
        );
        assert_eq!(padding("el", "K$<50>", with_flow_control), []);
        assert_eq!(padding("el", "K$<50/>", with_flow_control), [0; 48]);
        assert_eq!(padding("el", "K$<50>", |entry| entry.numbers.extend([("pb", 19_200)])), []);
        assert_eq!(padding("el", "K$<50/>", |entry| entry.bools.extend([("npc", true)])), []);
        assert_eq!(padding("el", "K$<4000000000>", |_| ()).len(), MOST_PADDING);
    }

    #[test]
    fn a_damaged_entry_counts_as_none() {
        let whole = std::fs::read(searcher::get_dbpath_for_term("vt52").unwrap()).unwrap();
        let home = Home::default();
        let reads = |bytes: &[u8]| {
            home.write("entry", bytes);
            read(&home.path("entry")).is_some()
        };
        assert!(reads(&whole));
        assert!((0..whole.len() / 10).all(|tens| !reads(&whole[..10 * tens])));
        let mut with_small_table = whole.clone();
        with_small_table[10..12].copy_from_slice(&[4, 0]);
        assert!(!reads(&with_small_table));
    }
}
