//! Nothing is written over, or left lying about.

use std::fs::Permissions;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::*;
use crate::model::controls::Controls;
use crate::model::settings::{Preferences, Value, common};
use crate::store::holder::Holder;
use crate::store::staging::Staged;
use crate::store::write::{self, Writers};

const CONFIG: &str = ".config/xclassics/config.toml";

fn dark_theme() -> Request<Tt> {
    let dark = Some(Value::Text("dark".to_owned()));
    Request::Keep(Preferences::defaults(Tt::SECTION).change(&common::THEME, dark))
}

#[test]
fn missing_folders_are_made_for_their_owner_only() {
    let home = Home::default();
    let mut store = Instance::new(&home);
    store.ask(dark_theme());
    store.save(game("", 1));
    for folder in [".config", ".config/xclassics", ".local/share", ".local/share/xclassics/saves"] {
        let mode = fs::metadata(home.path(folder)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o700, "{folder}");
    }
}

#[test]
fn a_read_only_settings_file_is_left_alone_with_a_notice_and_nothing_is_owed() {
    let home = Home::default();
    home.write(CONFIG, "# mine\n");
    fs::set_permissions(home.path(CONFIG), Permissions::from_mode(0o444)).unwrap();
    let mut store = Instance::new(&home);
    let expected = "config.toml: it is read-only; the theme is not remembered";
    assert!(matches!(&store.ask(dark_theme())[..], [Report::Notice(it)] if it.brief() == expected));
    assert_eq!((store.archive.close().1, home.read(CONFIG).as_str()), (Ok(()), "# mine\n"));
}

#[test]
fn a_write_clears_away_what_a_kill_left_and_nothing_else() {
    let home = Home::default();
    let in_use = Staged::create_in(&home.path("")).unwrap();
    let mut expected = names_in(&home.path(""));
    let theirs = [".xclassics-notes.tmp", "table.new"];
    theirs.iter().for_each(|name| home.write(name, "mine"));
    home.write(&format!(".xclassics-{}.tmp", "0f".repeat(16)), "left by a kill");
    write::replace(&home.path("table"), b"new", Writers::Owner).unwrap();
    expected.extend([theirs[0], "table", theirs[1]].map(str::to_owned));
    assert_eq!(names_in(&home.path("")), expected);
    drop(in_use);
}

#[test]
fn a_holder_keeps_others_out_while_its_process_may_live() {
    let home = Home::default();
    let take = || Holder::try_at(home.path("link")).unwrap();
    let first = take().unwrap();
    let own = fs::read_link(home.path("link")).unwrap().into_os_string().into_string().unwrap();
    assert!(take().is_none());
    drop(first);
    for (machine, is_free) in [(own.rsplit_once(':').unwrap().0, true), ("elsewhere.", false)] {
        symlink(format!("{machine}:{}", i32::MAX), home.path("link")).unwrap();
        assert_eq!(take().is_some(), is_free, "{machine}");
    }
}

#[test]
fn the_players_files_are_listed_from_a_folder_that_is_made_for_them_and_read() {
    let home = Home::default();
    let mut store = Instance::new(&home);
    store.ask(Request::ListFiles("mazes"));
    for name in ["b", "A", "C", ".hidden", "b~"] {
        fs::write(home.data("mazes").join(name), name).unwrap();
    }
    assert!(
        matches!(&store.ask(Request::ListFiles("mazes"))[..], [Report::Files { shown_as, names, .. }]
        if shown_as == "~/.local/share/xclassics/mazes" && *names == ["A", "b", "C"])
    );
    let mut read = |name: &str| store.ask(Request::ReadFile("mazes", name.to_owned()));
    assert!(matches!(&read("b")[..], [Report::File { text, .. }] if &**text == "b"));
    assert!(matches!(&read("z")[..], [Report::Notice(it)] if it.brief() == "z: no such file"));
}
