//! Replays and mazes that have been through mail, chat or a word processor.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use xclassics_rules::Replay;
use xclassics_rules::chomp::{Chomp, Mazes};
use xclassics_rules::tt::Tt;

const TT: &str = "tt-x replay 1\nseed 7\nplayer Zoë\norigin chosen-seed\nset 4\nlevel -3\nmode 0\n\
                  rotation clockwise\n450 left\n610 rotate\n900 drop\nend 900\n";
const OF_1990: &str = "\
q---------w---------e
|         |         |
|Oq] ^ [] v [] ^ [eO|
| |  |         |  | |
| v [x] [] [] [x] v |
|                   |
| [--] q->D<-e [--] |
|      |+++++|      |
awwwwe |GGGG+| qwwwwd
axxxxc z-----c zxxxxd
|         P         |
| [-] ^ [-w-] ^ [-] |
|     |   |   |     |
|O[] [x-] v [-x] []O|
|                   |
z-------------------c
";
const HEADERS: &str = "From: Zoe <zoe@example.org>\nDate: 25 Dec 2026\nSubject: tt-x replay 1\n";

type Journey = fn(&str) -> String;

/// What can happen to a text on its way, in the order in which it can.
const JOURNEYS: [Journey; 19] = [
    |text| text.replace(' ', "\u{a0}"),
    |text| text.replace("...", "…").replace("--", "—"),
    |text| text.replace("...", "\u{85}").replace('-', "\u{96}"),
    |text| text.replace('-', "\u{2011}").replace(' ', "\u{2009}"),
    |text| each_line(text, |line| line.replacen('"', "“", 1).replacen('"', "”", 1)),
    |text| each_line(text, |line| format!("\u{200b}{}", line.replace("10", "1\u{ad}0"))),
    |text| each_line(text, |line| format!("\t  {line}")),
    |text| format!("My maze\n{text}"),
    |text| format!("Dave's \"C++\" game, 21\n{text}Twenty-one characters\n"),
    |text| format!("# Look\n\n```text\n{text}```\nBeat that!\n"),
    |text| {
        format!("Hi,\n\nlevel 3 is hard in my tt-x replay 2\n\n{text}\n-- \nZoe\n12 Down Street\n")
    },
    |text| each_line(text, |line| format!("> {line}")),
    |text| format!("On Friday, Zoe wrote:\n{}", each_line(text, |line| format!(">> >{line}"))),
    |text| format!("{HEADERS}\n{text}"),
    |text| text.replace('\n', "\n\n"),
    |text| text.replace('\n', "\r\n"),
    |text| format!("Content-Transfer-Encoding: Quoted-Printable\n\n{}", quoted_printable(text)),
    |text| text.replace('\n', "=20\n"),
    |text| text.replace('\n', "\u{2028}"),
];
/// Those after these are of a kind with an earlier one, and do not come on top of it.
const JOURNEYS_THAT_COMBINE: usize = 17;

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn quoted_printable(text: &str) -> String {
    let escaped = text.bytes().enumerate().map(|(index, byte)| match byte {
        b'=' | 128.. => format!("={byte:02X}"),
        b' '.. if index % 10 == 9 => format!("=\n{}", char::from(byte)),
        _ => char::from(byte).to_string(),
    });
    escaped.collect()
}

fn plain() -> String {
    Mazes::default().as_slice()[0].to_string()
}

fn c_source() -> String {
    format!("char *m[] = {{\n{}}};\n", each_line(OF_1990, |row| format!("\"{row}\",")))
}

fn check_all_read_alike(travel: impl Fn(&str) -> String) {
    let sent = travel(TT);
    assert_eq!(sent.parse::<Replay<Tt>>(), TT.parse(), "{sent}");
    let sent = travel(&TT.replace("end 900\n", ""));
    assert_eq!(sent.parse::<Replay<Tt>>(), TT.parse(), "{sent}");
    let chomp = format!("xchomp replay 1\nframe-time 9\nmaze\n{}9 up\nend 40\n", plain());
    assert_eq!(travel(&chomp).parse::<Replay<Chomp>>(), Ok(chomp.parse().unwrap()));
    for maze in [plain(), OF_1990.to_owned(), c_source()] {
        assert_eq!(travel(&maze).parse::<Mazes>(), Ok(maze.parse().unwrap()), "{}", travel(&maze));
    }
}

fn replay_refusal(text: &str) -> String {
    text.parse::<Replay<Tt>>().unwrap_err().to_string()
}

fn maze_refusal(text: &str) -> String {
    text.parse::<Mazes>().unwrap_err().to_string()
}

#[test]
fn each_journey_leaves_replays_and_mazes_as_they_were() {
    JOURNEYS.into_iter().for_each(check_all_read_alike);
}

#[test]
fn a_replay_is_found_after_its_senders_name_and_in_a_fence_on_its_own_lines() {
    let chats = [
        format!("[12:01] Zoe: {TT}"),
        each_line(TT, |line| format!("<zoe> {line}")),
        each_line(TT, |line| format!("| {line}")),
        format!("```{}```", TT.trim_end()),
        TT.replace("610", "```\n```\n610"),
    ];
    for text in chats {
        assert_eq!(text.parse::<Replay<Tt>>(), TT.parse(), "{text}");
    }
}

#[test]
fn a_name_keeps_its_own_typography() {
    for name in ["Anne–Marie\u{a0}O’Neil…", "می\u{200c}نا", "> `Zo=C3=AB`", "a\u{2028}b"]
    {
        let replay: Replay<Tt> = TT.replace("Zoë", name).parse().unwrap();
        assert_eq!(replay.player.as_deref(), Some(name));
    }
}

#[test]
fn a_damaged_key_line_is_never_taken_for_a_signature() {
    let keys = TT.replace("end 900\n", "");
    let lines = ["95O left", "l000 left", "950", "950 lfet", "drop", "ned 950", "end", "\0\0\0"];
    for line in lines {
        let found = replay_refusal(&format!("{keys}\n{line}\nLove from Zoe"));
        assert!(found.starts_with("line 13: "), "{found}");
    }
    let refusals = [
        (format!("{keys}Hello there\n950 left"), "line 12: the time must be a number"),
        (format!("{TT}Hello there\n950 lfet"), "line 14: text after the end"),
        (format!("450 left\n{TT}"), "line 1: this belongs after \"tt-x replay\""),
        (format!("{TT}Or:\n{TT}"), "line 14: a second replay begins here"),
    ];
    for (text, cause) in refusals {
        assert!(replay_refusal(&text).starts_with(cause), "{}", replay_refusal(&text));
    }
}

#[test]
fn where_no_replay_can_be_read_the_real_cause_is_named() {
    let refusals = [
        (TT.replace('\n', " "), "line 1: the lines of this replay have been run together"),
        ("Hi\n> xchomp replay 1".to_owned(), "line 2: a replay of \"xchomp\", not of tt-x"),
        ("Hi\ntt-x replay one".to_owned(), "line 2: the version must be a number"),
        ("Hi\n> tt-x replay 3".to_owned(), "line 2: replay version 3 is newer"),
        (format!("{{\\rtf1 {}}}", TT.replace('\n', "\\\n")), "line 1: this is rich text"),
        ("To: me\nContent-Transfer-Encoding: base64\n\ndHQ=".to_owned(), "line 2: this mail is in"),
        (JOURNEYS[16]("tt-x replay 1\n5 jump"), "line 5: the key must be"),
    ];
    for (text, cause) in refusals {
        assert!(replay_refusal(&text).starts_with(cause), "{}", replay_refusal(&text));
    }
}

#[test]
fn every_maze_may_have_a_title() {
    for maze in [plain(), OF_1990.to_owned()] {
        let titled = format!("One\n===\n{maze}Maze two of a hundred\n{maze}\n## 3. Go\n\n{maze}");
        assert_eq!(titled.parse::<Mazes>(), Ok(maze.repeat(3).parse().unwrap()));
    }
}

#[test]
fn a_damaged_row_is_never_taken_for_a_title() {
    for maze in [plain(), OF_1990.to_owned()] {
        let rows: Vec<&str> = maze.lines().collect();
        let with_row = |index: usize, row: &str| {
            [&["My maze"], &rows[..index], &[row], &rows[index + 1..], &["Bye"]].concat().join("\n")
        };
        let refusals = [
            (with_row(0, &rows[0][..9]), "line 2: maze 1, row 0, column 9: wrong size"),
            (with_row(15, &rows[15][..20]), "line 17: maze 1, row 15, column 20: wrong size"),
            (with_row(4, "oops, sorry"), "line 6: maze 1, row 4, column 11: wrong size"),
            (
                format!("{}\n{maze}", &rows[0][..20]),
                "line 17: maze 1, row 16, column 0: wrong size",
            ),
            (format!("{maze}\n{}", &rows[0][..6]), "line 18: maze 2, row 1, column 0: wrong size"),
            (format!("{maze}\n{}", maze.replace('G', "H")), "line 26: maze 2, row 8, column 8: "),
        ];
        for (text, cause) in refusals {
            assert!(maze_refusal(&text).starts_with(cause), "{}\n{text}", maze_refusal(&text));
        }
    }
    let found = maze_refusal(&plain().replace('#', "X"));
    assert_eq!(found, "line 1: maze 1, row 0, column 0: unknown character 'X'");
}

#[test]
fn in_1990_notation_a_quoting_mark_or_a_word_can_still_be_a_wall() {
    let walled = each_line(OF_1990, |row| format!(">{}", &row[1..]));
    let lettered = OF_1990.replace("q---------w---------e", "The_top_wall_is_words");
    for text in [walled, lettered] {
        assert_eq!(text.parse::<Mazes>(), Ok(OF_1990.parse().unwrap()));
    }
}

#[test]
fn tabs_stand_for_spaces_or_divide_cells() {
    let tabbed = OF_1990.replace("|                   |", "|\t\t    |");
    assert_eq!(tabbed.parse::<Mazes>(), Ok(OF_1990.parse().unwrap()));
    let cells = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join("\t");
    let spreadsheet = each_line(&plain(), cells).replace(' ', "");
    assert_eq!(spreadsheet.parse::<Mazes>(), Ok(plain().parse().unwrap()));
    let found = maze_refusal(&OF_1990.replacen("| ", "|\t", 1));
    assert_eq!(found, "line 2: maze 1, row 1, column 1: unknown character '\\t'");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1990),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn several_journeys_leave_replays_and_mazes_as_they_were(
        journeys in prop::sample::subsequence(&JOURNEYS[..JOURNEYS_THAT_COMBINE], 2..6),
    ) {
        check_all_read_alike(|text| journeys.iter().fold(text.to_owned(), |text, go| go(&text)));
    }
}
