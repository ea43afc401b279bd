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

fn suitable_scale(natural: Size, monitor: Size, dots_per_inch: Option<f64>) -> Scale {
    let by_inches = INCHES * dots_per_inch.unwrap_or(USUAL_DOTS_PER_INCH);
    let height = by_inches.max(SHARE_OF_HEIGHT * f64::from(monitor.height));
    let wanted = Scale::nearest((height / f64::from(natural.height)).round() as i32);
    wanted.min(Scale::fitting(natural.times(10), monitor.times(MOST_TENTHS_OF_MONITOR)))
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
        let scale = self.scale.unwrap_or_else(|| suitable_scale(natural, monitor.size(), dpi));
        let size = self.geometry.size.unwrap_or(natural.times(scale.factor()));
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
        let scale = |width, height, dpi| suitable_scale(MAZE, Size::new(width, height), dpi).get();
        assert_eq!(scale(640, 480, None), 1);
        assert_eq!(scale(1366, 768, None), 2);
        assert_eq!(scale(1920, 1080, None), 2);
        assert_eq!(scale(3840, 2160, None), 3);
        assert_eq!(scale(3840, 2160, Some(192.0)), 4);
        assert_eq!(scale(1920, 1080, Some(1e9)), 3);
    }

    #[test]
    fn a_geometry_counts_from_either_edge() {
        let rect = |text: &str| {
            let placement = Placement { geometry: text.parse().unwrap(), ..Placement::default() };
            placement.first_place(MAZE, Size::new(640, 480), Rect::new(0, 0, 640, 480), None).rect
        };
        assert_eq!(rect("=100x50+7+8"), Rect::new(7, 8, 100, 50));
        assert_eq!(rect("100X50-0+-8"), Rect::new(540, -8, 100, 50));
        assert_eq!(rect("+1-6"), Rect::new(1, 200, 336, 274));
        assert_eq!(rect("100x50"), Rect::new(270, 215, 100, 50));
    }

    #[test]
    fn a_bad_geometry_is_refused() {
        for text in ["", "x", "100", "0x5", "99999x5", "5x5+1", "5x5+1+2+3", "é+é+é", "+1+é"] {
            assert!(text.parse::<Geometry>().is_err(), "{text}");
        }
    }
}
