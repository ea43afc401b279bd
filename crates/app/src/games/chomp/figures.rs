//! All that moves: the player and the ghosts.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Fright, GhostState, Heading, Phase, Pixel};
use xclassics_screen::{Figure, FinePoint};

use super::art::point;
use super::ghosts::Guise;
use super::maze_scene::shows_ghosts;
use super::painter::Painter;
use super::palette;
use crate::session::{Glide, Race};

/// Flashing ghosts are solid from this beat on.
const SOLID_BEAT: u8 = 8;

impl Painter<'_, '_> {
    /// In a glide, each is on its way to its place in the next frame, and looks that way.
    pub(super) fn figures(&mut self, game: &Chomp, glide: Option<&Glide<Chomp>>) {
        let glide = glide.filter(|glide| glide.next.phase() == Phase::Playing);
        let (next, share) = glide.map_or((game, 0.0), |glide| (&glide.next, glide.share));
        let place = |from: Pixel, to: Pixel| FinePoint::between(point(from), point(to), share);
        let (art, theme, player) = (self.art, self.theme(), next.player());
        let (figure, eaten) = match game.phase() {
            Phase::Feast { ghost, value } => (
                art.value(value).map(|it| Figure::new(&[(it, theme.tint(palette::VALUE))])),
                Some(ghost),
            ),
            Phase::Alone => (Some(art.disc(theme)), None),
            Phase::Folding { picture } => (Some(art.folding(theme, player.facing, picture)), None),
            Phase::Folded => (Some(art.folding(theme, player.facing, u8::MAX)), None),
            Phase::Poised | Phase::Playing | Phase::Caught | Phase::Cleared => {
                (Some(art.mouth(theme, player.facing, game.beat())), None)
            }
            _ => (None, None),
        };
        if let Some(figure) = figure {
            self.canvas.scene.fine_figure(figure, place(game.player().position, player.position));
        }
        for (index, (ghost, moved)) in game.ghosts().iter().zip(next.ghosts()).enumerate() {
            if shows_ghosts(game.phase()) && Some(index) != eaten {
                let looking = moved.heading().unwrap_or(Heading::Down);
                let figure = art.ghosts.figure(
                    theme,
                    self.guise(game, index, ghost.state()),
                    looking,
                    game.beat(),
                );
                self.canvas.scene.fine_figure(figure, place(ghost.position(), moved.position()));
            }
        }
        if game.phase() == Phase::Ready {
            self.prepare_figures(game);
        }
    }

    /// It is drawn first, so that it hides nothing that matters.
    pub(super) fn rival(&mut self, own: &Chomp, race: &Race<Chomp>, glide: Option<&Glide<Chomp>>) {
        let rival = race.game();
        if rival.level() == own.level()
            && shows_ghosts(own.phase())
            && shows_ghosts(rival.phase())
            && !race.has_ended()
        {
            let mut next = rival.clone();
            let share = glide.filter(|_| rival.phase() == Phase::Playing).map_or(0.0, |glide| {
                next.step();
                glide.share
            });
            let [from, to] = [rival, &next].map(|game| point(game.player().position));
            let figure = self.art.faint_mouth(self.theme(), rival.player().facing, rival.beat());
            self.canvas.scene.fine_figure(figure, FinePoint::between(from, to, share));
        }
    }

    fn guise(&self, game: &Chomp, index: usize, state: GhostState) -> Guise {
        match (state, game.fright()) {
            (GhostState::Eyes, _) => Guise::Eyes,
            _ if !state.is_scared() => Guise::Solid(index),
            (_, Some(Fright::Warning)) if self.look.is_calm => Guise::HalfFull,
            (_, Some(Fright::Warning)) if game.beat() >= SOLID_BEAT => Guise::Solid(index),
            _ => Guise::Hollow,
        }
    }

    /// READY! leaves time to send the usual figures, so that play costs the same in every theme.
    fn prepare_figures(&mut self, game: &Chomp) {
        for heading in Heading::ALL {
            for beat in 0..SOLID_BEAT {
                self.canvas.scene.prepare(self.art.mouth(self.theme(), heading, beat));
                for index in 0..game.ghosts().len() {
                    self.canvas.scene.prepare(self.art.ghosts.figure(
                        self.theme(),
                        Guise::Solid(index),
                        heading,
                        beat,
                    ));
                }
            }
        }
    }
}
