//! The score tables, under everything that can happen to a file.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::process::Command;
use std::time::{Duration, Instant};

use xclassics_harness::{Home, Process, Signal};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{Rig, files_in, listed, project_file, row_of};

/// Writes a file of the original's, 64-bit little-endian, with one record for each score.
pub fn write_old_file(home: &Home, file: &str, scores: impl IntoIterator<Item = u64>) {
    let record = |score: u64| {
        let mut bytes = format!("{:\0<20}{:\0<12}", format!("p{score}"), "code").into_bytes();
        bytes.extend([score, 9, 2, 0, 0].into_iter().flat_map(u64::to_le_bytes));
        bytes
    };
    home.write(file, scores.into_iter().flat_map(record).collect::<Vec<u8>>());
}

fn scores(home: &Home, arguments: &str) -> Vec<u64> {
    listed(Tt, home, arguments).into_iter().map(|(_, score)| score).collect()
}

/// A home whose table has the scores 1 to 30, and a file `more` with 31 to 60.
fn home_with_table() -> Home {
    let home = Home::default();
    write_old_file(&home, "old", 1..=30);
    write_old_file(&home, "more", 31..=60);
    Tt.run(&home, "--import-scores old").cleanly();
    home
}

/// A command that cannot write a file of more than 512 bytes.
pub fn on_full_disk(game: Game, home: &Home, arguments: &str) -> Command {
    let mut command = home.command("sh", "-c");
    command.arg(format!("ulimit -f 1; exec \"$0\" {arguments}")).arg(game.program());
    command
}

#[test]
fn the_listing_has_the_originals_layout() {
    let home = Home::default();
    for game in Game::BOTH {
        assert_eq!(game.run(&home, "--scores").cleanly(), "There are no high-scores (yet!)\n");
    }
    let mut import = Tt.command(&home, "-5 --import-scores");
    Process::run(import.arg(project_file("tests/formats/ttscores-32-big"))).cleanly();
    let expected = "\
+------+---------------------+---------+-------+--------+--------+-----------+
| Rank | Name                | Code    | Score | Pieces | Levels | Type/Mode |
+------+---------------------+---------+-------+--------+--------+-----------+
|    1 | Player 1            | user1   |  3012 |    410 |    162 |   0 /   0 |
+------+---------------------+---------+-------+--------+--------+-----------+
";
    assert_eq!(Tt.run(&home, "-5 -s1").cleanly(), expected);
    assert_eq!(Tt.run(&home, "-s -5").cleanly().lines().count(), 4 + 10);
    assert_eq!(scores(&home, "-4"), []);

    fs::copy(project_file("tests/formats/scores-1.scores"), home.path("v1")).unwrap();
    let listing =
        Process::run(Chomp.command(&home, "--scores --score-file v1").env("TZ", "UTC0")).cleanly();
    assert!(
        listing.contains("|    1 | First               |   12340 |     4 | 2026-12-25 |"),
        "{listing}"
    );
}

#[test]
fn importing_twice_changes_nothing_and_a_strange_file_is_refused() {
    let home = home_with_table();
    let before = fs::read(home.data("tt-x.scores")).unwrap();
    assert_eq!(
        Tt.run(&home, "--import-scores old").cleanly(),
        "30 of 30 scores are in the table\n"
    );
    home.write("text", "x".repeat(936));
    Tt.run(&home, "--import-scores text").saying(1, "text: not a ttscores file: record 1");
    assert_eq!(fs::read(home.data("tt-x.scores")).unwrap(), before);
}

#[test]
fn a_game_is_entered_once_and_shown_on_the_title_or_marked_in_the_listing() {
    let rig = Rig { home: home_with_table(), ..Rig::new() };
    let play = rig.open(Chomp, "--name Zoë");
    let score = play.score_and_pause();
    play.tap("r").see(&format!("High Score: {score:06} By Zoë"));
    play.window.close().cleanly();
    assert_eq!(listed(Chomp, &rig.home, ""), [("Zoë".to_owned(), score)]);

    let play = rig.open(Tt, "--name Zoë -m1");
    play.score_and_pause();
    play.tap("r").see("Score ranks #31");
    let listing = play.tap("s").see("* 31  Zoë ");
    let is_reversed = |row: i32| listing.pixels()[(16 * row * 640 + 41) as usize].0 == 0;
    assert!((3..17).all(|row| is_reversed(row) == row_of(&listing, row).contains("Zoë")));
    play.tap("Home").see("   1  p30 ");
}

#[test]
fn a_game_that_cannot_be_compared_is_not_entered_and_the_player_is_told() {
    let rig = Rig::new();
    for (game, arguments, why) in
        [(Chomp, "--level 2", "other rules"), (Tt, "--seed 1", "chosen seed")]
    {
        let play = rig.open(game, arguments);
        play.see(why);
        play.begin().tap("space r").see("Practice");
        play.window.close().cleanly();
        assert_eq!(listed(game, &rig.home, ""), []);
    }
}

#[test]
fn fifty_writers_at_once_lose_no_entry() {
    let home = Home::default();
    for score in 1..=50 {
        write_old_file(&home, &format!("old{score}"), [score]);
    }
    let start =
        |score: u64| Process::start(&mut Tt.command(&home, &format!("--import-scores old{score}")));
    for mut writer in (1..=50).map(start).collect::<Vec<Process>>() {
        writer.wait().cleanly();
    }
    assert!(scores(&home, "").into_iter().eq((1..=50).rev()));
}

#[test]
fn kill_9_at_any_instant_leaves_the_old_table_or_the_new_one() {
    let home = home_with_table();
    let table = home.data("tt-x.scores");
    let began = Instant::now();
    let old = fs::read(&table).unwrap();
    assert!(Tt.command(&home, "--import-scores more").output().unwrap().status.success());
    let new = fs::read(&table).unwrap();
    let lifetime = began.elapsed();

    // The kills sweep over a writer's life until one comes too late.
    let mut delay = Duration::ZERO;
    loop {
        fs::write(&table, &old).unwrap();
        let mut writer = Process::start(&mut Tt.command(&home, "--import-scores more"));
        std::thread::sleep(delay);
        writer.signal(Signal::KILL);
        let ended = writer.wait();
        let found = fs::read(&table).unwrap();
        assert!(found == old || found == new, "after {delay:?}");
        if ended.status.success() && delay > lifetime {
            break;
        }
        delay += lifetime / 200;
    }
}

#[test]
fn a_full_disk_leaves_the_old_table_and_nothing_else() {
    let home = home_with_table();
    Process::run(&mut on_full_disk(Tt, &home, "--import-scores more"))
        .saying(1, "tt-x.scores: cannot save");
    assert_eq!(scores(&home, "").len(), 30);
    assert_eq!(files_in(&home.data(""), ""), ["tt-x.scores"]);
}

#[test]
fn a_lock_held_for_ever_freezes_nothing_and_loses_nothing() {
    let rig = Rig { home: home_with_table(), ..Rig::new() };
    let lock = File::open(rig.home.data("tt-x.scores.lock")).unwrap();
    lock.lock().unwrap();
    let play = rig.open(Tt, "--name late");
    let score = play.score_and_pause();
    play.tap("r x").see("Again?");
    assert_eq!(play.window.process.stderr(), "", "the window answers while the lock is awaited");
    play.see("another program holds its lock");
    play.window.close().saying(0, "the score is kept");

    drop(lock);
    assert!(listed(Tt, &rig.home, "").contains(&("late".to_owned(), score)));
    Tt.run(&rig.home, "--score-file shared --import-scores more").cleanly();
    assert_eq!(files_in(&rig.home.data("waiting"), ""), [""; 0]);
    assert!(listed(Tt, &rig.home, "--score-file shared").contains(&("late".to_owned(), score)));
}

#[test]
fn a_damaged_table_is_set_aside_and_the_player_is_told() {
    let rig = Rig { home: home_with_table(), ..Rig::new() };
    let mut bytes = fs::read(rig.home.data("tt-x.scores")).unwrap();
    bytes[99] ^= 1;
    fs::write(rig.home.data("tt-x.scores"), &bytes).unwrap();
    rig.open(Tt, "").see("set aside as tt-x.scores.damaged-1");
    fs::write(rig.home.data("tt-x.scores"), "rubbish").unwrap();
    Tt.run(&rig.home, "--import-scores more").saying(0, "set aside as tt-x.scores.damaged-2");
    assert_eq!(fs::read(rig.home.data("tt-x.scores.damaged-1")).unwrap(), bytes);
    assert_eq!(scores(&rig.home, "").len(), 30);
}

#[test]
fn a_slip_in_the_score_files_path_harms_no_other_file() {
    let home = home_with_table();
    home.write("notes", "milk, eggs");
    Tt.run(&home, "-s --score-file notes").saying(1, "notes: damaged, or not a score table");
    Tt.run(&home, "--score-file old --import-scores more").saying(1, "it is the original's");
    assert_eq!(files_in(&home.path(""), "o"), [".local", "more", "notes", "old"]);
}

#[test]
fn a_table_from_a_newer_version_is_left_alone() {
    let rig = Rig { home: home_with_table(), ..Rig::new() };
    let newer = b"XCLSCORE\x02\0\0\0whatever comes next";
    fs::write(rig.home.data("tt-x.scores"), newer).unwrap();
    Tt.run(&rig.home, "-s").saying(1, "from a newer version");
    Tt.run(&rig.home, "--import-scores more").saying(1, "from a newer version");
    let play = rig.open(Tt, "");
    play.score_and_pause();
    play.tap("r").see("Save-score failed!");
    assert_eq!(fs::read(rig.home.data("tt-x.scores")).unwrap(), newer);
}

#[test]
fn a_shared_table_keeps_its_mode_and_its_symlink() {
    let home = home_with_table();
    home.write("shared/table", "");
    fs::set_permissions(home.path("shared/table"), Permissions::from_mode(0o662)).unwrap();
    symlink("shared/table", home.path("link")).unwrap();
    Tt.run(&home, "--score-file link --import-scores more").cleanly();
    assert!(home.path("link").is_symlink());
    assert_eq!(fs::metadata(home.path("shared/table")).unwrap().mode() & 0o777, 0o662);
    assert!(scores(&home, "--score-file shared/table").into_iter().eq((31..=60).rev()));
}

#[test]
fn a_score_that_the_shared_table_cannot_take_goes_into_the_players_own() {
    let rig = Rig::new();
    let play = rig.open(Tt, "--score-file missing/table --name me");
    let score = play.score_and_pause();
    play.tap("r").see("Score ranks #1");
    play.see("table: cannot save: No such file or directory; the score is in your own table");
    assert_eq!(listed(Tt, &rig.home, ""), [("me".to_owned(), score)]);
}
