//! What is to be heard, and the key that turns sound on and off.

use super::{Effect, Playable, Shell, Stage};
use crate::model::settings::{Value, common};
use crate::model::sound::Occasion;
use crate::model::storage::{Best, Verdict};

impl<G: Playable> Shell<G> {
    pub(super) fn toggle_sound(&mut self) {
        let is_on = !self.setup.preferences.is_on(&common::SOUND);
        self.change(&common::SOUND, Some(Value::Switch(is_on)));
        self.refresh();
    }

    /// Passes on what has just happened in the game on show.
    pub(super) fn sound_cues(&mut self) {
        let mut occasions = Vec::new();
        if let Stage::Live(live) = &mut self.stage {
            occasions.extend(live.take_cues().map(Occasion::Cue));
        }
        if let Some(viewer) = self.viewer_in_front() {
            occasions.extend(viewer.take_cues().map(Occasion::Cue));
        }
        if !occasions.is_empty() {
            self.effects.push_back(Effect::Sound(occasions));
        }
    }

    pub(super) fn sound_verdict(&mut self, verdict: Verdict) {
        if verdict.best == Best::New {
            self.effects.push_back(Effect::Sound(vec![Occasion::NewBest]));
        }
    }
}

#[cfg(test)]
mod tests {
    use xclassics_rules::tt::Tt;
    use xclassics_rules::{Cue, Playback, Replay};

    use super::*;
    use crate::model::storage::{GameInHand, Placing, Report, SaveId};
    use crate::shell::rig::Rig;
    use crate::shell::{Opening, Viewer};

    const REPLAY: &str = "tt-x replay 1\nseed 1\n1000 left\n3000 drop\n5500 right\nend 6000\n";

    fn replay() -> Replay<Tt> {
        REPLAY.parse().unwrap()
    }

    fn heard(rig: &mut Rig<Tt>) -> Vec<Occasion> {
        let effects = std::iter::from_fn(|| rig.shell.next_effect());
        effects.flat_map(|it| if let Effect::Sound(all) = it { all } else { Vec::new() }).collect()
    }

    fn heard_watching(keys: &str, milliseconds: u32) -> Vec<Occasion> {
        let mut rig = Rig::new("", Opening::Watch(Viewer::new(replay())));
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
        let game = GameInHand::alone(SaveId::OPENING, playback.take_over());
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
            rig.shell.on_report(Report::Verdict(rig.shell.latest_save, verdict));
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
            assert_eq!(rig.shell.preferences().volume().is_some(), is_free);
            rig.tap("F3");
            assert_eq!(rig.shell.preferences().volume(), None);
        }
    }
}
