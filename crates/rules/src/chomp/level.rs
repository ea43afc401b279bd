//! What changes from level to level.

/// The mazes and the frights repeat after so many levels.
const CYCLE: usize = 24;

/// Which of exactly six mazes each level plays.
const MAZE_ORDER: [usize; CYCLE] =
    [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 5, 1, 2, 6, 6, 3, 4, 6, 5];
const MAZES_IN_ORDER: usize = 6;

/// The age at which each level's fright ends.
const FRIGHT_END: [u8; CYCLE] =
    [19, 14, 10, 7, 19, 14, 10, 7, 14, 10, 7, 10, 7, 14, 10, 7, 1, 1, 14, 10, 1, 1, 7, 1];
/// The warning comes so much earlier, which for the shortest frights is never.
const WARNING_LENGTH: u8 = 6;

fn index(level: u32) -> usize {
    level.saturating_sub(1) as usize
}

pub(super) fn maze_index(level: u32, mazes: usize) -> usize {
    if mazes == MAZES_IN_ORDER {
        MAZE_ORDER[index(level) % CYCLE] - 1
    } else {
        index(level) % mazes
    }
}

pub(super) fn fright_end(level: u32) -> u8 {
    FRIGHT_END[index(level) % CYCLE]
}

pub(super) fn fright_warning(level: u32) -> Option<u8> {
    fright_end(level).checked_sub(WARNING_LENGTH)
}

/// A level's emblem, which is also its fruit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Level 1.
    Cherry,
    /// Level 2.
    Strawberry,
    /// Levels 3 and 4.
    Watermelon,
    /// Level 5.
    Apple,
    /// Levels 6 and 7.
    Grapes,
    /// Levels 8 and 9.
    Bell,
    /// Levels 10 and 11.
    Clock,
    /// Levels 12 and 13.
    XLogo,
    /// Level 14 and on.
    Key,
}

impl Symbol {
    /// How many of the latest levels the status line shows.
    pub const ON_SHOW: u32 = 7;

    /// The symbol of a level.
    pub fn of_level(level: u32) -> Self {
        match level {
            0 | 1 => Self::Cherry,
            2 => Self::Strawberry,
            3 | 4 => Self::Watermelon,
            5 => Self::Apple,
            6 | 7 => Self::Grapes,
            8 | 9 => Self::Bell,
            10 | 11 => Self::Clock,
            12 | 13 => Self::XLogo,
            _ => Self::Key,
        }
    }

    /// The points for eating it.
    pub fn value(self) -> u32 {
        match self {
            Self::Cherry => 100,
            Self::Strawberry => 200,
            Self::Watermelon => 300,
            Self::Apple => 500,
            Self::Grapes => 700,
            Self::Bell => 1000,
            Self::Clock => 2000,
            Self::XLogo => 3000,
            Self::Key => 5000,
        }
    }
}
