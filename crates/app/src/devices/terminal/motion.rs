//! The fewest bytes that take the cursor from one position to another.

use std::cmp::Ordering;

use super::terminfo::Terminfo;

/// Both count from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CursorPosition {
    pub(super) row: usize,
    pub(super) column: usize,
}

/// The capabilities that move the cursor in one direction.
#[derive(Clone, Copy)]
struct Moves {
    by_one: &'static str,
    by_several: &'static str,
}

const UP: Moves = Moves { by_one: "cuu1", by_several: "cuu" };
const DOWN: Moves = Moves { by_one: "cud1", by_several: "cud" };
const LEFT: Moves = Moves { by_one: "cub1", by_several: "cub" };
const RIGHT: Moves = Moves { by_one: "cuf1", by_several: "cuf" };

/// `retype` gives the text that is on the screen between a column and `to`, if writing it again
/// would change nothing. Over a short gap that is the cheapest way to the right.
pub(super) fn shortest(
    terminfo: &Terminfo,
    from: Option<CursorPosition>,
    to: CursorPosition,
    retype: impl Fn(usize) -> Option<Vec<u8>>,
) -> Vec<u8> {
    if from == Some(to) {
        return Vec::new();
    }
    let absolute = terminfo.with("cup", &[to.row, to.column]);
    let home = if to == CursorPosition::default() { terminfo.get("home") } else { None };
    let relative = from.and_then(|from| {
        let vertical = to_row(terminfo, from.row, to.row)?;
        let horizontal = to_column(terminfo, from.column, to.column, &retype)?;
        Some([vertical, horizontal].concat())
    });
    // Of two that are equal, the absolute way wins: it also mends the effect of noise on the line.
    shortest_of([absolute, home, relative]).unwrap_or_default()
}

fn to_row(terminfo: &Terminfo, from: usize, to: usize) -> Option<Vec<u8>> {
    match to.cmp(&from) {
        Ordering::Equal => Some(Vec::new()),
        Ordering::Less => steps(terminfo, UP, from - to),
        Ordering::Greater => steps(terminfo, DOWN, to - from),
    }
}

fn to_column(
    terminfo: &Terminfo,
    from: usize,
    to: usize,
    retype: impl Fn(usize) -> Option<Vec<u8>>,
) -> Option<Vec<u8>> {
    let along_from = |start: usize| match to.cmp(&start) {
        Ordering::Equal => Some(Vec::new()),
        Ordering::Less => steps(terminfo, LEFT, start - to),
        Ordering::Greater => shortest_of([steps(terminfo, RIGHT, to - start), retype(start)]),
    };
    let by_the_margin = match (terminfo.get("cr"), along_from(0)) {
        (Some(to_margin), Some(rest)) => Some([to_margin, rest].concat()),
        _ => None,
    };
    shortest_of([along_from(from), by_the_margin, terminfo.with("hpa", &[to])])
}

fn steps(terminfo: &Terminfo, moves: Moves, count: usize) -> Option<Vec<u8>> {
    let one_by_one = terminfo.get(moves.by_one).map(|step| step.repeat(count));
    let all_at_once = terminfo.with(moves.by_several, &[count]);
    shortest_of([one_by_one, all_at_once])
}

/// The shortest of the ways that there are, and the first of those that are equally short.
fn shortest_of<const COUNT: usize>(ways: [Option<Vec<u8>>; COUNT]) -> Option<Vec<u8>> {
    ways.into_iter().flatten().min_by_key(Vec::len)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The way from row 10 and column 12, on a blank screen.
    fn way(terminal: &str, row: usize, column: usize) -> String {
        let terminfo = Terminfo::find(terminal).unwrap();
        let from = CursorPosition { row: 10, column: 12 };
        let spaces = |start: usize| Some(vec![b' '; column - start]);
        String::from_utf8(shortest(&terminfo, Some(from), CursorPosition { row, column }, spaces))
            .unwrap()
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
