//! All that moves: the player and the ghosts.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Chomp, Fright, GhostState, Heading, Phase, Pixel};
use xclassics_screen::{Figure, FinePoint};

use super::art::{LAST_FOLDING_PICTURE, point};
use super::ghosts::Guise;
use super::maze_scene::shows_ghosts;
use super::painter::ChompPainter;
use super::palette;
use crate::session::{Glide, Race};

/// Flashing ghosts are solid from this beat on.
const SOLID_BEAT: u8 = 8;

impl ChompPainter<'_, '_> {
    /// In a glide, each figure is on its way to its place in the next frame, and looks that way.
    pub(super) fn figures(&mut self, game: &Chomp, glide: Option<&Glide<Chomp>>) {
        let (next, share) = match glide {
            Some(glide) if glide.next.phase() == Phase::Playing => (&glide.next, glide.share),
            Some(_) | None => (game, 0.0),
        };
        if let Some(figure) = self.player_figure(game, next.player().facing) {
            self.place(figure, game.player().position, next.player().position, share);
        }
        if shows_ghosts(game.phase()) {
            self.ghosts(game, next, share);
        }
        if game.phase() == Phase::Ready {
            self.prepare_figures(game);
        }
    }

    /// What stands in the player's place, if anything does.
    fn player_figure(&self, game: &Chomp, facing: Heading) -> Option<Figure> {
        let theme = self.theme();
        match game.phase() {
            Phase::Feast { value, .. } => {
                let digits = self.art.value(value)?;
                Some(Figure::new(&[(digits, theme.tint(palette::VALUE))]))
            }
            Phase::Alone => Some(self.art.disc(theme)),
            Phase::Folding { picture } => Some(self.art.folding(theme, facing, picture)),
            Phase::Folded => Some(self.art.folding(theme, facing, LAST_FOLDING_PICTURE)),
            Phase::Poised | Phase::Playing | Phase::Caught | Phase::Cleared => {
                Some(self.art.mouth(theme, facing, game.beat()))
            }
            _ => None,
        }
    }

    fn ghosts(&mut self, game: &Chomp, next: &Chomp, share: f32) {
        for (index, (ghost, moved)) in game.ghosts().iter().zip(next.ghosts()).enumerate() {
            if matches!(game.phase(), Phase::Feast { ghost: eaten, .. } if eaten == index) {
                continue;
            }
            let guise = self.guise(game, index, ghost.state());
            let looking = moved.heading().unwrap_or(Heading::Down);
            let figure = self.art.ghosts.figure(self.theme(), guise, looking, game.beat());
            self.place(figure, ghost.position(), moved.position(), share);
        }
    }

    /// The rival is drawn before the other figures, so that it hides nothing that matters.
    pub(super) fn rival(&mut self, own: &Chomp, race: &Race<Chomp>, glide: Option<&Glide<Chomp>>) {
        let rival = race.game();
        let are_both_in_play = shows_ghosts(own.phase()) && shows_ghosts(rival.phase());
        if rival.level() != own.level() || !are_both_in_play || race.has_ended() {
            return;
        }
        let figure = self.art.faint_mouth(self.theme(), rival.player().facing, rival.beat());
        let position = rival.player().position;
        if let Some(glide) = glide
            && rival.phase() == Phase::Playing
        {
            let mut next = rival.clone();
            next.step();
            self.place(figure, position, next.player().position, glide.share);
        } else {
            self.canvas.scene.figure(figure, point(position));
        }
    }

    /// Puts a figure a `share` of the way from one pixel to another.
    fn place(&mut self, figure: Figure, from: Pixel, to: Pixel, share: f32) {
        self.canvas.scene.fine_figure(figure, FinePoint::between(point(from), point(to), share));
    }

    fn guise(&self, game: &Chomp, index: usize, state: GhostState) -> Guise {
        let is_recovering = game.fright() == Some(Fright::Warning);
        if state == GhostState::Eyes {
            Guise::Eyes
        } else if !state.is_scared() {
            Guise::Solid(index)
        } else if is_recovering && self.look.is_calm {
            Guise::HalfFull
        } else if is_recovering && game.beat() >= SOLID_BEAT {
            Guise::Solid(index)
        } else {
            Guise::Hollow
        }
    }

    /// READY! leaves time to send the usual figures, so that play costs the same in every theme.
    fn prepare_figures(&mut self, game: &Chomp) {
        for heading in Heading::ALL {
            for beat in 0..SOLID_BEAT {
                self.canvas.scene.prepare(self.art.mouth(self.theme(), heading, beat));
                for index in 0..game.ghosts().len() {
                    let ghost =
                        self.art.ghosts.figure(self.theme(), Guise::Solid(index), heading, beat);
                    self.canvas.scene.prepare(ghost);
                }
            }
        }
    }
}
