//! From the themes' colours to those that a terminal has.

use xclassics_screen::Colour;

use super::terminfo::Terminfo;

const BLACK: u8 = 0;
const YELLOW: u8 = 3;
const BLUE: u8 = 4;
const CYAN: u8 = 6;
const WHITE: u8 = 7;
const BRIGHT: u8 = 8;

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
pub(super) enum Layer {
    Ink,
    Paper,
}

#[derive(Clone, Copy)]
enum Hue {
    /// One of the eight, whose bits are red, green and blue.
    Basic(u8),
    /// A piece of this colour must be told from the yellow one.
    Orange,
}

impl Depth {
    /// `colorterm` is the variable by which terminals claim more than their entry says.
    pub(super) fn of(terminfo: &Terminfo, colorterm: &str) -> Self {
        let can_choose =
            ["setaf", "setab", "sgr0"].iter().all(|it| terminfo.with(it, &[0]).is_some());
        match terminfo.number("colors").filter(|_| can_choose).unwrap_or(0) {
            ..8 => Self::None,
            _ if matches!(colorterm, "truecolor" | "24bit") => Self::Direct,
            8..16 => Self::Eight,
            16..256 => Self::Sixteen,
            256 => Self::Cube,
            _ => Self::Direct,
        }
    }

    pub(super) fn nearest(self, Colour(colour): Colour, layer: Layer) -> Option<Shade> {
        let [_, channels @ ..] = colour.to_be_bytes();
        match self {
            Self::None => None,
            Self::Eight => Some(Shade::Numbered(among_eight(channels, layer))),
            Self::Sixteen => Some(Shade::Numbered(among_sixteen(channels))),
            Self::Cube => Some(Shade::Numbered(in_cube(channels))),
            Self::Direct => Some(Shade::Direct(channels)),
        }
    }
}

impl Shade {
    pub(super) fn choose(self, layer: Layer, terminfo: &Terminfo) -> Vec<u8> {
        let (capability, code) = match layer {
            Layer::Ink => ("setaf", 38),
            Layer::Paper => ("setab", 48),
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

fn among_eight(channels: [u8; 3], layer: Layer) -> u8 {
    match (by_hue(channels), layer) {
        (Hue::Orange, _) => WHITE,
        // Thin lines of plain blue can hardly be seen on black.
        (Hue::Basic(BLUE), Layer::Ink) => CYAN,
        (Hue::Basic(hue), _) => hue,
    }
}

fn among_sixteen(channels: [u8; 3]) -> u8 {
    let is_bright = channels.iter().any(|&channel| channel >= 0xe0);
    match by_hue(channels) {
        Hue::Orange => YELLOW,
        Hue::Basic(hue) if is_bright || hue == BLUE => BRIGHT + hue,
        Hue::Basic(hue) => hue,
    }
}

/// By distance, every pastel would be white.
fn by_hue(channels: [u8; 3]) -> Hue {
    let [red, green, blue] = channels.map(u32::from);
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    let percent = |channel: u32| 100 * (channel - least) / (most - least).max(1);
    let bit = |channel: u32| u8::from(percent(channel) > 45);
    match [red, green, blue].map(percent) {
        _ if most < 0x40 => Hue::Basic(BLACK),
        _ if 100 * (most - least) < 30 * most => Hue::Basic(WHITE),
        [100, 40..60, 0] => Hue::Orange,
        _ => Hue::Basic(bit(red) | bit(green) << 1 | bit(blue) << 2),
    }
}

fn in_cube(channels: [u8; 3]) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    const FIRST: u8 = 16;
    let step = |channel: u8| (0..6).min_by_key(|&it| LEVELS[usize::from(it)].abs_diff(channel));
    FIRST + channels.into_iter().fold(0, |number, channel| 6 * number + step(channel).unwrap_or(0))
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
                Depth::Eight.nearest(Colour(colour), Layer::Paper),
                Some(Shade::Numbered(number))
            );
        }
    }

    #[test]
    fn more_colours_come_nearer() {
        let shades = [Depth::Sixteen, Depth::Cube, Depth::Direct]
            .map(|it| it.nearest(Colour(0xff8700), Layer::Ink));
        let expected =
            [Shade::Numbered(YELLOW), Shade::Numbered(208), Shade::Direct([255, 135, 0])];
        assert_eq!(shades, expected.map(Some));
    }
}
