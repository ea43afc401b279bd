//! Ranking, the stored format, and the original's files.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::Tt;

use super::*;
use crate::game::Scoring;

const TT: TableId = TableId::Tt { set: 4 };
const VERSION_1: &[u8] = include_bytes!("../../../../tests/formats/scores-1.scores");
const OLD_FILES: [&[u8]; 4] = [
    include_bytes!("../../../../tests/formats/ttscores-32-big"),
    include_bytes!("../../../../tests/formats/ttscores-32-little"),
    include_bytes!("../../../../tests/formats/ttscores-64-big"),
    include_bytes!("../../../../tests/formats/ttscores-64-little"),
];

fn entry(name: &str, score: u64) -> Entry {
    let stats = Stats { score, ..Stats::default() };
    Entry {
        name: name.to_owned(),
        account: "us".to_owned(),
        stats,
        date: 1,
        seed: score as u32 + 1,
    }
}

fn with(mut entry: Entry, change: impl FnOnce(&mut Stats)) -> Entry {
    change(&mut entry.stats);
    entry
}

fn ranking_of(id: TableId) -> &'static Ranking {
    if id == TableId::Chomp { Chomp::RANKING } else { Tt::RANKING }
}

fn table(id: TableId, entries: impl IntoIterator<Item = Entry>) -> Tables {
    let mut tables = Tables::default();
    for entry in entries {
        tables.enter(ranking_of(id), id, entry);
    }
    tables
}

fn names(tables: &Tables, table: TableId) -> Vec<&str> {
    tables.entries(table).iter().map(|entry| entry.name.as_str()).collect()
}

#[test]
fn tt_sorts_by_lower_mode_then_higher_score_pieces_lines_and_level() {
    let entries = [
        with(entry("mode", 900), |stats| stats.mode = 1),
        entry("plain", 5),
        with(entry("level", 5), |stats| stats.level = 1),
        with(entry("lines", 5), |stats| stats.lines = 1),
        with(entry("pieces", 5), |stats| stats.pieces = 1),
        entry("score", 6),
        entry("newer", 5),
    ];
    let order = ["score", "pieces", "lines", "level", "newer", "plain", "mode"];
    assert_eq!(names(&table(TT, entries), TT), order);
}

#[test]
fn tt_keeps_the_best_of_each_name_level_and_mode_and_shows_it_after_a_lesser_game() {
    let other_level = with(entry("a", 1), |stats| stats.level = 2);
    let tables =
        table(TT, [entry("a", 5), entry("b", 7), entry("a", 9), entry("a", 8), other_level]);
    let scores: Vec<u64> = tables.entries(TT).iter().map(|entry| entry.stats.score).collect();
    assert_eq!(scores, [9, 7, 1]);
    assert_eq!(tables.place_of(Tt::RANKING, TT, &entry("a", 8)), Some(0));
}

#[test]
fn tables_hold_ten_and_a_hundred() {
    let chomp = table(TableId::Chomp, (0..20).map(|score| entry("a", score)));
    assert!(chomp.entries(TableId::Chomp).iter().map(|entry| entry.stats.score).eq((10..20).rev()));
    assert_eq!(chomp.place_of(Chomp::RANKING, TableId::Chomp, &entry("a", 9)), None);
    let tt = table(TT, (0..120).map(|score| entry(&score.to_string(), score)));
    assert_eq!(tt.entries(TT).len(), 100);
}

#[test]
fn one_game_of_xchomp_is_entered_once_but_two_equal_ones_twice() {
    let other_game = Entry { seed: 99, ..entry("a", 5) };
    let tables = table(TableId::Chomp, [entry("a", 5), entry("a", 5), other_game.clone()]);
    assert_eq!(tables.entries(TableId::Chomp), [entry("a", 5), other_game]);
}

#[test]
fn importing_twice_changes_nothing_even_with_ties_at_the_end() {
    let old: Vec<Entry> =
        (0..110).map(|number| Entry { seed: 0, ..entry(&number.to_string(), 5) }).collect();
    let once = table(TT, old.clone());
    assert_eq!(once.entries(TT), &old[..100]);
    assert_eq!(table(TT, [old.clone(), old].concat()), once);
}

#[test]
fn version_1_reads_whole_and_is_written_byte_for_byte() {
    let tables = Tables::from_bytes(VERSION_1).unwrap();
    let stats = Stats { score: 3012, pieces: 410, lines: 162, level: -3, mode: 1 };
    let expected =
        Entry { name: "Zoë".into(), account: "zoe".into(), stats, date: 1_798_156_800, seed: 7 };
    assert_eq!(tables.entries(TableId::Tt { set: 5 }), [expected]);
    assert_eq!(names(&tables, TableId::Chomp), ["First", "Second"]);
    assert_eq!(tables.to_bytes(), VERSION_1);
}

#[test]
fn every_flipped_bit_and_every_cut_is_noticed() {
    for index in 0..VERSION_1.len() {
        assert!(index == 0 || Tables::from_bytes(&VERSION_1[..index]).is_err(), "cut at {index}");
        for bit in 0..8 {
            let mut bytes = VERSION_1.to_vec();
            bytes[index] ^= 1 << bit;
            assert!(Tables::from_bytes(&bytes).is_err(), "bit {bit} of byte {index}");
        }
    }
}

#[test]
fn the_four_old_layouts_give_the_same_entries() {
    let read = OLD_FILES.map(|bytes| read_ttscores(bytes).unwrap());
    assert_eq!(read.each_ref().map(Vec::len), [18, 18, 13, 13]);
    assert!(read.iter().all(|entries| entries[..13] == read[0][..13]));
    let stats = Stats { score: 2712, pieces: 370, lines: 146, level: -3, mode: 0 };
    assert_eq!(
        (read[0][2].name.as_str(), read[0][2].account.as_str(), read[0][2].stats),
        ("Player 3", "user3", stats)
    );
}

#[test]
fn an_old_file_that_fits_no_layout_is_refused_with_the_place() {
    assert_eq!(
        read_ttscores(&[0; 53]).unwrap_err(),
        "53 bytes are no whole number of 52- or 72-byte records"
    );
    let mut bytes = OLD_FILES[0].to_vec();
    bytes[3 * 52 - 1] = 9;
    assert_eq!(read_ttscores(&bytes).unwrap_err(), "record 3 is out of range in every layout");
}

fn mutations(sample: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
    let edits = prop::collection::vec((0..sample.len(), any::<u8>()), 1..6);
    (edits, 0..2 * sample.len()).prop_map(|(edits, length)| {
        let mut bytes = sample.to_vec();
        for (index, byte) in edits {
            bytes[index] = byte;
        }
        bytes.truncate(length);
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1989),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The checksum is made right, so that the damage reaches the decoder.
    #[test]
    fn a_mangled_table_is_refused_or_can_be_used(body in mutations(&VERSION_1[16..])) {
        let bytes = [&VERSION_1[..12], &crc32fast::hash(&body).to_le_bytes(), &body].concat();
        if let Ok(mut tables) = Tables::from_bytes(&bytes) {
            tables.enter(Chomp::RANKING, TableId::Chomp, entry("a", 1));
            Chomp::LISTING.write(tables.entries(TableId::Chomp), &mut Vec::new()).unwrap();
            prop_assert_eq!(Tables::from_bytes(&tables.to_bytes()), Ok(tables));
        }
    }

    #[test]
    fn a_mangled_old_file_is_refused_or_in_range(bytes in mutations(OLD_FILES[3])) {
        for Entry { stats, .. } in read_ttscores(&bytes).unwrap_or_default() {
            prop_assert!((-10..=20).contains(&stats.level) && stats.mode <= 8 && stats.score < 1 << 24);
        }
    }
}
