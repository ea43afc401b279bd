//! The flags that a release has had stay, and every new flag joins these lists.

use std::collections::BTreeSet;

use xclassics::Program;

const COMMON_FLAGS: &str = "-h -V --help --version --level --seed --daily --race --resume --sound \
                            --no-sound --scores --name --score-file --record --history --replay \
                            --trace --review --gif --from --to --theme --reduced-flashing \
                            --no-reduced-flashing --scale --geometry --fullscreen --no-fullscreen \
                            --iconic --display";
/// xchomp takes `--terminal` only to say why it has no such mode.
const XCHOMP_FLAGS: &str = "--mazes --check-mazes --make-mazes --smooth --no-smooth --terminal";
const TT_X_FLAGS: &str = "-l -m -3 -4 -5 -7 -b -g -N -s --minutes --mode --three --four --five --seven \
                          --clockwise --backwards --anticlockwise --ghost --no-ghost --next \
                          --no-next --terminal --import-scores";

/// Every `--NAME` and `-N` that a program takes, with the aliases and the hidden ones.
fn flags_of(program: Program) -> BTreeSet<String> {
    let mut command = program.command();
    // This adds --help and --version.
    command.build();
    let mut flags = BTreeSet::new();
    for argument in command.get_arguments() {
        let mut longs = argument.get_all_aliases().unwrap_or_default();
        longs.extend(argument.get_long());
        for long in longs {
            flags.insert(format!("--{long}"));
        }
        let mut shorts = argument.get_all_short_aliases().unwrap_or_default();
        shorts.extend(argument.get_short());
        for short in shorts {
            flags.insert(format!("-{short}"));
        }
    }
    flags
}

fn check_flags(program: Program, own_flags: &str) {
    let all_flags = format!("{COMMON_FLAGS} {own_flags}");
    let listed: BTreeSet<String> = all_flags.split_whitespace().map(str::to_owned).collect();
    let taken = flags_of(program);

    let lost: Vec<&String> = listed.difference(&taken).collect();
    assert!(lost.is_empty(), "{program:?} has lost {lost:?}");
    let unlisted: Vec<&String> = taken.difference(&listed).collect();
    assert!(unlisted.is_empty(), "{program:?} takes {unlisted:?}: add that to tests/flags.rs");
}

#[test]
fn xchomp_takes_exactly_the_listed_flags() {
    check_flags(Program::Xchomp, XCHOMP_FLAGS);
}

#[test]
fn tt_x_takes_exactly_the_listed_flags() {
    check_flags(Program::TtX, TT_X_FLAGS);
}
