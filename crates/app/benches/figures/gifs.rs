//! What a GIF costs to make and to send.

use xclassics_harness::{Home, Process};

use crate::row;
use crate::stage::{TT_X, XCHOMP};

const MODERN: &str = "theme = \"colour\"\nlayout = \"modern\"\n";
/// Long games in which much moves.
const GAMES: [(&str, &str, &str); 2] = [
    (
        "xchomp",
        XCHOMP,
        include_str!("../../../../tests/conformance/xchomp/11-levels-5-to-10.replay"),
    ),
    ("tt-x", TT_X, include_str!("../../../../tests/conformance/tt-x/13-all-five-squares.replay")),
];

struct Cost {
    seconds: f64,
    peak_megabytes: f64,
    megabytes: f64,
}

fn cost(program: &str, replay: &str, from: u32, to: u32) -> Cost {
    let home = Home::default();
    home.write(".config/xclassics/config.toml", MODERN);
    home.write("replay", replay);
    // This is GNU time, which Debian has in the package of that name.
    let mut command = home.command("time", "-q -o cost -f %e,%M");
    let arguments = format!("replay --gif gif --from {from} --to {to}");
    Process::run(command.arg(program).args(arguments.split(' '))).cleanly();
    let figures: Vec<f64> =
        home.read("cost").trim().split(',').map(|it| it.parse().unwrap()).collect();
    Cost {
        seconds: figures[0],
        peak_megabytes: figures[1] * 1024.0 / 1e6,
        megabytes: home.path("gif").metadata().unwrap().len() as f64 / 1e6,
    }
}

pub fn costs() {
    for (name, program, replay) in GAMES {
        let parts = [0, 20, 40, 60, 80].map(|from| cost(program, replay, from, from + 20));
        let most = |figure: fn(&Cost) -> f64| parts.iter().map(figure).fold(0.0, f64::max);
        let figure = format!("{name}: a GIF of twenty seconds, the worst of five");
        let size = most(|it| it.megabytes);
        let time = most(|it| it.seconds);
        row(&figure, "under 1 MB and 2 s", &format!("{size:.2} MB, {time:.2} s"));
        let short = most(|it| it.peak_megabytes);
        let long = cost(program, replay, 0, 200);
        let peaks = format!("{short:.1} MB, {:.1} MB", long.peak_megabytes);
        row(&format!("{name}: peak memory for a GIF of 20 s and of 200 s"), "the same", &peaks);
    }
}
