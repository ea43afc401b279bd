//! A program written against release 0.1.0, which uses every public item of its three crates.
//!
//! It stops compiling when an item is removed, renamed or retyped, when a type loses a trait, and
//! when an enum or a struct that users can spell out in full gains a member. Never edit a line to
//! make it compile. Add the items of each new release.

/// Constants and functions have these types.
macro_rules! items {
    ($owner:ty { $($name:ident: $type:ty;)* }) => {
        $(const _: fn() -> $type = || <$owner>::$name;)*
    };
}

/// Types have these traits, and those that the compiler gives to plain data.
macro_rules! implement {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+ + crate::Plain>() {}
            $(check::<$type>();)+
        };
    };
}

/// An enum has exactly these variants, and `as` numbers them in this order.
macro_rules! variants {
    ($type:ty: $($name:ident),+) => {
        const _: fn($type) = |value| match value { $(<$type>::$name => {})+ };
        const _: () = {
            let mut number = 0;
            $(assert!(<$type>::$name as usize == number); number += 1;)+
            let _ = number;
        };
    };
}

/// A struct has exactly these fields, all public.
macro_rules! fields {
    ($type:ident { $($name:ident: $field:ty),+ }) => {
        const _: fn($($field),+) -> $type = |$($name),+| $type { $($name),+ };
    };
}

mod rules;
mod screen;

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;

use xclassics::Program;
use xclassics_screen::{Bitmap, Colour};

trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Plain for T {}

implement!(Program: Copy + Debug + Eq);
items!(Program {
    run: fn(Program) -> ExitCode;
    command: fn(Program) -> clap::Command;
    icon: fn(Program) -> Vec<(Bitmap, Colour)>;
});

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
                  --scale --geometry --fullscreen --display";
    check_flags(Program::Xchomp, &format!("{common} --mazes --check-mazes"));
    let tt = "-l -m -3 -4 -5 -7 -b -g -N -s --mode --three --four --five --seven --clockwise \
              --backwards --anticlockwise --ghost --no-ghost --next --no-next --import-scores";
    check_flags(Program::TtX, &format!("{common} {tt}"));
}
