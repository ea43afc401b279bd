//! The title screen, the list of keys and the progress line: all that stands on a panel.

use xclassics_rules::Game;
use xclassics_rules::chomp::{Cell, Chomp, Maze, Phase};
use xclassics_screen::{Colour, Point, Rect, Size};

use super::art::SHADOW_DEPTH;
use super::{ChompCabinet, Painter, palette};
use crate::base::text::{fit, wrap};
use crate::base::theme::{BLACK, Theme};
use crate::model::cabinet::Cabinet;
use crate::model::keys::{Action, When};
use crate::shell::{Prompt, Viewer};
use crate::store::Verdict;
use crate::ui::font::Font;
use crate::ui::help::{self, Topic};

const SCREEN: Size = ChompCabinet::SIZE;
const PADDING: Size = Size::new(8, 4);
/// In characters, for a panel that leaves room for its shadow.
const WIDEST_LINE: usize = 50;
const MOST_NOTICE_LINES: usize = 4;
const LONGEST_NAME: usize = 20;
const CREDIT: &str = "A Game By Jerry J. Shekhel, 1990";
/// With room at the left for the dots.
const POINTS: [&str; 2] = ["       10", "       50"];

const TOPICS: [Topic; 7] = [
    ("Left", Action::Left, When::Playing),
    ("Right", Action::Right, When::Playing),
    ("Up", Action::Up, When::Playing),
    ("Down", Action::Down, When::Playing),
    ("Pause", Action::Pause, When::Playing),
    ("Paused: save and quit", Action::Quit, When::Paused),
    ("Paused: end the game", Action::End, When::Paused),
];

#[derive(Clone, Copy, PartialEq)]
enum Align {
    Left,
    Centre,
}

/// The shadow's pattern repeats every two pixels.
fn even(length: i32) -> i32 {
    length & !1
}

fn panel_size(lines: &[String]) -> Size {
    let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) as i32;
    let text = Size::new(longest * Font::SMALL.width, lines.len() as i32 * Font::SMALL.height);
    Size::new(text.width + 2 * PADDING.width, text.height + 2 * PADDING.height)
}

impl Painter<'_> {
    pub(super) fn title(&mut self, prompt: &Prompt<Chomp>) {
        self.marble();
        let (credit, points) = ([CREDIT.to_owned()], POINTS.map(str::to_owned));
        let (invitation, notices) =
            (self.invitation(prompt), wrap(&self.shell.notices, WIDEST_LINE, MOST_NOTICE_LINES));
        let panels: Vec<&[String]> = [&credit[..], &points, &invitation, &notices]
            .into_iter()
            .filter(|it| !it.is_empty())
            .collect();

        let letters = self.art.title.face.size();
        let filled =
            letters.height + panels.iter().map(|lines| panel_size(lines).height).sum::<i32>();
        let gap = even((SCREEN.height - filled) / (panels.len() as i32 + 2));
        self.letters(Point::new((SCREEN.width - letters.width) / 2, gap));
        let mut top = 2 * gap + letters.height;
        for lines in panels {
            let colour = if lines == notices { palette::ALERT } else { palette::WALL };
            let panel = self.panel(lines, top, Align::Centre, colour);
            if lines == points {
                self.dots_on(panel);
            }
            top = panel.bottom() + gap;
        }
    }

    fn invitation(&self, prompt: &Prompt<Chomp>) -> Vec<String> {
        let key =
            |action: Action, when: When| self.shell.setup.keys.label(action, when).to_uppercase();
        let mut lines = vec![match self.shell.standings.entries.first() {
            Some(best) => {
                format!("High Score: {:06} By {}", best.stats.score, fit(&best.name, LONGEST_NAME))
            }
            None => "High Score: 000000".to_owned(),
        }];
        let mut any_key = "Any Other Key To Begin";
        match prompt {
            Prompt::First => {}
            Prompt::Offer(save) => {
                lines.push(format!(
                    "Saved Game: {:06} On Level {}",
                    save.game().score(),
                    save.game().level()
                ));
                any_key = "Any Other Key To Resume It";
            }
            Prompt::Result(game) | Prompt::Again(game) => {
                let verdict = match self.shell.verdict {
                    Some(Verdict::Ranks(rank)) => &format!(" Ranks #{rank}"),
                    Some(Verdict::NotEntered) => " (Practice)",
                    Some(Verdict::Failed) => " (Not Entered)",
                    Some(Verdict::TooLow) | None => "",
                };
                lines.push(format!("Last Game: {:06}{verdict}", game.score()));
            }
        }
        let (quit, help) = (key(Action::Quit, When::Between), key(Action::Help, When::Between));
        lines.extend([format!("Press '{quit}' To Quit, {help} For Keys"), any_key.to_owned()]);
        lines
    }

    fn marble(&mut self) {
        let tile = self.art.marble.size();
        let colour = match self.theme() {
            Theme::Classic => BLACK,
            Theme::Dark => Colour(0x707070),
            Theme::Colour => palette::MARBLE,
        };
        for y in (0..SCREEN.height).step_by(tile.height as usize) {
            for x in (0..SCREEN.width).step_by(tile.width as usize) {
                self.scene.stamp(self.art.marble, Point { x, y }, colour);
            }
        }
    }

    fn letters(&mut self, at: Point) {
        let (theme, title) = (self.theme(), &self.art.title);
        self.scene.stamp(title.shadow, at.moved(SHADOW_DEPTH, SHADOW_DEPTH), BLACK);
        self.scene.stamp(
            title.face,
            at,
            if theme == Theme::Colour { palette::PLAYER } else { theme.paper() },
        );
        self.scene.stamp(title.outline, at, theme.tint(palette::LETTER_OUTLINE));
    }

    fn dots_on(&mut self, panel: Rect) {
        let first = panel
            .corner()
            .moved(PADDING.width, PADDING.height + (Font::SMALL.height - Cell::SIZE) / 2);
        let colour = self.theme().tint(palette::DOT);
        self.centre_in(first, self.art.dot, colour);
        self.centre_in(first.moved(0, Font::SMALL.height), self.art.power_dot, colour);
    }

    /// Draws a panel in the middle of the screen's width, and returns where.
    fn panel(&mut self, lines: &[String], top: i32, align: Align, border: Colour) -> Rect {
        let size = panel_size(lines);
        let panel = size.at(Point::new(even((SCREEN.width - size.width) / 2), top));
        let along = |from: i32, to: i32| {
            (from + SHADOW_DEPTH..to).step_by(SHADOW_DEPTH as usize).chain([to])
        };
        let below = along(panel.x, panel.right()).map(|x| Point::new(x, panel.bottom()));
        for at in below.chain(along(panel.y, panel.bottom()).map(|y| Point::new(panel.right(), y)))
        {
            self.scene.stamp(self.art.shadow, at, BLACK);
        }
        self.frame(panel, border);
        let (font, ink) = (&self.art.small_font, self.theme().ink());
        for (line, row) in lines.iter().zip(0..) {
            let indent = match align {
                Align::Left => PADDING.width,
                Align::Centre => (size.width - font.measure(line).width) / 2,
            };
            let at = panel.corner().moved(indent, PADDING.height + row * Font::SMALL.height);
            font.write(&mut self.scene, line, at, ink);
        }
        panel
    }

    fn frame(&mut self, rect: Rect, border: Colour) {
        self.scene.block(rect, self.theme().tint(border));
        self.scene.block(rect.grown(-1), self.theme().paper());
    }

    /// Over the maze, but only while nothing moves there.
    pub(super) fn notices_unless_in_the_way(&mut self, game: &Chomp, is_paused: bool) {
        if !self.shell.notices.is_empty() && (is_paused || game.phase() == Phase::Ready) {
            let lines = wrap(&self.shell.notices, WIDEST_LINE, MOST_NOTICE_LINES);
            self.panel(&lines, Cell::SIZE, Align::Centre, palette::ALERT);
        }
    }

    pub(super) fn help(&mut self) {
        let lines: Vec<String> =
            help::lines(self.shell, &TOPICS).iter().map(|it| fit(it, WIDEST_LINE)).collect();
        let top = even((Maze::ROWS * Cell::SIZE - panel_size(&lines).height) / 2);
        self.panel(&lines, top, Align::Left, palette::PLAYER);
    }

    /// It lies on the bottom wall, where it hides nothing that happens.
    pub(super) fn progress_line(&mut self, viewer: &Viewer<Chomp>) {
        let strip = Rect::new(0, (Maze::ROWS - 1) * Cell::SIZE, SCREEN.width, Cell::SIZE);
        let (font, theme) = (&self.art.small_font, self.theme());
        let (status, hint) =
            (viewer.status(), self.shell.setup.keys.label(Action::Help, When::Watching) + " keys");
        let text = strip.corner().moved(PADDING.width / 2, 2);
        let hint_left = strip.right() - font.measure(&hint).width - PADDING.width / 2;
        let bar_left = text.x + font.measure(&status).width + PADDING.width;
        let bar = Rect::new(bar_left, strip.y + 5, hint_left - PADDING.width - bar_left, 6);
        self.frame(strip, palette::WALL);
        font.write(&mut self.scene, &status, text, theme.ink());
        font.write(&mut self.scene, &hint, Point { x: hint_left, ..text }, theme.ink());
        self.frame(bar, palette::PLAYER);
        self.scene
            .block(Rect { width: viewer.progress(bar.width), ..bar }, theme.tint(palette::PLAYER));
    }
}
