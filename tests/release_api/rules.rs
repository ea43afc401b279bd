//! `xclassics-rules`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use xclassics_rules::chomp::{
    self, Cell, Chomp, Event, Fright, Fruit, Ghost, GhostState, Heading, Maze, Mazes, Phase, Pixel,
    Player, Symbol, Tile,
};
use xclassics_rules::tt::{
    self, Key, Kind, Locked, Piece, PieceSet, Rotation, SettingsError, Square, Tt, Well,
};
use xclassics_rules::{Game, Origin, ParseError, Playback, Press, Recording, Replay, Seed, Time};

implement!(Time: Copy + Debug + Default + Ord + Display);
implement!(Seed: Copy + Debug + Eq + Display);
implement!(Origin, PieceSet, Rotation, tt::Settings: Copy + Debug + Default + Eq);
implement!(ParseError: Clone + Eq + Error);
implement!(SettingsError: Copy + Eq + Error);
implement!(Heading, Cell, Pixel, Square: Copy + Debug + Eq + Hash);
implement!(GhostState, Ghost, Symbol, Tile, Player, Fright, Fruit, Event, Phase: Copy + Debug + Eq);
implement!(Key, Locked, Piece, Press<Key>: Copy + Debug + Eq);
implement!(Kind: Debug + Eq);
implement!(Maze, Well: Clone + Debug + Eq + Display);
implement!(Mazes: Clone + Debug + Default + Eq + FromStr<Err = ParseError>);
implement!(chomp::Settings: Clone + Debug + Default + Eq);
implement!(Chomp: Game<Settings = chomp::Settings, Key = Heading, Event = Event>);
implement!(Tt: Game<Settings = tt::Settings, Key = Key, Event = Locked>);
implement!(Replay<Chomp>, Playback<Chomp>, Recording<Chomp>: Clone);
implement!(Replay<Tt>, Playback<Tt>, Recording<Tt>: Clone);

variants!(Heading: Left, Right, Up, Down);
variants!(GhostState: Chasing, Boxed, Fleeing, ScaredInBox, Eyes);
variants!(Symbol: Cherry, Strawberry, Watermelon, Apple, Grapes, Bell, Clock, XLogo, Key);
variants!(Tile: Wall, Door, Empty, Dot, PowerDot);
variants!(Fright: On, Warning);
variants!(Fruit: Ripe, Value);
variants!(Event: Moved, Caught, Cleared);
variants!(Key: Left, Right, Rotate, Drop, Cheat);
variants!(PieceSet: Three, Four, Five, Seven);
variants!(Rotation: Anticlockwise, Clockwise);
const _: [Origin; 3] = [Origin::Fresh, Origin::ChosenSeed, Origin::Takeover];
const _: fn(i8) -> SettingsError = SettingsError::Level;
const _: fn(PieceSet, u8) -> SettingsError = |set, mode| SettingsError::NoPieces { set, mode };
const _: fn(Phase) -> (u32, usize, u8) = |phase| match phase {
    Phase::Symbols { shown } => (shown, 0, 0),
    Phase::Feast { ghost, value } => (value, ghost, 0),
    Phase::Folding { picture: count } | Phase::Flash { inversions: count } => (0, 0, count),
    Phase::Ready | Phase::Poised | Phase::Playing | Phase::Caught | Phase::Alone => (0, 0, 0),
    Phase::Folded | Phase::Bare | Phase::Cleared | Phase::Blank => (0, 0, 0),
    Phase::GameOver | Phase::Over => (0, 0, 0),
};

type KeyPress = Press<Key>;
fields!(KeyPress { time: Time, key: Key });
fields!(Cell { column: i32, row: i32 });
fields!(Pixel { x: i32, y: i32 });
fields!(Square { row: i32, column: i32 });
const _: fn(u32) -> Time = Time;
const _: fn(Piece) -> Locked = Locked;
const _: fn(Player) -> (Pixel, Heading) = |player| (player.position, player.facing);

items!(Seed {
    FIRST: Seed;
    MAX: u32;
    new: fn(u32) -> Option<Seed>;
    number: fn(Seed) -> u32;
});
items!(ParseError {
    is_newer_version: fn(&ParseError) -> bool;
    line: fn(&ParseError) -> usize;
});

items!(Heading {
    ALL: [Heading; 4];
    reversed: fn(Heading) -> Heading;
});
items!(Cell {
    SIZE: i32;
    towards: fn(Cell, Heading) -> Cell;
});
const _: Pixel = Maze::START.corner();
items!(Pixel { aligned: fn(Pixel) -> Option<Cell>; });
items!(GhostState { is_scared: fn(GhostState) -> bool; });
items!(Ghost {
    state: fn(&Ghost) -> GhostState;
    position: fn(&Ghost) -> Pixel;
    heading: fn(&Ghost) -> Option<Heading>;
});
items!(Symbol {
    ON_SHOW: u32;
    of_level: fn(u32) -> Symbol;
    value: fn(Symbol) -> u32;
});
items!(Maze {
    COLUMNS: i32;
    ROWS: i32;
    START: Cell;
    DOOR: Cell;
    tile: fn(&Maze, Cell) -> Option<Tile>;
    is_open: fn(&Maze, Cell) -> bool;
    has_dot: fn(&Maze, Cell) -> bool;
    dots_left: fn(&Maze) -> usize;
});
items!(Mazes {
    as_slice: fn(&Mazes) -> &[Maze];
    for_level: fn(&Mazes, u32) -> &Maze;
});
items!(chomp::Settings {
    LEVELS: RangeInclusive<u32>;
    FRAME_MICROS: RangeInclusive<u32>;
    USUAL_FRAME_MICROS: u32;
    with_level: fn(chomp::Settings, u32) -> chomp::Settings;
    with_frame_micros: fn(chomp::Settings, u32) -> chomp::Settings;
    with_mazes: fn(chomp::Settings, Mazes) -> chomp::Settings;
    level: fn(&chomp::Settings) -> u32;
    frame_time: fn(&chomp::Settings) -> Duration;
    mazes: fn(&chomp::Settings) -> &Mazes;
});
items!(Chomp {
    phase: fn(&Chomp) -> Phase;
    level: fn(&Chomp) -> u32;
    lives: fn(&Chomp) -> u32;
    maze: fn(&Chomp) -> &Maze;
    player: fn(&Chomp) -> Player;
    ghosts: fn(&Chomp) -> &[Ghost; 4];
    beat: fn(&Chomp) -> u8;
    power_dots_shown: fn(&Chomp) -> bool;
    fright: fn(&Chomp) -> Option<Fright>;
    fruit: fn(&Chomp) -> Option<Fruit>;
});

items!(Kind {
    glyph: fn(&Kind) -> &'static str;
    points: fn(&Kind) -> u32;
});
items!(PieceSet {
    ALL: [PieceSet; 4];
    number: fn(PieceSet) -> u8;
});
items!(Piece {
    kind: fn(Piece) -> &'static Kind;
    orientation: fn(Piece) -> usize;
    origin: fn(Piece) -> Square;
    shifted: fn(Piece, i32) -> Piece;
    lowered: fn(Piece) -> Piece;
    turned: fn(Piece, Rotation) -> Piece;
});
items!(tt::Settings {
    LEVELS: RangeInclusive<i8>;
    MODES: RangeInclusive<u8>;
    new: fn(PieceSet, u8) -> Result<tt::Settings, SettingsError>;
    with_level: fn(tt::Settings, i8) -> Result<tt::Settings, SettingsError>;
    with_rotation: fn(tt::Settings, Rotation) -> tt::Settings;
    set: fn(&tt::Settings) -> PieceSet;
    mode: fn(&tt::Settings) -> u8;
    level: fn(&tt::Settings) -> i8;
    rotation: fn(&tt::Settings) -> Rotation;
    free_pieces: fn(&tt::Settings) -> u32;
});
items!(Well {
    DEPTH: i32;
    new: fn(PieceSet) -> Well;
    width: fn(&Well) -> i32;
    get: fn(&Well, Square) -> Option<&'static Kind>;
    fits: fn(&Well, Piece) -> bool;
    landing: fn(&Well, Piece) -> Piece;
    lock: fn(&mut Well, Piece) -> u32;
});
items!(Tt {
    settings: fn(&Tt) -> &tt::Settings;
    well: fn(&Tt) -> &Well;
    piece: fn(&Tt) -> Piece;
    is_blinked_out: fn(&Tt) -> bool;
    next_piece: fn(&Tt) -> Piece;
    pieces: fn(&Tt) -> u32;
    lines: fn(&Tt) -> u32;
    cheated: fn(&Tt) -> bool;
    takes_keys: fn(&Tt) -> bool;
});

fn boxed<T>(items: impl Iterator<Item = T> + Send + 'static) -> Box<dyn Iterator<Item = T>> {
    Box::new(items)
}
const _: fn() -> Option<Cell> = || boxed(Maze::cells()).next();
const _: fn(PieceSet) -> Option<&'static Kind> = |set| boxed(set.kinds()).next();
const _: fn(Piece) -> Option<Square> = |piece| boxed(piece.squares()).next();

/// What code that knows only `G: Game` can do.
fn with_any_game<G: Game>() {
    fn is_value<T: Clone + Debug + PartialEq + Send>() {}
    fn is_copied<T: Copy + Debug>() {}
    fn is_handle<T: Clone + Debug + Send>() {}
    fn is_text<T: Display + FromStr<Err = ParseError>>() {}
    let _ = [is_value::<G>, is_value::<G::Settings>, is_value::<G::Key>, is_value::<Replay<G>>];
    let _ = [is_copied::<G::Key>, is_copied::<G::Event>, is_text::<Replay<G>>];
    let _ = [is_handle::<Playback<G>>, is_handle::<Recording<G>>];
    let _: fn() -> G::Settings = Default::default;

    let _: (&'static str, Time) = (G::NAME, G::TIME_LIMIT);
    let _: fn(&G::Settings, Seed) -> G = G::new;
    let _: fn(&G) -> Option<Duration> = G::next_step;
    let _: fn(&mut G) -> Option<G::Event> = G::step;
    let _: fn(&mut G, G::Key, Time) -> Option<G::Event> = G::press;
    let _: fn(&G, Duration) -> Time = G::time_at;
    let _: fn(&G, Time) -> Option<Duration> = G::clock_at;
    let _: fn(&G) -> u64 = G::score;
    let _: [fn(&G) -> bool; 2] = [G::is_lost, G::is_settled];

    let _: fn(G::Settings, Seed) -> Replay<G> = Replay::new;
    let _: fn(&Replay<G>) -> &[Press<G::Key>] = Replay::presses;
    let _: fn(&Replay<G>) -> Time = Replay::end;
    let _: fn(Replay<G>, &mut Vec<u8>) -> io::Result<()> = Replay::trace;
    let _ = |it: Replay<G>| -> (Seed, G::Settings, Option<String>, Origin) {
        (it.seed, it.settings, it.player, it.origin)
    };

    let _: fn(Replay<G>) -> Playback<G> = Playback::new;
    let _: fn(&Playback<G>) -> &Replay<G> = Playback::replay;
    let _: fn(&Playback<G>) -> &G = Playback::game;
    let _: fn(&Playback<G>) -> Duration = Playback::clock;
    let _: fn(&Playback<G>) -> Option<Duration> = Playback::next_change;
    let _: fn(&mut Playback<G>) -> Option<G::Event> = Playback::change;
    let _: fn(&mut Playback<G>, Duration) = Playback::seek;
    let _: fn(&mut Playback<G>) = Playback::finish;
    let _: fn(Playback<G>) -> Recording<G> = Playback::take_over;

    let _: fn(Replay<G>) -> Recording<G> = Recording::start;
    let _: fn(&Recording<G>) -> &G = Recording::game;
    let _: fn(&Recording<G>) -> &Replay<G> = Recording::replay;
    let _: fn(&mut Recording<G>, Option<String>, Origin) = Recording::credit;
    let _: fn(&Recording<G>) -> Duration = Recording::clock;
    let _: fn(&Recording<G>) -> bool = Recording::is_full;
    let _: fn(&mut Recording<G>, Duration) = Recording::advance_to;
    let _: fn(&mut Recording<G>, G::Key) = Recording::press;
    let _: [fn(&mut Recording<G>); 3] = [Recording::step, Recording::finish, Recording::round_up];
}
const _: [fn(); 2] = [with_any_game::<Chomp>, with_any_game::<Tt>];
