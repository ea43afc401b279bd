//! From colours to the screen's pixel values, with no question to the server once it is made.

use x11rb::protocol::xproto::{ConnectionExt, Screen, VisualClass, Visualtype};

use crate::Colour;
use crate::connection::Conn;
use crate::error::{Outcome, unless_refused};

/// The levels of red, green and blue in the 64 colours that are taken from a shared colour map.
const LEVELS: [u16; 4] = [0, 0x5555, 0xaaaa, 0xffff];

pub(super) type PixelValue = u32;
/// Red, green and blue, as the protocol has them.
type Parts = [u16; 3];

pub(crate) enum Palette {
    /// The bits of a pixel that hold red, green and blue.
    Masks([u32; 3]),
    /// What a screen with a colour map, or with only greys, could spare.
    Entries(Vec<(Parts, PixelValue)>),
}

impl Palette {
    /// Making a palette takes one round trip, unless the screen has true colour.
    pub(in crate::paint) fn new(conn: &Conn, screen: &Screen) -> Outcome<Self> {
        let visual = root_visual(screen);
        if let Some(visual) = visual.filter(|visual| visual.class == VisualClass::TRUE_COLOR) {
            return Ok(Self::Masks([visual.red_mask, visual.green_mask, visual.blue_mask]));
        }
        let mut asked = Vec::new();
        for red in LEVELS {
            for green in LEVELS {
                for blue in LEVELS {
                    asked.push(conn.alloc_color(screen.default_colormap, red, green, blue)?);
                }
            }
        }
        let mut entries = vec![([0; 3], screen.black_pixel), ([u16::MAX; 3], screen.white_pixel)];
        for cookie in asked {
            if let Some(granted) = unless_refused(cookie.reply())? {
                entries.push(([granted.red, granted.green, granted.blue], granted.pixel));
            }
        }
        Ok(Self::Entries(entries))
    }

    pub(super) fn pixel(&self, colour: Colour) -> PixelValue {
        let wanted = colour.wide_parts();
        match self {
            Self::Masks([red_mask, green_mask, blue_mask]) => {
                let [red, green, blue] = wanted;
                placed(red, *red_mask) | placed(green, *green_mask) | placed(blue, *blue_mask)
            }
            Self::Entries(entries) => {
                let nearest = entries.iter().min_by_key(|&&(parts, _)| distance(parts, wanted));
                nearest.map_or(0, |&(_, pixel)| pixel)
            }
        }
    }
}

/// How the screen, and so our window, turns pixel values into colours.
pub(in crate::paint) fn root_visual(screen: &Screen) -> Option<&Visualtype> {
    let mut visuals = screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
    visuals.find(|visual| visual.visual_id == screen.root_visual)
}

/// As many of the part's top bits as the mask has, in their place.
fn placed(part: u16, mask: u32) -> PixelValue {
    (u32::from(part) << u16::BITS).unbounded_shr(mask.leading_zeros()) & mask
}

fn distance(one: Parts, other: Parts) -> u64 {
    one.into_iter().zip(other).map(|(one, other)| u64::from(one.abs_diff(other)).pow(2)).sum()
}
