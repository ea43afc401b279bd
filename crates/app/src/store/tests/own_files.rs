//! Nothing is written over, or left lying about.

use std::fs::Permissions;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::*;
use crate::settings::{Change, Value, common};
use crate::store::link_lock::LinkLock;

const CONFIG: &str = ".config/xclassics/config.toml";

fn dark_theme() -> Request<Tt> {
    set("me", &common::THEME, Value::Text("dark".to_owned()))
}

fn set(player: &str, setting: &'static crate::settings::Setting, value: Value) -> Request<Tt> {
    Request::WriteSetting(Edit::Change {
        player: player.to_owned(),
        change: Change::Set(setting, Some(value)),
    })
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
    let reports = store.ask(dark_theme());
    assert!(matches!(&reports[..], [Report::Notice(notice)] if notice.brief() == expected));
    assert_eq!((store.0.close().stored, home.read(CONFIG).as_str()), (Ok(()), "# mine\n"));
}

#[test]
fn copies_that_change_the_settings_at_the_same_instant_lose_no_change() {
    const COPIES: usize = 8;
    let home = Home::default();
    let start = &std::sync::Barrier::new(COPIES);
    std::thread::scope(|scope| {
        for copy in 0..COPIES {
            let mut store = Instance::new(&home);
            scope.spawn(move || {
                start.wait();
                store.ask(set(&format!("p{copy}"), &common::SOUND, Value::Switch(true)));
            });
        }
    });
    assert_eq!(home.read(CONFIG).matches("sound = true").count(), COPIES);
}

#[test]
fn a_link_keeps_others_out_while_its_process_may_live() {
    let home = Home::default();
    let take = || LinkLock::try_at(home.path("link")).unwrap();
    let first = take().unwrap();
    let own = fs::read_link(home.path("link")).unwrap().into_os_string().into_string().unwrap();
    assert!(take().is_none());
    drop(first);
    let (this_machine, _process) = own.rsplit_once(':').unwrap();
    for (machine, is_free) in [(this_machine, true), ("elsewhere.", false)] {
        symlink(format!("{machine}:{}", i32::MAX), home.path("link")).unwrap();
        assert_eq!(take().is_some(), is_free, "{machine}");
    }
}
