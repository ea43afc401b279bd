//! What is on the terminal's screen, and the bytes that turn it into the next picture.

use std::ops::Range;

use super::colours::InkOrPaper;
use super::motion::{self, CursorPosition};
use super::picture::{TerminalGlyph, TerminalPen, TerminalPicture};
use super::slow_line::LARGE_PICTURE;
use super::terminfo::Terminfo;
use super::tty::SizeInCells;

pub(super) struct Screen {
    size: SizeInCells,
    /// The picture on the screen, if that is known.
    shown: Option<TerminalPicture>,
    head: Head,
}

/// Where and how the terminal would write the next character.
#[derive(Clone, Copy, Default)]
struct Head {
    position: Option<CursorPosition>,
    pen: TerminalPen,
}

/// Neighbours in a row that must change, and have one pen.
#[derive(Clone)]
struct ChangedRun {
    row: usize,
    columns: Range<usize>,
    pen: TerminalPen,
}

impl Screen {
    /// A screen with unknown contents, so that the first picture is drawn whole.
    pub(super) fn new(size: SizeInCells) -> Self {
        Self { size, shown: None, head: Head::default() }
    }

    pub(super) fn size(&self) -> SizeInCells {
        self.size
    }

    pub(super) fn shows(&self, picture: &TerminalPicture) -> bool {
        self.shown.as_ref() == Some(picture)
    }

    pub(super) fn draw(&mut self, picture: TerminalPicture, terminfo: &Terminfo) -> Vec<u8> {
        let start = DraftOutput { terminfo, size: self.size, head: self.head, bytes: Vec::new() };
        let afresh = || {
            let mut output = start.clone();
            let blank = output.clear(&picture);
            output.with_changes(&blank, &picture)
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
            best.go(CursorPosition::default(), &[]);
        }
        self.shown = Some(picture);
        self.head = best.head;
        best.bytes
    }
}

fn changes(before: &TerminalPicture, after: &TerminalPicture) -> Vec<ChangedRun> {
    let mut runs: Vec<ChangedRun> = Vec::new();
    for (row, (old, new)) in before.rows.iter().zip(&after.rows).enumerate() {
        for column in (0..new.len()).filter(|&column| old.get(column) != new.get(column)) {
            let pen = new[column].pen;
            if let Some(run) = runs.last_mut()
                && run.row == row
                && run.columns.end == column
                && run.pen == pen
            {
                run.columns.end += 1;
            } else {
                runs.push(ChangedRun { row, columns: column..column + 1, pen });
            }
        }
    }
    runs
}

/// Whether a row is blank from the start of a run, and erasing it costs less than spaces would.
fn is_worth_erasing(
    run: &ChangedRun,
    all_runs: &[ChangedRun],
    picture: &TerminalPicture,
    cost_of_erasing: usize,
) -> bool {
    let blank = TerminalGlyph::blank(picture.background);
    let start = run.columns.start;
    let is_rest_blank = picture.rows[run.row][start..].iter().all(|&glyph| glyph == blank);
    let is_far_in_this_row =
        |other: &ChangedRun| other.row == run.row && other.columns.end > start + cost_of_erasing;
    is_rest_blank && all_runs.iter().any(is_far_in_this_row)
}

/// One way to draw a picture. Several ways are tried on copies, and the shortest is sent.
#[derive(Clone)]
struct DraftOutput<'a> {
    terminfo: &'a Terminfo,
    size: SizeInCells,
    head: Head,
    bytes: Vec<u8>,
}

impl DraftOutput<'_> {
    /// Clears the screen, and returns what is then on it, in the shape of the picture to come.
    fn clear(&mut self, picture: &TerminalPicture) -> TerminalPicture {
        self.drop_pen();
        if self.can_erase_to(picture.background) {
            self.take_pen(picture.background);
        }
        self.bytes.extend(self.terminfo.all(&["clear"]));
        self.head.position = Some(CursorPosition::default());
        let blank = TerminalGlyph::blank(self.head.pen);
        let rows = picture.rows.iter().map(|row| vec![blank; row.len()]).collect();
        TerminalPicture { rows, background: self.head.pen }
    }

    fn can_erase_to(&self, background: TerminalPen) -> bool {
        background.paper.is_none() || self.terminfo.has("bce")
    }

    fn with_changes(self, before: &TerminalPicture, after: &TerminalPicture) -> Self {
        let by_position = changes(before, after);
        // A change of colour can cost more than going back for the rest.
        let mut by_pen = by_position.clone();
        by_pen.sort_by_key(|run| (run.pen.paper != self.head.pen.paper, run.pen));
        let in_order_of_position = self.clone().with_runs(&by_position, after);
        let in_order_of_pen = self.with_runs(&by_pen, after);
        in_order_of_position.or_shorter(in_order_of_pen)
    }

    fn or_shorter(self, other: Self) -> Self {
        if other.bytes.len() < self.bytes.len() { other } else { self }
    }

    fn with_runs(mut self, runs: &[ChangedRun], picture: &TerminalPicture) -> Self {
        let erase =
            if self.can_erase_to(picture.background) { self.terminfo.get("el") } else { None };
        // Each row has the column from which it has been erased, once it has.
        let mut erased_from: Vec<Option<usize>> = vec![None; picture.rows.len()];
        for run in runs {
            let row = run.row;
            let glyphs = &picture.rows[row];
            if erased_from[row].is_some_and(|column| column <= run.columns.start) {
                continue;
            }
            if let Some(erase) = &erase
                && is_worth_erasing(run, runs, picture, erase.len())
            {
                self.go(CursorPosition { row, column: run.columns.start }, glyphs);
                self.take_pen(picture.background);
                self.bytes.extend(erase);
                erased_from[row] = Some(run.columns.start);
            } else {
                for column in run.columns.clone() {
                    self.put(CursorPosition { row, column }, glyphs);
                }
            }
        }
        self
    }

    fn put(&mut self, position: CursorPosition, row: &[TerminalGlyph]) {
        let glyph = row[position.column];
        let is_wide = row.get(position.column + 1).is_some_and(|next| next.character.is_none());
        let width = if is_wide { 2 } else { 1 };
        let next = CursorPosition { column: position.column + width, ..position };
        let is_at_margin = next.column >= self.size.columns;
        let wraps_at_once = self.terminfo.has("am") && !self.terminfo.has("xenl");
        let would_scroll = is_at_margin && wraps_at_once && position.row + 1 >= self.size.rows;
        if glyph.character.is_none() || would_scroll {
            return;
        }
        self.go(position, row);
        self.take_pen(glyph.pen);
        self.bytes.extend(glyph.text().collect::<String>().bytes());
        // A terminal may have its own idea of a character's width. Not counting on where the cursor
        // is after one lets that spoil only the character itself.
        let is_sure = !is_at_margin && glyph.text().all(|character| character.is_ascii());
        self.head.position = if is_sure { Some(next) } else { None };
    }

    fn go(&mut self, to: CursorPosition, row: &[TerminalGlyph]) {
        let moves_reversed = self.head.position != Some(to) && self.head.pen.is_reversed;
        // Only a terminal with `msgr` can move safely while it is reversed.
        if moves_reversed && !self.terminfo.has("msgr") {
            self.drop_pen();
        }
        let pen = self.head.pen;
        let retype = |from: usize| {
            row[from..to.column].iter().map(|glyph| glyph.as_byte_with(pen)).collect()
        };
        self.bytes.extend(motion::shortest(self.terminfo, self.head.position, to, retype));
        self.head.position = Some(to);
    }

    fn drop_pen(&mut self) {
        let plain = self.terminfo.get("sgr0").or_else(|| self.terminfo.get("rmso"));
        self.bytes.extend(plain.unwrap_or_default());
        self.head.pen = TerminalPen::default();
    }

    /// A pen with paper and no ink is for spaces, and leaves the ink as it is.
    fn take_pen(&mut self, pen: TerminalPen) {
        // Reverse video and paper can only be turned off together with everything else.
        let ends_reverse = self.head.pen.is_reversed && !pen.is_reversed;
        let ends_paper = self.head.pen.paper.is_some() && pen.paper.is_none();
        if ends_reverse || ends_paper {
            self.drop_pen();
        }
        let held = self.head.pen;
        if pen.is_reversed && !held.is_reversed {
            self.bytes.extend(self.terminfo.reverse().unwrap_or_default());
        }
        if let Some(ink) = pen.ink
            && pen.ink != held.ink
        {
            self.bytes.extend(ink.choose(InkOrPaper::Ink, self.terminfo));
        }
        if let Some(paper) = pen.paper
            && pen.paper != held.paper
        {
            self.bytes.extend(paper.choose(InkOrPaper::Paper, self.terminfo));
        }
        self.head.pen = TerminalPen { ink: pen.ink.or(held.ink), ..pen };
    }
}
