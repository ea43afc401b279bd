//! GIFs of replays, from the command line and from the Send page.

use std::fs::{self, File};
use std::path::Path;

use gif::{DecodeOptions, DisposalMethod};
use xclassics_harness::{Home, Image, Process, Signal, Terminal, wait_until};
use xclassics_screen::{Colour, Rect, Size};

use crate::rig::Game::{self, Chomp, Tt};
use crate::rig::{CONFIG, Rig, files_in, project_file};

const MODERN: &str = "theme = \"colour\"\nlayout = \"modern\"\n";
const EARLIER: &str = "GIF89a of another day";
/// This is in hundredths of a second, as all of a GIF's times are.
const LAST_LOOK: u32 = 200;

/// A GIF as a viewer shows it.
struct Shown {
    size: Size,
    pictures: Vec<Vec<Colour>>,
    delays: Vec<u32>,
}

impl Shown {
    fn of(path: &Path) -> Self {
        let mut decoder = DecodeOptions::new().read_info(File::open(path).unwrap()).unwrap();
        let size = Size::new(decoder.width().into(), decoder.height().into());
        let mut screen = vec![Colour(u32::MAX); (size.width * size.height) as usize];
        let mut pictures = Vec::new();
        let mut delays = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert_eq!(frame.dispose, DisposalMethod::Keep);
            let palette = frame.palette.as_ref().unwrap().as_chunks().0;
            for (row, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
                let start = y * size.width as usize + usize::from(frame.left);
                for (&index, pixel) in row.iter().zip(&mut screen[start..]) {
                    if Some(index) != frame.transparent {
                        let [red, green, blue] = palette[usize::from(index)];
                        *pixel = Colour(u32::from_be_bytes([0, red, green, blue]));
                    }
                }
            }
            pictures.push(screen.clone());
            delays.push(frame.delay.into());
        }
        Self { size, pictures, delays }
    }

    fn length(&self) -> u32 {
        self.delays.iter().sum()
    }

    fn at(&self, time: u32) -> &[Colour] {
        let mut end = 0;
        let index = self.delays.iter().position(|delay| {
            end += delay;
            end > time
        });
        &self.pictures[index.unwrap()]
    }
}

fn make(game: Game, home: &Home, arguments: &str) -> Shown {
    assert_eq!(game.run(home, &format!("{arguments} --gif out.gif")).cleanly(), "");
    Shown::of(&home.path("out.gif"))
}

/// A few seconds, in which points are made.
fn short_replay(game: Game) -> String {
    let keys = if game == Chomp { "1 left\nend 40" } else { "500 left\n900 drop\nend 2500" };
    format!("{} replay 1\nseed 7\nplayer Zoë\n{keys}\n", game.name())
}

/// A home in which `long` is a game of xchomp of many minutes, and `out.gif` is taken.
fn home_with_long_game() -> Home {
    let home = Home::default();
    let long = project_file("tests/conformance/xchomp/11-levels-5-to-10.replay");
    home.write("long", fs::read(long).unwrap());
    home.write("out.gif", EARLIER);
    home
}

#[track_caller]
fn check_untouched(home: &Home) {
    assert_eq!(files_in(&home.path(""), ""), ["long", "out.gif"]);
    assert_eq!(home.read("out.gif"), EARLIER);
}

fn part_of(pixels: &[Colour], size: Size, part: Rect) -> Vec<Colour> {
    let rows = pixels.chunks(size.width as usize).skip(part.y as usize).take(part.height as usize);
    rows.flat_map(|row| &row[part.x as usize..part.right() as usize]).copied().collect()
}

#[test]
fn a_gifs_board_equals_the_windows_pixels_at_that_moment() {
    // A viewer that stands still shows the power dots, so they must not blink in the GIF.
    for (game, settings, options, board) in [
        (Chomp, "", "--scale 2 --theme dark --reduced-flashing", Rect::new(0, 0, 672, 512)),
        (Chomp, MODERN, "--scale 1 --reduced-flashing", Rect::new(0, 0, 336, 256)),
        (Tt, "", "--scale 2 --theme dark", Rect::new(0, 0, 384, 640)),
        (Tt, MODERN, "--scale 1 --ghost", Rect::new(240, 16, 160, 320)),
    ] {
        let rig = Rig::new();
        rig.home.write(CONFIG, settings);
        rig.home.write("game", short_replay(game));
        let arguments = format!("game {options}");
        let gif = make(game, &rig.home, &arguments);
        let board_in = |pixels: &[Colour]| part_of(pixels, gif.size, board);
        let mut boards = Vec::from_iter(gif.pictures.iter().map(|it| board_in(it)));
        boards.dedup();
        let (last, earlier) = boards.split_last().unwrap();
        assert!(earlier.len() > 3);

        let play = rig.open_with(game, &mut game.command(&rig.home, &arguments));
        let is_at_end =
            |image: &Image| image.size() == gif.size && board_in(image.pixels()) == *last;
        play.window.wait_to_show("the GIF's end", is_at_end);
        play.tap("Home").window.wait_to_show("a picture from the middle of the GIF", |image| {
            if is_at_end(image) {
                play.tap("Home");
            }
            earlier[1..].contains(&board_in(image.pixels()))
        });
    }
}

#[test]
fn a_gif_shows_the_game_as_it_was_played_and_not_the_viewer() {
    for game in Game::BOTH {
        for settings in ["", MODERN] {
            let home = Home::default();
            home.write(CONFIG, settings);
            home.write("game", short_replay(game));
            let gif = make(game, &home, "game --scale 1 --from 0:01");
            let image = Image::new(gif.size, gif.at(0).to_vec());
            assert!(game.shows(&image, if game == Tt { "Score" } else { "0000" }));
            for words in ["0:0", "F1", "Take over"] {
                assert!(!game.shows(&image, words), "{words}");
            }
        }
    }
}

#[test]
fn a_gif_plays_at_true_speed_and_from_and_to_cut_it() {
    for game in Game::BOTH {
        let home = Home::default();
        let name = format!("tests/conformance/{}/02-a-few-keys.replay", game.name());
        home.write("game", fs::read(project_file(&name)).unwrap());
        let whole = make(game, &home, "game --scale 1 --to 4.5");
        assert_eq!(whole.length(), 450);
        assert!(whole.delays.iter().all(|&delay| delay >= 2), "viewers would slow it down");
        assert!(whole.pictures.windows(2).all(|pair| pair[0] != pair[1]));

        let part = make(game, &home, "game --scale 1 --from 3.5 --to 4.5");
        assert_eq!(part.length(), 100);
        assert!((0..100).step_by(5).all(|time| part.at(time) == whole.at(350 + time)));
    }
}

#[test]
fn a_gif_rests_at_the_games_end_and_is_wide_enough_for_a_chat() {
    let home = Home::default();
    home.write("game", short_replay(Tt));
    let gif = make(Tt, &home, "game --to 99");
    assert_eq!((gif.length(), gif.size), (250 + LAST_LOOK, Size::new(640, 384)));
    home.write("game", short_replay(Chomp));
    assert_eq!(make(Chomp, &home, "game --to 0.1").size, Size::new(672, 548));
}

#[test]
fn a_gif_that_cannot_be_made_is_refused_with_one_line() {
    let home = home_with_long_game();
    for (arguments, status, words) in [
        ("--gif out.gif", 2, "--gif needs a replay"),
        ("long --from 1", 2, "--from and --to need --gif"),
        ("long --gif out.gif --trace", 2, "cannot be used with"),
        ("long --gif out.gif --from -1", 2, "a time such as 1:30"),
        ("long --gif out.gif --to 1:x", 2, "a time such as 1:30"),
        ("long --gif out.gif --to 1e99", 2, "a time such as 1:30"),
        ("long --gif out.gif --from 3 --to 3", 2, "--to must be later than --from"),
        ("long --gif out.gif --from 9999", 1, "long: --from is past the end, at "),
        ("missing --gif out.gif", 1, "missing: cannot read"),
        ("best --gif out.gif --name Bob", 1, "Bob has no best game"),
        ("long --gif long", 1, "long: left alone: it is not a GIF"),
        ("long --gif .", 1, ".: left alone: it is not a GIF"),
        ("long --gif nowhere/out.gif", 1, "nowhere/out.gif: cannot write: No such file"),
    ] {
        Chomp.run(&home, arguments).saying(status, words);
        check_untouched(&home);
    }
    assert_eq!(make(Chomp, &home, "long --to 0.1").length(), 10);
}

#[test]
fn a_write_that_fails_leaves_no_half_gif() {
    let home = home_with_long_game();
    let mut command = home.command("sh", "-c");
    command.arg("ulimit -f 1; exec \"$0\" long --gif out.gif").arg(Chomp.program());
    Process::run(&mut command).saying(1, "out.gif: cannot write: File too large");
    check_untouched(&home);
}

#[test]
fn a_long_gif_shows_its_progress_on_a_terminal_and_a_signal_leaves_no_half_of_it() {
    let home = home_with_long_game();
    let command = || Chomp.command(&home, "long --gif out.gif --scale 8");
    let mut terminal = Terminal::start(&command(), "xterm");
    terminal.wait_to_show("xchomp: making the GIF: ");
    terminal.send("\x03");
    assert_eq!(terminal.wait().code(), None);
    check_untouched(&home);

    let mut process = Process::start(&mut command());
    wait_until("the work to begin", || files_in(&home.path(""), ".xclassics-").len() == 1);
    process.signal(Signal::TERM);
    let ended = process.wait();
    assert_eq!((ended.status.code(), &*ended.stderr), (None, ""));
    check_untouched(&home);
}

#[test]
fn send_writes_a_gif_among_the_downloads_and_replaces_no_file() {
    for game in Game::BOTH {
        let rig = Rig::new();
        let play = rig.open(game, "--name Ann");
        let stem = format!("Downloads/{}-Ann-{}", game.name(), play.score_and_pause());
        rig.home.write(&format!("{stem}.gif"), EARLIER);
        play.tap("r e").see("Write a GIF");
        play.tap("g").see("-2.gif");
        play.window.close().cleanly();
        assert_eq!(rig.home.read(&format!("{stem}.gif")), EARLIER);

        // The game was shorter than twenty seconds.
        let sent = fs::read(rig.home.path(&format!("{stem}-2.gif"))).unwrap();
        for word in ["last", "best"] {
            game.run(&rig.home, &format!("{word} --name Ann --gif out.gif")).cleanly();
            assert!(fs::read(rig.home.path("out.gif")).unwrap() == sent, "{word}");
        }
    }
}

#[test]
fn a_sent_gif_has_the_last_twenty_seconds_even_if_the_player_quits_at_once() {
    let rig = Rig::new();
    rig.home.write("game", "tt-x replay 1\nseed 7\nend 21000\n");
    let play = rig.open(Tt, "game --name Ann");
    play.see("0:21");
    play.tap("End").see("The end");
    play.tap("Return").see_paused();
    play.tap("r e").see("Write a GIF");
    play.window.quit_with("g Escape q").cleanly();
    let [name] = &files_in(&rig.home.path(""), ".gif")[..] else { panic!("not one GIF") };
    assert_eq!(Shown::of(&rig.home.path(name)).length(), 2000 + LAST_LOOK);
}

#[test]
fn a_gif_has_the_accounts_name_only_if_the_player_chose_it() {
    let home = Home::default();
    home.write(CONFIG, MODERN);
    let account = Process::run(std::process::Command::new("id").arg("-un")).cleanly();
    let gif_of = |player: &str, arguments: &str| {
        home.write("game", format!("tt-x replay 1\n{player}\nend 100\n"));
        Process::run(&mut Tt.command(&home, &format!("game --gif game.gif {arguments}"))).cleanly();
        fs::read(home.path("game.gif")).unwrap()
    };
    let named = format!("player {account}");
    assert!(gif_of(&named, "") == gif_of("", ""));
    assert!(gif_of(&named, &format!("--name {account}")) != gif_of("", ""));
}
