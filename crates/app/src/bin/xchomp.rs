//! xchomp, Jerry J. Shekhel's maze chase.

fn main() -> std::process::ExitCode {
    xclassics::Program::Xchomp.run()
}
