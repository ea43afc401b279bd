//! What is on the terminal's screen, and the bytes that turn it into the next picture.

use std::ops::Range;

use super::colours::Layer;
use super::motion::{self, Place};
use super::picture::{Glyph, Pen, Picture};
use super::slow_line::LARGE_PICTURE;
use super::terminfo::Terminfo;
use super::tty::Size;

pub(super) struct Screen {
    size: Size,
    /// `None` when there is no knowing.
    shown: Option<Picture>,
    head: Head,
}

/// Where and how the terminal would write the next character.
#[derive(Clone, Copy, Default)]
struct Head {
    place: Option<Place>,
    pen: Pen,
}

/// Neighbours in a row that must change, and have one pen.
#[derive(Clone)]
struct Run {
    row: usize,
    columns: Range<usize>,
    pen: Pen,
}

impl Screen {
    /// One with unknown contents, so that the first picture is drawn whole.
    pub(super) fn new(size: Size) -> Self {
        Self { size, shown: None, head: Head::default() }
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn shows(&self, picture: &Picture) -> bool {
        self.shown.as_ref() == Some(picture)
    }

    pub(super) fn draw(&mut self, picture: Picture, terminfo: &Terminfo) -> Vec<u8> {
        let start = Writer { terminfo, size: self.size, head: self.head, bytes: Vec::new() };
        let afresh = || {
            let mut writer = start.clone();
            let blank = writer.clear(&picture);
            writer.with_changes(&blank, &picture)
        };
        let mut best = match self.shown.take() {
            Some(shown) if shown.background == picture.background => {
                let mended = start.clone().with_changes(&shown, &picture);
                // Clearing flickers, so it is only for where it saves much.
                if mended.bytes.len() > LARGE_PICTURE {
                    mended.or_shorter(afresh())
                } else {
                    mended
                }
            }
            _ => afresh(),
        };
        // Beside a piece, a cursor would look like a part of it.
        if terminfo.get("civis").is_none() {
            best.go(Place::default(), &[]);
        }
        (self.shown, self.head) = (Some(picture), best.head);
        best.bytes
    }
}

fn changes(before: &Picture, after: &Picture) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (row, (old, new)) in before.rows.iter().zip(&after.rows).enumerate() {
        for column in (0..new.len()).filter(|&column| old.get(column) != new.get(column)) {
            let pen = new[column].pen;
            match runs.last_mut() {
                Some(run) if (run.row, run.columns.end, run.pen) == (row, column, pen) => {
                    run.columns.end += 1;
                }
                _ => runs.push(Run { row, columns: column..column + 1, pen }),
            }
        }
    }
    runs
}

#[derive(Clone)]
struct Writer<'a> {
    terminfo: &'a Terminfo,
    size: Size,
    head: Head,
    bytes: Vec<u8>,
}

impl Writer<'_> {
    /// Returns what is then on the screen, in the shape of the picture to come.
    fn clear(&mut self, picture: &Picture) -> Picture {
        self.drop_pen();
        if self.can_erase_to(picture.background) {
            self.take_pen(picture.background);
        }
        self.bytes.extend(self.terminfo.all(&["clear"]));
        self.head.place = Some(Place::default());
        let blank = Glyph::blank(self.head.pen);
        let rows = picture.rows.iter().map(|row| vec![blank; row.len()]).collect();
        Picture { rows, background: self.head.pen }
    }

    fn can_erase_to(&self, background: Pen) -> bool {
        background.paper.is_none() || self.terminfo.has("bce")
    }

    fn with_changes(self, before: &Picture, after: &Picture) -> Self {
        let by_place = changes(before, after);
        // A change of colour can cost more than going back for the rest.
        let mut by_pen = by_place.clone();
        by_pen.sort_by_key(|run| (run.pen.paper != self.head.pen.paper, run.pen));
        self.clone().with_runs(&by_place, after).or_shorter(self.with_runs(&by_pen, after))
    }

    fn or_shorter(self, other: Self) -> Self {
        if other.bytes.len() < self.bytes.len() { other } else { self }
    }

    fn with_runs(mut self, runs: &[Run], picture: &Picture) -> Self {
        let blank = Glyph::blank(picture.background);
        let erase = self.terminfo.get("el").filter(|_| self.can_erase_to(picture.background));
        let mut erased_from = vec![usize::MAX; picture.rows.len()];
        for Run { row, columns, .. } in runs {
            let (glyphs, place) = (&picture.rows[*row], Place { row: *row, column: columns.start });
            if columns.start >= erased_from[*row] {
                continue;
            }
            let last_change =
                runs.iter().filter(|it| it.row == *row).map(|it| it.columns.end).max();
            let is_worth = |erase: &&Vec<u8>| last_change > Some(columns.start + erase.len());
            let is_rest_blank = glyphs[columns.start..].iter().all(|&glyph| glyph == blank);
            if let Some(erase) = erase.as_ref().filter(|_| is_rest_blank).filter(is_worth) {
                self.go(place, glyphs);
                self.take_pen(picture.background);
                self.bytes.extend(erase);
                erased_from[*row] = columns.start;
            } else {
                columns.clone().for_each(|column| self.put(Place { column, ..place }, glyphs));
            }
        }
        self
    }

    fn put(&mut self, place: Place, row: &[Glyph]) {
        let glyph = row[place.column];
        let is_wide = row.get(place.column + 1).is_some_and(|next| next.character.is_none());
        let next = Place { column: place.column + 1 + usize::from(is_wide), ..place };
        let is_at_margin = next.column >= self.size.columns;
        let wraps_at_once = self.terminfo.has("am") && !self.terminfo.has("xenl");
        let would_scroll = is_at_margin && wraps_at_once && place.row + 1 >= self.size.rows;
        if glyph.character.is_none() || would_scroll {
            return;
        }
        self.go(place, row);
        self.take_pen(glyph.pen);
        self.bytes.extend(glyph.text().collect::<String>().bytes());
        // A terminal with its own idea of a character's width then spoils only that character.
        let is_sure = !is_at_margin && glyph.text().all(|it| it.is_ascii());
        self.head.place = is_sure.then_some(next);
    }

    fn go(&mut self, to: Place, row: &[Glyph]) {
        if self.head.place != Some(to) && self.head.pen.is_reversed && !self.terminfo.has("msgr") {
            self.drop_pen();
        }
        let pen = self.head.pen;
        let byte = |glyph: &Glyph| {
            let is_plain = glyph.suits(pen) && glyph.marks[0].is_none();
            glyph.character.filter(|it| is_plain && it.is_ascii()).map(|it| it as u8)
        };
        let retype = |from: usize| row[from..to.column].iter().map(byte).collect();
        self.bytes.extend(motion::shortest(self.terminfo, self.head.place, to, retype));
        self.head.place = Some(to);
    }

    fn drop_pen(&mut self) {
        let plain = self.terminfo.get("sgr0").or_else(|| self.terminfo.get("rmso"));
        self.bytes.extend(plain.unwrap_or_default());
        self.head.pen = Pen::default();
    }

    /// A pen with paper and no ink is for spaces, and leaves the ink as it is.
    fn take_pen(&mut self, pen: Pen) {
        let held = self.head.pen;
        if held.is_reversed && !pen.is_reversed || held.paper.is_some() && pen.paper.is_none() {
            self.drop_pen();
        }
        let held = self.head.pen;
        if pen.is_reversed && !held.is_reversed {
            self.bytes.extend(self.terminfo.reverse().unwrap_or_default());
        }
        for (layer, old, new) in
            [(Layer::Ink, held.ink, pen.ink), (Layer::Paper, held.paper, pen.paper)]
        {
            if let Some(shade) = new.filter(|_| new != old) {
                self.bytes.extend(shade.choose(layer, self.terminfo));
            }
        }
        self.head.pen = Pen { ink: pen.ink.or(held.ink), ..pen };
    }
}
