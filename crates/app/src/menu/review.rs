//! The card of a review: a few figures, a plot of the game, and the moments that mattered most.

use std::time::Duration;

use super::command::Command;
use super::context::{Context, MomentRow, ReviewResult, Reviewed};
use super::page::{Illustration, KeyHint, Page, Plot, PlotMark, Row};
use crate::base::dates::minutes;
use crate::base::text::{fit, sentence};
use crate::input::{Move, Thousandths};

const TITLE: &str = "Review";

pub(super) fn review(context: &Context<'_>) -> Page {
    let Some(card) = &context.review else { return Page::saying_only(TITLE, &[]) };
    let ReviewResult { findings, plot_title, plot, length, deaths, moments, task } =
        match &card.state {
            Reviewed::SoFar(percent) => {
                let progress = format!("Looking through the game: {percent}%");
                let page = Page::saying_only(TITLE, &[&card.heading, "", &progress]);
                return Page { is_loading: true, ..page };
            }
            Reviewed::Whole(result) => result,
        };

    let mut rows =
        Vec::from_iter(moments.iter().enumerate().map(|(index, moment)| row(index, moment, task)));
    let help = if moments.is_empty() {
        "Nothing went wrong that is worth another try."
    } else {
        "Its timeline marks these moments."
    };
    rows.push(Row::item('w', "Watch the whole game", Command::WatchReviewed(None)).help(help));

    let place = |clock: Duration| Thousandths::of_time(clock, *length);
    // A death that a moment leads to has that moment's number for its sign.
    let is_of_a_moment = |death: &Duration| {
        moments.iter().any(|moment| deaths.iter().find(|&&it| it >= moment.clock) == Some(death))
    };
    let deaths = deaths.iter().filter(|death| !is_of_a_moment(death)).map(|&clock| PlotMark {
        place: place(clock),
        sign: 'x',
        row: None,
    });
    let numbers = moments.iter().enumerate().map(|(index, moment)| PlotMark {
        place: place(moment.clock),
        sign: digit_of(index),
        row: Some(index),
    });
    let plot = Plot {
        title: plot_title,
        end: minutes(*length),
        values: plot.clone(),
        marks: deaths.chain(numbers).collect(),
    };
    let mut hints = vec![KeyHint::new(Move::Back, "goes back")];
    if !moments.is_empty() {
        hints.splice(
            ..0,
            [KeyHint::new(Move::Choose, "tries it"), KeyHint::new(Move::Letter('v'), "watches it")],
        );
    }
    Page {
        text: vec![fit(&card.heading, Page::TEXT_WIDTH), sentence(&findings.join(", "))],
        illustration: Some(Illustration::Plot(plot)),
        hints,
        ..Page::new(TITLE, rows)
    }
}

/// The key of a moment, which is also its sign under the plot.
fn digit_of(index: usize) -> char {
    char::from_digit(index as u32 + 1, 10).unwrap_or('?')
}

fn row(index: usize, moment: &MomentRow, task: &str) -> Row {
    let watch = Command::WatchReviewed(Some(index));
    let (note, choice, help) = if !moment.can_be_tried {
        (
            "no way out",
            watch.clone(),
            "There was no moment from which to get away. Enter watches it.".to_owned(),
        )
    } else {
        let note = if moment.is_passed { "solved" } else { "" };
        (note, Command::TryMoment(index), format!("Play from this moment. {task}."))
    };
    let row = Row::new([minutes(moment.clock), sentence(&moment.mistake), note.to_owned()]);
    Row { key: Some(Move::Letter(digit_of(index))), ..row }
        .does(choice)
        .on(Move::Letter('v'), watch)
        .help(help)
}
