//! The flags that a release has had stay.

use xclassics::Program;

/// The flags are `--NAME` or `-N`, with spaces between them.
fn check_flags(program: Program, flags: &str) {
    let mut command = program.command();
    command.build();
    let known = command.get_arguments().flat_map(|argument| {
        let longs = argument.get_all_aliases().into_iter().flatten().chain(argument.get_long());
        let shorts = argument.get_all_short_aliases().into_iter().flatten();
        let shorts = shorts.chain(argument.get_short()).map(|short| format!("-{short}"));
        longs.map(|long| format!("--{long}")).chain(shorts)
    });
    let known: Vec<String> = known.collect();
    for flag in flags.split_whitespace() {
        assert!(known.iter().any(|it| it == flag), "{program:?} has lost {flag}");
    }
}

#[test]
fn the_programs_keep_their_flags() {
    let common = "-h -V --help --version --level --seed --resume --scores --name --score-file \
                  --record --replay --trace --theme --reduced-flashing --no-reduced-flashing \
                  --scale --geometry --fullscreen --iconic --display --gif --from --to";
    check_flags(Program::Xchomp, &format!("{common} --mazes --check-mazes"));
    let tt = "-l -m -3 -4 -5 -7 -b -g -N -s --mode --three --four --five --seven --clockwise \
              --backwards --anticlockwise --ghost --no-ghost --next --no-next --import-scores";
    check_flags(Program::TtX, &format!("{common} {tt}"));
}
