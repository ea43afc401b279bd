//! A replay's code gives that replay again, or is refused.

use std::fmt::Write as _;
use std::io::Write as _;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use xclassics_rules::chomp::{Chomp, Mazes};
use xclassics_rules::tt::Tt;
use xclassics_rules::{Code, Game, ParseError, Replay};

const DISCORDS_LIMIT: usize = 2000;
const LINE_BEFORE_THE_CODE: usize = 150;
const ROOM_TO_SPARE: usize = 300;
const KEYS_IN_THREE_MINUTES: usize = 3 * 180;

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1990),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn read<G: Game>(code: &str) -> Result<Replay<G>, ParseError> {
    Code::all_in(code).next().unwrap().read()
}

fn refusal(code: &str) -> String {
    read::<Tt>(code).unwrap_err().to_string()
}

/// A line that a replay may have or lack.
fn optional(pattern: &'static str) -> impl Strategy<Value = String> {
    prop::option::of(pattern).prop_map(|line| line.map_or(String::new(), |line| line + "\n"))
}

fn common_settings() -> impl Strategy<Value = String> {
    let lines = [
        optional("seed [0-9]{1,9}"),
        optional("player \\PC{0,30}"),
        optional("origin (fresh|chosen-seed|challenge|rival|takeover)"),
        optional("speed [1-9][0-9]"),
        optional("taken-over [0-9]{1,9}"),
        optional("rewinds [0-9]{1,9}"),
        optional("hints [0-9]{1,9}"),
        optional("; game [0-9a-f]{16}"),
    ];
    lines.prop_map(|lines| lines.concat())
}

fn tt_settings() -> impl Strategy<Value = String> {
    "set [3457]\nlevel -?[0-9]\nmode [01]\nrotation (anti)?clockwise\n"
}

fn chomp_settings() -> impl Strategy<Value = String> {
    let mazes = prop::sample::subsequence(Mazes::default().as_slice().to_vec(), 0..=3);
    ("level [1-9][0-9]{0,3}\nframe-time [1-9][0-9]{0,5}\n", mazes).prop_map(|(mut text, mazes)| {
        for maze in mazes {
            write!(text, "maze\n{maze}").unwrap();
        }
        text
    })
}

fn replays<G: Game>(settings: impl Strategy<Value = String>) -> impl Strategy<Value = Replay<G>> {
    let wait = prop_oneof![0..3u32, 250..260u32, 0..1000u32, 0..100_000u32];
    let key = prop::sample::select(Vec::from_iter(Replay::<G>::key_words()));
    let presses = prop::collection::vec((wait, key), 0..100);
    let last_wait = prop::option::of(0..1000u32);
    let parts = (common_settings(), settings, presses, last_wait);
    parts.prop_map(|(common, own, presses, last_wait)| {
        let mut text = format!("{} replay 3\n{common}{own}", G::NAME);
        let mut time = 0;
        for (wait, key) in presses {
            time += wait;
            writeln!(text, "{time} {key}").unwrap();
        }
        if let Some(wait) = last_wait {
            writeln!(text, "end {}", time + wait).unwrap();
        }
        text.parse().unwrap()
    })
}

fn check_round_trip<G: Game>(replay: Replay<G>) {
    let code = replay.to_code();
    assert!(code.chars().all(|character| character.is_ascii_alphanumeric()), "{code}");
    assert_eq!(read(&code), Ok(replay));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_tt_code_gives_its_replay_again(replay in replays::<Tt>(tt_settings())) {
        check_round_trip(replay);
    }

    #[test]
    fn an_xchomp_code_gives_its_replay_again(replay in replays::<Chomp>(chomp_settings())) {
        check_round_trip(replay);
    }
}

/// Games of four keys in any order, in runs of quick presses with pauses for thought between them.
fn three_minutes<G: Game>(length: u32) -> impl Strategy<Value = Replay<G>> {
    let wait = prop_oneof![6 => 60..300u32, 3 => 300..700u32, 1 => 700..1500u32];
    let key = prop::sample::select(Vec::from_iter(Replay::<G>::key_words().take(4)));
    prop::collection::vec((wait, key), KEYS_IN_THREE_MINUTES).prop_map(move |presses| {
        let heading = "seed 1234567890\nplayer Zoë Fitzgerald\norigin challenge";
        let mut text = format!("{} replay 3\n{heading}\n", G::NAME);
        let all_waits: u64 = presses.iter().map(|&(wait, _)| u64::from(wait)).sum();
        let mut waited = 0;
        for (wait, key) in presses {
            waited += u64::from(wait);
            writeln!(text, "{} {key}", waited * u64::from(length) / all_waits).unwrap();
        }
        writeln!(text, "end {length}\n; game 9e3779b97f4a7c15").unwrap();
        text.parse().unwrap()
    })
}

fn longest_code<G: Game>(replays: impl Strategy<Value = Replay<G>>) -> usize {
    let mut runner = TestRunner::new(config());
    let lengths = (0..50).map(|_| replays.new_tree(&mut runner).unwrap().current().to_code().len());
    lengths.max().unwrap()
}

#[test]
fn three_minutes_at_three_keys_a_second_fit_in_a_chat_message() {
    const MILLISECONDS: u32 = 180_000;
    const FRAMES: u32 = 7_200;
    let tt = longest_code(three_minutes::<Tt>(MILLISECONDS));
    let chomp = longest_code(three_minutes::<Chomp>(FRAMES));
    let room = DISCORDS_LIMIT - LINE_BEFORE_THE_CODE - ROOM_TO_SPARE;
    assert!(tt <= room && chomp <= room, "tt-x takes {tt} characters and xchomp {chomp}");
}

#[test]
fn the_longest_game_has_a_code() {
    let keys = "0 left\n".repeat(2_999_999);
    let text = format!("tt-x replay 1\n{keys}1000000000 drop\nend 1000000000");
    let replay: Replay<Tt> = text.parse().unwrap();
    assert!(read(&replay.to_code()) == Ok(replay));
}

/// A code with the right checksum around any bytes, made as docs/formats.md describes it.
fn code_around(unpacked: &[u8]) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(unpacked).unwrap();
    let mut packed = encoder.finish().unwrap();
    packed.resize(packed.len().next_multiple_of(8), 0);
    let checksum = crc32fast::hash(&packed).to_be_bytes();
    let groups = (packed.len() as u32 / 8).to_be_bytes();

    let mut code = "ttxCode1x".to_owned();
    for &group in [&checksum[..], &groups, &packed].concat().as_chunks::<8>().0 {
        write!(code, "{:0>11}", base62::encode(u64::from_be_bytes(group))).unwrap();
    }
    code
}

#[test]
fn a_code_is_laid_out_as_the_docs_say() {
    let code = code_around(b"tt-x replay 1\nseed 7\nend 900\n\0\x09\x04\0\x2c\x00");
    assert_eq!(read::<Tt>(&code), "tt-x replay 1\nseed 7\n300 left\n300 drop\nend 900".parse());
}

#[test]
fn a_right_checksum_does_not_excuse_wrong_contents() {
    let contents: [&[u8]; 9] = [
        b"tt-x replay 1\n",
        b"tt-x replay 1\n\0\x01",
        b"tt-x replay 1\nplayer \xff\n\0\0",
        b"tt-x replay 1\n5 left\n\0\0",
        b"tt-x replay 1\n\0\x06\0\x05",
        b"tt-x replay 1\n\0\x01\x01\0\x05",
        b"tt-x replay 1\n\0\x01\0\x05\x05",
        b"tt-x replay 1\n\0\x08\0\x05",
        b"tt-x replay 1\nend 4\n\0\x01\0\x05",
    ];
    for unpacked in contents {
        let found = refusal(&code_around(unpacked));
        assert!(found.contains("is damaged"), "{}: {found}", unpacked.escape_ascii());
    }
}

#[test]
fn a_short_code_cannot_hold_more_than_the_limits_allow() {
    let heading = b"tt-x replay 1\n\0";
    let too_many_keys = [&heading[..], &vec![1; 3_000_001], &vec![0; 3_000_002]].concat();
    let too_late = [&heading[..], b"\xf9\xff\xff\xff\xff\xff\xff\xff\xff\x01\0\xff"].concat();
    let too_large = vec![b' '; 9 << 20];
    for unpacked in [too_many_keys, too_late, too_large] {
        assert!(refusal(&code_around(&unpacked)).ends_with("holds more than a game can"));
    }
}

#[test]
fn a_code_or_a_replay_of_a_newer_version_is_refused_as_such() {
    for code in ["ttxCode2xAnything", &code_around(b"tt-x replay 99\n\0\0")] {
        let error = read::<Tt>(code).unwrap_err();
        assert!(error.is_newer_version(), "{error}");
        assert!(error.to_string().ends_with("is newer than this tt-x can read"), "{error}");
    }
}
