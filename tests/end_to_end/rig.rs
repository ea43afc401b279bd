//! A desktop, a home, and ways to read the two games' windows.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use xclassics_harness::{Desktop, Ended, Home, Image, Manager, Process, Reader, Window};
use xclassics_screen::{Bitmap, Point, Rect, Size};

pub const CONFIG: &str = ".config/xclassics/config.toml";

const LETTERS: &str = include_str!("../../bitmaps/letters.txt");
static TERMINAL_FONT: LazyLock<Reader> = LazyLock::new(|| {
    Reader::new(include_str!("../../bitmaps/font-8x16.xbm"))
        .with_letters(include_str!("../../bitmaps/letters-8x16.xbm"), LETTERS)
});
pub static SMALL_FONT: LazyLock<Reader> = LazyLock::new(|| {
    Reader::new(include_str!("../../bitmaps/font-6x12.xbm"))
        .with_letters(include_str!("../../bitmaps/letters-6x12.xbm"), LETTERS)
});
static PAUSE_LOGO: LazyLock<Bitmap> =
    LazyLock::new(|| picture("status-logo", Rect::new(0, 16, 80, 16)));

/// The ghosts come out into a room of their own, so the player lives for ever.
pub const SAFE_MAZE: &str = include_str!("../mazes/safe.txt");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Chomp,
    Tt,
}

impl Game {
    pub const BOTH: [Self; 2] = [Self::Chomp, Self::Tt];

    pub fn program(self) -> &'static str {
        match self {
            Self::Chomp => env!("CARGO_BIN_EXE_xchomp"),
            Self::Tt => env!("CARGO_BIN_EXE_tt-x"),
        }
    }

    pub fn name(self) -> &'static str {
        self.program().rsplit('/').next().unwrap()
    }

    pub fn size(self) -> Size {
        match self {
            Self::Chomp => Size::new(336, 274),
            Self::Tt => Size::new(640, 384),
        }
    }

    pub fn command(self, home: &Home, arguments: &str) -> Command {
        home.command(self.program(), arguments)
    }

    /// Runs it with no display.
    pub fn run(self, home: &Home, arguments: &str) -> Ended {
        Process::run(&mut self.command(home, arguments))
    }

    pub fn shows(self, image: &Image, text: &str) -> bool {
        match self {
            Self::Chomp => SMALL_FONT.finds(image, text),
            Self::Tt => (0..24).any(|row| row_of(image, row).contains(text)),
        }
    }

    pub fn is_first_screen(self, image: &Image) -> bool {
        self.shows(image, if self == Self::Chomp { "Any Other Key" } else { "Press a key:" })
    }

    pub fn is_paused(self, image: &Image) -> bool {
        match self {
            Self::Chomp => image.has_at(&PAUSE_LOGO, Point::new(192, 257)),
            Self::Tt => row_of(image, 20).contains(" Paused "),
        }
    }

    pub fn score(self, image: &Image) -> Option<u64> {
        match self {
            // The viewer has it higher, above its timeline.
            Self::Chomp => [259, 257]
                .into_iter()
                .find_map(|y| SMALL_FONT.line(image, Point::new(6, y), 6).parse().ok()),
            Self::Tt => figure_after(image, 8, "Score:"),
        }
    }
}

/// A row of tt-x's screen.
pub fn row_of(image: &Image, row: i32) -> String {
    TERMINAL_FONT.line(image, Point::new(0, 16 * row), 80)
}

pub fn figure_after(image: &Image, row: i32, label: &str) -> Option<u64> {
    row_of(image, row).split_once(label)?.1.split_whitespace().next()?.parse().ok()
}

/// The rows of tt-x's usual well, without the sides.
pub fn well(image: &Image) -> Vec<String> {
    (0..20).map(|row| TERMINAL_FONT.line(image, Point::new(16, 16 * row), 20)).collect()
}

pub fn project_file(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn picture(file: &str, part: Rect) -> Bitmap {
    let text = std::fs::read_to_string(project_file(&format!("bitmaps/{file}.xbm"))).unwrap();
    Bitmap::from_xbm(&text).unwrap().cut(part)
}

/// The score with which a replay ends.
pub fn traced_score(game: Game, home: &Home, replay: &Path) -> u64 {
    let trace = Process::run(game.command(home, "--trace --replay").arg(replay)).cleanly();
    trace.split_once(" score=").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

/// The keys of a replay, with spaces between them.
pub fn keys_of(replay: &str) -> String {
    let presses =
        replay.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_digit()));
    presses.map(|line| line.split(' ').nth(1).unwrap()).collect::<Vec<&str>>().join(" ")
}

/// The name and the score in each row of a listing.
pub fn listed(game: Game, home: &Home, arguments: &str) -> Vec<(String, u64)> {
    let (option, column) = if game == Game::Chomp { ("--scores", 3) } else { ("-s100", 4) };
    let listing = game.run(home, &format!("{option} {arguments}")).cleanly();
    let rows = listing.lines().map(|line| line.split('|').map(str::trim).collect::<Vec<&str>>());
    rows.filter_map(|cells| Some((cells.get(2)?.to_string(), cells[column].parse().ok()?)))
        .collect()
}

/// The names of the files in a folder that have `part` in them, in order.
pub fn files_in(folder: &Path, part: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names
        .filter(|name| {
            name.contains(part) && !name.ends_with(".lock") && !name.ends_with("-copies")
        })
        .collect();
    names.sort();
    names
}

pub struct Rig {
    pub desktop: Desktop,
    pub home: Home,
}

impl Rig {
    pub fn new() -> Self {
        Self::under(Manager::None)
    }

    pub fn under(manager: Manager) -> Self {
        Self { desktop: Desktop::new(manager), home: Home::default() }
    }

    /// Starts a game at scale 1.
    pub fn open(&self, game: Game, arguments: &str) -> Play<'_> {
        self.open_with(game, &mut game.command(&self.home, &format!("--scale 1 {arguments}")))
    }

    pub fn open_with(&self, game: Game, command: &mut Command) -> Play<'_> {
        Play { game, window: self.desktop.launch(command) }
    }

    pub fn saves(&self) -> Vec<PathBuf> {
        let folder = self.home.data("saves");
        let names =
            files_in(&folder, ".replay").into_iter().filter(|name| name.ends_with(".replay"));
        names.map(|name| folder.join(name)).collect()
    }
}

/// One of the games, in its window.
pub struct Play<'a> {
    pub game: Game,
    pub window: Window<'a>,
}

impl Play<'_> {
    pub fn tap(&self, keys: &str) -> &Self {
        self.window.desktop.tap(keys);
        self
    }

    #[track_caller]
    pub fn see(&self, text: &str) -> Image {
        self.window.wait_to_show(text, |image| self.game.shows(image, text))
    }

    #[track_caller]
    pub fn see_first_screen(&self) -> Image {
        self.window.wait_to_show("the first screen", |image| self.game.is_first_screen(image))
    }

    /// The first screen once it no longer changes. Its reminder comes when the past games are read.
    #[track_caller]
    pub fn see_whole_first_screen(&self) -> Image {
        self.window.wait_to_show("the first screen with its reminder", |image| {
            self.game.is_first_screen(image) && self.game.shows(image, "Today's challenge")
        })
    }

    #[track_caller]
    pub fn see_paused(&self) -> Image {
        self.window.wait_to_show("a pause", |image| self.game.is_paused(image))
    }

    #[track_caller]
    pub fn see_running(&self) -> Image {
        self.window.wait_to_show("play", |image| {
            // A prompt on the floor has letters, and the clock of a challenge has none.
            let is_bare_floor = || {
                let floor = String::from_iter(row_of(image, 20).chars().take(24));
                floor.starts_with("++=") && !floor.contains(char::is_alphabetic)
            };
            !self.game.is_paused(image)
                && self.game.score(image).is_some()
                && (self.game == Game::Chomp || is_bare_floor())
        })
    }

    #[track_caller]
    pub fn see_score_above(&self, least: u64) -> Image {
        self.window.wait_to_show("more points", |image| self.game.score(image) > Some(least))
    }

    /// Begins a game, from the first screen.
    #[track_caller]
    pub fn begin(&self) -> &Self {
        self.see_first_screen();
        self.tap("x").see_running();
        self
    }

    /// Begins a game, makes some points, pauses, and returns them.
    #[track_caller]
    pub fn score_and_pause(&self) -> u64 {
        self.begin().tap(if self.game == Game::Tt { "Down" } else { "Left" }).see_score_above(0);
        self.game.score(&self.tap("space").see_paused()).unwrap()
    }

    /// The picture once every key so far has had its effect. F2 changes the paper and nothing
    /// that the keys did, so three of them, each seen, show that the keys have been handled.
    pub fn settled(&self) -> Image {
        let paper = |image: &Image| image.pixel(Point::new(1, image.size().height - 1));
        let first = self.window.wait_to_show("a score", |image| self.game.score(image).is_some());
        (0..3).fold(first, |before, _| {
            self.tap("F2")
                .window
                .wait_to_show("the next theme", |image| paper(image) != paper(&before))
        })
    }
}
