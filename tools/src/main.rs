//! The `phalanx` command, with the standard module classes.

fn main() -> std::process::ExitCode {
    phalanx_tools::main(&phalanx_rts::registry())
}
