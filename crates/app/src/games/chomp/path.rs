//! A hint's path as a row of arrows, and the cross where the player was caught.

use xclassics_rules::chomp::{Cell, Heading, Pixel};

use super::art::point;
use super::painter::ChompPainter;
use super::palette;

/// Nobody can take in more of a path at one glance.
const MOST_ARROWS: usize = 9;

/// The way to leave each of the next cells of a path. It ends before the path comes to a cell for
/// the second time, since two arrows in one place cannot be followed.
pub(super) fn arrows_along(points: &[Pixel]) -> Vec<(Cell, Heading)> {
    let mut arrows: Vec<(Cell, Heading)> = Vec::new();
    for &[from, to] in points.array_windows() {
        let Some(cell) = from.aligned() else { continue };
        let Some(heading) = heading_between(from, to) else { continue };
        if arrows.len() == MOST_ARROWS || arrows.iter().any(|&(passed, _)| passed == cell) {
            break;
        }
        arrows.push((cell, heading));
    }
    arrows
}

fn heading_between(from: Pixel, to: Pixel) -> Option<Heading> {
    match ((to.x - from.x).signum(), (to.y - from.y).signum()) {
        (-1, 0) => Some(Heading::Left),
        (1, 0) => Some(Heading::Right),
        (0, -1) => Some(Heading::Up),
        (0, 1) => Some(Heading::Down),
        _ => None,
    }
}

impl ChompPainter<'_, '_> {
    /// Each arrow takes the place of its cell's dot. A power dot stays, since it matters.
    pub(super) fn path(&mut self, points: &[Pixel], is_power_dot: impl Fn(Cell) -> bool) {
        for (cell, heading) in arrows_along(points) {
            if !is_power_dot(cell) {
                let corner = point(cell.corner());
                let arrow = self.art.path.arrows[heading as usize];
                self.centre_in(corner, self.art.dot, self.theme().paper());
                self.centre_in(corner, arrow, self.theme().tint(palette::PATH));
            }
        }
    }

    pub(super) fn cross(&mut self, at: Pixel) {
        self.centre_in(point(at), self.art.path.cross, self.theme().tint(palette::ALERT));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pixels of a walk from the top left cell, which moves one cell for each letter.
    fn walk(moves: &str) -> Vec<Pixel> {
        let mut at = Pixel { x: Cell::SIZE, y: Cell::SIZE };
        let mut points = vec![at];
        for letter in moves.chars() {
            let (across, down) = match letter {
                'L' => (-2, 0),
                'R' => (2, 0),
                'U' => (0, -2),
                _ => (0, 2),
            };
            for _ in 0..Cell::SIZE / 2 {
                at = Pixel { x: at.x + across, y: at.y + down };
                points.push(at);
            }
        }
        points
    }

    fn arrows(moves: &str) -> String {
        let first_letter = |(_, heading): (Cell, Heading)| format!("{heading:?}").remove(0);
        arrows_along(&walk(moves)).into_iter().map(first_letter).collect()
    }

    #[test]
    fn the_arrows_end_before_the_path_crosses_itself_or_grows_too_long() {
        assert_eq!(arrows("RRDDLUUL"), "RRDDLUU");
        assert_eq!(arrows("RRLL"), "RRL");
        assert_eq!(arrows("RRRRRRRRRRRR"), "RRRRRRRRR");
    }
}
