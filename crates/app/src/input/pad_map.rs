//! Which part of a pad stands for which control, and how that is written.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// What a part of a pad stands for. The buttons are named for where they sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    DPad(Direction),
    /// The left stick. It points one way at most.
    Stick(Direction),
    South,
    East,
    North,
    Select,
    Start,
}

impl Control {
    /// Those that a pad can be taught, in the order of asking, with their names in the file.
    pub(crate) const TAUGHT: [(Self, &str); 9] = [
        (Self::South, "south"),
        (Self::East, "east"),
        (Self::North, "north"),
        (Self::DPad(Direction::Left), "left"),
        (Self::DPad(Direction::Right), "right"),
        (Self::DPad(Direction::Up), "up"),
        (Self::DPad(Direction::Down), "down"),
        (Self::Select, "select"),
        (Self::Start, "start"),
    ];

    pub(crate) fn direction(self) -> Option<Direction> {
        let (Self::DPad(direction) | Self::Stick(direction)) = self else { return None };
        Some(direction)
    }
}

/// A make of pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PadId {
    pub(crate) vendor: u16,
    pub(crate) product: u16,
}

impl PadId {
    /// From eight hexadecimal digits.
    pub(crate) fn from_digits(digits: &str) -> Option<Self> {
        let (vendor, product) = digits.split_at_checked(4).filter(|_| digits.len() == 8)?;
        let number = |digits: &str| u16::from_str_radix(digits, 16).ok();
        Some(Self { vendor: number(vendor)?, product: number(product)? })
    }
}

impl fmt::Display for PadId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:04x}-{:04x}", self.vendor, self.product)
    }
}

/// A button, or one end of an axis, by the kernel's code. A hat is two axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Button(u16),
    AxisLow(u16),
    AxisHigh(u16),
}

impl Part {
    pub(crate) fn axis(self) -> Option<u16> {
        let (Self::AxisLow(axis) | Self::AxisHigh(axis)) = self else { return None };
        Some(axis)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Button(code) => write!(out, "button {code}"),
            Self::AxisLow(code) => write!(out, "axis {code} low"),
            Self::AxisHigh(code) => write!(out, "axis {code} high"),
        }
    }
}

/// A control may have several parts, or none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PadMap(pub(crate) Vec<(Part, Control)>);

pub(crate) type TaughtPads = BTreeMap<PadId, PadMap>;

impl PadMap {
    pub(crate) fn control_of(&self, part: Part) -> Option<Control> {
        self.0.iter().find(|(its, _)| *its == part).map(|&(_, control)| control)
    }

    /// From items such as `south button 305` and `left axis 16 low`.
    pub(crate) fn read(items: &[String]) -> Result<Self, String> {
        let mut map = Self::default();
        for (number, item) in (1..).zip(items) {
            let (part, control) = read_item(&item.to_lowercase()).ok_or_else(|| {
                format!("item {number} is not like \"south button 305\" or \"left axis 16 low\"")
            })?;
            if map.control_of(part).is_some() {
                return Err(format!("{part} is given twice"));
            }
            map.0.push((part, control));
        }
        Ok(map)
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|(part, control)| {
            let (_, name) = Control::TAUGHT.iter().find(|(it, _)| it == control)?;
            Some(format!("{name} {part}"))
        })
    }
}

/// The kernel has no button or axis with a higher code.
const LAST_CODE: u16 = 0x2ff;

fn read_item(item: &str) -> Option<(Part, Control)> {
    let words = Vec::from_iter(item.split_whitespace());
    let code = words.get(2)?.parse().ok().filter(|&code| code <= LAST_CODE)?;
    let part = match words[1..] {
        ["button", _] => Part::Button(code),
        ["axis", _, "low"] => Part::AxisLow(code),
        ["axis", _, "high"] => Part::AxisHigh(code),
        _ => return None,
    };
    Control::TAUGHT.iter().find(|(_, name)| *name == words[0]).map(|&(control, _)| (part, control))
}
