//! From colours to the screen's pixel values, with no question to the server once it is made.

use x11rb::protocol::xproto::{ConnectionExt, Screen, VisualClass, Visualtype};

use crate::Colour;
use crate::connection::Conn;
use crate::error::{Outcome, unless_refused};

/// Of red, of green and of blue, in the 64 colours that are taken from a shared colour map.
const LEVELS: [u16; 4] = [0, 0x5555, 0xaaaa, 0xffff];

pub(super) type Pixel = u32;
/// Red, green and blue, as the protocol has them.
type Parts = [u16; 3];

pub(crate) enum Palette {
    /// The bits of a pixel that hold red, green and blue.
    Masks([u32; 3]),
    /// What a screen with a colour map, or with only greys, could spare.
    Entries(Vec<(Parts, Pixel)>),
}

impl Palette {
    /// Takes one round trip, unless the screen has true colour.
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
            let granted = unless_refused(cookie.reply())?;
            entries.extend(granted.map(|it| ([it.red, it.green, it.blue], it.pixel)));
        }
        Ok(Self::Entries(entries))
    }

    pub(super) fn pixel(&self, Colour(colour): Colour) -> Pixel {
        let [_, wanted @ ..] = colour.to_be_bytes().map(|byte| u16::from_be_bytes([byte, byte]));
        match self {
            Self::Masks(masks) => wanted
                .into_iter()
                .zip(masks)
                .fold(0, |pixel, (part, &mask)| pixel | placed(part, mask)),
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
fn placed(part: u16, mask: u32) -> Pixel {
    (u32::from(part) << u16::BITS).unbounded_shr(mask.leading_zeros()) & mask
}

fn distance(one: Parts, other: Parts) -> u64 {
    one.into_iter().zip(other).map(|(one, other)| u64::from(one.abs_diff(other)).pow(2)).sum()
}
