//! What the readers cost on the worst files that their limits allow.

use xclassics_harness::{Home, Process};

use crate::row;
use crate::stage::{SAFE_MAZE, TT_X, XCHOMP};

const MEBIBYTE: usize = 1 << 20;
/// From this number on, `U` and a number in hexadecimal name a key.
const FIRST_NUMBER: u32 = 0x20000;

/// A file's beginning, and what is repeated to fill it. `{N}` is another number each time.
type Shape = (&'static str, &'static str);

struct Reader {
    name: &'static str,
    program: &'static str,
    arguments: &'static str,
    file: &'static str,
    limit: usize,
    shapes: &'static [Shape],
}

const READERS: [Reader; 3] = [
    Reader {
        name: "mazes",
        program: XCHOMP,
        arguments: "--check-mazes file",
        file: "file",
        limit: MEBIBYTE,
        shapes: &[
            ("", SAFE_MAZE),
            ("", "\n"),
            ("", "\""),
            ("", "#\n\n"),
            ("", "> "),
            ("", "=20…\t"),
            ("", "A title of this width\n"),
            ("", "\"|                   |\",\"\",\"\",\"\",\"\",\"\",\"\",\"\","),
        ],
    },
    Reader {
        name: "replays",
        program: TT_X,
        arguments: "--trace --replay file",
        file: "file",
        limit: 64 * MEBIBYTE,
        shapes: &[
            ("tt-x replay 1\n", "0 left\n"),
            ("tt-x replay 1\n", "\n"),
            ("tt-x replay 1\n", "> 0\u{a0}drop=20\n"),
            ("tt-x replay 1\nplayer ", "é"),
            ("tt-x replay 1\nend 0\n", "1 ab\n"),
            ("", "Hello\n"),
            ("", "=20…\u{2028}"),
        ],
    },
    Reader {
        name: "settings",
        program: TT_X,
        arguments: "--scores",
        file: ".config/xclassics/config.toml",
        limit: MEBIBYTE,
        shapes: &[
            ("[tt-x.keys]\nleft = [", "\"a\","),
            ("[tt-x.keys]\nleft = [", "a,"),
            ("[tt-x.keys]\nleft = ", "a "),
            ("[tt-x.keys]\nleft = [", "U{N},"),
            ("[tt-x.keys]\n", "left = [\n"),
            ("", "nxet = 1\n"),
            ("", "tt-y\n"),
            ("", "a = {"),
            ("", "“a."),
            ("name = [", "“a "),
            ("name = 1", " "),
        ],
    },
];

impl Reader {
    /// The seconds of CPU and the peak megabytes that a file of `size` bytes takes.
    fn cost(&self, (beginning, filling): Shape, size: usize) -> [f64; 2] {
        let home = Home::default();
        let mut text = beginning.to_owned();
        for number in FIRST_NUMBER.. {
            let next = filling.replace("{N}", &format!("{number:X}"));
            if text.len() + next.len() > size {
                break;
            }
            text.push_str(&next);
        }
        home.write(self.file, text);
        // This is GNU time, which Debian has in the package of that name.
        let mut command = home.command("time", "-q -o cost -f %U,%S,%M");
        let command = command.arg(self.program).args(self.arguments.split(' '));
        let ended = Process::run(command);
        assert!(matches!(ended.status.code(), Some(0 | 1)), "{ended:?}");
        let figures: Vec<f64> =
            home.read("cost").trim().split(',').map(|it| it.parse().unwrap()).collect();
        [figures[0] + figures[1], figures[2] * 1024.0 / 1e6]
    }

    /// The most that any shape costs.
    fn worst(&self, size: usize) -> [f64; 2] {
        let costs = self.shapes.iter().map(|&shape| self.cost(shape, size));
        costs.fold([0.0; 2], |worst, cost| [worst[0].max(cost[0]), worst[1].max(cost[1])])
    }
}

pub fn at_their_limits() {
    for reader in READERS {
        let [quarter, whole] = [reader.limit / 4, reader.limit].map(|size| reader.worst(size));
        let name = format!("{}: the worst file of {} MiB", reader.name, reader.limit / MEBIBYTE);
        let seconds = format!("{:.2} s, {:.2} s", whole[0], quarter[0]);
        row(&format!("{name}, and of a quarter of that"), "in proportion", &seconds);
        row(&format!("{name}, peak memory"), "a small multiple", &format!("{:.0} MB", whole[1]));
    }
}
