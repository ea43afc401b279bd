//! The fewest bytes that take the cursor from one place to another.

use std::cmp::Ordering;

use super::terminfo::Terminfo;

/// From 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) row: usize,
    pub(super) column: usize,
}

/// The capabilities for one step in a direction, and for several.
type Direction = [&'static str; 2];

const UP: Direction = ["cuu1", "cuu"];
const DOWN: Direction = ["cud1", "cud"];
const LEFT: Direction = ["cub1", "cub"];
const RIGHT: Direction = ["cuf1", "cuf"];

/// `retype` gives the text that is on the screen between a column and `to`, if writing it again
/// would change nothing. Over a short gap that is the cheapest way to the right.
pub(super) fn shortest(
    terminfo: &Terminfo,
    from: Option<Place>,
    to: Place,
    retype: impl Fn(usize) -> Option<Vec<u8>>,
) -> Vec<u8> {
    let along = |column: usize| match to.column.cmp(&column) {
        Ordering::Equal => Some(Vec::new()),
        Ordering::Less => steps(terminfo, LEFT, column - to.column),
        Ordering::Greater => least([steps(terminfo, RIGHT, to.column - column), retype(column)]),
    };
    let relative = |from: Place| {
        let vertical = match to.row.cmp(&from.row) {
            Ordering::Equal => Vec::new(),
            Ordering::Less => steps(terminfo, UP, from.row - to.row)?,
            Ordering::Greater => steps(terminfo, DOWN, to.row - from.row)?,
        };
        let from_margin = terminfo.get("cr").zip(along(0)).map(|(cr, rest)| [cr, rest].concat());
        let horizontal =
            least([along(from.column), from_margin, terminfo.with("hpa", &[to.column])]);
        Some([vertical, horizontal?].concat())
    };
    if from == Some(to) {
        return Vec::new();
    }
    // Of two that are equal, the address wins: it also mends the effect of noise on the line.
    let address = terminfo.with("cup", &[to.row, to.column]);
    let home = (to == Place::default()).then(|| terminfo.get("home")).flatten();
    least([address, home, from.and_then(relative)]).unwrap_or_default()
}

fn steps(terminfo: &Terminfo, [one, several]: Direction, count: usize) -> Option<Vec<u8>> {
    least([terminfo.get(one).map(|step| step.repeat(count)), terminfo.with(several, &[count])])
}

fn least<const COUNT: usize>(ways: [Option<Vec<u8>>; COUNT]) -> Option<Vec<u8>> {
    ways.into_iter().flatten().min_by_key(Vec::len)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From row 10 and column 12, on a blank screen.
    fn way(terminal: &str, row: usize, column: usize) -> String {
        let (terminfo, from) = (Terminfo::find(terminal).unwrap(), Place { row: 10, column: 12 });
        let spaces = |start: usize| Some(vec![b' '; column - start]);
        String::from_utf8(shortest(&terminfo, Some(from), Place { row, column }, spaces)).unwrap()
    }

    #[test]
    fn the_cheapest_way_is_taken() {
        assert_eq!(way("vt100", 10, 12), "");
        assert_eq!(way("vt100", 10, 14), "  ");
        assert_eq!(way("vt100", 11, 10), "\n\x08\x08");
        assert_eq!(way("vt100", 11, 1), "\n\r ");
        assert_eq!(way("vt100", 10, 40), "\x1b[28C");
        assert_eq!(way("vt100", 9, 12), "\x1b[A");
        assert_eq!(way("vt100", 1, 2), "\x1b[2;3H");
        assert_eq!(way("vt100", 0, 0), "\x1b[H");
        assert_eq!(way("vt52", 11, 10), "\x1bY+*");
    }
}
