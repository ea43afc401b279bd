//! How to play tt.

use crate::game::{Guide, Lesson};

/// The places, among the guide's lessons, of those that have pictures.
pub(super) const RULES_LESSON: usize = 0;
pub(super) const POINTS_LESSON: usize = 1;

pub(super) const GUIDE: Guide = Guide {
    lessons: &[
        Lesson {
            title: "How to play",
            text: "\
Alexey Pajitnov invented this game. Pieces fall
into the well. Move them and turn them so that
they fill whole lines, which then vanish:
\n\n\n\n
The game ends when a new piece has no room, and
every piece falls a little faster than the last.

A piece takes four keys in each row. Further keys
wait their turn, even for the next piece. A piece
that has no room to turn does not turn.",
        },
        Lesson {
            title: "The points",
            text: "\
A line is worth 10. A piece is worth the number
under it, whether it falls or is dropped.
\n\n\n\n\n\n\n\n\n\n\n\n",
        },
        Lesson {
            title: "Hints",
            text: "\
Mike Taylor gave three. Keep the stack low: it buys
you time. If the bottom is full of holes, clear the
lines above them until they open again. And do not
build a deep gap that only the long piece can fill.

Keep the top flat, and turn a piece while it is
high, where it has room.

{rewind} takes back the last piece, as often as you
like. The game is then practice, and in a pause {hint}
shows a good place for the piece.",
        },
    ],
    like_challenge: Lesson {
        title: "Three minutes",
        text: "The same rules, against the clock. It has a best of its own.",
    },
    demo: include_str!("demo.replay"),
};
