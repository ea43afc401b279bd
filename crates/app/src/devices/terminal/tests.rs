//! Pictures as an emulated terminal shows them, and the keys in a terminal's bytes.

use std::collections::BTreeSet;
use std::io::Read;
use std::time::Instant;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use xclassics_harness::{Colour, Glass, modes_of, pseudo_terminal};
use xclassics_rules::tt::Tt;
use xclassics_screen::Pasted;

use super::colours::{Depth, Shade};
use super::decoder::{Decoder, TerminalEvent};
use super::key_codes::{KeyPhase, KeyReport};
use super::picture::{Encoding, Medium, TerminalPicture};
use super::screen::Screen;
use super::terminfo::Terminfo;
use super::tty::{SizeInCells, Tty};
use crate::base::theme::Theme;
use crate::draw::grid::{At, Grid, Style};
use crate::games::tt;
use crate::input::{Chord, Key};
use crate::session::Opening;
use crate::session::tests::Rig;

const TERMINALS: [&str; 8] = [
    "xterm",
    "xterm-256color",
    "tmux-256color",
    "screen",
    "linux",
    "vt100",
    "vt52",
    "no-such-terminal",
];

/// A screen, and a terminal that gets its bytes.
struct Pair {
    term: &'static str,
    terminfo: Terminfo,
    screen: Screen,
    glass: Glass,
}

impl Pair {
    fn new(term: &'static str) -> Self {
        let terminfo = Terminfo::find(term).unwrap();
        let glass = Glass::new(term, 80, 24);
        Self { term, terminfo, screen: Screen::new(SizeInCells { columns: 80, rows: 24 }), glass }
    }

    /// Checks the characters and their colours, and returns how many bytes they took.
    fn draw(&mut self, grid: &Grid, theme: Theme) -> usize {
        let medium = Medium {
            depth: Depth::of(&self.terminfo, ""),
            encoding: Encoding::Utf8,
            can_reverse: true,
        };
        let picture = medium.picture(grid, theme);
        let bytes = self.screen.draw(picture.clone(), &self.terminfo);
        self.glass.feed(&bytes);
        assert_eq!(self.glass.text(), grid.to_string(), "{} {theme}", self.term);
        self.check_pens(&picture);
        bytes.len()
    }

    fn check_pens(&self, picture: &TerminalPicture) {
        let shade = |colour: Colour| match colour {
            Colour::Indexed(number) => Shade::Numbered(number),
            Colour::RGB(rgb) => Shade::Direct([rgb.r, rgb.g, rgb.b]),
        };
        for (row, glyphs) in picture.rows.iter().enumerate() {
            for (column, glyph) in glyphs.iter().enumerate() {
                let pen = self.glass.pen(row, column);
                let position = (self.term, row, column);
                assert_eq!(pen.background().map(shade), glyph.pen.paper, "{position:?}");
                assert_eq!(
                    pen.is_inverse(),
                    glyph.pen.is_reversed && self.term != "vt52",
                    "{position:?}"
                );
                if glyph.character != Some(' ') {
                    assert_eq!(pen.foreground().map(shade), glyph.pen.ink, "{position:?}");
                }
            }
        }
    }
}

#[test]
fn the_screen_equals_the_grid_at_every_frame_of_long_play() {
    for term in TERMINALS {
        let mut pair = Pair::new(term);
        let mut random = StdRng::seed_from_u64(1);
        let mut rig = Rig::<Tt>::new("[tt-x]\nghost = true\nnext = true", Opening::Title);
        for frame in 0..900 {
            rig.tap(["Left", "Left", "Right", "Right", "Up", "Down"].choose(&mut random).unwrap());
            rig.wait(random.random_range(0..300));
            if frame % 100 == 99 {
                rig.tap("F2");
            }
            let state = rig.session.view_state();
            pair.draw(&tt::grid(&state), state.look.theme);
        }
    }
}

#[test]
fn any_text_in_any_style_comes_out_as_it_is_in_the_grid() {
    let tinted = Style::of(xclassics_screen::Colour(0xff6b6b));
    let styles = [Style::PLAIN, Style::PLAIN.reversed(), tinted, tinted.reversed()];
    let words = ["a", "word", "山田", "Zoë", "  ", &" ".repeat(70)];
    for term in TERMINALS {
        let mut pair = Pair::new(term);
        let mut random = StdRng::seed_from_u64(2);
        let mut grid = Grid::new(80, 24);
        for theme in [Theme::Classic, Theme::Colour].into_iter().flat_map(|theme| [theme; 150]) {
            for _ in 0..8 {
                let at =
                    At { row: random.random_range(19..23), column: random.random_range(0..80) };
                grid.print(
                    at,
                    words.choose(&mut random).unwrap(),
                    *styles.choose(&mut random).unwrap(),
                );
            }
            pair.draw(&grid, theme);
        }
    }
}

#[test]
fn going_from_the_menu_to_the_game_costs_no_more_than_a_fresh_screen() {
    let mut pair = Pair::new("vt100");
    let mut rig = Rig::<Tt>::new("", Opening::Title);
    rig.tap("Escape");
    pair.draw(&tt::grid(&rig.session.view_state()), Theme::Classic);
    rig.tap("Return");
    let game = tt::grid(&rig.session.view_state());
    assert!(pair.draw(&game, Theme::Classic) <= Pair::new("vt100").draw(&game, Theme::Classic));
}

#[test]
fn a_large_number_stands_in_the_middle_of_its_own_place() {
    let mut grid = Grid::new(80, 24);
    grid.print_large(At { row: 0, column: 10 }, "2:52", 2, Style::PLAIN);
    let medium = Medium {
        depth: Depth::of(&Terminfo::find("xterm").unwrap(), ""),
        encoding: Encoding::Utf8,
        can_reverse: true,
    };
    let picture = medium.picture(&grid, Theme::Classic);
    let row = String::from_iter(picture.rows[0].iter().filter_map(|glyph| glyph.character));
    assert_eq!(row.find("2:52"), Some(12));
}

#[test]
fn a_cursor_that_cannot_be_hidden_rests_in_the_corner() {
    let mut grid = Grid::new(80, 24);
    grid.print(At { row: 5, column: 8 }, "[]", Style::PLAIN);
    for (term, answer) in [("vt100", "\x1b[1;1R"), ("xterm", "\x1b[6;11R")] {
        let mut pair = Pair::new(term);
        pair.draw(&grid, Theme::Classic);
        assert_eq!(pair.glass.feed(b"\x1b[6n"), answer.as_bytes());
    }
}

#[test]
fn the_seven_pieces_have_seven_colours_even_among_eight() {
    const WELL: SizeInCells = SizeInCells { columns: 22, rows: 20 };
    let replay = include_str!("../../../../../tests/conformance/tt-x/05-clockwise.replay");
    let opening = Opening::Watch(replay.parse().unwrap());
    let mut rig = Rig::<Tt>::new("theme = 'colour'", opening);
    let mut grids = Vec::new();
    for _ in 0..30 {
        rig.tap("Right");
        grids.push(tt::grid(&rig.session.view_state()));
    }
    for depth in [Depth::Eight, Depth::Sixteen, Depth::Cube] {
        let medium = Medium { depth, encoding: Encoding::Other, can_reverse: true };
        let mut papers = BTreeSet::new();
        for grid in &grids {
            let picture = medium.picture(grid, Theme::Colour);
            for row in &picture.rows[..WELL.rows] {
                papers.extend(row[..WELL.columns].iter().map(|glyph| glyph.pen.paper));
            }
        }
        assert_eq!(papers.len(), 7 + 1, "with the empty well, at {depth:?}");
    }
}

#[test]
fn the_last_cell_is_left_out_where_writing_it_would_scroll() {
    let mut grid = Grid::new(80, 24);
    grid.print(At { row: 23, column: 78 }, "@#", Style::PLAIN);
    for (term, is_written) in [("ansi", false), ("vt100", true)] {
        let Pair { terminfo, mut screen, .. } = Pair::new(term);
        let medium = Medium { depth: Depth::None, encoding: Encoding::Other, can_reverse: true };
        let bytes = screen.draw(medium.picture(&grid, Theme::Classic), &terminfo);
        assert_eq!((bytes.contains(&b'@'), bytes.contains(&b'#')), (true, is_written));
    }
}

#[test]
fn a_vt100_gets_no_more_bytes_than_it_did_in_1989() {
    const SECONDS: usize = 20;
    let mut pair = Pair::new("vt100");
    let mut rig = Rig::<Tt>::new("", Opening::Title);
    let mut draw = |rig: &Rig<Tt>| pair.draw(&tt::grid(&rig.session.view_state()), Theme::Classic);
    assert!(draw(&rig) < 1150);
    rig.tap("x x");
    let mut bytes = 0;
    for key in ["comma", "slash", "period", "comma"].into_iter().cycle().take(2 * SECONDS) {
        rig.tap(key);
        for _ in 0..50 {
            bytes += draw(&rig);
            rig.wait(10);
        }
    }
    assert!((50..190).contains(&(bytes / SECONDS)), "{bytes}");
}

fn key(name: &str) -> TerminalEvent {
    TerminalEvent::Key(KeyReport::new(Key::named(name).unwrap(), Chord::None, KeyPhase::Down))
}

/// What the pieces come to, with nothing more to follow.
fn decode<'a>(term: &str, pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<TerminalEvent> {
    let now = Instant::now();
    let mut decoder = Decoder::new(&Terminfo::find(term).unwrap(), Encoding::Utf8, now);
    let events: Vec<TerminalEvent> =
        pieces.into_iter().flat_map(|piece| decoder.feed(piece, now)).collect();
    let simplified = |event: TerminalEvent| match event {
        TerminalEvent::Key(key) => {
            TerminalEvent::Key(KeyReport::new(key.meaning, key.chord, KeyPhase::Down))
        }
        other => other,
    };
    events.into_iter().chain(decoder.give_up()).map(simplified).collect()
}

#[test]
fn keys_are_the_same_in_whatever_pieces_they_come() {
    let cases = [
        ("xterm", "\x1bOD\x1b[A\x1b[21~é\r\x7f", "Left Up F10 eacute Return BackSpace"),
        ("linux", "\x1b[[A\x1b[B", "F1 Down"),
        ("vt100", "\x1bOx\x1bOM\x08", "F10 KP_Enter BackSpace"),
        ("vt52", "\x1bD\x1bA\x1bP", "Left Up F1"),
        ("no-such-terminal", "\x1b\x1b[C\x1b\x1b", "Escape Right Escape Escape"),
        ("xterm", "a\x1b[99;5~\x1b[X\x1bOzb", "a b"),
        ("xterm", "\x1bOo\x1bOj\x1bOt\x1b[E", "KP_Divide KP_Multiply KP_Left KP_Begin"),
        ("xterm", "\x1b[1;2D\x1b[5;2~\x1bO2P\x1b[27;2;13~", "Left Prior F1 Return"),
        ("rxvt", "\x1b[d\x1b[5$q", "Left Prior q"),
        ("xterm", "\x1b[27u\x1b[9;2u\x1b[57403;129;52u\x1b[R", "Escape ISO_Left_Tab KP_Left F3"),
        ("xterm", "\x1b[55296u\x1b[99999999999u\x1b[57428u\x1b[1;0:9u\x1b[0u\x1b[>1ua", "a"),
    ];
    for (term, bytes, names) in cases {
        let keys: Vec<TerminalEvent> = names.split(' ').map(key).collect();
        for size in 1..=bytes.len() {
            assert_eq!(decode(term, bytes.as_bytes().chunks(size)), keys, "{bytes:?} by {size}");
        }
    }
}

#[test]
fn alt_with_a_key_is_nothing_but_escape_and_then_the_key_is_both() {
    assert_eq!(decode("xterm", [&b"\x1bq"[..]]), []);
    assert_eq!(decode("xterm", [&b"\x1b"[..], b"q"]), [key("Escape"), key("q")]);
}

#[test]
fn an_answer_is_never_taken_for_keys_and_breaks_none() {
    let bytes = b"\x1b\x1b[12;3R[D\x1b[O";
    assert_eq!(
        decode("xterm", [&bytes[..]]),
        [TerminalEvent::Answer, key("Left"), TerminalEvent::FocusLost]
    );
    assert_eq!(decode("xterm", b"\x1b[12;3R".chunks(1)), [TerminalEvent::Answer]);
    assert_eq!(decode("vt52", b"\x1b/K".chunks(1)), [TerminalEvent::Answer]);
}

#[test]
fn a_paste_is_text_and_not_keys_in_whatever_pieces_it_comes() {
    let bytes = "a\x1b[200~r\x1b[Aé\x1b[1;1R\rq\x1b[201~b";
    let text = TerminalEvent::Pasted(Pasted::Text("r\x1b[Aé\rq".to_owned()));
    for size in 1..=bytes.len() {
        let mut events = decode("xterm", bytes.as_bytes().chunks(size));
        assert!(events.contains(&TerminalEvent::Answer));
        events.retain(|event| *event != TerminalEvent::Answer);
        assert_eq!(events, [key("a"), text.clone(), key("b")], "by {size}");
    }
}

#[test]
fn a_paste_has_a_limit_and_one_without_its_end_is_given_up() {
    let text = vec![b'x'; Pasted::MOST_BYTES + 1];
    let pieces = [&b"\x1b[200~"[..]].into_iter().chain(text.chunks(1024));
    assert_eq!(decode("xterm", pieces), [TerminalEvent::Pasted(Pasted::TooLarge)]);
}

#[test]
fn no_noise_keeps_the_next_keys_from_working() {
    let mut random = StdRng::seed_from_u64(3);
    for _ in 0..300 {
        let noise: Vec<u8> = (0..12)
            .map(|_| *b"\x1b\x1b[[O/;1R\xc3\xe2\x80\0".choose(&mut random).unwrap())
            .collect();
        let events = decode("xterm", noise.chunks(5).chain([&b"x"[..], b"\x1b[D"]));
        assert_eq!(events.last(), Some(&key("Left")), "{noise:?}");
    }
}

#[test]
fn a_panic_restores_the_terminal() {
    let (mut master, slave) = pseudo_terminal();
    let before = modes_of(&slave);
    Tty::new(&slave, &slave).unwrap().take(b"closing".to_vec()).unwrap();
    assert_ne!(modes_of(&slave), before);
    assert!(std::thread::spawn(|| panic!("on purpose")).join().is_err());
    assert_eq!(modes_of(&slave), before);
    let mut written = Vec::new();
    let _ = master.read_to_end(&mut written);
    assert_eq!(written, b"closing");
}
