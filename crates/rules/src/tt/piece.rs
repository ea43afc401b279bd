//! A piece in its place.

use super::kinds::{Kind, ORIENTATIONS};

/// A place in the well. Rows count down from 0 at the top, and the hidden ones are negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    /// The row, counted from the top.
    pub row: i32,
    /// The column, counted from the left.
    pub column: i32,
}

/// Which way the rotate key turns a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rotation {
    /// The piece takes its next orientation.
    #[default]
    Anticlockwise,
    /// The piece takes its previous orientation.
    Clockwise,
}

/// A piece, turned some way, in some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(super) kind: &'static Kind,
    pub(super) orientation: usize,
    pub(super) origin: Square,
}

impl Kind {
    /// A piece of this kind, in orientation 0, with its origin on row 0 and column 0.
    pub fn piece(&'static self) -> Piece {
        Piece { kind: self, orientation: 0, origin: Square { row: 0, column: 0 } }
    }
}

impl Piece {
    /// What kind it is.
    pub fn kind(self) -> &'static Kind {
        self.kind
    }

    /// How it is turned, from 0 to 3.
    pub fn orientation(self) -> usize {
        self.orientation
    }

    /// The square that it turns about.
    pub fn origin(self) -> Square {
        self.origin
    }

    /// The squares that it covers.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.kind.shapes[self.orientation].iter().map(move |&(row, column)| Square {
            row: self.origin.row + i32::from(row),
            column: self.origin.column + i32::from(column),
        })
    }

    /// The same piece, so many columns to the right.
    pub fn shifted(self, columns: i32) -> Self {
        Self { origin: Square { column: self.origin.column + columns, ..self.origin }, ..self }
    }

    /// The same piece, a row further down.
    pub fn lowered(self) -> Self {
        Self { origin: Square { row: self.origin.row + 1, ..self.origin }, ..self }
    }

    /// The same piece, turned in place.
    pub fn turned(self, rotation: Rotation) -> Self {
        let turn = match rotation {
            Rotation::Anticlockwise => 1,
            Rotation::Clockwise => ORIENTATIONS - 1,
        };
        Self { orientation: (self.orientation + turn) % ORIENTATIONS, ..self }
    }
}
