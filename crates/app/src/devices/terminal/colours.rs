//! Finding the nearest that a terminal has to a theme's colour.

use xclassics_screen::Colour;

use super::terminfo::Terminfo;

// A terminal's first eight colours have one bit each for red, green and blue.
const BLACK: u8 = 0;
const RED: u8 = 1;
const GREEN: u8 = 2;
const YELLOW: u8 = 3;
const BLUE: u8 = 4;
const CYAN: u8 = 6;
const WHITE: u8 = 7;
/// Adding this to one of the eight gives its bright form.
const BRIGHT: u8 = 8;

/// A colour with a channel as strong as this is bright.
const BRIGHT_CHANNEL: u8 = 0xe0;
/// A colour with no channel as strong as this is black.
const DARKEST_CHANNEL: u32 = 0x40;
/// A colour whose channels differ by fewer per cent than this is white.
const LEAST_SATURATION: u32 = 30;
/// A channel is part of a hue if it is more than this many per cent of the way from the weakest
/// channel to the strongest.
const SHARE_OF_A_HUE: u32 = 45;

/// How many colours there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    None,
    Eight,
    Sixteen,
    /// xterm's 256: sixteen, a cube, and greys.
    Cube,
    Direct,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shade {
    Numbered(u8),
    Direct([u8; 3]),
}

#[derive(Clone, Copy)]
pub(super) enum InkOrPaper {
    Ink,
    Paper,
}

#[derive(Clone, Copy)]
enum Hue {
    /// One of the first eight colours.
    Basic(u8),
    /// A piece of this colour must be told from the yellow one.
    Orange,
}

impl Depth {
    /// `colorterm` is the variable by which terminals claim more than their entry says.
    pub(super) fn of(terminfo: &Terminfo, colorterm: &str) -> Self {
        let can_choose =
            ["setaf", "setab", "sgr0"].iter().all(|name| terminfo.with(name, &[0]).is_some());
        let count = if can_choose { terminfo.number("colors").unwrap_or(0) } else { 0 };
        match count {
            ..8 => Self::None,
            8.. if matches!(colorterm, "truecolor" | "24bit") => Self::Direct,
            8..16 => Self::Eight,
            16..256 => Self::Sixteen,
            256 => Self::Cube,
            _ => Self::Direct,
        }
    }

    pub(super) fn nearest(self, Colour(colour): Colour, part: InkOrPaper) -> Option<Shade> {
        let [_, channels @ ..] = colour.to_be_bytes();
        match self {
            Self::None => None,
            Self::Eight => Some(Shade::Numbered(among_eight(channels, part))),
            Self::Sixteen => Some(Shade::Numbered(among_sixteen(channels))),
            Self::Cube => Some(Shade::Numbered(in_cube(channels))),
            Self::Direct => Some(Shade::Direct(channels)),
        }
    }
}

impl Shade {
    pub(super) fn choose(self, part: InkOrPaper, terminfo: &Terminfo) -> Vec<u8> {
        let (capability, code) = match part {
            InkOrPaper::Ink => ("setaf", 38),
            InkOrPaper::Paper => ("setab", 48),
        };
        match self {
            Self::Numbered(number) => {
                terminfo.with(capability, &[number.into()]).unwrap_or_default()
            }
            Self::Direct([red, green, blue]) => {
                format!("\x1b[{code};2;{red};{green};{blue}m").into()
            }
        }
    }
}

fn among_eight(channels: [u8; 3], part: InkOrPaper) -> u8 {
    match (by_hue(channels), part) {
        (Hue::Orange, _) => WHITE,
        // Thin lines of plain blue can hardly be seen on black.
        (Hue::Basic(BLUE), InkOrPaper::Ink) => CYAN,
        (Hue::Basic(hue), _) => hue,
    }
}

fn among_sixteen(channels: [u8; 3]) -> u8 {
    let is_bright = channels.iter().any(|&channel| channel >= BRIGHT_CHANNEL);
    match by_hue(channels) {
        Hue::Orange => YELLOW,
        Hue::Basic(hue) if is_bright || hue == BLUE => BRIGHT + hue,
        Hue::Basic(hue) => hue,
    }
}

/// Colours are matched by their hue, since by distance every pastel would be white.
fn by_hue(channels: [u8; 3]) -> Hue {
    let [red, green, blue] = channels.map(u32::from);
    let weakest = red.min(green).min(blue);
    let strongest = red.max(green).max(blue);
    let spread = strongest - weakest;
    if strongest < DARKEST_CHANNEL {
        return Hue::Basic(BLACK);
    }
    if 100 * spread < LEAST_SATURATION * strongest {
        return Hue::Basic(WHITE);
    }
    let shares = [red, green, blue].map(|channel| 100 * (channel - weakest) / spread.max(1));
    // Orange is all of the red, about half of the green, and none of the blue.
    if matches!(shares, [100, 40..60, 0]) {
        return Hue::Orange;
    }
    let mut hue = BLACK;
    for (share, bit) in shares.into_iter().zip([RED, GREEN, BLUE]) {
        if share > SHARE_OF_A_HUE {
            hue |= bit;
        }
    }
    Hue::Basic(hue)
}

/// The number of the nearest colour in xterm's cube, which has six levels of each channel.
fn in_cube(channels: [u8; 3]) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    const SIDE: u8 = LEVELS.len() as u8;
    const FIRST: u8 = 16;
    let [red, green, blue] = channels.map(|channel| {
        let distance = |&level: &u8| LEVELS[usize::from(level)].abs_diff(channel);
        (0..SIDE).min_by_key(distance).unwrap_or(0)
    });
    FIRST + red * SIDE * SIDE + green * SIDE + blue
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pastels_keep_their_hue_among_eight_colours() {
        let colours =
            [0x0c0e1e, 0xff6b6b, 0x5fe07a, 0xffd24a, 0x6c9cff, 0xc184ff, 0x40d8f0, 0xeceef8];
        for (colour, number) in colours.into_iter().zip(0..) {
            assert_eq!(
                Depth::Eight.nearest(Colour(colour), InkOrPaper::Paper),
                Some(Shade::Numbered(number))
            );
        }
    }

    #[test]
    fn more_colours_come_nearer() {
        let shades = [Depth::Sixteen, Depth::Cube, Depth::Direct]
            .map(|depth| depth.nearest(Colour(0xff8700), InkOrPaper::Ink));
        let expected =
            [Shade::Numbered(YELLOW), Shade::Numbered(208), Shade::Direct([255, 135, 0])];
        assert_eq!(shades, expected.map(Some));
    }
}
