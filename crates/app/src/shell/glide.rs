//! Smooth motion: showing a game on its way from one step to the next.
//!
//! The next step is taken on a copy, so the game and its clock know nothing of it.

use std::time::Duration;

use super::{Playable, Shell, Stage};

/// Longer than from one refresh to the next, at 60 Hz.
const LONGEST_WAIT_FOR_REFRESH: Duration = Duration::from_millis(20);

pub(crate) struct Glide<G> {
    /// The game after its next step, if no more keys come.
    pub(crate) next: G,
    /// How much of the time to that has passed, from 0 to 1.
    pub(crate) share: f32,
}

/// A step that is to be drawn smoothly.
struct Step<'a, G> {
    game: &'a G,
    length: Duration,
    time_left: Duration,
    is_running: bool,
}

impl<G: Playable> Shell<G> {
    /// Whether there would be a new picture for each refresh of the monitor.
    pub(crate) fn wants_refreshes(&self) -> bool {
        self.smooth_step().is_some_and(|step| step.is_running)
    }

    /// Says whether refreshes come, each with a tick. Without them, frames are plain.
    pub(crate) fn set_refreshes(&mut self, has_refreshes: bool) {
        self.has_refreshes = has_refreshes;
    }

    /// A pause keeps things where they were, even between two steps.
    pub(super) fn glide(&self) -> Option<Glide<G>> {
        let step = self.smooth_step().filter(|step| self.has_refreshes || !step.is_running)?;
        let mut next = step.game.clone();
        next.step();
        Some(Glide { next, share: 1.0 - step.time_left.div_duration_f32(step.length) })
    }

    /// How long a step that is due may wait for the tick of a refresh, which saves a wake-up. It is
    /// less than a step, and so much is always made up.
    pub(super) fn wait_for_refresh(&self) -> Duration {
        let step = self.has_refreshes.then(|| self.smooth_step()).flatten();
        step.map_or(Duration::ZERO, |step| LONGEST_WAIT_FOR_REFRESH.min(step.length * 3 / 4))
    }

    fn smooth_step(&self) -> Option<Step<'_, G>> {
        let (game, replay, clock, is_running) = match (self.viewer(), &self.stage) {
            (None, Stage::Live(live)) => {
                let recording = live.recording();
                (recording.game(), recording.replay(), recording.clock(), live.is_running())
            }
            (Some(viewer), _) => {
                let playback = viewer.playback();
                playback.next_change()?;
                (playback.game(), playback.replay(), playback.clock(), viewer.is_playing())
            }
            (None, Stage::Between(_)) => return None,
        };
        let length = game.glide_time(&replay.settings, &self.setup.preferences)?;
        let time_left = game.next_step()?.saturating_sub(clock);
        Some(Step { game, length, time_left, is_running })
    }
}

#[cfg(test)]
mod tests {
    use xclassics_rules::chomp::{Chomp, Phase};

    use crate::shell::Opening;
    use crate::shell::rig::Rig;

    const SMOOTH: &str = "[xchomp]\nsmooth = true";
    /// From the first key to the first frame.
    const OPENING: u32 = 4100;

    /// Three frames and 10 ms into play, with the player going left between two cells.
    fn playing(settings: &str, has_refreshes: bool) -> Rig<Chomp> {
        let mut rig = Rig::new(settings, Opening::Title);
        rig.shell.set_refreshes(has_refreshes);
        rig.tap("x");
        rig.wait(OPENING + 60);
        rig
    }

    /// How far the player will move, and the per cent of the way that it has come.
    fn stride(rig: &Rig<Chomp>) -> Option<(i32, i32)> {
        let glide = rig.shell.glide()?;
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
        assert!(rig.shell.wants_refreshes());
        rig.tap("space");
        rig.shell.set_refreshes(false);
        rig.wait(999);
        assert_eq!((rig.shell.wants_refreshes(), stride(&rig)), (false, Some((-2, 40))));
    }

    #[test]
    fn frames_are_plain_without_the_setting_or_without_refreshes() {
        assert_eq!(stride(&playing("", true)), None);
        assert_eq!(stride(&playing(SMOOTH, false)), None);
    }

    #[test]
    fn a_whole_game_is_the_same_when_smooth_even_if_no_refresh_ever_comes() {
        let (mut plain, mut smooth) = (playing("", false), playing(SMOOTH, true));
        for key in ["Up", "Right", "Down", "Left"].into_iter().cycle() {
            for rig in [&mut plain, &mut smooth] {
                rig.tap(key);
                rig.wait(333);
            }
            assert!(plain.game() == smooth.game());
            assert_eq!(smooth.shell.glide().is_some(), smooth.game().phase() == Phase::Playing);
            if plain.game().phase() == Phase::GameOver {
                return;
            }
        }
    }
}
