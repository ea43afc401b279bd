//! A stretch of a replay, watched on a made-up clock and painted as the window would paint it.

use std::io::{self, Write};
use std::time::Duration;

use xclassics_rules::{Replay, Seed};
use xclassics_screen::{Pixels, Scale, Sprites};

use super::encoder::Encoder;
use crate::base::problem::{Outcome, Problem};
use crate::draw::View;
use crate::draw::canvas::{Canvas, Glyphs};
use crate::input::{Device, Lag};
use crate::session::{Opening, Seeds, Session, Startup, Viewer};
use crate::settings::Preferences;

/// This is exactly two of xchomp's frames, so that its motion is even. A GIF counts in hundredths of a
/// second, and its viewers slow down any picture that lasts less than two.
const BETWEEN_PICTURES: Duration = Duration::from_millis(50);
/// How long the game's last picture stays, before the GIF begins again.
const LAST_LOOK: Duration = Duration::from_secs(2);
const ENDING: Duration = Duration::from_secs(20);
/// A chat would blur a narrower picture by enlarging it, or leave it tiny.
const LEAST_USUAL_WIDTH: u32 = 600;

/// Which stretch of a game is wanted.
#[derive(Clone, Copy)]
pub(crate) enum Stretch {
    /// The last twenty seconds.
    Ending,
    /// With no `to`, or one that is too late, it runs to the end.
    Between { from: Duration, to: Option<Duration> },
}

pub(crate) struct Clip<V: View> {
    /// This session's clock is the game's.
    session: Session<V::Game>,
    from: Duration,
    to: Duration,
    has_games_end: bool,
    scale: usize,
    view: V,
    sprites: Sprites,
    glyphs: Glyphs,
}

impl<V: View> Clip<V> {
    pub(crate) fn new(
        replay: Replay<V::Game>,
        stretch: Stretch,
        mut preferences: Preferences,
        scale: Option<Scale>,
    ) -> Outcome<Self> {
        let viewer = Viewer::new(replay).for_a_clip();
        let length = viewer.length();
        let (from, to) = match stretch {
            Stretch::Ending => (length.saturating_sub(ENDING), length),
            Stretch::Between { from, to } => (from, to.map_or(length, |to| to.min(length))),
        };
        if from > length {
            let seconds = length.as_millis() as f64 / 1000.0;
            return Err(Problem::new(format!("--from is past the end, at {seconds} seconds")));
        }
        preferences.set_device(Device::Window);
        let startup = Startup::new(preferences, Seeds::Chosen(Seed::FIRST), None)?;
        let usual_scale = LEAST_USUAL_WIDTH.div_ceil(V::SIZE.width as u32) as usize;
        let mut sprites = Sprites::default();
        Ok(Self {
            session: Session::new(startup, Opening::Clip(Box::new(viewer.at(from))), from),
            from,
            to,
            has_games_end: to == length,
            scale: scale.map_or(usual_scale, |scale| scale.get().into()),
            view: V::new(&mut sprites),
            sprites,
            glyphs: Glyphs::default(),
        })
    }

    /// Writes it as a GIF. `progress` is told how many per cent are done, and can stop it by failing.
    pub(super) fn write(
        mut self,
        out: impl Write,
        mut progress: impl FnMut(u32) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut encoder = Encoder::new(out, V::SIZE, self.scale)?;
        let mut now = self.from;
        while now < self.to {
            progress((100.0 * (now - self.from).div_duration_f64(self.to - self.from)) as u32)?;
            encoder.add(self.picture_at(now), BETWEEN_PICTURES)?;
            now += BETWEEN_PICTURES;
        }
        if self.has_games_end {
            encoder.add(self.picture_at(now), LAST_LOOK)?;
        }
        encoder.finish()
    }

    fn picture_at(&mut self, now: Duration) -> Pixels {
        self.session.wake(now, Lag::Unforeseen(Duration::ZERO), Vec::new());
        // There is no speaker and no store, and effects would pile up.
        while self.session.next_effect().is_some() {}
        let state = self.session.view_state();
        let mut canvas = Canvas::new(state.look.theme, &mut self.glyphs, &mut self.sprites);
        self.view.paint(&state, &mut canvas);
        let scene = canvas.scene;
        Pixels::of(&scene, &self.sprites, V::SIZE)
    }
}
