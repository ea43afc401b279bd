//! How far a replay has been watched, and where its marks are. Each game only draws this.

use std::time::Duration;

use xclassics_rules::{Mark, MarkKind};

use super::clock::Rate;
use crate::base::dates::minutes;
use crate::input::{Target, Thousandths};

#[derive(Clone, Copy)]
pub(crate) struct Timeline<'a> {
    pub(super) clock: Duration,
    pub(super) length: Duration,
    pub(super) marks: &'a [Mark],
    pub(super) speed: Rate,
    pub(super) is_playing: bool,
    pub(super) has_ended: bool,
}

/// A timeline that is laid out in a row of cells or pixels.
pub(crate) struct Bar {
    /// How many of them have been played.
    pub(crate) played: i32,
    /// Each mark, with the index of the one that it is on.
    pub(crate) marks: Vec<(i32, MarkKind)>,
    /// What a click on each does.
    pub(crate) targets: Vec<Target>,
}

impl Timeline<'_> {
    pub(crate) fn is_playing(self) -> bool {
        self.is_playing && !self.has_ended
    }

    /// The state, the speed and the time, as in `Paused ×2 0:12/3:40`. Plain play has only the time.
    pub(crate) fn text(self) -> String {
        let mut words = Vec::new();
        if self.has_ended {
            words.push("The end".to_owned());
        } else if !self.is_playing {
            words.push("Paused".to_owned());
        }
        if self.speed < Rate::REAL_TIME {
            words.push(format!("×1/{}", Rate::REAL_TIME.0 / self.speed.0));
        } else if self.speed > Rate::REAL_TIME {
            words.push(format!("×{}", self.speed.0 / Rate::REAL_TIME.0));
        }
        words.push(format!("{}/{}", minutes(self.clock), minutes(self.length)));
        words.join(" ")
    }

    /// The most columns that [`text`](Self::text) takes, so that a bar beside it can stay put.
    pub(crate) fn widest_text(self) -> usize {
        "The end x1/8 /".len() + 2 * minutes(self.length).len()
    }

    pub(crate) fn bar(self, width: i32) -> Bar {
        let last = (width - 1).max(1);
        let place = |clock: Duration| {
            let scaled = clock.as_micros() * width.max(0) as u128;
            scaled.checked_div(self.length.as_micros()).map_or(width, |place| place as i32)
        };
        let target = |index: i32| Target::Timeline(Thousandths::of(index, last));
        Bar {
            played: place(self.clock),
            marks: self.marks.iter().map(|mark| (place(mark.clock).min(last), mark.kind)).collect(),
            targets: (0..width).map(target).collect(),
        }
    }
}
