//! Smooth motion.

use xclassics_rules::chomp::{Chomp, Phase};

use super::playing::OPENING_MS;
use super::*;

const SMOOTH: &str = "[xchomp]\nsmooth = true";

/// Three frames and 10 ms into play, with the player going left between two cells.
fn playing(settings: &str, has_refreshes: bool) -> Rig<Chomp> {
    let mut rig = Rig::new(settings, Opening::Title);
    rig.session.set_refreshes(has_refreshes);
    rig.tap("x");
    rig.wait(OPENING_MS + 60);
    rig
}

/// How far the player will move, and the per cent of the way that it has come.
fn stride(rig: &Rig<Chomp>) -> Option<(i32, i32)> {
    let glide = rig.session.glide()?;
    let distance = glide.next.player().position.x - rig.game().player().position.x;
    Some((distance, (100.0 * glide.share).round() as i32))
}

#[test]
fn a_reversal_shows_before_the_frame_that_takes_it() {
    let mut rig = playing(SMOOTH, true);
    assert_eq!(stride(&rig), Some((-2, 40)));
    rig.tap("Right");
    assert_eq!(stride(&rig), Some((2, 40)));
}

#[test]
fn a_pause_wants_no_refreshes_and_keeps_the_figures_where_they_were() {
    let mut rig = playing(SMOOTH, true);
    assert!(rig.session.wants_refreshes());
    rig.tap("space");
    rig.session.set_refreshes(false);
    rig.wait(999);
    assert_eq!((rig.session.wants_refreshes(), stride(&rig)), (false, Some((-2, 40))));
}

#[test]
fn frames_are_plain_without_the_setting_or_without_refreshes() {
    assert_eq!(stride(&playing("", true)), None);
    assert_eq!(stride(&playing(SMOOTH, false)), None);
}

#[test]
fn a_whole_game_is_the_same_when_smooth_even_if_no_refresh_ever_comes() {
    let mut plain = playing("", false);
    let mut smooth = playing(SMOOTH, true);
    for key in ["Up", "Right", "Down", "Left"].into_iter().cycle() {
        for rig in [&mut plain, &mut smooth] {
            rig.tap(key);
            rig.wait(333);
        }
        assert!(plain.game() == smooth.game());
        assert_eq!(smooth.session.glide().is_some(), smooth.game().phase() == Phase::Playing);
        if plain.game().phase() == Phase::GameOver {
            return;
        }
    }
}
