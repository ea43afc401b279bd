//! Arguments, bad input and failures, with no window.

use std::ffi::OsStr;
use std::net::TcpListener;
use std::os::unix::ffi::OsStrExt;
use std::process::Stdio;

use xclassics_harness::{Home, Process};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{SAFE_MAZE, project_file};

#[test]
fn help_and_version_need_no_display() {
    for game in Game::BOTH {
        let home = Home::default();
        assert!(game.run(&home, "--help").cleanly().contains("--replay <FILE>"));
        let version = format!("{} {}\n", game.name(), env!("CARGO_PKG_VERSION"));
        assert_eq!(game.run(&home, "--version").cleanly(), version);
    }
}

#[test]
fn a_bad_argument_gets_one_line_and_status_2() {
    let cases = [
        (Chomp, "--seed 2147483648", "from 0 to 2147483647"),
        (Chomp, "--level 0", "--level"),
        (Chomp, "--make-mazes 0", "1..=1000"),
        (Chomp, "--make-mazes 1001", "1..=1000"),
        (Chomp, "--make-mazes 1 --level 2", "cannot be used with"),
        (Chomp, "0", "MICROSECONDS"),
        (Chomp, "--trace", "--replay"),
        (Chomp, "--scale 17", "from 1 to 16"),
        (Chomp, "-geometry 5", "WIDTHxHEIGHT"),
        (Chomp, "--theme \u{1b}[2J", "classic, dark, colour"),
        (Tt, "-l21", "-10..=20"),
        (Tt, "-l -11", "-10..=20"),
        (Tt, "-s0", "1..=100"),
        (Tt, "-3 -m3", "mode 3 leaves no piece"),
        (Tt, "-5 --replay x", "cannot be used with"),
    ];
    for (game, arguments, words) in cases {
        let ended = game.run(&Home::default(), arguments);
        assert!(!ended.stderr.contains('\u{1b}'));
        ended.saying(2, words);
    }
}

#[test]
fn one_key_for_two_actions_in_ttkeys_is_refused() {
    let home = Home::default();
    Process::run(Tt.command(&home, "").env("TTKEYS", "jlj")).saying(2, "both left and rotate");
}

#[test]
fn a_display_that_cannot_be_opened_gets_one_line_and_leaves_no_file() {
    let home = Home::default();
    // A port that was ours a moment ago refuses connections.
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let refusing = format!("127.0.0.1:{}", port - 6000);
    let path = home.path("");
    for game in Game::BOTH {
        game.run(&home, "").saying(1, "DISPLAY is not set");
        for display in
            [refusing.as_ref(), path.as_os_str(), ":65535".as_ref(), OsStr::from_bytes(b"\xff\n")]
        {
            Process::run(game.command(&home, "").env("DISPLAY", display))
                .saying(1, "cannot open display");
        }
    }
    assert!(!home.data("").exists());
}

#[test]
fn a_closed_pipe_ends_the_output_quietly_and_a_full_disk_does_not() {
    let home = Home::default();
    home.write("long", format!("xchomp replay 1\nmaze\n{SAFE_MAZE}end 100000"));
    for arguments in ["--replay long --trace", "--help", "--scores"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = Chomp.command(&home, arguments).stdout(writer).output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");

        let full = Stdio::from(std::fs::File::create("/dev/full").unwrap());
        let ended = Chomp.command(&home, arguments).stdout(full).output().unwrap();
        assert_eq!(ended.status.code(), Some(1));
        assert_eq!(
            ended.stderr,
            b"xchomp: standard output: cannot write: No space left on device\n"
        );
    }
}

#[test]
fn a_bad_replay_is_refused_with_its_file_and_line() {
    let home = Home::default();
    let cases = [
        ("tt-x replay 1\n", "bad: line 1: a replay of \"tt-x\", not of xchomp"),
        ("xchomp replay 9\n", "bad: line 1: replay version 9 is newer"),
        ("xchomp replay 1\n\n5 sideways\n", "bad: line 3: the key must be"),
        ("xchomp replay 1\n5 up\n4 up\n", "bad: line 3: time goes backwards"),
        ("xchomp replay 1\nend 4000000000\n", "bad: line 2: the time must be"),
    ];
    for (text, words) in cases {
        home.write("bad", text);
        Chomp.run(&home, "--replay bad --trace").saying(1, words);
        Chomp.run(&home, "--replay bad").saying(1, words);
    }
    Tt.run(&home, "--replay missing").saying(1, "missing: cannot read: No such file");
    Tt.run(&home, "--replay /dev/zero").saying(1, "larger than the limit of 64 MiB");
    Tt.run(&home, "--record nowhere/game").saying(1, "nowhere/game: cannot save: No such file");
}

#[test]
fn a_replay_that_was_cut_off_keeps_its_trace_and_status_and_gets_a_notice() {
    let home = Home::default();
    home.write("cut", "tt-x replay 1\n400 drop\n");
    let ended = Tt.run(&home, "--trace --replay cut");
    assert!(ended.stdout.contains("pieces=1"));
    ended.saying(0, "cut: line 2: no \"end\"");
}

#[test]
fn mazes_are_checked_with_no_display() {
    let home = Home::default();
    for (file, count) in
        [("tests/formats/maze.c", 6), ("tests/formats/mazes-1.txt", 2), ("examples/mazes.txt", 2)]
    {
        let report =
            Process::run(Chomp.command(&home, "--check-mazes").arg(project_file(file))).cleanly();
        assert_eq!(report, format!("{count} mazes that can be played and won\n"));
    }
    home.write("open", SAFE_MAZE.replace("#o..........#", ".o..........#"));
    for option in ["--check-mazes", "--mazes"] {
        Chomp
            .run(&home, &format!("{option} open"))
            .saying(1, "open: line 17: maze 1, row 14, column 0: open border");
    }
}

#[test]
fn mazes_are_made_with_no_display_and_can_be_read_again() {
    let home = Home::default();
    let made = Chomp.run(&home, "--make-mazes 1000 --seed 7").cleanly();
    assert!(made.starts_with("; seed 7, level 1\n#####"), "{made}");
    assert!(made.starts_with(&Chomp.run(&home, "--make-mazes 2 --seed 7").cleanly()));
    home.write("made", made);
    let report = Chomp.run(&home, "--check-mazes made").cleanly();
    assert_eq!(report, "1000 mazes that can be played and won\n");

    let unseeded = || Chomp.run(&home, "--make-mazes 2").cleanly();
    assert_ne!(unseeded(), unseeded());
    assert!(!home.data("").exists());
}

#[test]
fn replays_of_each_version_play_as_they_did() {
    for (game, version, end) in [
        (Chomp, 1, "end frames=300 score=220 level=2 lives=3"),
        (Tt, 1, "end quit time=5000000 score=19 pieces=6 lines=0"),
        (Tt, 2, "end quit time=5000000 score=19 pieces=6 lines=0"),
        (Tt, 3, "end quit time=3588000 score=8 pieces=2 lines=0"),
    ] {
        let home = Home::default();
        let replay = project_file(&format!("tests/formats/{}-{version}.replay", game.name()));
        let trace = Process::run(game.command(&home, "--trace --replay").arg(replay)).cleanly();
        assert!(trace.contains(end), "{trace}");
    }
}

#[test]
fn review_prints_the_figures_and_the_moments_with_no_display() {
    let home = Home::default();
    let review = |game: Game, text: &str| {
        home.write("game", text);
        Process::run(&mut game.command(&home, "game --review")).cleanly()
    };
    let is_moment = |line: &&str| {
        line.split_once(':').is_some_and(|(minutes, _)| minutes.parse::<u32>().is_ok())
    };
    let tt = review(Tt, "tt-x replay 1\nend 99000\n");
    assert!(tt.lines().any(|line| line.starts_with("accuracy ") && line.ends_with('%')), "{tt}");
    assert_eq!(tt.lines().filter(is_moment).count(), 5, "{tt}");
    let chomp = review(Chomp, "xchomp replay 1\nend 9000\n");
    assert!(chomp.contains("\n3 deaths\n"), "{chomp}");
    assert_eq!(chomp.lines().filter(is_moment).count(), 3, "{chomp}");
    Process::run(&mut Tt.command(&home, "--review")).saying(2, "--review needs a replay");
}
