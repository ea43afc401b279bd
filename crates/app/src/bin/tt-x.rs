//! Mike Taylor's Tetris for Terminals, in a window.

fn main() -> std::process::ExitCode {
    xclassics::Program::TtX.run()
}
