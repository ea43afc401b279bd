//! A session joined to a real store, in a home of its own.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};

use xclassics_harness::Home;
use xclassics_rules::Replay;

use super::*;
use crate::base::theme::Layout;
use crate::draw::grid::{At, Grid, Style};
use crate::draw::page::PagePainter;
use crate::draw::page_style::PageStyle;
use crate::menu::Page;
use crate::store::{Places, Saves, ScoreBook, SettingsFile, Store};

const SETTINGS: &str = ".config/xclassics/config.toml";

pub(crate) struct SessionWithStore<G: Playable> {
    pub(crate) rig: Rig<G>,
    store: Store<G>,
    pub(crate) home: Home,
    /// The width of a page. At first it is that of the narrowest.
    pub(crate) columns: usize,
}

fn next_seed() -> Seed {
    thread_local!(static LAST: AtomicU32 = const { AtomicU32::new(1) });
    Seed::new(1 + LAST.with(|last| last.fetch_add(1, Ordering::Relaxed))).unwrap()
}

impl<G: Playable> SessionWithStore<G> {
    /// `settings` is the text of the file.
    pub(crate) fn new(settings: &str) -> Self {
        let home = Home::default();
        home.write(SETTINGS, settings);
        Self::in_home(home)
    }

    /// As the next start finds it.
    pub(crate) fn restart(mut self) -> Self {
        self.send(Input::Closed);
        drop(self.store);
        Self::in_home(self.home)
    }

    fn in_home(home: Home) -> Self {
        let places = Places::of(&home.path(""), &home.path(".config"), &home.path(".local/share"));
        let scores = ScoreBook::new(G::RANKING, crate::games::RANKINGS, places.clone(), None);
        let saves = Saves::new(places.clone());
        let file = SettingsFile { places, own: G::SECTION, games: SECTIONS };
        let store = Store::new(file, scores, saves, "us".to_owned(), None);
        let rig = Rig::with_seeds(&home.read(SETTINGS), Opening::Title, Seeds::Fresh(next_seed));
        let mut joined = Self { rig, store, home, columns: 53 };
        joined.serve();
        joined
    }

    /// Lets the store answer all that it has been asked.
    pub(crate) fn serve(&mut self) {
        while let Some(effect) = self.rig.session.next_effect() {
            let Effect::Store(request) = effect else { continue };
            for report in self.store.carry_out(request) {
                self.rig.session.on_report(report);
            }
        }
    }

    pub(crate) fn send(&mut self, input: Input) {
        self.rig.session.handle(input);
        self.serve();
    }

    pub(crate) fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.rig.tap(name);
            self.serve();
        }
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            let meanings = [Key::typing(character); 2];
            self.send(Input::Key(KeyPress { meanings, chord: Chord::None, is_repeat: false }));
            self.send(Input::Typed(character));
        }
    }

    pub(crate) fn wait(&mut self, milliseconds: u32) {
        self.rig.wait(milliseconds);
        self.serve();
    }

    /// Goes down to the row that begins with a label, and taps keys there.
    #[track_caller]
    pub(crate) fn choose_row(&mut self, label: &str, keys: &str) {
        let rows = &self.rig.session.overlays.page().unwrap().page.rows;
        let row = rows.iter().position(|row| row.cells[0] == label).expect(label);
        self.tap(&format!("Home {}{keys}", "Down ".repeat(row)));
    }

    /// What a row of Options is set to.
    #[track_caller]
    pub(crate) fn value_of(&self, label: &str) -> &str {
        let rows = &self.rig.session.overlays.page().unwrap().page.rows;
        &rows.iter().find(|row| row.cells[0] == label).expect(label).cells[1]
    }

    /// The page in front, as text, with the same digits for every date and time.
    #[track_caller]
    pub(crate) fn page(&self) -> String {
        let state = self.rig.session.view_state();
        let mut open = state.page.expect("no page is open").clone();
        let column = open.page.columns.iter().position(|(it, _)| ["Date", "Saved"].contains(it));
        for date in open.page.rows.iter_mut().filter_map(|row| row.cells.get_mut(column?)) {
            *date = "2026-12-25 12:00"[..date.len()].to_owned();
        }
        let mut grid = Grid::new(self.columns as i32, Page::LINES as i32);
        let plain = Style::PLAIN;
        let style = PageStyle {
            rule: plain,
            accent: plain,
            quiet: plain,
            alert: plain,
            layout: Layout::Original,
            is_in_window: false,
            stroke: '-',
            has_top: false,
        };
        PagePainter {
            grid: &mut grid,
            corner: At::default(),
            width: self.columns,
            preview_width: 0,
            style,
        }
        .draw(&open, state.preferences.player());
        grid.to_string()
    }

    pub(crate) fn settings(&self) -> String {
        self.home.read(SETTINGS)
    }

    /// Writes a file in the data directory.
    pub(crate) fn write(&self, file: &str, text: &str) {
        self.home.write(&format!(".local/share/xclassics/{file}"), text);
    }

    pub(crate) fn remove(&self, file: &str) {
        fs::remove_file(self.home.data(file)).unwrap();
    }

    pub(crate) fn saves(&self) -> Vec<Replay<G>> {
        self.replays_in("saves")
    }

    pub(crate) fn past_games(&self) -> Vec<Replay<G>> {
        self.replays_in("history")
    }

    fn replays_in(&self, folder: &str) -> Vec<Replay<G>> {
        let paths =
            fs::read_dir(self.home.data(folder)).into_iter().flatten().map(|it| it.unwrap().path());
        let replays =
            paths.filter(|path: &PathBuf| path.extension().is_some_and(|it| it == "replay"));
        replays.map(|path| fs::read_to_string(path).unwrap().parse().unwrap()).collect()
    }
}
