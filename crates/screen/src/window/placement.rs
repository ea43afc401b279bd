//! How large the window first is, and where.

use std::str::FromStr;

use x11rb::protocol::xproto::Gravity;

use crate::{Error, Point, Rect, Scale, Size};

/// The first size aims at this share of the monitor's height.
const SHARE_OF_HEIGHT: f64 = 0.4;
/// The first size aims at so many inches, if that is more than its share of the monitor.
const INCHES: f64 = 6.0;
const USUAL_DOTS_PER_INCH: f64 = 96.0;
/// The first size always leaves room for a frame and panels.
const MOST_TENTHS_OF_MONITOR: i32 = 9;

fn suitable_size(natural: Size, monitor: Size, dots_per_inch: Option<f64>) -> Size {
    let by_inches = INCHES * dots_per_inch.unwrap_or(USUAL_DOTS_PER_INCH);
    let height = by_inches.max(SHARE_OF_HEIGHT * f64::from(monitor.height));
    let wanted = Scale::nearest((height / f64::from(natural.height)).round() as i32);
    let fits = |size: Size| {
        let room = monitor.times(MOST_TENTHS_OF_MONITOR);
        10 * size.width <= room.width && 10 * size.height <= room.height
    };
    let scale =
        wanted.min(Scale::fitting(natural.times(10), monitor.times(MOST_TENTHS_OF_MONITOR)));
    // A whole scale is sharper, but on a laptop's screen the step from twice to once is too large.
    let one_and_a_half = Size::new(natural.width * 3 / 2, natural.height * 3 / 2);
    if scale.get() == 1 && wanted > scale && fits(one_and_a_half) {
        one_and_a_half
    } else {
        natural.times(scale.factor())
    }
}

/// A distance from one of the screen's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Offset {
    FromStart(i16),
    FromEnd(i16),
}

impl Offset {
    fn position(self, slack: i32) -> i32 {
        match self {
            Self::FromStart(distance) => distance.into(),
            Self::FromEnd(distance) => slack - i32::from(distance),
        }
    }

    /// Reads an offset from the front of `text`, which may be as odd as `+-5`.
    fn read(text: &str) -> Option<(Self, &str)> {
        let (edge, rest) = text.split_at_checked(1)?;
        let end = rest.char_indices().skip(1).find(|(_, next)| matches!(next, '+' | '-'));
        let (number, rest) = rest.split_at(end.map_or(rest.len(), |(index, _)| index));
        let distance = number.parse().ok()?;
        match edge {
            "+" => Some((Self::FromStart(distance), rest)),
            "-" => Some((Self::FromEnd(distance), rest)),
            _ => None,
        }
    }
}

/// A size, a position or both, in X's notation: `672x548+0-20`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Geometry {
    size: Option<Size>,
    offsets: Option<[Offset; 2]>,
}

impl FromStr for Geometry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.strip_prefix('=').unwrap_or(text);
        if text.is_empty() {
            return Err(Error::Geometry);
        }
        let (size, offsets) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let mut geometry = Self::default();
        if !size.is_empty() {
            geometry.size = Some(read_size(size).ok_or(Error::Geometry)?);
        }
        if !offsets.is_empty() {
            geometry.offsets = Some(read_offsets(offsets).ok_or(Error::Geometry)?);
        }
        Ok(geometry)
    }
}

fn read_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once(['x', 'X'])?;
    let width: i16 = width.parse().ok()?;
    let height: i16 = height.parse().ok()?;
    if width <= 0 || height <= 0 {
        return None;
    }
    Some(Size::new(width.into(), height.into()))
}

fn read_offsets(text: &str) -> Option<[Offset; 2]> {
    let (x, rest) = Offset::read(text)?;
    let (y, rest) = Offset::read(rest)?;
    rest.is_empty().then_some([x, y])
}

/// What the user asked of the window. The default suits the monitor.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// The display, if not that of `DISPLAY`.
    pub display: Option<String>,
    /// The size and position. A size here wins over `scale`.
    pub geometry: Geometry,
    /// The first scale.
    pub scale: Option<Scale>,
    /// Whether it starts fullscreen.
    pub fullscreen: bool,
    /// Whether it starts as an icon. That takes a window manager.
    pub iconic: bool,
}

/// A rectangle that the window asks for, and what the window manager must know of how it was
/// chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WantedPlace {
    pub(super) rect: Rect,
    pub(super) is_size_chosen: bool,
    pub(super) position: PositionChoice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PositionChoice {
    /// The window manager knows best.
    Free,
    /// The size suits this monitor, and might not suit the one that the window manager would pick.
    Suggested,
    /// The user placed this corner.
    Chosen(Gravity),
}

pub(super) fn centred(size: Size, monitor: Rect) -> Rect {
    let margin = |room: i32, needed: i32| (room - needed).max(0) / 2;
    let corner = monitor.corner();
    size.at(corner.moved(margin(monitor.width, size.width), margin(monitor.height, size.height)))
}

impl Placement {
    /// A pixel that the window will cover, if the user has said where it goes.
    pub(super) fn chosen_point(&self, screen: Size) -> Option<Point> {
        let [x, y] = self.geometry.offsets?;
        Some(Point::new(x.position(screen.width - 1), y.position(screen.height - 1)))
    }

    pub(super) fn first_place(
        &self,
        natural: Size,
        screen: Size,
        monitor: Rect,
        dpi: Option<f64>,
    ) -> WantedPlace {
        let scaled = self.scale.map(|scale| natural.times(scale.factor()));
        let size = self
            .geometry
            .size
            .or(scaled)
            .unwrap_or_else(|| suitable_size(natural, monitor.size(), dpi));
        let corner = match self.geometry.offsets {
            Some([x, y]) => Point::new(
                x.position(screen.width - size.width),
                y.position(screen.height - size.height),
            ),
            None => centred(size, monitor).corner(),
        };
        let anchor = self.geometry.offsets.map(|offsets| match offsets {
            [Offset::FromStart(_), Offset::FromStart(_)] => Gravity::NORTH_WEST,
            [Offset::FromEnd(_), Offset::FromStart(_)] => Gravity::NORTH_EAST,
            [Offset::FromStart(_), Offset::FromEnd(_)] => Gravity::SOUTH_WEST,
            [Offset::FromEnd(_), Offset::FromEnd(_)] => Gravity::SOUTH_EAST,
        });
        let is_size_chosen = self.scale.is_some() || self.geometry.size.is_some();
        let unchosen =
            if monitor.size() == screen { PositionChoice::Free } else { PositionChoice::Suggested };
        WantedPlace {
            rect: size.at(corner),
            is_size_chosen,
            position: anchor.map_or(unchosen, PositionChoice::Chosen),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAZE: Size = Size::new(336, 274);

    #[test]
    fn the_first_scale_suits_the_monitor_and_its_density() {
        let size = |width, height, dpi| suitable_size(MAZE, Size::new(width, height), dpi);
        assert_eq!(size(500, 400, None), MAZE);
        assert_eq!(size(1366, 768, None), MAZE.times(2));
        assert_eq!(size(1920, 1080, None), MAZE.times(2));
        assert_eq!(size(3840, 2160, None), MAZE.times(3));
        assert_eq!(size(3840, 2160, Some(192.0)), MAZE.times(4));
        assert_eq!(size(1920, 1080, Some(1e9)), MAZE.times(3));
    }

    #[test]
    fn a_picture_that_does_not_fit_twice_is_enlarged_by_half() {
        let terminal = Size::new(640, 384);
        assert_eq!(suitable_size(terminal, Size::new(1366, 768), None), Size::new(960, 576));
        assert_eq!(suitable_size(terminal, Size::new(1024, 768), None), terminal);
    }

    #[test]
    fn a_geometry_counts_from_either_edge() {
        let rect = |text: &str| {
            let placement = Placement { geometry: text.parse().unwrap(), ..Placement::default() };
            placement.first_place(MAZE, Size::new(640, 480), Rect::new(0, 0, 640, 480), None).rect
        };
        assert_eq!(rect("=100x50+7+8"), Rect::new(7, 8, 100, 50));
        assert_eq!(rect("100X50-0+-8"), Rect::new(540, -8, 100, 50));
        assert_eq!(rect("+1-6"), Rect::new(1, 63, 504, 411));
        assert_eq!(rect("100x50"), Rect::new(270, 215, 100, 50));
    }

    #[test]
    fn a_bad_geometry_is_refused() {
        for text in ["", "x", "100", "0x5", "99999x5", "5x5+1", "5x5+1+2+3", "é+é+é", "+1+é"] {
            assert!(text.parse::<Geometry>().is_err(), "{text}");
        }
    }
}
