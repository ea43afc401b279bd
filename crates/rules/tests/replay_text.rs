//! Reading and writing replays.

use xclassics_rules::chomp::{Chomp, Mazes};
use xclassics_rules::tt::Tt;
use xclassics_rules::{Game, Origin, Playback, Recording, Replay, Speed, Time};

const TT: &str = "tt-x replay 1\nseed 7\nplayer Zoë A.\norigin takeover\nset 5\nlevel -3\nmode 4\n\
                  rotation clockwise\n450 left\n450 rotate\n900 drop\nend 5000\n";

fn refusal<G: Game>(text: &str) -> String {
    text.parse::<Replay<G>>().unwrap_err().to_string()
}

#[test]
fn a_replay_is_written_as_it_was_read() {
    let replay: Replay<Tt> = TT.parse().unwrap();
    assert_eq!((replay.origin, replay.presses().len()), (Origin::Takeover, 3));
    assert_eq!(replay.to_string(), TT);
}

#[test]
fn only_a_slowed_replay_is_written_as_version_2() {
    let mut replay: Replay<Tt> = TT.parse().unwrap();
    replay.set_speed(Speed::new(50).unwrap());
    let slowed = TT.replace("replay 1", "replay 2").replace("set 5", "speed 50\nset 5");
    assert_eq!(replay.to_string(), slowed);
    assert_eq!(slowed.parse(), Ok(replay));
    let full: Replay<Tt> = slowed.replace("speed 50", "speed 100").parse().unwrap();
    assert_eq!(full.to_string(), TT);
}

#[test]
fn the_speed_outlasts_a_take_over_and_changes_no_trace() {
    let full: Replay<Tt> = TT.parse().unwrap();
    let mut slowed = full.clone();
    slowed.set_speed(Speed::new(10).unwrap());
    assert_eq!(Recording::start(slowed.clone()).replay().speed().percent(), 10);
    assert_eq!(Playback::new(slowed.clone()).take_over().replay().speed().percent(), 10);
    let [full, slowed] = [full, slowed].map(|replay| {
        let mut trace = Vec::new();
        replay.trace(&mut trace).unwrap();
        trace
    });
    assert_eq!(full, slowed);
}

#[test]
fn a_heading_is_read_without_the_keys() {
    let (cut_short, _) = TT.split_once("tate\n").unwrap();
    let (settings, _) = TT.split_once("450").unwrap();
    let heading = Replay::<Tt>::from_heading(cut_short).unwrap();
    assert_eq!(heading.to_string(), format!("{settings}end 0\n"));
}

#[test]
fn a_replay_carries_its_mazes() {
    let maze = Mazes::default().as_slice()[3].to_string();
    let text = format!("xchomp replay 1\nseed 1\nlevel 2\nframe-time 9\nmaze\n{maze}end 0\n");
    assert_eq!(text.parse::<Replay<Chomp>>().unwrap().to_string(), text);
}

#[test]
fn mazes_that_are_always_new_take_one_line_and_version_3() {
    let text = "xchomp replay 3\nseed 7\nlevel 1\nmazes always-new\nend 0\n";
    let replay: Replay<Chomp> = text.parse().unwrap();
    assert!(replay.settings.mazes().is_always_new());
    assert_eq!(replay.to_string(), text);

    let fault = |text: String| text.parse::<Replay<Chomp>>().unwrap_err().to_string();
    let mistyped = text.replace("always-new", "new");
    assert_eq!(fault(mistyped), "line 4: mazes must be always-new, not \"new\"");
    let with_a_maze = text.replace("end", &format!("maze\n{}end", Mazes::default().as_slice()[0]));
    assert_eq!(fault(with_a_maze), "line 5: a replay with mazes always-new cannot carry a maze");
}

#[test]
fn a_replay_as_people_save_it_reads_the_same() {
    let shouted = TT.to_uppercase().replace("ZOË", "Zoë");
    let spaced = format!("\n; a note\n{}", TT.replace('\n', " \t\n\n  "));
    let variants = [format!("\u{feff}{TT}"), TT.replace('\n', "\r\n"), TT.replace('\n', "\r")];
    for text in variants.iter().chain([&shouted, &spaced]) {
        assert_eq!(text.parse::<Replay<Tt>>().unwrap().to_string(), TT, "{text:?}");
    }
}

#[test]
fn settings_have_defaults_and_without_an_end_the_last_key_is_the_end() {
    let replay: Replay<Chomp> = "xchomp replay 1\n12 up".parse().unwrap();
    assert_eq!((replay.seed.number(), replay.settings.level(), replay.end()), (1, 1, Time(12)));
}

#[test]
fn a_replay_without_its_end_is_not_whole_until_it_is_played_on() {
    let text = TT.replace("end 5000\n", "");
    let cut: Replay<Tt> = text.parse().unwrap();
    assert!(TT.parse::<Replay<Tt>>().unwrap().is_whole());
    assert!(!cut.is_whole());
    assert_eq!(cut.to_string(), text);
    assert!(Recording::start(cut).replay().to_string().ends_with("900 drop\nend 900\n"));
}

#[test]
fn no_cut_leaves_a_replay_that_reads_as_whole() {
    for (cut, _) in TT.trim_end().char_indices() {
        assert!(!TT[..cut].parse::<Replay<Tt>>().is_ok_and(|it| it.is_whole()), "{}", &TT[..cut]);
    }
}

#[test]
fn a_name_cannot_break_out_of_its_line() {
    let mut replay: Replay<Tt> = TT.parse().unwrap();
    replay.player = Some("a\nseed 9".to_owned());
    assert_eq!(replay.to_string().parse::<Replay<Tt>>().unwrap().seed.number(), 7);
}

#[test]
fn each_fault_is_named_with_its_line() {
    let first_lines = [
        ("", "line 1: not a replay"),
        ("tt-x replay 1", "line 1: a replay of \"tt-x\", not of xchomp"),
        ("Hello\nxchomp replay 1", "line 1: not a replay"),
        ("\nxchomp replay 9", "line 2: replay version 9 is newer"),
    ];
    for (text, cause) in first_lines {
        assert!(refusal::<Chomp>(text).starts_with(cause), "{}", refusal::<Chomp>(text));
    }
    let bodies = [
        ("tempo 3", "line 2: unknown setting \"tempo\""),
        ("speed 9", "line 2: speed must be a number from 10 to 100"),
        ("\u{1b}[2J 3", "line 2: unknown setting \"\\u{1b}[2J\""),
        ("seed 1\nseed 2", "line 3: seed is set twice"),
        ("seed 2147483648", "line 2: seed must be a number from 0 to 2147483647"),
        ("level 0", "line 2: level must be a number from 1 to"),
        ("5 jump", "line 2: the key must be one of left, right, up, down, not \"jump\""),
        ("5 up\n4 up", "line 3: time goes backwards, from 5 to 4"),
        ("5 up\nend 4", "line 3: time goes backwards"),
        ("-5 up", "line 2: the time must be a number from 0 to 50000000"),
        ("end 99999999999999", "line 2: the time must be a number from 0 to 50000000"),
        ("5 up\nlevel 2", "line 3: settings must come before the keys"),
        ("end 5\n6 up", "line 3: text after the end"),
        ("maze\n###", "line 3: maze 1, row 1, column 0: wrong size: 1 rows"),
    ];
    for (body, cause) in bodies {
        let found = refusal::<Chomp>(&format!("xchomp replay 1\n{body}"));
        assert!(found.starts_with(cause), "{found}");
    }
    assert!(refusal::<Tt>("tt-x replay 1\nmode 5\nset 4").starts_with("line 2: mode 5 leaves no"));
}

#[test]
fn help_and_identity_are_written_in_version_3_and_read_again() {
    let text = "tt-x replay 3\nseed 7\norigin takeover\ntaken-over 72000\nrewinds 2\nhints 3\n\
                set 4\nlevel 0\nmode 0\nrotation anticlockwise\nend 90000\n; game 00000000000000aa\n";
    let replay: Replay<Tt> = text.parse().unwrap();
    let taken_over = Some(std::time::Duration::from_secs(72));
    assert_eq!(replay.help, xclassics_rules::Help { taken_over, rewinds: 2, hints: 3 });
    assert_eq!(replay.id, Some(xclassics_rules::GameId(0xaa)));
    assert_eq!(replay.to_string(), text);
}
