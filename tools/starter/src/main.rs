//! The commands of `phalanx`, with this game's classes.

fn main() -> std::process::ExitCode {
    phalanx_tools::main(&game::registry())
}
