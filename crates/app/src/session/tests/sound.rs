//! What is heard.

use xclassics_rules::tt::Tt;
use xclassics_rules::{Cue, Playback, Replay};

use super::*;

const REPLAY: &str = "tt-x replay 1\nseed 1\n1000 left\n3000 drop\n5500 right\nend 6000\n";

fn replay() -> Replay<Tt> {
    REPLAY.parse().unwrap()
}

fn heard(rig: &mut Rig<Tt>) -> Vec<Occasion> {
    let effects = std::iter::from_fn(|| rig.session.next_effect());
    effects.flat_map(|it| if let Effect::Sound(all) = it { all } else { Vec::new() }).collect()
}

fn heard_watching(keys: &str, milliseconds: u32) -> Vec<Occasion> {
    let mut rig = Rig::new("", Opening::Watch(replay()));
    rig.tap(keys);
    rig.wait(milliseconds);
    heard(&mut rig)
}

#[test]
fn a_replay_is_heard_at_normal_speed_only() {
    let all = [Cue::Moved, Cue::Locked, Cue::Moved].map(Occasion::Cue);
    assert_eq!(heard_watching("Up Down", 9000), all);
    assert_eq!(heard_watching("Up", 9000), []);
    assert_eq!(heard_watching("Down", 30_000), []);
}

#[test]
fn seeking_and_stepping_are_silent() {
    assert_eq!(heard_watching("Right", 1000), [Occasion::Cue(Cue::Moved)]);
    assert_eq!(heard_watching("Right Right Left", 100), []);
    assert_eq!(heard_watching(&format!("{}space", "period ".repeat(20)), 1), []);
}

#[test]
fn a_resumed_game_is_heard_from_where_it_stood() {
    let mut playback = Playback::new(replay());
    playback.finish();
    let game = OpenGame::new(playback.take_over(), None);
    let mut rig = Rig::new("", Opening::Resume(game));
    rig.tap("x Left");
    rig.wait(100);
    assert_eq!(heard(&mut rig), [Occasion::Cue(Cue::Moved)]);
}

#[test]
fn a_new_best_is_heard_whatever_its_place() {
    let heard_for = |best: Best| {
        let mut rig = Rig::new("", Opening::Title);
        rig.tap("x x q");
        let verdict = Verdict { placing: Placing::Ranks(2), best };
        rig.session.on_report(Report::Verdict(rig.session.stage.latest().unwrap().id(), verdict));
        heard(&mut rig)
    };
    assert_eq!(heard_for(Best::New), [Occasion::NewBest]);
    assert_eq!([Best::Stands(9), Best::None].map(heard_for), [[], []]);
}

#[test]
fn f3_turns_sound_on_and_off_unless_the_file_gives_it_another_job() {
    for (file, is_free) in [("", true), ("[tt-x.keys]\ntheme = 'F3'", false)] {
        let mut rig = Rig::<Tt>::new(file, Opening::Title);
        rig.tap("F3");
        assert_eq!(rig.session.preferences().volume().is_some(), is_free);
        rig.tap("F3");
        assert_eq!(rig.session.preferences().volume(), None);
    }
}

#[test]
fn a_missing_sound_server_is_mentioned_only_where_sound_is_turned_on() {
    let missing = || Some(Problem::new("no sound: nobody answers"));
    let mut home = SessionWithStore::<Tt>::new("sound = true");
    assert_eq!(home.rig.session.note_sound_problem(missing()), None);
    assert_eq!(home.rig.notices(), [""; 0]);
    home.tap("Escape o Down Down");
    assert!(home.page().contains("No sound: nobody answers."), "{}", home.page());

    let mut rig = Rig::<Tt>::new("", Opening::Title);
    rig.tap("F3");
    assert_eq!(rig.session.note_sound_problem(missing()), None);
    let [notice] = rig.session.view_state().notices else { panic!("not one notice") };
    assert!(!notice.is_fault() && notice.brief().contains("nobody answers"));
}
