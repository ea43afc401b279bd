//! The menu itself, and the two pages about what has gone wrong.

use super::page::{Hint, Item, Page, PageId, Row};
use crate::base::text::{fit, lines};
use crate::model::input::{Device, Move};
use crate::shell::{Life, Playable, Shell, Stage};

const LONGEST_NAME: usize = 24;
const MOST_CAUSE_LINES: usize = 6;

impl<G: Playable> Shell<G> {
    pub(super) fn menu_page(&self) -> Page {
        let (first, help) = match &self.stage {
            _ if self.viewer().is_some() => ("Continue", "Go on watching the replay."),
            Stage::Live(_) => ("Continue", "Go on with the game."),
            Stage::Between(between) if between.offer.is_some() => {
                ("Continue", "Go back to your saved game.")
            }
            Stage::Between(_) => ("Play", "Begin a game."),
        };
        let open = |letter: char, page: PageId, label: &str, help: &str| {
            Row::new(Item::Open(page), [label]).on(letter).help(help)
        };
        let player = format!("Player: {}", fit(&self.setup.player, LONGEST_NAME));
        let players = PageId::Players { typed: String::new() };
        let mut rows = vec![
            Row { key: Some(Move::Choose), ..Row::new(Item::Continue, [first]).help(help) },
            Row::new(Item::NewGame, ["New game"])
                .on('n')
                .help("Begin at once. An unfinished game stays saved."),
            open(
                'd',
                PageId::Challenge,
                "Today's challenge",
                "One game a day, the same for everyone.",
            ),
            open('l', PageId::Saves, "Load a saved game", "Everyone's unfinished games."),
            open('p', players, &player, "Choose who is playing, or type a new name."),
            open('o', PageId::Options, "Options", "The look, the sound, the speed and the rules."),
            open('k', PageId::Keys, "Keys", "Give an action another key."),
            open('s', PageId::Scores, "Scores", "The best games."),
            open('g', PageId::History, "Past games", "All your games, to watch again."),
            open(
                'h',
                PageId::Lesson(0),
                "How to play",
                "The rules, the points and a game to watch.",
            ),
        ];
        if self.viewer().is_some() {
            let leave = Row::new(Item::StopWatching, ["Leave the replay"]).on('x');
            rows.insert(1, leave.help("Back to where you were before it."));
        }
        if self.setup.device == Device::Window {
            let paste = Row::new(Item::Paste, ["Watch a friend's replay"]).on('v');
            rows.push(paste.help("Copy its text from their message first. You can then race it."));
        }
        if !self.notices.all().is_empty() {
            rows.push(open(
                'm',
                PageId::Messages,
                "Messages",
                "All that you have been told, in full.",
            ));
        }
        rows.push(Row::new(Item::Quit, ["Quit"]).on('q').help("An unfinished game is saved."));
        let hints =
            vec![Hint::new(Move::Choose, "chooses"), Hint::new(Move::Back, "closes the menu")];
        Page { text: vec![String::new()], hints, ..Page::new("Menu", rows) }
    }

    /// The store has tried all that was asked of it.
    pub(in crate::shell) fn leave_or_ask(&mut self) {
        if self.life == Life::Leaving && self.unwritten.is_none() {
            self.life = Life::Closed;
        } else if self.life == Life::Leaving {
            self.life = Life::Running;
            if matches!(self.page(), Some(page) if matches!(page.id, PageId::Unsaved)) {
                self.tell("It still cannot be saved.".to_owned());
            } else {
                self.open(PageId::Unsaved);
            }
        }
    }

    pub(super) fn unsaved_page(&self) -> Page {
        let rows = vec![
            Row::new(Item::Quit, ["Try again"])
                .on('t')
                .help("Make room first. If it works, it quits."),
            Row::new(Item::Back, ["Stay"]).on('s').help("Saving is tried again as you play."),
            Row::new(Item::LeaveUnsaved, ["Leave without saving"])
                .on('l')
                .help("What has not been saved is lost."),
        ];
        let cause = self.unwritten.iter().flat_map(|it| lines(&it.brief(), Page::TEXT_WIDTH));
        let text =
            ["", "Something could not be written to the disk:", ""].map(str::to_owned).into_iter();
        let text = text.chain(cause.take(MOST_CAUSE_LINES)).chain([String::new()]).collect();
        Page { text, ..Page::new("Not saved", rows) }
    }

    pub(super) fn messages_page(&self) -> Page {
        // The cursor's bar and the gaps beside a row take some of the width.
        let paragraph = |text: &String| lines(text, Page::TEXT_WIDTH - 4);
        let paragraphs: Vec<Vec<String>> = self.notices.all().iter().rev().map(paragraph).collect();
        let rows = paragraphs.join(&String::new()).into_iter().map(|it| Row::new(Item::Back, [it]));
        Page {
            hints: vec![Hint::new(Move::Back, "goes back")],
            ..Page::new("Messages", rows.collect())
        }
    }
}
