//! Both programs against traces recorded from the originals.
//!
//! Beside each replay is the digest of its whole trace, and enough of the lines to show where a
//! difference begins.

use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};
use xclassics_harness::{Home, Process};

const REPLAYS_PER_GAME: usize = 24;

fn check(program: &str, folder: &str) {
    let home = Home::default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance").join(folder);
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let replays: Vec<_> = files.filter(|path| path.extension().unwrap() == "replay").collect();
    assert_eq!(replays.len(), REPLAYS_PER_GAME);

    for replay in replays {
        let trace = Process::run(home.command(program, "--trace --replay").arg(&replay)).cleanly();
        let lines: Vec<&str> = trace.lines().collect();
        let digest: String =
            Sha256::digest(&trace).iter().map(|byte| format!("{byte:02x}")).collect();
        let expectations = fs::read_to_string(replay.with_extension("expected")).unwrap();
        assert!(expectations.contains("sha256: "));
        for (place, expected) in expectations.lines().map(|line| line.split_once(": ").unwrap()) {
            let found = match place {
                "sha256" => Some(digest.as_str()),
                number => lines.get(number.parse::<usize>().unwrap() - 1).copied(),
            };
            assert_eq!(found, Some(expected), "{place} of {}", replay.display());
        }
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0, "a trace stores nothing");
}

#[test]
fn xchomp_is_the_1990_game_frame_for_frame() {
    check(env!("CARGO_BIN_EXE_xchomp"), "xchomp");
}

#[test]
fn tt_x_is_the_1989_game_move_for_move() {
    check(env!("CARGO_BIN_EXE_tt-x"), "tt-x");
}
