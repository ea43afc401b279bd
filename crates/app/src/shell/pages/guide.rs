//! The pages that explain: the list of keys, and how to play.

use super::page::{Figure, Hint, Item, Page, PageId, Row};
use crate::model::input::Move;
use crate::model::keys::{Action, ActionSpec, When};
use crate::shell::{Playable, Shell};

impl<G: Playable> Shell<G> {
    /// The keys that are really in force, for a game or for a replay.
    pub(super) fn help_page(&self) -> Page {
        let times: &[When] = match self.viewer() {
            Some(_) => &[When::Watching],
            None => &[When::Playing, When::Paused, When::Between],
        };
        let row = |spec: &ActionSpec| {
            let when = *times.iter().find(|when| spec.times.contains(when))?;
            let keys = self.setup.preferences.keys.labels(spec.action, when);
            Some(Row::new(Item::Back, [spec.label, &keys]))
        };
        let rows =
            self.actions().filter(|spec| spec.action != Action::Help).filter_map(row).collect();
        Page { hints: vec![Hint::new(Move::Back, "goes back")], ..Page::new("All the keys", rows) }
    }

    pub(super) fn lesson_page(number: usize) -> Page {
        let lessons = G::GUIDE.lessons;
        let (lesson, next) = (&lessons[number], (number + 1) % lessons.len());
        let rows = vec![
            Row::new(Item::Turn(PageId::Lesson(next)), [lessons[next].title]).on('n'),
            Row::new(Item::Demo, ["Watch a short game"]).on('w'),
        ];
        Page {
            text: lesson.text.lines().chain([""]).map(str::to_owned).collect(),
            figure: Some(Figure::Lesson(number)),
            ..Page::new(lesson.title, rows)
        }
    }
}
