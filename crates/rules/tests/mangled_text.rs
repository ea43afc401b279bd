//! Whatever is done to a file, reading it gives a sound value or an error on one of its lines.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use xclassics_rules::chomp::{Chomp, Mazes};
use xclassics_rules::tt::Tt;
use xclassics_rules::{Game, ParseError, Playback, Replay};

fn maze() -> String {
    Mazes::default().as_slice()[0].to_string()
}

fn mangled(sample: String) -> impl Strategy<Value = String> {
    let characters: Vec<String> = sample.chars().map(String::from).collect();
    let edit =
        (0..characters.len(), "[-#.oGPD+ ;\"'/*\\\\\n\r0-9é>`=\t…—“\u{a0}\u{200b}\u{feff}]{0,2}");
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut characters = characters.clone();
        for (index, text) in edits {
            characters[index] = text;
        }
        characters.concat()
    })
}

fn check_error(text: &str, error: &ParseError) {
    assert!((1..=text.split(['\n', '\r']).count()).contains(&error.line()), "{error}");
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
}

fn check_replay<G: Game>(text: &str) {
    match text.parse::<Replay<G>>() {
        Ok(replay) => {
            assert!(replay.to_string().parse() == Ok(replay.clone()));
            Playback::new(replay).finish();
        }
        Err(error) => check_error(text, &error),
    }
}

fn check_mazes(text: &str) {
    match text.parse::<Mazes>() {
        Ok(mazes) => assert!(mazes.as_slice()[0].to_string().parse() == Ok(mazes)),
        Err(error) => check_error(text, &error),
    }
}

fn c_source() -> String {
    let old = maze().replace(' ', "+").replace('.', " ").replace('-', "D");
    let rows: String = old.lines().map(|row| format!("\"{row}\",\n")).collect();
    format!("/* it's */ char *m[] = {{ // \"\n{rows}}};")
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1990),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_xchomp_replay(text in mangled(format!("xchomp replay 1\nlevel 2\nmaze\n{}9 up\nend 400", maze()))) {
        check_replay::<Chomp>(&text);
    }

    #[test]
    fn a_tt_replay(text in mangled("tt-x replay 1\nset 5\nlevel -3\nmode 1\n9 drop\nend 900".into())) {
        check_replay::<Tt>(&text);
    }

    #[test]
    fn a_maze_file(text in prop_oneof![mangled(maze()), mangled(c_source())]) {
        check_mazes(&text);
    }
}
