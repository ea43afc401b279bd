//! What a desktop takes a file for, once it knows the games' types.

use xclassics_harness::{Home, Process};

fn home_with_types() -> Home {
    let home = Home::default();
    Process::run(&mut home.command(env!("CARGO_BIN_EXE_xclassics-packaging"), ".local")).cleanly();
    let mut update = home.command("update-mime-database", ".local/share/mime");
    Process::run(update.env("XDG_DATA_HOME", ".local/share")).cleanly();
    home
}

fn type_of_replay_file(home: &Home, contents: &[u8]) -> String {
    home.write("sent.replay", contents);
    let mut ask = home.command("gio", "info --attributes standard::content-type sent.replay");
    // The system's folders may hold the types of an installed package.
    let answer = Process::run(ask.env("XDG_DATA_DIRS", home.path("nothing"))).cleanly();
    answer.split_whitespace().last().unwrap().to_owned()
}

#[test]
fn a_replay_has_the_type_of_its_game() {
    let home = home_with_types();
    for game in ["xchomp", "tt-x"] {
        for start in [format!("{game} replay 1\n"), format!("Beat this!\n\n{game} replay 2\n")] {
            let found = type_of_replay_file(&home, start.as_bytes());
            assert_eq!(found, format!("application/x-{game}-replay"));
        }
    }
}

#[test]
fn another_games_replay_is_not_claimed() {
    let home = home_with_types();
    assert_eq!(type_of_replay_file(&home, b"\x7f\xe2\xa2\x1c\0\0\0"), "application/octet-stream");
    assert_eq!(type_of_replay_file(&home, b"{\"moves\": []}\n"), "text/plain");
}
