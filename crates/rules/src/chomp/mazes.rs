//! The mazes of a game, and reading a file of them.

use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::maze_search::{self, Literal};
use super::maze_text::{MOST_MAZES, MazeNotation, ROWS, UncheckedMaze};
use super::{Maze, level};
use crate::Seed;
use crate::text::{ParseError, TextLine};

static BUILT_IN: LazyLock<Mazes> =
    LazyLock::new(|| include_str!("mazes.txt").parse().expect("the built-in mazes are sound"));

/// The mazes of a game: at least one. The default is the six built in.
///
/// [`str::parse`] reads them in plain notation, in 1990 notation, or from C source such as the
/// 1990 `maze.c`, and refuses any that cannot be played and won. Text around them is passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mazes(Source);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Source {
    Listed(Arc<[Maze]>),
    AlwaysNew,
}

impl Default for Mazes {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Mazes {
    /// The word for [`Mazes::always_new`] in a replay, an argument or a setting.
    pub const ALWAYS_NEW_WORD: &str = "always-new";
    /// The most that a file or a replay can hold.
    pub const MOST: u32 = MOST_MAZES as u32;

    /// Mazes without end: each level's is generated from the game's seed and the level.
    pub fn always_new() -> Self {
        Self(Source::AlwaysNew)
    }

    /// Whether these are [`Mazes::always_new`].
    pub fn is_always_new(&self) -> bool {
        self.0 == Source::AlwaysNew
    }

    /// All of them, in the order of their file. Those that are always new have no list.
    pub fn as_slice(&self) -> &[Maze] {
        match &self.0 {
            Source::Listed(mazes) => mazes,
            Source::AlwaysNew => &[],
        }
    }

    /// The maze of a level in the game with this seed. A list of exactly six comes in the 1990
    /// order, and any other in rotation.
    pub fn for_level(&self, level: u32, seed: Seed) -> Maze {
        match &self.0 {
            Source::Listed(mazes) => mazes[level::maze_index(level, mazes.len())].clone(),
            Source::AlwaysNew => {
                // The seed and the level have half of the number each, so no two games share one.
                Maze::generate((u64::from(seed.number()) << u32::BITS) | u64::from(level))
            }
        }
    }

    /// The mazes that a replay carries. They need only be playable: the game did happen.
    pub(super) fn from_replay<'a>(
        blocks: impl Iterator<Item = (TextLine<'a>, &'a [TextLine<'a>])>,
    ) -> Result<Self, ParseError> {
        let mut mazes = Vec::new();
        for ((first, rows), number) in blocks.zip(1..) {
            let unchecked =
                UncheckedMaze { number, line: first.number, rows, notation: MazeNotation::Plain };
            mazes.push(unchecked.playable()?);
        }
        Ok(if mazes.is_empty() { Self::default() } else { Self(Source::Listed(mazes.into())) })
    }

    /// Reads groups of rows. Sixteen rows make a maze, however blank lines divide them, but
    /// when that fails the writer's own groups tell best where the slip is.
    fn from_groups(
        groups: &[Vec<TextLine<'_>>],
        notation: MazeNotation,
    ) -> Result<Self, ParseError> {
        let rows = groups.concat();
        if rows.is_empty() {
            return Err(ParseError::new(1, "no mazes found"));
        }
        let in_sixteens = Self::from_rows(rows.chunks(ROWS), notation);
        if in_sixteens.is_ok() || rows.len().is_multiple_of(ROWS) {
            return in_sixteens;
        }
        let as_grouped = groups.iter().flat_map(|group| {
            let holds_several_mazes = group.len() > ROWS + ROWS / 2;
            group.chunks(if holds_several_mazes { ROWS } else { group.len() })
        });
        Self::from_rows(as_grouped, notation)
    }

    /// Reads one maze from each list of rows. No list may be empty.
    fn from_rows<'a>(
        lists: impl Iterator<Item = &'a [TextLine<'a>]>,
        notation: MazeNotation,
    ) -> Result<Self, ParseError> {
        let mut mazes = Vec::new();
        for (rows, number) in lists.zip(1..) {
            let unchecked = UncheckedMaze { number, line: rows[0].number, rows, notation };
            mazes.push(unchecked.winnable()?);
        }
        Ok(Self(Source::Listed(mazes.into())))
    }
}

impl FromStr for Mazes {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        let lists = maze_search::lists_in_c(source);
        if lists.is_empty() {
            let notation = maze_search::notation(source);
            return Self::from_groups(&maze_search::groups(source, notation), notation);
        }
        let groups: Vec<Vec<TextLine<'_>>> =
            lists.iter().map(|list| list.iter().map(Literal::as_line).collect()).collect();
        Self::from_groups(&groups, MazeNotation::Of1990)
    }
}
