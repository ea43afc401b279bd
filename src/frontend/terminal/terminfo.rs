//! What a terminal can do, and the bytes that make it do so.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use term::terminfo::parm::{Param, Variables, expand};
use term::terminfo::parser::compiled;
use term::terminfo::{TermInfo, searcher};

use crate::base::problem::{Outcome, Problem};

/// Twice what the compiled format can hold.
const LARGEST_ENTRY: u64 = 64 * 1024;

/// What every ANSI terminal understands.
const ANSI: [(&str, &str); 16] = [
    ("clear", "\x1b[H\x1b[J"),
    ("el", "\x1b[K"),
    ("cup", "\x1b[%i%p1%d;%p2%dH"),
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
];

/// Capabilities go by their short names in terminfo(5).
pub(super) struct Terminfo(TermInfo);

impl Terminfo {
    /// The entry for a value of TERM. With none, that of its family (`xterm` for `xterm-kitty`),
    /// and with none of those, plain ANSI.
    pub(super) fn find(name: &str) -> Outcome<Self> {
        let mut names = std::iter::successors(Some(name), |name| Some(name.rsplit_once('-')?.0));
        let entry = names.find_map(|name| read(&searcher::get_dbpath_for_term(name)?));
        let found = entry.map_or_else(Self::ansi, Self);
        if found.with("cup", &[0, 0]).is_none() || found.get("clear").is_none() {
            let cause = "cannot move its cursor about; set TERM to what it is, such as vt100";
            return Err(Problem::new(format!("a terminal of the type {name} {cause}")));
        }
        Ok(found)
    }

    fn ansi() -> Self {
        Self(TermInfo {
            names: Vec::new(),
            bools: HashMap::from([("am", true), ("xenl", true), ("msgr", true)]),
            numbers: HashMap::from([("colors", 8)]),
            strings: ANSI.iter().map(|&(name, bytes)| (name, bytes.into())).collect(),
        })
    }

    pub(super) fn has(&self, flag: &str) -> bool {
        self.0.bools.contains_key(flag)
    }

    pub(super) fn number(&self, name: &str) -> Option<usize> {
        // The library hands on the negative numbers that stand for "none" and "cancelled".
        let is_real = |&&number: &&u32| number != 0xfffe && i32::try_from(number).is_ok();
        self.0.numbers.get(name).filter(is_real).map(|&number| number as usize)
    }

    /// What a key sends.
    pub(super) fn key(&self, name: &str) -> Option<&[u8]> {
        self.0.strings.get(name).map(Vec::as_slice).filter(|bytes| !bytes.is_empty())
    }

    pub(super) fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.with(name, &[])
    }

    /// What turns reverse video on, unless that takes up a column, as on some old terminals.
    pub(super) fn reverse(&self) -> Option<Vec<u8>> {
        self.get("rev")
            .or_else(|| self.get("smso"))
            .filter(|_| self.number("xmc").unwrap_or(0) == 0)
    }

    /// Those of the capabilities that the terminal has, one after the other.
    pub(super) fn all(&self, names: &[&str]) -> Vec<u8> {
        names.iter().filter_map(|name| self.get(name)).flatten().collect()
    }

    pub(super) fn with(&self, name: &str, numbers: &[usize]) -> Option<Vec<u8>> {
        let template = self.0.strings.get(name)?;
        let numbers: Vec<Param> = numbers.iter().map(|&it| Param::Number(it as i32)).collect();
        expand(template, &numbers, &mut Variables::new()).ok().filter(|bytes| !bytes.is_empty())
    }
}

fn read(path: &Path) -> Option<TermInfo> {
    let mut bytes = Vec::new();
    let file = path.is_file().then(|| File::open(path).ok())??;
    file.take(LARGEST_ENTRY).read_to_end(&mut bytes).ok()?;
    are_strings_whole(&bytes)?.then(|| compiled::parse(&mut &bytes[..], false).ok())?
}

/// Whether every string lies inside the file, which the library takes on trust. See term(5).
fn are_strings_whole(entry: &[u8]) -> Option<bool> {
    const HEADER: usize = 12;
    const WIDE_NUMBERS: usize = 0o1036;
    const CANCELLED: usize = 0xfffe;
    let word = |at: usize| Some(usize::from(u16::from_le_bytes(*entry.get(at..)?.first_chunk()?)));
    let [magic, names, flags, numbers, strings, table] = [0, 2, 4, 6, 8, 10].map(word);
    let number_size = if magic? == WIDE_NUMBERS { 4 } else { 2 };
    let offsets = (HEADER + names? + flags?).next_multiple_of(2) + numbers? * number_size;
    let (strings, table) = (strings?, table?);
    let is_inside =
        |index| word(offsets + 2 * index).is_some_and(|at| at < table || at >= CANCELLED);
    Some(offsets + 2 * strings + table <= entry.len() && (0..strings).all(is_inside))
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
