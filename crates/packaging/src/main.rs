//! Writes all that a package holds beside the two programs, as the tree to go under `/usr`.
//!
//! ```text
//! cargo run --package xclassics-packaging DIRECTORY
//! ```

use std::fmt::Write;
use std::path::PathBuf;
use std::{fs, io};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use xclassics::Program;
use xclassics_screen::{Bitmap, Colour, Point, Size};

/// What is written by hand for one program.
struct Texts {
    program: Program,
    description: &'static str,
    reference: &'static str,
    desktop_entry: &'static str,
}

const PROGRAMS: [Texts; 2] = [
    Texts {
        program: Program::Xchomp,
        description: include_str!("../assets/xchomp-description.roff"),
        reference: include_str!("../assets/xchomp-reference.roff"),
        desktop_entry: include_str!("../assets/xchomp.desktop"),
    },
    Texts {
        program: Program::TtX,
        description: include_str!("../assets/tt-x-description.roff"),
        reference: include_str!("../assets/tt-x-reference.roff"),
        desktop_entry: include_str!("../assets/tt-x.desktop"),
    },
];

const METAINFO: &str = include_str!("../assets/metainfo.xml");
const REPLAY_TYPE: &str = include_str!("../assets/replay-type.xml");

fn main() -> io::Result<()> {
    let usage = || io::Error::other("usage: xclassics-packaging DIRECTORY");
    let share = PathBuf::from(std::env::args_os().nth(1).ok_or_else(usage)?).join("share");
    for texts in PROGRAMS {
        let command = texts.program.command();
        let name = command.get_name();
        let id = name.replace('-', "_");
        let files = [
            (format!("man/man6/{name}.6"), manual(&command, &texts)?),
            (format!("applications/{name}.desktop"), texts.desktop_entry.into()),
            (
                format!("metainfo/games.xclassics.{id}.metainfo.xml"),
                metainfo(name, &id, &texts).into(),
            ),
            (format!("mime/packages/{name}.xml"), REPLAY_TYPE.replace("PROGRAM", name).into()),
            (format!("icons/hicolor/scalable/apps/{name}.svg"), svg(&texts.program.icon()).into()),
            (format!("bash-completion/completions/{name}"), completions(&command, Shell::Bash)),
            (format!("zsh/vendor-completions/_{name}"), completions(&command, Shell::Zsh)),
            (format!("fish/vendor_completions.d/{name}.fish"), completions(&command, Shell::Fish)),
        ];
        for (path, contents) in files {
            let path = share.join(path);
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::write(path, contents)?;
        }
    }
    Ok(())
}

fn manual(command: &Command, texts: &Texts) -> io::Result<Vec<u8>> {
    let source = format!("xclassics {}", env!("CARGO_PKG_VERSION"));
    let man = Man::new(command.clone()).section("6").manual("Games").source(source);
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    page.extend(texts.description.bytes());
    page.extend(include_bytes!("../assets/common-description.roff"));
    man.render_options_section(&mut page)?;
    let reference =
        include_str!("../assets/common-reference.roff").replace("PROGRAM", command.get_name());
    page.extend(texts.reference.replace(".\\\" COMMON\n", &reference).bytes());
    Ok(page)
}

/// What a software centre shows.
fn metainfo(name: &str, id: &str, texts: &Texts) -> String {
    let summary = texts.desktop_entry.lines().find_map(|line| line.strip_prefix("Comment="));
    METAINFO
        .replace("PROGRAM", name)
        .replace("IDENTIFIER", id)
        .replace("SUMMARY", summary.unwrap_or_default())
}

fn completions(command: &Command, shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command.clone(), command.get_name(), &mut script);
    script
}

/// One path for each layer, with a square for each pixel.
fn svg(layers: &[(Bitmap, Colour)]) -> String {
    let Size { width, height } =
        layers.first().map(|(bitmap, _)| bitmap.size()).unwrap_or_default();
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         shape-rendering=\"crispEdges\">\n"
    );
    for (bitmap, Colour(colour)) in layers {
        let points = (0..height).flat_map(|y| (0..width).map(move |x| Point { x, y }));
        let squares =
            points.filter(|&at| bitmap.is_ink(at)).map(|at| format!("M{} {}h1v1h-1z", at.x, at.y));
        let _ =
            writeln!(svg, "<path fill=\"#{colour:06x}\" d=\"{}\"/>", squares.collect::<String>());
    }
    svg + "</svg>\n"
}
