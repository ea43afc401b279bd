//! File systems that can do less than a local disk, and a kill in the middle of a write.

use std::path::PathBuf;

use xclassics_harness::{Home, Process};

use crate::rig::Game::Tt;
use crate::rig::{CONFIG, Play, Rig, files_in, listed, traced_score};

/// As on some network mounts, no folder can be synced and no hard link made.
const NETWORK_MOUNT: &str = r#"
#include <errno.h>
#include <sys/stat.h>
int fsync(int file) {
    struct stat found;
    if (fstat(file, &found) == 0 && !S_ISDIR(found.st_mode)) return 0;
    errno = EINVAL;
    return -1;
}
int linkat() { errno = EPERM; return -1; }
"#;

/// The program is killed as it begins to write any file among the downloads.
const KILL_IN_DOWNLOADS: &str = r#"
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
ssize_t write(int file, const void *bytes, size_t count) {
    char link[64], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/Downloads/")) raise(SIGKILL);
    return syscall(SYS_write, file, bytes, count);
}
"#;

/// Compiles a library for `LD_PRELOAD`.
fn compile(home: &Home, source: &str) -> PathBuf {
    home.write("preload.c", source);
    Process::run(&mut home.command("cc", "-shared -fPIC -o preload.so preload.c")).cleanly();
    home.path("preload.so")
}

fn open_with_preload<'a>(rig: &'a Rig, source: &str) -> Play<'a> {
    let mut command = Tt.command(&rig.home, "--scale 1 --name Ann");
    command.env("LD_PRELOAD", compile(&rig.home, source));
    rig.open_with(Tt, &mut command)
}

#[test]
fn on_a_network_mount_a_game_is_stored_and_sent_and_a_setting_is_kept() {
    let rig = Rig::new();
    let play = open_with_preload(&rig, NETWORK_MOUNT);
    let score = play.score_and_pause();
    play.tap("F2 r").see("Score ranks #1");
    let sent = format!("tt-x-Ann-{score}.replay");
    play.tap("g").see("races");
    play.tap("e").see(&sent);
    play.window.close().cleanly();

    assert_eq!(listed(Tt, &rig.home, ""), [("Ann".to_owned(), score)]);
    assert_eq!(rig.saves().len(), 0);
    assert_eq!(traced_score(Tt, &rig.home, &rig.home.path(&sent)), score);
    assert!(rig.home.read(CONFIG).contains("theme"));
}

#[test]
fn on_a_network_mount_a_gif_is_written() {
    let home = Home::default();
    home.write("game", "tt-x replay 1\nend 100\n");
    let mut command = Tt.command(&home, "game --gif out.gif");
    command.env("LD_PRELOAD", compile(&home, NETWORK_MOUNT));
    Process::run(&mut command).cleanly();
    assert_eq!(files_in(&home.path(""), "gif"), ["out.gif"]);
}

#[test]
fn a_kill_during_send_leaves_nothing_that_passes_for_a_replay_or_a_gif() {
    // The first sends a GIF of the game, and the second its replay, from the list of past games.
    for (page_key, page_text, send_key) in [("e", "Write a GIF", "g"), ("g", "races", "e")] {
        let rig = Rig::new();
        let downloads = rig.home.path("Downloads");
        std::fs::create_dir(&downloads).unwrap();
        let mut play = open_with_preload(&rig, KILL_IN_DOWNLOADS);
        play.score_and_pause();
        play.tap("r").tap(page_key).see(page_text);
        play.tap(send_key);
        assert_eq!(play.window.process.wait().status.code(), None);

        let left = files_in(&downloads, "");
        assert!(matches!(&left[..], [draft] if draft.starts_with(".xclassics-")), "{left:?}");
    }
}
